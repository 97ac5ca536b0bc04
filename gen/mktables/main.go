// Command mktables compiles grammars into Go files. "go generate" runs it.
//
// In package tables, it writes each built-in grammar to the current directory,
// and its bit-stream programs to ../internal/engine/programs. With -private, it reads
// NAME.abnf in the current directory, and writes both there, unexported.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/urllex/urllex/gen"
	"github.com/urllex/urllex/internal/engine/streams"
)

var (
	private  = flag.Bool("private", false, "compile grammars that belong to the current package")
	checking = flag.String("checks-lines", "", "with -private, the one `grammar` that gets programs")
)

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
	source := "gen/" + name + ".abnf"
	return write(abnf,
		target{name + ".go", "tables", variable, source},
		target{filepath.Join("..", "internal", "engine", "programs", name+".go"), "programs", variable, source})
}

func generatePrivate(name string) error {
	source, pkg := name+".abnf", os.Getenv("GOPACKAGE")
	abnf, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	var programs target
	if name == *checking {
		programs = target{name + "_programs.go", pkg, name + "Programs", source}
	}
	return write(abnf, target{name + "_tables.go", pkg, name, source}, programs)
}

func write(abnf []byte, tables, programs target) error {
	compiled, err := gen.Compile(filepath.Base(tables.source), abnf)
	if err != nil {
		return err
	}
	code, err := render(tables, compiled)
	if err != nil {
		return err
	}
	if err := os.WriteFile(tables.path, code, 0o666); err != nil || programs.path == "" {
		return err
	}
	code, err = renderPrograms(programs, streams.Derive(compiled.Machine))
	if err != nil {
		return err
	}
	return os.WriteFile(programs.path, code, 0o666)
}
