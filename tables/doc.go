// Package tables holds the compiled tables of the built-in grammars, which package urllex
// scans with. Their format is private; internal/automaton describes it.
package tables

//go:generate go run ../gen/mktables RFC1738 RFC3986 Reference Lenient Target
