package format_test

import (
	"bytes"
	"fmt"
	"os"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/textfile"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/output"
	"github.com/urllex/urllex/cmd/urllex/internal/pipeline"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

// settings is a format of lines such as "home = https://example.com/". It keeps nothing
// for a file or a block, and so is its own source and reader.
type settings struct {
	format.Options
	format.ByLine
	format.PlainSyntax
}

func (s *settings) Open(f *input.File) (format.Source, format.Head, error) {
	return s, format.Head{Skipped: s.Skip(f)}, nil
}

func (s *settings) Writing(in *format.Input) (format.Writing, error) {
	return textfile.Writing(in, func() *record.Shape { return &record.Shape{Style: record.Words} })
}

func (s *settings) Reader(*input.Block, format.Reader) format.Reader { return s }
func (s *settings) Finish() (notes []string, err error)              { return nil, nil }

func (s *settings) Split(block *input.Block, b *record.Batch) {
	start, number := 0, block.FirstLine
	for line := range lines.All(block.Data) {
		row := b.Add(record.URL, start, start+len(line), number)
		switch equals := bytes.IndexByte(line, '='); {
		case !s.Classify(b, row): // it is blank, a comment or too long
		case equals < 0:
			b.Break(row, record.BadRecord, "the line has no =")
		default:
			b.SetCell(row, equals+1, lines.Length(line))
		}
		start += len(line)
		number++
	}
}

// A new format gets every job. These are parse, --append and redact.
func Example() {
	file, err := os.CreateTemp("", "settings")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, _ = file.WriteString("# servers\nhome = https://example.com/\ndb = redis://app:hunter2@db.example\nverbose\n")
	_ = file.Close()

	run := func(need format.Need, last sink.Sink, steps ...step.Step) {
		kind := &settings{Options: format.Options{MaxLine: 1 << 20, Comment: "#", Need: need}}
		job := pipeline.Job{
			Names: []string{file.Name()}, Opener: new(input.Opener), FormatOf: func(string) format.Format { return kind },
			Steps: steps, Sinks: []sink.Sink{last}, Workers: 2,
		}
		if err := job.Run(); err != nil {
			fmt.Println(err)
		}
	}
	toStdout := func(added []record.AddedColumn) sink.Sink {
		files, _ := output.NewScreen(os.Stdout, os.Stderr).NewFiles(new(input.Opener), nil)
		main := &sink.Output{File: files.Stdout(), Contents: format.Contents{Fate: record.ToMain, IsWhole: true, Added: added}}
		return &sink.Records{Files: files, Outputs: []*sink.Output{main}, Note: func(string, string) {}}
	}
	judging := step.Judge(judge.Grammar{Rules: urllex.RFC3986}, true)
	show := masked.Options{Grammar: urllex.RFC3986, Redactor: redact.New()}
	template, _ := render.NewTemplate("{line}: {host}{message}")
	added, _ := render.AddedColumns([]string{"scheme"}, "")

	run(format.OnlyURLs, &sink.Print{To: os.Stdout, Format: template, Show: show}, judging)
	run(format.RoomForCells, toStdout(added), judging, step.AddURLFields(record.FieldsOf(added), show), step.KeepAll.Step)
	run(format.EveryByte, toStdout(nil), step.FindSecrets(show.Redactor, false, -1), step.Mask(show.Redactor), step.KeepAll.Step)
	// Output:
	// 2: example.com
	// 3: db.example
	// 4: the line has no =
	// # servers
	// home = https://example.com/ "https"
	// db = redis://app:hunter2@db.example "redis"
	// verbose
	// # servers
	// home = https://example.com/
	// db = redis://app:REDACTED@db.example
	// verbose
}
