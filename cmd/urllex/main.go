// Command urllex validates, splits, finds and redacts URLs. Run "urllex help",
// or see docs/reference.md.
package main

import (
	"os"

	"github.com/urllex/urllex/cmd/urllex/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
