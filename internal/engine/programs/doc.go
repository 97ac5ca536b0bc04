// Package programs holds the bit-stream programs of the built-in grammars. They
// are written with package tables, by "go generate", and run by package streams.
package programs
