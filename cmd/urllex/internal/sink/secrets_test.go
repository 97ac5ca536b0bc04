package sink

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/source"
	"github.com/urllex/urllex/internal/dev/testkit"
	"github.com/urllex/urllex/redact"
)

func TestRedactingAllocatesNothing(t *testing.T) {
	const rows = 100
	redactor, err := redact.Policy{HashKey: []byte("k")}.NewRedactor()
	if err != nil {
		t.Fatal(err)
	}
	options := source.Options{MaxLine: 1 << 20}
	for row, format := range map[string]source.Format{
		"GET /?token=a ftp://u:b@h\n":                     &source.TextSecrets{Redactor: redactor},
		`1,"ftp://u:b@h/?token=a""b"` + "\n":              &source.TableSecrets{Table: source.Table{Options: options, Column: "2"}, Redactor: redactor},
		`{"a":{"u":"ftp:\/\/u:b@h?token=\u00e9"}}` + "\n": &source.FieldSecrets{JSONLines: source.JSONLines{Options: options, Field: "a.u"}, Redactor: redactor},
	} {
		block := &input.Block{Data: []byte(strings.Repeat(row, rows)), FirstLine: 1}
		from := openSource(t, format, block.Data)
		count := &SecretCount{}
		parts := []Part{(&Redacted{To: io.Discard, Redactor: redactor}).NewPart(), (&SecretPlaces{To: io.Discard}).NewPart(), count.NewPart()}
		reader := source.NewReader(func(b *record.Batch) bool {
			for _, part := range parts {
				part.Add(b)
				_ = part.Deliver(Place{})
			}
			return true
		})
		reader.ReadBlock(from, "file", block)
		if count.Total != 2*rows {
			t.Errorf("%q: %d secrets, want %d", row, count.Total, 2*rows)
		}
		testkit.NoAllocs(t, row, func() { reader.ReadBlock(from, "file", block) })
	}
}

func openSource(t *testing.T, format source.Format, content []byte) source.Source {
	t.Helper()
	name := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(name, content, 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := new(input.Opener).OpenFile(name, format.Lines())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(file.Close)
	opened, _, err := format.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	return opened
}
