package source

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/logformat"
)

// Log is an access log.
type Log struct {
	Options
	Layout *logformat.Layout
	// Field is the layout's, for messages.
	Field string
}

// Open implements [Format].
func (l *Log) Open(f *input.File) (Source, Head, error) { return l.open(f) }

func (l *Log) open(f *input.File) (*logSource, Head, error) {
	head := Head{Skipped: l.skipRows(f)}
	if err := l.checkHead(f); err != nil {
		return nil, head, err
	}
	return &logSource{Log: l, file: f, latest: l.Layout}, head, nil
}

type logSource struct {
	byLine
	*Log
	file *input.File
	// latest is the layout after the blocks that have been cut.
	latest *logformat.Layout
	// Until a line of logfmt has the key, that may be a mistake.
	hasField, lacksField atomic.Bool
}

// follow hands a block the layout in force at its start, and reads its directives
// for the next. That is all that must be done in order.
func (s *logSource) follow(r *Reader, b *input.Block) {
	r.log.Use(s.latest)
	if !s.latest.HasDirectives() {
		return
	}
	block := text.View(b.Data)
	for pos := text.IndexFrom(block, 0, '#'); pos < len(block); {
		start := strings.LastIndexByte(block[:pos], '\n') + 1
		end := text.IndexFrom(block, pos, '\n')
		if s.kindOf(b.Data[start:end]) == logDirective {
			s.latest = s.latest.After(block[start:end])
		}
		pos = text.IndexFrom(block, end, '#')
	}
}

type logLineKind uint8

const (
	logEntry logLineKind = iota
	logDirective
	logComment
	logBlank
	logTooLong
)

func (l *Log) kindOf(line []byte) logLineKind {
	switch {
	case len(line) > l.MaxLine && input.LineLength(line) > l.MaxLine:
		return logTooLong
	case line[0] <= ' ' && isBlank(line):
		return logBlank
	case l.Layout.IsDirective(text.View(line)):
		return logDirective
	case l.Comment != "" && l.isComment(line):
		return logComment
	}
	return logEntry
}

func (s *logSource) Read(r *Reader, b *input.Block) {
	if b.Long != nil {
		r.readLong(&s.Options, b)
		return
	}
	// A comment or a long line may look like any other.
	trustsSkim := s.Comment == "" && len(b.Data) <= s.MaxLine
	number := b.FirstLine
	for rest := b.Data; len(rest) > 0; {
		start := 0
		for _, skimmed := range r.log.Skim(text.View(rest)) {
			line := rest[start:skimmed.End]
			if target := skimmed.Target; target.End > 0 && (trustsSkim || s.kindOf(line) == logEntry) {
				s.addURL(r, line[target.Start:target.End], logformat.Place{Start: target.Start}, line, number)
			} else {
				s.addLine(r, line, number)
			}
			start = skimmed.End
			number++
		}
		rest = rest[start:]
	}
	s.markDull(r)
}

func (s *logSource) addLine(r *Reader, line []byte, number int) {
	switch s.kindOf(line) {
	case logEntry:
		s.addEntry(r, line, number)
	case logDirective:
		r.log.Use(r.log.Layout().After(text.View(line)))
		r.addDirective(line)
	case logComment:
		r.addComment(line)
	case logBlank:
		r.addBlank(line)
	case logTooLong:
		r.addTooLong(&s.Options, line, number, 0)
	}
}

func (s *logSource) addEntry(r *Reader, line []byte, number int) {
	p := &r.log
	value, err := p.Parse(text.View(line))
	if err != nil {
		col := 1
		fits := errors.Is(err, logformat.ErrBadRequest)
		if fits {
			col += p.Start
		}
		r.addUnreadable(line, number, col, record.BadRecord, err.Error())
		r.Records[len(r.Records)-1].Slot.IsSure = fits
		return
	}
	s.noteField(value != "" || p.HasField())
	switch {
	case value == "":
		r.addAside(line, number, record.Slot{})
		r.Unlisted.Empty++
		r.chooseEmpty(&s.Options, line)
	case p.IsBuilt:
		s.addURL(r, p.Built(), p.Place, line, number)
	default:
		s.addURL(r, line[p.Start:p.Start+len(value)], p.Place, line, number)
	}
}

func (s *logSource) addURL(r *Reader, url []byte, place logformat.Place, line []byte, number int) {
	if s.countsValid() && s.Grammar.Scan(&r.lines[0].Tokens, url) {
		r.Unlisted.Valid++
		return
	}
	if r.Full() {
		s.markDull(r)
		r.flush()
	}
	prefix := ""
	if s.Rewrites && r.log.Layout().ReadsTarget() {
		prefix = linkPrefix(url)
	}
	if prefix != "" || place.IsBuilt {
		url = r.Keep(prefix, text.View(url))
		place.Added += len(prefix)
	}
	added := r.Add(url, line, number, place.Start+1)
	added.Added = int32(place.Added)
	added.Escaped = place.IsShifted
	s.Grammar.Scan(&added.Tokens, url)
}

// linkPrefix returns what must stand before a request's target, for a browser to
// read it as the server did.
func linkPrefix(target []byte) string {
	if startsLikeHost(target) {
		return "/." // so that it stays a path
	}
	var tokens urllex.Tokens
	urllex.Target.Scan(&tokens, target)
	host, hasHost := tokens.Span(urllex.Host)
	if tokens.Valid() && hasHost && host.Start == 0 {
		return "//" // so that CONNECT's host:443 is neither a scheme nor a path
	}
	return ""
}

// startsLikeHost reports whether a browser would read a host after a link's first slashes.
func startsLikeHost(link []byte) bool {
	isSlash := func(b byte) bool { return b == '/' || b == '\\' }
	return len(link) > 1 && link[0] == '/' && (isSlash(link[1]) || link[1] < ' ')
}

// addDirective passes on a directive in a batch of its own.
func (r *Reader) addDirective(line []byte) {
	r.flush()
	r.Directive = bytes.TrimPrefix(line, []byte("\ufeff"))
	r.addComment(line)
	r.flush()
}

// noteField stores only once, so that the workers share the flags' cache line.
func (s *logSource) noteField(isPresent bool) {
	flag := &s.lacksField
	if isPresent {
		flag = &s.hasField
	}
	if !flag.Load() {
		flag.Store(true)
	}
}

func (s *logSource) Finish() (note string, err error) {
	switch {
	case s.hasField.Load() || !s.lacksField.Load():
		return "", nil
	case s.Field == "":
		err = errors.New("no line has the key url, uri, request_uri or path; name the URL's key with --field")
	default:
		err = fmt.Errorf("no line has the key %q", s.Field)
	}
	if name := detectLog(strings.Split(string(s.file.Sample()), "\n")); name != "" && name != s.Layout.Name {
		err = fmt.Errorf("%w; or try --log %s", err, name)
	}
	return "", err
}
