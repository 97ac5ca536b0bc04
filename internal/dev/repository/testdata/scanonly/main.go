// Command scanonly is the smallest user of the library: it scans its argument.
package main

import (
	"os"

	"github.com/urllex/urllex"
)

func main() {
	var t urllex.Tokens
	if !urllex.RFC3986.ScanString(&t, os.Args[1]) {
		os.Exit(1)
	}
}
