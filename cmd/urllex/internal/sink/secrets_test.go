package sink

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/formattest"
	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl"
	"github.com/urllex/urllex/cmd/urllex/internal/format/prose"
	"github.com/urllex/urllex/cmd/urllex/internal/format/table"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/dev/testkit"
	"github.com/urllex/urllex/redact"
)

func TestRedactingAllocatesNothing(t *testing.T) {
	const rows = 100
	redactor, err := redact.Policy{HashKey: []byte("k")}.NewRedactor()
	if err != nil {
		t.Fatal(err)
	}
	options := format.Options{MaxLine: 1 << 20, Need: format.EveryByte}
	for row, kind := range map[string]format.Format{
		"GET /?token=a ftp://u:b@h\n":                     &prose.Whole{Options: options},
		`1,"ftp://u:b@h/?token=a""b"` + "\n":              &table.Format{Options: options, Column: "2"},
		`ftp://u:b@h,2,"/?token=a""b"` + "\n":             &table.Format{Options: options, Column: format.AllColumns},
		`{"a":{"u":"ftp:\/\/u:b@h?token=\u00e9"}}` + "\n": &jsonl.Format{Options: options, Field: "a.u"},
	} {
		data := []byte(strings.Repeat(row, rows))
		steps := []func(*record.Batch){step.FindSecrets(redactor, true, -1)(), step.Mask(redactor)(), step.KeepAll.Step()}
		in, contents := openInput(t, kind, data), &format.Contents{Fate: record.ToMain, IsWhole: true}
		writer, encoder := in.Writing.NewWriter(nowhere{}, contents), in.Writing.NewEncoder(contents, nil)
		count := &Secrets{Places: io.Discard}
		counting := count.NewPart()
		b := record.NewBatch(func(b *record.Batch) bool {
			for _, each := range steps {
				each(b)
			}
			encoder.Add(b)
			counting.Add(b)
			return writer.Write(encoder) == nil && counting.Deliver() == nil
		})
		split := formattest.Splitter(in.Source, data, false, b)
		split()
		if count.Total != 2*rows {
			t.Errorf("%q: %d secrets, want %d", row, count.Total, 2*rows)
		}
		testkit.NoAllocs(t, row, split)
	}
}

func openInput(t *testing.T, kind format.Format, content []byte) *format.Input {
	t.Helper()
	name := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(name, content, 0o600); err != nil {
		t.Fatal(err)
	}
	in, err := format.Open(kind, new(input.Opener), name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(in.File.Close)
	return in
}
