package prose

import (
	"bytes"
	"math"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/find"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/redact"
)

// Links is a [format.Format] that gives each URL as a record, and leaves out the text
// between. To tell a URL it must scan it, so its records have their tokens.
type Links struct {
	format.Options

	Grammar *urllex.Grammar
	// DefaultScheme is that of links that start with "www.". If it is empty, they are not found.
	DefaultScheme string
	// Invalid gives the candidates that the grammar rejects, instead of the others.
	Invalid bool
	// Redactor finds the secrets that the text around a URL reveals. It may be nil.
	Redactor *redact.Redactor
}

// Open implements [format.Format].
func (l *Links) Open(*input.File) (format.Source, format.Head, error) {
	return linkSource{links: l}, format.Head{}, nil
}

type linkSource struct {
	freeText
	links *Links
}

func (s linkSource) Reader(_ *input.Block, spare format.Reader) format.Reader {
	r := format.Reuse[linkReader](spare)
	r.Links = s.links
	r.finder.Grammar = r.Grammar
	r.finder.DefaultScheme = r.DefaultScheme
	return r
}

type linkReader struct {
	format.PlainSyntax
	*Links
	finder find.Finder
}

func (r *linkReader) Split(block *input.Block, b *record.Batch) {
	line, lineStart, counted := block.FirstLine, 0, 0
	for m := range r.finder.All(block.Data) {
		if m.Tokens.Valid() == r.Invalid {
			continue
		}
		start, end := int(m.Start), int(m.End)
		if !r.Unnumbered {
			between := block.Data[counted:start]
			lineFeeds := bytes.Count(between, []byte("\n"))
			line += lineFeeds
			if lineFeeds > 0 && r.Invalid { // only a fault has a column
				lineStart = counted + bytes.LastIndexByte(between, '\n') + 1
			}
			counted = start
		}
		row := b.AddURL(start, end, start, end, line)
		if len(m.Value) != end-start { // the next match overwrites its value
			b.SetURL(row, text.View(m.Value))
		}
		r.describe(b, row, m, start-lineStart+1)
	}
}

// SplitLong implements [format.LongSplitter].
func (r *linkReader) SplitLong(block *input.Block, b *record.Batch) {
	s := r.finder.NewScanner(block.Long)
	for !b.IsStopped() && s.Scan() { // the next block reports an error in reading
		m := s.Match()
		if m.Tokens.Valid() == r.Invalid {
			continue
		}
		row := b.AddCopy(record.URL, m.Value, block.FirstLine)
		b.Ends[row] = b.Raws[row].End
		r.describe(b, row, m, int(min(m.Start+1, math.MaxInt32)))
	}
}

func (r *linkReader) describe(b *record.Batch, row record.Row, m *find.Match, col int) {
	b.Tokens[row] = m.Tokens
	b.Origins[row].Col = int32(col)
	if int64(len(m.Value)) != m.End-m.Start {
		b.Flags[row] |= record.Escaped
	}
	if m.TooLong {
		b.Reject(row, urllex.TooLong, 0, "the URL is longer than 1 MiB")
	}
	if m.Embedded && r.Redactor != nil {
		b.SetKnown(row, m.AppendSecrets(b.Known[row][:0], r.Redactor))
	}
}
