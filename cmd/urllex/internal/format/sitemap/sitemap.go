// Package sitemap reads sitemaps and sitemap indexes. Each <loc> is a record, which is
// written as a line of a list.
package sitemap

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"iter"
	"regexp"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/textfile"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// xmlHead is how far into a file a sitemap's root must start.
const xmlHead = 8 << 10

var (
	startOfXML = regexp.MustCompile(`^\s*<(\?xml|!--|!DOCTYPE (urlset|sitemapindex)|(\w+:)?(urlset|sitemapindex)\b)`)
	root       = regexp.MustCompile(`<(\w+:)?(urlset|sitemapindex)\b`)
)

// Is reports whether a file is one. It waits for more than a byte only if that could start XML.
func Is(f *input.File) bool {
	head := f.Head(1)
	for len(head) < xmlHead && len(bytes.TrimSpace(head)) == 0 && len(f.HeadFrom(len(head))) > 0 {
		head = f.Head(len(head) + 1)
	}
	if !bytes.HasSuffix(head, []byte("<")) {
		return false
	}
	_, _ = f.HeadLineWithin(len(head), xmlHead) // the line may be all of the file
	return startOfXML.Match(f.HeadFrom(0)) && root.Match(f.Head(xmlHead))
}

// Open is [format.Format.Open] for a file that [Is] one.
func Open(f *input.File, o *format.Options) (format.Source, format.Head, error) {
	switch {
	case o.Need == format.EveryByte:
		return nil, format.Head{}, errors.New("this is a sitemap; to redact it as text, give no --column or --field")
	case len(o.Cells) > 0:
		return nil, format.Head{}, errors.New("this is a sitemap, of which only the URLs are read, so it has no cells for " + o.Cells[0].Flag)
	}
	s := &source{options: o, file: f}
	f.ReadSerially()
	// The decoder asks for its text, but the pipeline brings it. So it runs as a coroutine,
	// which the last block always lets end.
	s.resume, _ = iter.Pull(func(yield func(struct{}) bool) {
		s.yield = yield
		s.err = s.walk()
	})
	return s, format.Head{}, nil
}

// source is also the one reader, as only one block is read at a time.
type source struct {
	format.ByLine
	format.PlainSyntax
	options *format.Options
	file    *input.File

	// batch belongs to the worker whose turn it is.
	batch  *record.Batch
	piece  []byte
	isLast bool
	// inToken is how much text the decoder has taken since it gave a token.
	inToken int

	resume func() (struct{}, bool)
	yield  func(struct{}) bool
	err    error
}

func (s *source) Writing(in *format.Input) (format.Writing, error) {
	return textfile.Writing(in, func() *record.Shape { return &record.Shape{Style: record.OneColumn, Delimiter: '\t'} })
}

func (s *source) Reader(*input.Block, format.Reader) format.Reader { return s }
func (s *source) Finish() (notes []string, err error)              { return nil, nil }

func (s *source) Split(block *input.Block, b *record.Batch) {
	s.batch = b
	s.piece = block.Piece
	s.isLast = block.Last
	if _, goesOn := s.resume(); !goesOn && s.err != nil {
		s.file.Abandon(s.err)
	}
}

// Read gives the decoder its text, and waits for the next block when that is used up.
func (s *source) Read(p []byte) (int, error) {
	for len(s.piece) == 0 && !s.isLast {
		s.yield(struct{}{})
	}
	if len(s.piece) == 0 {
		return 0, cmp.Or(s.file.Err(), io.EOF)
	}
	if s.inToken > s.longestToken() {
		return 0, errLongToken
	}
	n := copy(p, s.piece)
	s.piece = s.piece[n:]
	s.inToken += n
	return n, nil
}
