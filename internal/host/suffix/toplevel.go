package suffix

import "strings"

// IsTopLevel reports whether some rule ends in a label, which is in lower-case ASCII.
func IsTopLevel(label string) bool {
	if label == "" {
		return false
	}
	_, tail := lastLabel(label, len(label))
	return lookUp(label, extendHash(0, tail)) != 0
}

// IsRegistrable reports whether a name, as for [Part.Of], has a registered domain under
// a suffix that the list's ICANN section has.
func IsRegistrable(name string) bool {
	registered, public := split(name, true)
	if registered == len(name) {
		return false
	}
	if strings.Contains(name[public:], ".") {
		return true
	}
	// Any last label counts as a suffix, listed or not. One with a wildcard is that of an exception.
	_, tail := lastLabel(name, len(name))
	return lookUp(name[public:], extendHash(0, tail))>>icannShift&(listed|wildcard) != 0
}
