package find

import (
	"bytes"
	"errors"
	"io"

	"github.com/urllex/urllex/internal/bytes/text"
)

const (
	readSize = 256 << 10
	// ahead is how much of an unfinished line must have arrived after a URL.
	ahead = 5 * reach
	// maxEmptyReads is how often a reader may return nothing before it is given up.
	maxEmptyReads = 100
)

// Scanner finds the URLs of a stream, in the manner of bufio.Scanner. Lines may
// be of any length: it holds no more than a few MiB and twice the Finder's MaxLength.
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
	// longStart is where the URL in hand starts in the stream, if it is too long to keep.
	longStart int64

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
	}
	m.place.offset, m.place.isStream = s.offset, true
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

// Line returns the number of the current URL's line. Lines count from 1.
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
	known := len(s.buf)
	s.buf = s.buf[:known+n]
	s.limit = max(s.limit, len(s.buf)-ahead)
	// Nothing looks past a line feed.
	if last := bytes.LastIndexByte(s.buf[known:], '\n'); last >= 0 {
		s.limit = max(s.limit, known+last+1)
	}
	if s.err != nil {
		s.limit = len(s.buf)
	}
}

// slide drops the text that the search is done with, and makes room for a read.
func (s *Scanner) slide() {
	at := &s.cursor
	needed := at.start
	switch {
	case !at.inURL:
		needed = max(at.floor, at.pos-at.maxLength-2*shortScheme)
		needed += bytes.LastIndexByte(s.buf[needed:at.pos], '\n') + 1
	case at.tooLong():
		if !at.overLimit {
			at.readSurroundings(text.View(s.buf))
			s.longStart = s.offset + int64(at.start)
		}
		needed, at.overLimit = at.pos, true
	}
	drop := max(needed-reach, 0)
	drop += max(bytes.LastIndexByte(s.buf[drop:needed], '\n'), 0)
	s.countLines(drop)
	kept := s.buf[drop:]
	if size := 2*len(kept) + readSize; size > cap(s.buf)+readSize/2 {
		s.buf = make([]byte, 0, size)
	}
	s.buf = append(s.buf[:0], kept...)
	s.offset += int64(drop)
	s.counted -= drop
	s.limit -= drop
	at.moveBack(drop)
}
