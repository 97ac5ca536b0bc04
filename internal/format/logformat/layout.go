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
	"errors"
	"fmt"
	"slices"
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
)

// field is one field of a line.
type field struct {
	name string
	role role
	// The rest is for patterns.
	ending
}

// Choice says what is wanted of each line.
type Choice struct {
	// Field is empty for the request's URL.
	Field string
	// Scheme is for a line that has a host but no scheme. It is http if empty.
	Scheme string
}

// Layout is a format and a choice. It never changes: a directive gives a new one.
type Layout struct {
	// Name is that of a named format, and empty for a user's own.
	Name string

	syntax  syntax
	escapes escapes
	fields  []field
	// start is the text before a pattern's first field.
	start string
	// isPadded is set if a space between two fields may be several.
	isPadded bool
	// failure is that of a named format.
	failure string
	// separator, unset and empty are what a Zeek log's directives declare.
	separator, unset, empty string
	// keyBits has the keyBit of each field of logfmt.
	keyBits uint64

	choice Choice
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
	// last is the last field that must be read, and skip those before it that need not.
	last int
	skip skip
	// isQuick is set if most lines can take the way of quick.go.
	isQuick bool
	quick   quickPattern
}

// New returns the layout for a named format, an nginx log_format, an Apache
// LogFormat, or a #Fields directive.
func New(format string, choice Choice) (*Layout, error) {
	l, err := readFormat(strings.TrimSpace(format))
	if err != nil {
		return nil, err
	}
	l.choice = Choice{Field: strings.TrimSpace(choice.Field), Scheme: cmp.Or(choice.Scheme, "http")}
	if !IsScheme(l.choice.Scheme) {
		return nil, fmt.Errorf("%q is not a scheme", choice.Scheme)
	}
	if l.HasDirectives() && l.fields == nil {
		l.unusable = ErrNoDirective
		return l, nil
	}
	return l, l.pick()
}

// HasDirectives reports whether lines that start with # say how the rest is read.
func (l *Layout) HasDirectives() bool { return l.syntax == byW3C || l.syntax == byZeek }

// Err returns why no line can be read before the next directive, or nil.
func (l *Layout) Err() error { return l.unusable }

// ReadsTarget reports whether the value is a request's target. One that starts
// with // is a path, and names no host.
func (l *Layout) ReadsTarget() bool {
	switch name := l.choice.Field; {
	case l.syntax == byPairs: // a program's url= may be any link
		return name == "" || name == "path"
	case name == "", isURLName(name):
		return true
	}
	return len(l.values) > 0 && l.fields[l.values[0]].role.isTarget()
}

func isURLName(name string) bool { return strings.EqualFold(name, "url") }

// pick finds the fields that the choice asks for.
func (l *Layout) pick() error {
	l.picks = picks{}
	name := l.choice.Field
	index := l.find(name)
	switch {
	case index >= 0:
		l.values = []int{index}
	case name == "", isURLName(name):
		l.pickURL()
	case l.syntax == byPairs:
		l.values = []int{len(l.fields)}
		l.fields = append(slices.Clip(l.fields), field{name: name})
	case strings.EqualFold(name, "method"):
		l.values = l.withRoles(request)
		l.wantsMethod = true
	}
	switch {
	case l.values == nil && name == "":
		return errors.New("the log has no field for the request's URL; its fields are " + l.listFields())
	case l.values == nil:
		return fmt.Errorf("the log has no field %q; its fields are %s", name, l.listFields())
	case l.syntax == byPattern:
		return l.planPattern()
	case l.syntax == byPairs:
		for i := range l.fields {
			l.keyBits |= keyBit(l.fields[i].name)
		}
	}
	l.last = slices.Max(l.wanted())
	return nil
}

func (p *picks) wanted() []int {
	return slices.Concat(p.values, p.queries, p.hosts, p.ports, p.schemes)
}

func (l *Layout) pickURL() {
	l.values = l.withRoles(targetRoles...)
	if l.values == nil {
		return
	}
	if l.syntax != byPairs { // whose lines each have keys of their own
		l.values = l.values[:1]
	}
	if l.fields[l.values[len(l.values)-1]].role.lacksQuery() || l.syntax == byW3C { // whose cs-uri may lack it
		l.queries = l.withRoles(query, markedQuery)
	}
	l.hosts = l.withRoles(askedHost, host, serverName)
	if l.hosts != nil {
		l.ports = l.withRoles(port)
		l.schemes = l.withRoles(urlScheme, scheme, tlsFlag, protocol, httpsFlag, tlsVersion)
	}
}

// escapesOf returns how a value is written. In logfmt, only one in quotes has escapes.
func (l *Layout) escapesOf(line string, value Span) escapes {
	if l.syntax == byPairs && !strings.HasSuffix(line[:value.Start], `"`) {
		return noEscapes
	}
	return l.escapes
}

// withRoles returns the fields that have some roles, in the order of the roles.
func (l *Layout) withRoles(roles ...role) (indexes []int) {
	for _, wanted := range roles {
		for i := range l.fields {
			if l.fields[i].role == wanted {
				indexes = append(indexes, i)
			}
		}
	}
	return indexes
}

// find returns the index of the field with a name, or -1.
func (l *Layout) find(name string) int {
	exact := slices.IndexFunc(l.fields, func(f field) bool { return f.name == name })
	if exact >= 0 || name == "" || l.syntax == byPairs {
		return exact
	}
	if letter, ok := strings.CutPrefix(name, "%"); ok {
		if named, _, err := apacheField(letter); err == nil {
			name = named.name
		}
	}
	name = plainName(name)
	return slices.IndexFunc(l.fields, func(f field) bool { return plainName(f.name) == name })
}

// plainName gives one spelling for $http_referer, cs(Referer) and referrer.
func plainName(name string) string {
	name = strings.ToLower(strings.Trim(name, "${}"))
	name = strings.ReplaceAll(name, "-", "_")
	if header, ok := strings.CutPrefix(name, "cs("); ok {
		name = strings.TrimSuffix(header, ")")
	}
	name = strings.TrimPrefix(name, "http_")
	if name == "referrer" {
		return "referer"
	}
	return name
}

func (l *Layout) listFields() string {
	const most = 40
	var names []string
	for _, f := range l.fields[:min(len(l.fields), most)] {
		names = append(names, f.name)
	}
	if len(l.fields) > most {
		names = append(names, "...")
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// otherURLs returns a layout for each field that holds a URL or a part of one,
// and that l does not read.
func (l *Layout) otherURLs() (others []*Layout) {
	const most = 16 // each reads the line again
	alwaysAddsQuery := l.values != nil && l.fields[l.values[0]].role.lacksQuery()
	for _, i := range l.withRoles(slices.Concat([]role{link}, targetRoles, []role{query, markedQuery})...) {
		isRead := slices.Contains(l.values, i) || alwaysAddsQuery && slices.Contains(l.queries, i)
		if isRead && l.syntax != byPairs || len(others) == most {
			continue
		}
		other := *l
		other.picks = picks{values: []int{i}, last: i}
		if l.syntax != byPattern || other.planPattern() == nil {
			others = append(others, &other)
		}
	}
	return others
}
