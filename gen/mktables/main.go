// Command mktables compiles grammars into Go files. "go generate" runs it.
//
// In package tables, it writes each built-in grammar to the current directory. With
// -private, it reads NAME.abnf in the current directory, and writes it there, unexported.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/urllex/urllex/gen"
)

var private = flag.Bool("private", false, "compile grammars that belong to the current package")

// target is a generated file that declares one variable.
type target struct{ path, pkg, variable, source string }

func main() {
	log.SetFlags(0)
	log.SetPrefix("mktables: ")
	flag.Parse()
	generate := generateBuiltIn
	if *private {
		generate = generatePrivate
	}
	for _, variable := range flag.Args() {
		if err := generate(variable); err != nil {
			log.Fatal(err)
		}
	}
}

func generateBuiltIn(variable string) error {
	name := strings.ToLower(variable)
	abnf, ok := gen.Source(name)
	if !ok {
		return fmt.Errorf("there is no %s.abnf", name)
	}
	return write(abnf, target{name + ".go", "tables", variable, "gen/" + name + ".abnf"})
}

func generatePrivate(name string) error {
	source, pkg := name+".abnf", os.Getenv("GOPACKAGE")
	abnf, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	return write(abnf, target{name + "_tables.go", pkg, name, source})
}

func write(abnf []byte, to target) error {
	compiled, err := gen.Compile(filepath.Base(to.source), abnf)
	if err != nil {
		return err
	}
	code, err := render(to, compiled)
	if err != nil {
		return err
	}
	return os.WriteFile(to.path, code, 0o666)
}
