// Command mktables compiles the built-in grammars and writes each as a Go file
// in the current directory, and its bit-stream programs as one in
// ../internal/programs. "go generate" runs it in package tables.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/urllex/urllex/gen"
	"github.com/urllex/urllex/internal/streams"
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
	if err := os.WriteFile(name+".go", code, 0o666); err != nil {
		return err
	}
	code, err = renderPrograms(variable, streams.Derive(compiled.Machine))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join("..", "internal", "programs", name+".go"), code, 0o666)
}
