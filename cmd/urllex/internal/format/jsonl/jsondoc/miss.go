package jsondoc

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Miss says how far a path that found nothing led, and what is there.
type Miss struct {
	// Reached is the start of the path, and is empty for the document itself.
	Reached string
	// Kind is such as "an array".
	Kind string
	// Keys are the first few of an object.
	Keys []string

	isFound, isReached bool
	rest               string // the steps after Reached
	kind               jsontext.Kind
}

func (*Miss) Error() string { return "nothing is at the path" }

// reach notes a value on the path, with the steps that are left. Null says the least.
func (m *Miss) reach(rest string, kind jsontext.Kind) {
	if !m.isReached || len(rest) < len(m.rest) || len(rest) == len(m.rest) && m.kind == 'n' {
		*m = Miss{isFound: m.isFound, isReached: true, rest: rest, kind: kind}
	}
}

func (m *Miss) addKey(rest string, key []byte) {
	const mostKeys, longest = 64, 100
	if m.isFound || len(rest) != len(m.rest) || len(m.Keys) == mostKeys {
		return
	}
	if name := string(key[:min(len(key), longest)]); !slices.Contains(m.Keys, name) {
		m.Keys = append(m.Keys, name)
	}
}

var kindNames = map[jsontext.Kind]string{
	'{': "an object", '[': "an array", '"': "a string", '0': "a number", 't': "true", 'f': "false", 'n': "null",
}

// orNil takes a path that ends at an empty array for right.
func (m *Miss) orNil(steps string) error {
	hasNoElements := strings.HasPrefix(m.rest, Each) && (m.kind == '[' || m.kind == 'n')
	if m.isFound || !m.isReached || hasNoElements {
		return nil
	}
	m.Reached = strings.TrimPrefix(strings.TrimSuffix(steps, m.rest), ".")
	m.Kind = kindNames[m.kind]
	return m
}
