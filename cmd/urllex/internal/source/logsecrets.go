package source

// The secrets of a log are found in its URLs as they are joined and decoded, and
// then traced back to the line. So the rules see a query that has a column of its
// own, or a path whose host stands elsewhere, and a mask never takes half an escape.

import (
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/logformat"
	"github.com/urllex/urllex/redact"
)

// LogSecrets is an access log. If it names a field, only that is searched for
// secrets. If not, each field with a URL is, and the rest of a line as text.
type LogSecrets struct {
	Log
	Redactor *redact.Redactor
}

// Lines implements [Format].
func (l *LogSecrets) Lines() input.Lines { return input.Lines{Max: l.MaxLine, Verbatim: true} }

// Open implements [Format].
func (l *LogSecrets) Open(f *input.File) (Source, Head, error) {
	log, head, err := l.open(f)
	if err != nil {
		return nil, Head{}, err
	}
	head.Text, err = f.TakeSkipped()
	return &logSecrets{log: log, secretSource: secretSource{file: f, redactor: l.Redactor}}, head, err
}

type logSecrets struct {
	byLine
	secretSource
	log    *logSource
	unread unreadRows
}

// logSearch is the work on one block.
type logSearch struct {
	*logSecrets
	reader *Reader
	block  []byte
	// parsers has the chosen field's first.
	parsers []logformat.Parser
	written []logformat.Span
}

func (s *logSecrets) follow(r *Reader, b *input.Block) { s.log.follow(r, b) }

func (s *logSecrets) Read(r *Reader, b *input.Block) {
	if b.Long != nil {
		s.unread.add(b.FirstLine)
		s.stream(r, b)
		return
	}
	search := logSearch{logSecrets: s, reader: r, block: b.Data}
	search.use(r.log.Layout())
	for number, start := b.FirstLine, 0; start < len(b.Data); number++ {
		length, _ := input.EndOfLine(b.Data[start:])
		if !search.addLine(start, start+length) {
			s.unread.add(number)
		}
		start += length
	}
	s.passOn(r, b)
}

func (s *logSearch) use(layout *logformat.Layout) {
	layouts := []*logformat.Layout{layout}
	if s.log.Field == "" {
		layouts = append(layouts, layout.OtherURLs()...)
	}
	s.parsers = make([]logformat.Parser, len(layouts))
	for i := range layouts {
		s.parsers[i].Use(layouts[i])
	}
}

// addLine adds the secrets of a line, and reports whether its field could be told.
func (s *logSearch) addLine(start, end int) (isRead bool) {
	r := s.reader
	first := len(r.Secrets)
	isRead = true
	switch s.log.kindOf(s.block[start:end]) {
	case logDirective:
		layout := s.parsers[0].Layout()
		if next := layout.After(text.View(s.block[start:end])); next != layout {
			s.use(next)
		}
	case logTooLong:
		isRead = false
	case logEntry:
		isRead = s.addField(&s.parsers[0], start, end)
		for i := 1; i < len(s.parsers); i++ {
			s.addField(&s.parsers[i], start, end)
		}
	}
	if !isRead || s.log.Field == "" {
		s.addRest(first, start, end)
	}
	if len(r.Secrets) > first+1 {
		r.Secrets = r.Secrets[:first+len(merge(r.Secrets[first:]))]
	}
	return isRead
}

func (s *logSearch) addField(p *logformat.Parser, start, end int) (isRead bool) {
	line := text.View(s.block[start:end])
	value, err := p.ParseForSecrets(line)
	if err == nil && p == &s.parsers[0] {
		s.log.noteField(p.HasField())
	}
	for more := err == nil; more; value, more = p.ParseRepeat(line) {
		if value != "" {
			s.addValue(p, value, line, start)
		}
	}
	return err == nil
}

// addValue adds the secrets of the value that p has just taken from a line.
func (s *logSearch) addValue(p *logformat.Parser, value, line string, lineStart int) {
	r := s.reader
	first := len(r.Secrets)
	if p.HoldsURL() {
		r.found = s.redactor.AppendURLSecrets(r.found[:0], value)
		r.addFound(value, 0)
	} else {
		s.addCell(r, value, 0)
	}
	if len(r.Secrets) == first {
		return
	}
	found := slices.Clone(r.Secrets[first:])
	r.Secrets = r.Secrets[:first]
	for _, secret := range found {
		// The next line overwrites the value.
		secret.Key = text.View(r.Keep(secret.Key))
		secret.Value = text.View(r.Keep(secret.Value))
		s.written = p.AppendWritten(s.written[:0], line, logformat.Span{Start: secret.Start, End: secret.End})
		for _, span := range s.written {
			secret.Start = lineStart + span.Start
			secret.End = lineStart + span.End
			r.Secrets = append(r.Secrets, secret)
		}
	}
}

// addRest adds a line's secrets as text, but for those that its fields have shown
// already. A field knows better where they end.
func (s *logSearch) addRest(first, start, end int) {
	r := s.reader
	r.Secrets = r.Secrets[:first+len(merge(r.Secrets[first:]))]
	known := r.Secrets[first:]
	count := len(r.Secrets)
	s.addText(r, s.block, start, end)
	fresh := slices.DeleteFunc(r.Secrets[count:], func(secret record.Secret) bool {
		for len(known) > 0 && known[0].End <= secret.Start {
			known = known[1:]
		}
		return len(known) > 0 && known[0].Start <= secret.Start
	})
	r.Secrets = r.Secrets[:count+len(fresh)]
}

func (s *logSecrets) Finish() (note string, err error) {
	if s.log.Field != "" { // or else the text has been searched
		_, err = s.log.Finish()
	}
	return s.unread.note("lines that do not fit the log format, have no URL in their request, or are over --max-line"), err
}
