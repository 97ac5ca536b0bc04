// Package browser holds the two grammars behind package whatwg.
package browser

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/builtin"
)

//go:generate go run ../../gen/mktables -private plain href

var (
	// Plain is a subset of the URLs that a browser takes: see plain.abnf.
	Plain = builtin.NewGrammar("whatwg", &plain, plainPrograms).(*urllex.Grammar)
	// Href splits any URL that a browser has written: see href.abnf.
	Href = builtin.NewGrammar("whatwg", &href, hrefPrograms).(*urllex.Grammar)
)
