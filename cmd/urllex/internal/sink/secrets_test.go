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
		"GET /?token=a ftp://u:b@h\n":                     &prose.Whole{Options: prose.Options()},
		`1,"ftp://u:b@h/?token=a""b"` + "\n":              &table.Format{Options: options, Column: "2"},
		`{"a":{"u":"ftp:\/\/u:b@h?token=\u00e9"}}` + "\n": &jsonl.Format{Options: options, Field: "a.u"},
	} {
		data := []byte(strings.Repeat(row, rows))
		findSecrets := step.FindSecrets(redactor, true, -1)()
		count := &SecretCount{}
		parts := []Part{(&Redacted{To: io.Discard, Redactor: redactor}).NewPart(), (&SecretPlaces{To: io.Discard}).NewPart(), count.NewPart()}
		b := record.NewBatch(func(b *record.Batch) bool {
			findSecrets(b)
			for _, part := range parts {
				part.Add(b)
				_ = part.Deliver(Delivery{})
			}
			return true
		})
		split := formattest.Splitter(openSource(t, kind, data), data, false, b)
		split()
		if count.Total != 2*rows {
			t.Errorf("%q: %d secrets, want %d", row, count.Total, 2*rows)
		}
		testkit.NoAllocs(t, row, split)
	}
}

func openSource(t *testing.T, kind format.Format, content []byte) format.Source {
	t.Helper()
	name := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(name, content, 0o600); err != nil {
		t.Fatal(err)
	}
	file, opened, _, err := format.Open(kind, new(input.Opener), name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(file.Close)
	return opened
}
