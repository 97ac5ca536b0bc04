// Package judge says which URLs are valid, for the command and the Collector. A
// grammar is one kind of judge, and a browser the other.
package judge

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/field"
)

// Judge is a set of rules for URLs. Judges can be compared by ==.
type Judge interface {
	Name() string
	// Repairs reports whether it rewrites what it takes, and so takes much that is no URL as written.
	Repairs() bool
	// Subset is a grammar that takes only what the judge takes too.
	Subset() *urllex.Grammar
	// Splitter is a grammar that finds the tokens of a URL as the judge has left it.
	Splitter() *urllex.Grammar
	NewScanner() Scanner
}

// Scanner applies a judge's rules. It serves one goroutine, and what it returns is
// good until its next call.
type Scanner interface {
	// Scan returns a URL as the judge leaves it, and sets t to the tokens of that.
	Scan(t *urllex.Tokens, url []byte) (judged []byte, ok bool)
	// ScanHead is Scan for a caller that reads nothing after the port.
	ScanHead(t *urllex.Tokens, url []byte) (judged []byte, ok bool)
	// ScanColumn is Scan for the URLs buf[starts[i]:ends[i]]. It returns nil if the
	// judge leaves all URLs as they are.
	ScanColumn(tokens []urllex.Tokens, buf []byte, starts, ends []int32) (judged [][]byte)
	// Explain says why a scan has rejected a URL.
	Explain(v *field.Verdict, t *urllex.Tokens, url []byte)
}

// BuiltIn returns the judges that are known by name.
func BuiltIn() (all []Judge) {
	for _, g := range urllex.Grammars() {
		all = append(all, Grammar{g})
	}
	return append(all, Browser{})
}

// Names returns those of [BuiltIn].
func Names() (names []string) {
	for _, j := range BuiltIn() {
		names = append(names, j.Name())
	}
	return names
}

// ByName returns the built-in judge with a name, in any letter case.
func ByName(name string) (j Judge, ok bool) {
	for _, j := range BuiltIn() {
		if strings.EqualFold(name, j.Name()) {
			return j, true
		}
	}
	return nil, false
}
