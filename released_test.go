package urllex

// Grammar files that worked in the first release must keep working. Those in
// testdata/released use every feature of the format and every built-in rule's
// name. The results in cases.jsonl are those of commit 7a08de3: add to them, but
// do not change them.

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex/internal/dev/testkit"
)

type releasedCase struct {
	Grammar, Input string
	Valid          bool
	Offset         int
	Tokens         map[string]string
}

func readReleased(t *testing.T, name string) []byte {
	t.Helper()
	abnf, err := os.ReadFile(filepath.Join("testdata", "released", name))
	if err != nil {
		t.Fatal(err)
	}
	return abnf
}

func TestReleasedFormat(t *testing.T) {
	compiled := map[string]*Grammar{}
	for _, want := range testkit.Rows[releasedCase](t, "released/cases.jsonl") {
		name := want.Grammar
		if compiled[name] == nil {
			compiled[name] = mustCompile(t, name, string(readReleased(t, name)))
		}
		for _, g := range onEveryKernel(compiled[name]) {
			var tokens Tokens
			valid := g.ScanString(&tokens, want.Input)
			got := releasedCase{name, want.Input, valid, tokens.Offset(), tokenTexts(&tokens, want.Input)}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s (-want +got):\n%s", g.Kernel(), diff)
			}
		}
	}
	files, err := filepath.Glob("testdata/released/*.abnf")
	if err != nil || len(files) != len(compiled) {
		t.Errorf("%d of %d grammars have cases; error %v", len(compiled), len(files), err)
	}
}

// An editor or git could mend these, and the cases would still pass.
func TestReleasedFilesKeepTheirLineEnds(t *testing.T) {
	windows := readReleased(t, "layout-crlf-bom.abnf")
	if !bytes.HasPrefix(windows, []byte("\ufeff")) || !bytes.Contains(windows, []byte("\r\n")) {
		t.Error("layout-crlf-bom.abnf has lost its byte order mark or its CRLFs")
	}
	if bytes.Contains(readReleased(t, "layout-cr.abnf"), []byte("\n")) {
		t.Error("layout-cr.abnf has line feeds")
	}
}
