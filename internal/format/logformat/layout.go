// Package logformat takes the URL, or another field, out of a line of an access
// log. Package accesslog is its public face; the command also needs to know where
// in the line a value is written.
//
// A [Layout] says which fields a line has and which of them are wanted. A [Parser]
// splits a line into the spans of those, and then joins them to a value:
//
//	layout   $host [$time_local] "$request" $status
//	line     example.com [14/Jun/2026:15:58:13 -0400] "GET /caf\xC3\xA9 HTTP/1.1" 200
//	value    http://example.com/café
//
// A line is read no further than its last wanted field. That is most of the speed,
// and it lets a server append fields; but damage further on goes unseen.
package logformat

import (
	"cmp"
	"fmt"
	"strings"
)

// syntax is how the fields of a line are told apart.
type syntax uint8

const (
	// byPattern has fixed text between its fields; see pattern.go.
	byPattern syntax = iota
	// byW3C and byZeek name their columns in directives; see columns.go.
	byW3C
	byZeek
	// byPairs is logfmt; see pairs.go.
	byPairs
	// byJSON is one object a line; see json.go.
	byJSON
	// byS3 and byRequest each serve one format; see s3.go and anywhere.go.
	byS3
	byRequest
)

// field is one field of a line.
type field struct {
	name string
	role role
	// path leads to it in JSON.
	path string
	// The rest is for patterns.
	ending
}

// Choice says what is wanted of each line.
type Choice struct {
	// Field is empty for the request's URL.
	Field string
	// Scheme is for a line that has a host but no scheme. If it is empty, that is http, or https on port 443.
	Scheme string
}

// Layout is a format and a choice. It never changes: a directive gives a new one.
type Layout struct {
	// Name is that of a named format, and empty for a user's own.
	Name string

	syntax  syntax
	escapes escapes
	fields  []field
	// named is how many of them the format itself names, if a choice may add more.
	named int
	// start is the text before a pattern's first field.
	start string
	lead  lead
	// isStrict is set if a line fits only if its lead does.
	isStrict bool
	// startsWithSeconds is set if the first field is a Unix time, which shows where a prefix ends.
	startsWithSeconds bool
	// isPadded is set if a space between two fields may be several.
	isPadded bool
	// failure is that of a named format.
	failure string
	// separator, unset and empty are what a Zeek log's directives declare.
	separator, unset, empty string
	// keyBits has the keyBit of each field of logfmt.
	keyBits uint64

	choice Choice
	// guessesScheme is set if the choice has named none.
	guessesScheme bool
	picks
	// unusable is why no line can be read until the next directive.
	unusable error
}

// picks are the indexes of the wanted fields. Where there are several for a part
// of the URL, the first that has a value counts.
type picks struct {
	values, queries, hosts, ports, schemes []int
	// wantsMethod takes the method of a request line, and not its target.
	wantsMethod bool
	// isVerbatim is set if the value is one field whose check leaves nothing to decode or join.
	isVerbatim bool
	// needed are the fields that must be read for the value to be sure. They reach from first to last.
	needed      []int
	first, last int
	// leadWanted is how many fields of the lead reach to the last wanted one in it.
	leadWanted int
	// isQuick is set if most lines can take the way of quick.go.
	isQuick bool
	quick   quickPattern
	// paths are those of the fields pathFields, in JSON.
	paths      []string
	pathFields []int
}

// New returns the layout for a named format, an nginx log_format, an Apache
// LogFormat, or a #Fields directive.
func New(format string, choice Choice) (*Layout, error) {
	l, err := readFormat(strings.TrimSpace(format))
	if err != nil {
		return nil, err
	}
	l.choice = Choice{Field: strings.TrimSpace(choice.Field), Scheme: cmp.Or(choice.Scheme, "http")}
	l.guessesScheme = choice.Scheme == ""
	if !IsScheme(l.choice.Scheme) {
		return nil, fmt.Errorf("%q is not a scheme", choice.Scheme)
	}
	if l.HasDirectives() && l.fields == nil {
		l.unusable = ErrNoDirective
		return l, nil
	}
	return l, l.pick()
}

// Strict returns a layout that also reads the fields before the wanted ones. It is
// slower, but a line of another format seldom fits it.
func (l *Layout) Strict() *Layout {
	strict := *l
	strict.isStrict = true
	strict.leadWanted = l.lead.count
	strict.isQuick = false
	return &strict
}

// HasDirectives reports whether lines that start with # say how the rest is read.
func (l *Layout) HasDirectives() bool { return l.syntax == byW3C || l.syntax == byZeek }

// TakesAnyName reports whether its lines may have any fields, so that no name is known to be wrong.
func (l *Layout) TakesAnyName() bool { return l.syntax == byPairs || l.syntax == byJSON }

// IsJSON reports whether each entry is an object.
func (l *Layout) IsJSON() bool {
	return l.syntax == byJSON || l.Name == "" && strings.HasPrefix(l.FixedText(), "{") && strings.HasSuffix(l.FixedText(), "}")
}

// FixedText returns a pattern less its fields.
func (l *Layout) FixedText() string {
	fixed := l.start
	for i := range l.fields {
		fixed += l.fields[i].after
	}
	return strings.Trim(fixed, " ")
}

// Err returns why no line can be read before the next directive, or nil.
func (l *Layout) Err() error { return l.unusable }

// ReadsTarget reports whether the value is a request's target. One that starts
// with // is a path, and names no host.
func (l *Layout) ReadsTarget() bool {
	switch name := l.choice.Field; {
	case l.syntax == byPairs: // a program's url= may be any link
		return name == "" || name == "path" || isRequestName(name)
	case name == "", isURLName(name):
		return true
	}
	return len(l.values) > 0 && l.fields[l.values[0]].role.isTarget()
}

func isURLName(name string) bool { return strings.EqualFold(name, "url") }

func isRequestName(name string) bool { return plainName(name) == "request" }

// escapesOf returns how a value is written. In logfmt and JSON, only one in quotes has
// escapes, and a request in any text only inside quotes.
func (l *Layout) escapesOf(line string, value Span) escapes {
	if (l.syntax == byPairs || l.syntax == byJSON) && !strings.HasSuffix(line[:value.Start], `"`) {
		return noEscapes
	}
	if l.syntax == byRequest && (!strings.Contains(value.in(line), `\`) || !endsInQuotes(line[:value.Start])) {
		return noEscapes
	}
	return l.escapes
}
