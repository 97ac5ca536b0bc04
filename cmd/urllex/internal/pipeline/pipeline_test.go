package pipeline

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/formattest"
	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl"
	"github.com/urllex/urllex/cmd/urllex/internal/format/list"
	"github.com/urllex/urllex/cmd/urllex/internal/format/table"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
)

// reading is all that a job passed on.
type reading struct {
	sink.AnyInput
	Records        []string // as "line url reason"
	Raw            string
	Empty, Skipped int
	Remarks        []string
	Failed         bool

	raw []byte
}

func (r *reading) NewPart() sink.Part { return &readingPart{all: r} }

func (r *reading) BeginInput(in *format.Input) error {
	r.raw = append(r.raw, in.Head.Text...)
	r.Skipped += int(in.Head.Skipped)
	return nil
}

type readingPart struct {
	reading
	all *reading
}

func (p *readingPart) Add(b *record.Batch) {
	for _, row := range b.Selected {
		p.raw = append(p.raw, b.Raw(row)...)
		formattest.Describe(b, row) // it must not panic
		switch kind, line := b.Kinds[row], b.Origins[row].Line; kind {
		case record.URL:
			p.Records = append(p.Records, fmt.Sprintf("%d %s ", line, b.URL(row)))
		case record.Broken:
			p.Records = append(p.Records, fmt.Sprintf("%d  %s", line, b.Verdicts[row].Reason))
		case record.Empty, record.Short:
			p.Empty++
		case record.Comment, record.Directive:
			p.Skipped++
		default:
		}
	}
}

func (p *readingPart) Size() sink.Size { return sink.Size{Used: len(p.raw), Held: cap(p.raw)} }

func (p *readingPart) Deliver() error {
	p.all.Records = append(p.all.Records, p.Records...)
	p.all.raw = append(p.all.raw, p.raw...)
	p.all.Empty += p.Empty
	p.all.Skipped += p.Skipped
	p.reading = reading{}
	return nil
}

func read(t *testing.T, kind format.Format, workers int, stdin *os.File, names ...string) reading {
	t.Helper()
	var r reading
	job := Job{
		Names: names, Opener: &input.Opener{Stdin: stdin}, FormatOf: func(string) format.Format { return kind },
		Sinks: []sink.Sink{&r}, Workers: workers,
		Note: func(_, note string) { r.Remarks = append(r.Remarks, note) },
		Fail: func(_ string, err error) {
			r.Remarks = append(r.Remarks, err.Error())
			r.Failed = true
		},
	}
	if err := job.Run(); err != nil {
		t.Fatal(err)
	}
	r.Raw = string(r.raw)
	r.raw = nil
	return r
}

func save(t *testing.T, content string, compress bool) string {
	t.Helper()
	data := []byte(content)
	if compress {
		var buf bytes.Buffer
		w, _ := gzip.NewWriterLevel(&buf, gzip.BestSpeed)
		_, _ = w.Write(data) // a buffer cannot fail
		_ = w.Close()
		data = buf.Bytes()
	}
	name := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(name, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return name
}

// readEveryWay requires that a file, its gzip form and a pipe that is written in
// small pieces all give the same.
func readEveryWay(t *testing.T, kind format.Format, content string, random *rand.Rand) reading {
	t.Helper()
	pipe, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = pipe.Close() }()
	longest := 1 + random.IntN(len(content)/20+3)
	go func() {
		for piece := range slices.Chunk([]byte(content), longest) {
			_, _ = writer.Write(piece) // it fails only if the file is refused
		}
		_ = writer.Close()
	}()
	want := read(t, kind, 1, nil, save(t, content, false))
	for way, got := range map[string]reading{
		"five workers": read(t, kind, 5, nil, save(t, content, false)),
		"gzip":         read(t, kind, 3, nil, save(t, content, true)),
		"a pipe":       read(t, kind, 2, pipe, input.Stdin),
	} {
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(reading{})); diff != "" {
			t.Fatalf("%.300q differs with %s:\n%.2000s", content, way, diff)
		}
	}
	return want
}

func randomText(random *rand.Rand, most int, pieces ...string) string {
	var text strings.Builder
	for range random.IntN(most + 1) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func options(maxLine int) format.Options {
	return format.Options{MaxLine: maxLine, Need: format.RoomForCells}
}

// lineEnd mixes all kinds in every other round.
func lineEnd(random *rand.Rand, round int) string {
	return []string{"\n", "\r\n", "\r", "\r\r\n"}[random.IntN(2+round%2*2)]
}

// rowCount makes a few inputs span many blocks.
func rowCount(round int) int {
	if round%49 == 0 {
		return 30_000
	}
	return round % 12
}

func TestValidTableGivesWhatEncodingCSVGives(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		var content strings.Builder
		w := csv.NewWriter(&content)
		w.Comma = rune(",;\t|"[random.IntN(4)])
		w.UseCRLF = random.IntN(2) == 0
		header := []string{"id", "long\nname", "a,b", "note"}[:2+random.IntN(3)]
		column := random.IntN(len(header))
		header[column] = "url"
		_ = w.Write(header) // a strings.Builder cannot fail
		for range rowCount(round) {
			row := make([]string, len(header))
			for i := range row {
				row[i] = randomText(random, 4, "http://a.example/", "http://b/", ",", ";", "\t", "|", `"`, "\n", " ", "x", "#")
			}
			_ = w.Write(row)
		}
		w.Flush()

		var want []string
		r := csv.NewReader(strings.NewReader(content.String()))
		r.Comma = w.Comma
		_, _ = r.Read() // the header
		for row, err := r.Read(); err != io.EOF; row, err = r.Read() {
			if err != nil {
				t.Fatal(err)
			}
			if url := strings.Trim(row[column], " \t\n"); url != "" {
				line, _ := r.FieldPos(column)
				before, _, _ := strings.Cut(row[column], url)
				line += strings.Count(before, "\n")
				want = append(want, fmt.Sprintf("%d %s ", line, url))
			}
		}
		got := readEveryWay(t, &table.Format{Options: options(1 << 20), Column: "url", Quotes: table.DoubledQuotes}, content.String(), random)
		if diff := cmp.Diff(want, got.Records); diff != "" || len(got.Remarks) > 0 {
			t.Fatalf("%.300q: %q (-want +got):\n%.2000s", content.String(), got.Remarks, diff)
		}
	}
}

func TestDamagedTableLosesNoLine(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 300 {
		var content strings.Builder
		content.WriteString("url,note\n")
		for range rowCount(round) {
			content.WriteString(randomText(random, 1, `"`) + "a" + randomText(random, 6, `"`, `""`, ",", `,"`, `",`, "some text", " ") + lineEnd(random, round))
		}
		maxLine := []int{12, 40, 1 << 20}[round%3]
		got := readEveryWay(t, &table.Format{Options: options(maxLine), Column: "url"}, content.String(), random)
		if got.Raw != content.String() {
			t.Fatalf("%.300q came out as %.300q", content.String(), got.Raw)
		}
	}
}

// If each line searched for its closing quote anew, this would take hours.
func TestQuotesThatNeverClose(t *testing.T) {
	const lines = 500_000
	got := read(t, &table.Format{Options: options(1 << 30), Column: "url"}, 2, nil, save(t, "url,b\n"+strings.Repeat(`a",",b`+"\n", lines), false))
	if len(got.Records) != lines {
		t.Errorf("%d records, want %d", len(got.Records), lines)
	}
}

func TestListWithLongLines(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, maxLine := range []int{20, 100_000, 1 << 20} {
		var content strings.Builder
		var want []string
		for line := 1; line < 60; line++ {
			length := []int{0, 5, maxLine - 2, maxLine - 1, random.IntN(600_000)}[random.IntN(5)]
			url := "a:" + strings.Repeat("b", length)
			content.WriteString(url + lineEnd(random, maxLine/20))
			if len(url) > maxLine {
				want = append(want, fmt.Sprintf("%d  too_long", line))
			} else {
				want = append(want, fmt.Sprintf("%d %s ", line, url))
			}
		}
		got := readEveryWay(t, &list.Format{Options: options(maxLine)}, content.String(), random)
		if !slices.Equal(got.Records, want) || got.Raw != content.String() {
			t.Errorf("a limit of %d: got %.40q", maxLine, got.Records)
		}
	}
}

func TestWhatAFileIsTakenForDoesNotDependOnTiming(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, content := range []string{
		"id,url\n1,http://a\n2,http://b\n", "Links\n\nid;url\n1;http://a\n", "http://a/x,1\nhttp://b/y,2\nhttp://c\n", "url\nhttp://a\n",
		"Sort by,URL\nid,name,url\n1,x,http://a\n", `{"url":"http://a"}` + "\n", "[\n" + `{"url":"http://a"}` + "\n]\n",
		"h\x00t\x00t\x00p\x00\n\x00", "%PDF-1.7....", strings.Repeat("\x00", 257) + "ustar\x0000", "url\rhttp://a\r",
	} {
		for _, kind := range []format.Format{
			&list.Format{Options: options(1000)}, &jsonl.Format{Options: options(1000), Field: "url"},
			&table.Format{Options: options(1000), Column: "url"}, &table.Format{Options: options(1000), Column: "1"},
		} {
			readEveryWay(t, kind, content, random)
		}
	}
}

func TestFilesKeepTheirOrder(t *testing.T) {
	var names []string
	var want strings.Builder
	for i := range 24 {
		content := strings.Repeat(fmt.Sprintf("http://example.com/%0900d\n", i), i%4*1500)
		want.WriteString(content)
		names = append(names, save(t, content, i%3 != 0))
	}
	names = slices.Insert(names, 7, filepath.Join(t.TempDir(), "missing"))
	for _, workers := range []int{1, 2, 9} {
		if got := read(t, &list.Format{Options: options(1000)}, workers, nil, names...); got.Raw != want.String() || len(got.Remarks) != 1 {
			t.Errorf("%d workers: %d bytes of %d, and %q", workers, len(got.Raw), want.Len(), got.Remarks)
		}
	}
}

// No worker may start on a file between its opening and its refusal.
func TestRefusedFilesGiveNoRecords(t *testing.T) {
	names := slices.Repeat([]string{save(t, "a,b\n1,2\n", false)}, 5000)
	got := read(t, &table.Format{Options: options(1000), Column: "url"}, 8, nil, names...)
	if len(got.Remarks) != len(names) || got.Raw != "" {
		t.Errorf("%d remarks on %d files, and the text %.40q", len(got.Remarks), len(names), got.Raw)
	}
}
