// Package gen holds the built-in grammars as ABNF, and the options with which package fsm
// compiles a grammar for URLs. Its command mktables generates package tables.
package gen

import (
	"embed"

	"github.com/urllex/urllex/fsm"
)

//go:embed *.abnf
var sources embed.FS

// Source returns the ABNF of the built-in grammar with the given name.
func Source(name string) (abnf []byte, ok bool) {
	abnf, err := sources.ReadFile(name + ".abnf")
	return abnf, err == nil
}

// Compile compiles a URL grammar, which may import the built-in ones.
func Compile(file string, abnf []byte) (*fsm.Automaton, error) {
	return fsm.Compile(file, abnf, fsm.Options{
		Tokens: []string{"scheme", "user", "password", "host", "port", "path", "query", "fragment"},
		Import: Source,
		// The commonest come first, as they choose the byte sets that all share.
		Prefixes:  []string{"https://", "http://", "ftp://", "file://", "rtsp://", "wss://", "mailto:", "news:", "/"},
		Separator: "://",
		Dot:       '.',
		Dash:      '-',
		Colon:     ':',
		At:        '@',
	})
}
