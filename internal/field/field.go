// Package field is the one table of named values of a URL, which the command
// prints and the Collector writes as attributes.
//
// A field is one loop over a batch of URLs, and gives a column of spans. Most fields
// copy nothing. To add one, write a function that fills [Values] from a [Subject], and
// give it a row in table.go. It can read the URLs only through a [masked.Column].
package field

import (
	"fmt"
	"strings"

	"github.com/urllex/urllex"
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

// Type is what all values of a field are. Each is held as text, in JSON's notation.
type Type uint8

// The types.
const (
	TextType Type = iota
	IntegerType
	BooleanType
	ObjectType
)

// Default says in which formats the command prints a field unasked.
type Default uint8

// The defaults. Each includes the formats of the one before it.
const (
	OnRequest Default = iota
	InJSON
	InAllFormats
)

// Origin says what a field is made of.
type Origin uint8

// The origins.
const (
	OfURL Origin = iota
	// OfHead needs no more of a URL than its scheme, host, port and verdict.
	OfHead
	// OfPlace comes from a record's file, line or other cells. So two records with one URL may differ in it.
	OfPlace
)

// Field is one row of the table.
type Field struct {
	// Name is the command's name for it, and Attribute the Collector's. A field
	// that only one of them has leaves the other empty.
	Name, Attribute string
	Type            Type
	Default         Default
	Origin          Origin
	// OfRejects is set if the field says whether or why a URL was rejected.
	OfRejects bool
	// Cell, if it is set, names another value of the URL's record, and CellIndex is the
	// index by which [Records] know it. Only the command can read such a field.
	Cell      string
	CellIndex int

	// fill adds the values to an empty column.
	fill func(*Subject, *Values)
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

// MustLookup returns some fields that are known to exist.
func MustLookup(names ...string) (fields []Field) {
	for _, name := range names {
		f, err := Lookup(name)
		if err != nil {
			panic(err)
		}
		fields = append(fields, f)
	}
	return fields
}

// Lookup returns the command's field with a name, in any letter case.
func Lookup(name string) (Field, error) {
	name = strings.TrimSpace(name)
	if key, ok := strings.CutPrefix(name, queryPrefix); ok {
		return Field{Name: name, fill: queryValue(key)}, nil
	}
	if cell, ok := strings.CutPrefix(name, cellPrefix); ok && cell != "" {
		return Field{Name: name, Cell: cell, Origin: OfPlace}, nil
	}
	for _, f := range table {
		if name != "" && strings.EqualFold(f.Name, name) {
			return f, nil
		}
	}
	return Field{}, fmt.Errorf("there is no field %q; the fields are %s", name, strings.Join(Names(), ", "))
}
