// Package repository tests the rules about the source and its builds that no compiler or linter holds.
package repository

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// root is the repository's folder.
const root = "../../.."

// runGo returns what the go command prints there.
func runGo(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"-C", root}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

func TestScanningLinksLittle(t *testing.T) {
	linked := strings.Fields(runGo(t, "list", "-deps", "."))
	if !slices.Contains(linked, "strings") {
		t.Fatalf("not a list of packages: %q", linked)
	}
	for _, heavy := range []string{"log/slog", "encoding/json", "net/url", "regexp"} {
		if slices.Contains(linked, heavy) {
			t.Errorf("a program that only scans links %s", heavy)
		}
	}
}

// These are close to the compiler's budget, and a call costs as much as their work.
func TestHotMethodsInline(t *testing.T) {
	report := runGo(t, "build", "-gcflags=-m", ".")
	for _, method := range []string{"(*Tokens).Span", "URL[go.shape.[]uint8].Span", "URL[go.shape.[]uint8].Has",
		"URL[go.shape.[]uint8].Host"} {
		if !strings.Contains(report, "can inline "+method+"\n") {
			t.Errorf("%s is not inlined", method)
		}
	}
	if !strings.Contains(runGo(t, "test", "-c", "-o", os.DevNull, "-gcflags=-m", "./route"), "can inline urllex.Parse[go.shape.string]\n") {
		t.Error("Parse is not inlined")
	}
}

// A reader takes a header for a question, and misses a store in it.
func TestHeadersOnlyDeclare(t *testing.T) {
	files := token.NewFileSet()
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), "."):
			return filepath.SkipDir
		case entry.IsDir() || filepath.Ext(path) != ".go":
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if init := initOf(node); init != nil && !isDeclaration(init) {
				t.Errorf("%s: put this statement on a line of its own", files.Position(init.Pos()))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// initOf returns the statement before the ';' of an if or a switch, or nil.
func initOf(node ast.Node) ast.Stmt {
	switch node := node.(type) {
	case *ast.IfStmt:
		return node.Init
	case *ast.SwitchStmt:
		return node.Init
	case *ast.TypeSwitchStmt:
		return node.Init
	}
	return nil
}

func isDeclaration(statement ast.Stmt) bool {
	assignment, ok := statement.(*ast.AssignStmt)
	return ok && assignment.Tok == token.DEFINE
}

// A program that imports the library inherits all that its go.mod requires.
func TestLibraryRequiresFewModules(t *testing.T) {
	var module struct{ Require []struct{ Path string } }
	if err := json.Unmarshal([]byte(runGo(t, "mod", "edit", "-json")), &module); err != nil || len(module.Require) == 0 {
		t.Fatalf("go.mod requires %v: %v", module.Require, err)
	}
	for _, required := range module.Require {
		if !strings.HasPrefix(required.Path, "golang.org/x/") && required.Path != "github.com/google/go-cmp" && required.Path != "github.com/klauspost/cpuid/v2" {
			t.Errorf("the library requires %s", required.Path)
		}
	}
}
