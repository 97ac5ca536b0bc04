package urllex

import (
	"bytes"
	"errors"
	"io"

	"github.com/urllex/urllex/internal/bytes/blocks"
	"github.com/urllex/urllex/internal/engine/diagnosis"
)

// DefaultMaxLine is the longest line that a [Scanner] holds, unless told otherwise.
const DefaultMaxLine = 1 << 20

// Scanner reads one URL a line from a stream, in the manner of bufio.Scanner,
// with no allocation for each line. It skips blank lines and a UTF-8 byte order
// mark, and trims lines as [Grammar.ScanLines] does. An invalid URL does not
// stop it, and neither does a line that is too long.
//
// Make one with [NewScanner]. The zero value has no input, and its Scan panics.
type Scanner struct {
	// MaxLine is the length above which a line is rejected with the reason
	// [TooLong]. Zero or less means [DefaultMaxLine]. Change it before the first
	// call of Scan.
	MaxLine int

	g       *Grammar
	src     io.Reader
	blocks  *blocks.Reader
	buf     []byte
	batch   []byte // the part of buf from the first of lines
	advance int    // the part of batch that lines cover
	lines   [128]Line
	count   int
	index   int
	number  int
	tooLong bool
	err     error
}

const noScanner = "urllex: Scanner has no grammar or no reader; call urllex.NewScanner with both"

// NewScanner returns a Scanner that reads src under a grammar.
func NewScanner(g *Grammar, src io.Reader) *Scanner {
	return &Scanner{MaxLine: DefaultMaxLine, g: g, src: src}
}

// Scan moves to the next URL, valid or not. It returns false at the end of the
// input, or after an error that [Scanner.Err] then reports.
func (s *Scanner) Scan() bool {
	for {
		s.index++
		if s.index >= s.count {
			more := s.nextBatch()
			if !more {
				return false
			}
		}
		s.number++
		if span := s.lines[s.index].Span; span.Start < span.End || s.tooLong {
			return true
		}
	}
}

func (s *Scanner) start() {
	if s.g == nil || s.src == nil {
		panic(noScanner)
	}
	maxLine := s.MaxLine
	if maxLine <= 0 {
		maxLine = DefaultMaxLine
	}
	s.blocks = blocks.NewReader(s.src, maxLine)
}

// nextBatch scans more lines, and reports whether there were any.
func (s *Scanner) nextBatch() bool {
	if s.blocks == nil {
		s.start()
	}
	s.index, s.count = 0, 0
	s.tooLong = false
	s.lines[0] = Line{}
	s.batch = s.batch[s.advance:]
	s.advance = 0
	for len(s.batch) == 0 {
		block, err := s.blocks.Next(s.buf)
		s.buf = block.Data
		switch {
		case err != nil:
			s.err = err
			return false
		case block.Continued: // more of a long line that is already reported
		case block.Long:
			s.tooLong = true
			return true
		case s.number == 0:
			s.batch = bytes.TrimPrefix(block.Data, []byte("\ufeff"))
		default:
			s.batch = block.Data
		}
	}
	s.count, s.advance = s.g.ScanLines(s.lines[:], s.batch)
	return true
}

// Bytes returns the URL, which the next call of Scan may overwrite. It is empty
// for a line that is too long.
func (s *Scanner) Bytes() []byte {
	span := s.lines[s.index].Span
	return s.batch[span.Start:span.End:span.End]
}

// Tokens returns the verdict and tokens, which the next call of Scan may overwrite.
func (s *Scanner) Tokens() *Tokens { return &s.lines[s.index].Tokens }

// URL returns [Scanner.Bytes] together with [Scanner.Tokens].
func (s *Scanner) URL() URL[[]byte] { return NewURL(s.Bytes(), s.Tokens()) }

// Line returns the number of the current URL's line. Lines count from 1.
func (s *Scanner) Line() int { return s.number }

// Fault reports whether the current URL is invalid, and if so returns the cause.
func (s *Scanner) Fault() (fault Fault, invalid bool) {
	if s.tooLong {
		return Fault{Reason: TooLong, wording: diagnosis.Plain("the line is over the length limit")}, true
	}
	if s.g == nil {
		panic(noScanner)
	}
	return DiagnoseScanned(s.g, s.Tokens(), s.Bytes())
}

// Err returns the error that stopped the Scanner, or nil at the end of the input.
func (s *Scanner) Err() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}
