// Package field is the one table of named values of a URL, which the command
// prints and the Collector writes as attributes.
//
// To add a field, write a function from a [Subject] to a [Value] and give it a
// row in table.go. It can read the URL only through [masked.URL].
package field

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/secret/masked"
)

// Verdict says whether a URL passed, and if not, why. Its zero value is a pass.
type Verdict struct {
	Reason urllex.Reason
	Offset int
	// Problem words the reason. If it is empty, Fault does.
	Problem string
	Fault   urllex.Fault
}

// Passed reports whether there is no reason to reject the URL.
func (v *Verdict) Passed() bool { return v.Reason == "" }

// Reject sets a reason that is not the grammar's.
func (v *Verdict) Reject(reason urllex.Reason, offset int, problem string) {
	v.Reason = reason
	v.Offset = offset
	v.Problem = problem
}

// QuotesCharacter reports whether the message may show a character from a part
// of the URL that can be a secret.
func (v *Verdict) QuotesCharacter() bool {
	return v.Problem == "" && (v.Reason == urllex.Unescaped || v.Reason == urllex.NonASCII || v.Reason == urllex.BadHost)
}

// Subject is what fields are read from: a URL, its verdict and its place.
type Subject struct {
	URL     *masked.URL
	Verdict *Verdict
	File    string
	Line    int
	// Col is the column of the fault, from 1.
	Col int

	detail jsonWriter
	// webDetails has the details of the commonest URLs, by the length of their prefix.
	webDetails [len("https://") + 1]string
}

// Kind is the type of a [Value].
type Kind uint8

// The kinds.
const (
	Absent Kind = iota
	Text
	Number
	// JSON is a truth value or an object, which is already in JSON's notation.
	JSON
)

// Value is the value of a field. Text is good for as long as the strings of the
// subject's URL are.
type Value struct {
	Text   string
	Number int
	Kind   Kind
}

// Append appends the value with no quotes or escapes.
func (v Value) Append(dst []byte) []byte {
	if v.Kind == Number {
		return strconv.AppendInt(dst, int64(v.Number), 10)
	}
	return append(dst, v.Text...)
}

// Type is what all values of a field are, for an output whose columns have types.
type Type uint8

// The types. An object is text, in JSON's notation.
const (
	TextType Type = iota
	IntegerType
	TruthType
)

// Scope says which URLs have a field in the command's output.
type Scope uint8

// The scopes.
const (
	AnyURL Scope = iota
	Passed
	Rejected
)

// Default says in which formats the command prints a field unasked.
type Default uint8

// The defaults. Each includes the formats of the one before it.
const (
	OnRequest Default = iota
	InJSON
	InAllFormats
)

// Source says where a value comes from, so that a writer can spare itself the call.
type Source uint8

// The sources.
const (
	Computed Source = iota
	// OfToken and OfURL are stretches of the URL, unless that is masked or decoded.
	OfToken
	OfURL
	// Fixed is the same for all URLs of a file that have the same verdict.
	Fixed
)

// Field is one row of the table.
type Field struct {
	// Name is the command's name for it, and Attribute the Collector's. A field
	// that only one of them has leaves the other empty.
	Name, Attribute string
	Type            Type
	Scope           Scope
	Default         Default
	// Read gives the value whatever the scope. So for a rejected URL it gives what
	// was complete before the fault.
	Read func(*Subject) Value
	// Source says how Read comes by the value, and Token which token that is, if it is one.
	Source Source
	Token  urllex.Token
	// InHead is set if Read needs no more of the URL than its scheme, host and port.
	InHead bool
	// Part, which some attributes have, is where [Parts.Cut] puts their text.
	Part Part
	// Cell, if it is set, names another value of the URL's record. Only the command can read that.
	Cell string
}

// Applies reports whether a URL is in the field's scope.
func (f *Field) Applies(s *Subject) bool {
	if s.Verdict.Passed() {
		return f.Scope != Rejected
	}
	return f.Scope != Passed || s.URL.ShowsPartial()
}

// queryPrefix starts the name of a field that is one value of the query.
const queryPrefix = "query:"

// cellPrefix starts the name of one that is another value of the record.
const cellPrefix = "cell:"

// Names returns the names that [Lookup] knows.
func Names() (names []string) {
	for _, f := range table {
		if f.Name != "" {
			names = append(names, f.Name)
		}
	}
	return append(names, queryPrefix+"KEY", cellPrefix+"NAME")
}

// Defaults returns the fields that are printed unasked, from a level up.
func Defaults(level Default) (fields []Field) {
	for _, f := range table {
		if f.Default >= level {
			fields = append(fields, f)
		}
	}
	return fields
}

// Attributes returns the fields that the Collector can write.
func Attributes() (fields []Field) {
	for _, f := range table {
		if f.Attribute != "" {
			fields = append(fields, f)
		}
	}
	return fields
}

// Lookup returns the command's field with a name, in any letter case.
func Lookup(name string) (Field, error) {
	name = strings.TrimSpace(name)
	if key, ok := strings.CutPrefix(name, queryPrefix); ok {
		return Field{Name: name, Scope: Passed, Read: queryValue(key)}, nil
	}
	if cell, ok := strings.CutPrefix(name, cellPrefix); ok && cell != "" {
		return Field{Name: name, Cell: cell, InHead: true, Read: func(*Subject) Value { return Value{} }}, nil
	}
	for _, f := range table {
		if name != "" && strings.EqualFold(f.Name, name) {
			return f, nil
		}
	}
	return Field{}, fmt.Errorf("there is no field %q; the fields are %s", name, strings.Join(Names(), ", "))
}
