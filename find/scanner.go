package find

import (
	"bytes"
	"errors"
	"io"

	"github.com/urllex/urllex/internal/text"
)

const (
	readSize = 256 << 10
	// maxEmptyReads is how often a reader may return nothing before it is given up.
	maxEmptyReads = 100
)

// Scanner finds the URLs of a stream, in the manner of bufio.Scanner. Lines may
// be of any length: it holds no more than a few times the Finder's MaxLength.
// A URL is reported as soon as its line has arrived.
//
// Make one with [Finder.NewScanner]. The zero value has nothing to read: Scan
// returns false, and Err says why.
type Scanner struct {
	finder *Finder
	cursor cursor
	src    io.Reader
	err    error

	buf    []byte
	limit  int   // the part of buf that more input cannot change the reading of
	offset int64 // of buf in the stream
	// Where the URL in hand starts and ends in the stream, if it is too long to keep.
	longStart, longEnd int64

	counted int // the part of buf whose line feeds are in line
	line    int
}

var errNoReader = errors.New("find: the Scanner has nothing to read; call Finder.NewScanner with an io.Reader")

// NewScanner returns a Scanner that reads src with f's settings and buffer.
func (f *Finder) NewScanner(src io.Reader) *Scanner {
	if f == nil {
		f = new(Finder)
	}
	return &Scanner{finder: f, cursor: f.newCursor(), src: src, line: 1}
}

// Scan moves to the next URL, valid or not. It returns false at the end of the
// input, or after an error that [Scanner.Err] then reports. A URL that an error
// cuts short is dropped.
func (s *Scanner) Scan() bool {
	for {
		found := s.cursor.next(text.View(s.buf), s.limit, errors.Is(s.err, io.EOF))
		if found {
			break
		}
		if s.err != nil {
			return false
		}
		s.fill()
	}
	m := s.finder.judge(&s.cursor, text.View(s.buf), s.buf)
	m.Start, m.End = m.Start+s.offset, m.End+s.offset
	if s.cursor.overLimit {
		m.Start = s.longStart
		if s.cursor.end < 0 {
			m.End = s.longEnd
		}
	}
	return true
}

// Match returns the URL, which the next call of Scan overwrites. Its positions
// count from the start of the stream.
func (s *Scanner) Match() *Match {
	if s.finder == nil {
		return new(Match)
	}
	return &s.finder.match
}

// Line returns the number of the URL's line, from 1.
func (s *Scanner) Line() int {
	s.countLines(s.cursor.pos)
	return s.line
}

// Err returns the error that stopped the Scanner, or nil at the end of the input.
func (s *Scanner) Err() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

func (s *Scanner) countLines(to int) {
	if to > s.counted {
		s.line += bytes.Count(s.buf[s.counted:to], []byte("\n"))
		s.counted = to
	}
}

func (s *Scanner) fill() {
	if s.src == nil {
		s.err = errNoReader
		return
	}
	if cap(s.buf)-len(s.buf) < readSize/2 {
		s.slide()
	}
	n := 0
	for tries := 0; n == 0 && s.err == nil; tries++ {
		n, s.err = s.src.Read(s.buf[len(s.buf):cap(s.buf)])
		if n == 0 && tries == maxEmptyReads {
			s.err = io.ErrNoProgress
		}
	}
	s.buf = s.buf[:len(s.buf)+n]
	s.limit = len(s.buf)
	if s.err == nil {
		// Nothing looks past a line feed.
		unsure := max(len(s.buf)-contextSize, 0)
		s.limit = unsure + bytes.LastIndexByte(s.buf[unsure:], '\n') + 1
	}
}

// slide drops the text that the search is done with, and makes room for a read.
func (s *Scanner) slide() {
	at := &s.cursor
	drop := at.start
	switch {
	case !at.inURL:
		drop = max(at.floor, at.pos-at.maxLength-2*lookahead)
		drop += bytes.LastIndexByte(s.buf[drop:at.pos], '\n') + 1
	case at.tooLong():
		if !at.overLimit {
			s.longStart = s.offset + int64(at.start)
		}
		if at.end >= 0 {
			s.longEnd = s.offset + int64(at.end)
		}
		drop, at.overLimit = at.pos, true
	}
	drop = max(drop-contextSize, 0)
	s.countLines(drop)
	kept := s.buf[drop:]
	if size := 2*len(kept) + readSize; size > cap(s.buf)+readSize/2 {
		s.buf = make([]byte, 0, size)
	}
	s.buf = append(s.buf[:0], kept...)
	s.offset += int64(drop)
	s.counted -= drop

	// Positions that were dropped become negative, and keep their order.
	hasBody := at.end > at.body
	at.pos -= drop
	at.floor = max(at.floor-drop, 0)
	at.start = max(at.start-drop, -2)
	at.body = max(at.body-drop, -2)
	at.end = max(at.end-drop, -2)
	if hasBody {
		at.end = max(at.end, -1)
		at.body = min(at.body, at.end-1)
	}
}
