// Command mktables compiles the built-in grammars and writes each as a Go file
// in the current directory. "go generate" runs it in package tables.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/urllex/urllex/gen"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("mktables: ")
	for _, variable := range os.Args[1:] {
		if err := generate(variable); err != nil {
			log.Fatal(err)
		}
	}
}

func generate(variable string) error {
	name := strings.ToLower(variable)
	abnf, ok := gen.Source(name)
	if !ok {
		return fmt.Errorf("there is no %s.abnf", name)
	}
	compiled, err := gen.Compile(name+".abnf", abnf)
	if err != nil {
		return err
	}
	code, err := render(variable, compiled)
	if err != nil {
		return err
	}
	return os.WriteFile(name+".go", code, 0o666)
}
