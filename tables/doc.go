// Package tables holds the built-in grammars, compiled. Package urllex runs
// them; their format is private, and described in internal/automaton.
package tables

//go:generate go run ../gen/mktables RFC1738 RFC3986 Reference Lenient Target
