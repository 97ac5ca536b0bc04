package logformat

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// signs has that of each named format.
var signs = sync.OnceValue(func() (compiled []*regexp.Regexp) {
	for _, f := range namedFormats {
		compiled = append(compiled, regexp.MustCompile(f.sign))
	}
	return compiled
})

// Detect returns the name of the format that a line is surely of, or "".
func Detect(line string) string {
	const longest = 16 << 10
	line = trimLineEnd(line[:min(len(line), longest)])
	if !strings.ContainsAny(line, " \t{") {
		return "" // a list of URLs need not wait for the signs to be compiled
	}
	for i, sign := range signs() {
		if namedFormats[i].sign != "" && sign.MatchString(line) {
			return namedFormats[i].name
		}
	}
	return ""
}

// Reads reports whether the layout finds what is wanted in a log of a named format.
func (l *Layout) Reads(name string) bool {
	return name == l.Name || l.syntax == byRequest || slices.ContainsFunc(namedFormats, func(f namedFormat) bool {
		// The first quote is a landmark, so what stands before it moves no later field.
		return f.name == name && f.alsoReadAs == l.Name && (l.leadWanted == 0 || f.onlyAddsPrefix)
	})
}

// ReadsAllOf reports whether each of the layout's fields is right or absent in a log of a named format.
func (l *Layout) ReadsAllOf(name string) bool {
	return name == l.Name || l.syntax == byRequest || slices.ContainsFunc(namedFormats, func(f namedFormat) bool {
		return f.name == name && f.alsoReadAs == l.Name && f.onlyAddsPrefix
	})
}
