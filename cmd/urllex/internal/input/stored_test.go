package input

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/urllex/urllex/internal/bytes/lines"
)

type byLine struct{}

func (byLine) Cut(data []byte, _ bool) int   { return len(data) }
func (byLine) CountLines(records []byte) int { return lines.Count(records) }
func (byLine) NewEndFinder() EndFinder       { return lines.End }

func TestTruncatedFileGivesNoCutLine(t *testing.T) {
	const line = "https://www.example.com/\n"
	for _, opener := range []*Opener{{}, {Encoding: charmap.Windows1252}} {
		// The new end lies before what has been read, or after it.
		for _, size := range []int64{0, 20_000*int64(len(line)) + 11} {
			name := filepath.Join(t.TempDir(), "log")
			if err := os.WriteFile(name, []byte(strings.Repeat(line, 50_000)), 0o600); err != nil {
				t.Fatal(err)
			}
			f, err := opener.OpenFile(name, Lines{Max: 100})
			if err != nil {
				t.Fatal(err)
			}
			var read []byte
			for block := new(Block); !block.Last; {
				f.Read(f.Claim(), byLine{}, block)
				f.EndTurn()
				read = append(read, block.Data...)
				if err := os.Truncate(name, size); err != nil {
					t.Fatal(err)
				}
			}
			f.Close()
			if !errors.Is(f.Err(), errTruncated) || len(bytes.ReplaceAll(read, []byte(line), nil)) > 0 {
				t.Errorf("cut to %d bytes: %v, after %q", size, f.Err(), read[len(read)-len(line):])
			}
		}
	}
}

func TestFileThatIsTruncatedAndGrowsAgainGivesNoCutLine(t *testing.T) {
	const line = "https://www.example.com/abc\n"
	name := filepath.Join(t.TempDir(), "log")
	write := func(content string) {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(strings.Repeat(line, 50_000))
	f, err := new(Opener).OpenFile(name, Lines{Max: 100})
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	var read []byte
	for block := new(Block); !block.Last; {
		f.Read(f.Claim(), byLine{}, block)
		f.EndTurn()
		read = append(read, block.Data...)
		write(strings.Repeat("http://other.example/zzzzzzzzzzzzzzz\n", 60_000))
	}
	if !errors.Is(f.Err(), errTruncated) || len(bytes.ReplaceAll(read, []byte(line), nil)) > 0 {
		t.Errorf("%v, after %q", f.Err(), read[len(read)-len(line):])
	}
}
