package source

import (
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/jsondoc"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/redact"
)

// maxSecretString is the least that a string at the path may measure. Browsers put
// images into the URLs of a HAR file, and a string must be held to be searched.
const maxSecretString = 16 << 20

// documentSecrets copies JSON documents. It has no block to lend, so it masks the
// secrets itself, and passes on the result as Overflow.
type documentSecrets struct {
	documents
	secrets secretSource
	masked  []byte
	unread  unreadRows
}

func (j *FieldSecrets) openDocuments(f *input.File) (Source, error) {
	s := &documentSecrets{
		documents: documents{lines: j.newSource(), file: f},
		secrets:   secretSource{file: f, redactor: j.Redactor},
	}
	return s, s.start(jsondoc.Options{MaxString: max(j.MaxLine, maxSecretString), AllStrings: true}, s)
}

func (s *documentSecrets) Read(r *Reader, b *input.Block) {
	s.masked = s.masked[:0]
	s.walk(r, b)
	s.file.RestoreLineEnds(s.masked)
	r.Overflow = s.masked
}

func (s *documentSecrets) Finish() (note string, err error) {
	return s.unread.note("lines that are not valid JSON"), nil
}

func (s *documentSecrets) Text(written []byte) { s.masked = append(s.masked, written...) }

func (s *documentSecrets) Value(v jsondoc.Value) {
	first := len(s.reader.Secrets)
	s.secrets.addEscapedCell(s.reader, v.Written, 1, len(v.Written)-1, jsonEscapes)
	s.mask(v.Written, first, v.Place.Line)
}

func (s *documentSecrets) Line(line []byte, number int, isBroken bool) bool {
	first := len(s.reader.Secrets)
	switch {
	case isBroken:
		s.unread.add(number)
		s.secrets.addText(s.reader, line, 0, len(line))
	case s.lines.isComment(line):
	case s.lines.hasLiteralKey(line):
		literal := fieldSecrets{secretSource: s.secrets, lines: s.lines}
		literal.follow(s.reader, line, skipJSONSpace(line, 0), s.lines.Field)
	default:
		return false
	}
	s.mask(line, first, number)
	return true
}

// mask copies a text whose secrets are the batch's from the first on.
func (s *documentSecrets) mask(written []byte, first, line int) {
	r := s.reader
	copied := 0
	for i := first; i < len(r.Secrets); i++ {
		secret := r.Secrets[i]
		s.Text(written[copied:secret.Start])
		s.masked = s.secrets.redactor.AppendMask(s.masked, secret.Value)
		copied = secret.End
		r.Secrets[i] = record.Secret{Secret: redact.Secret{Kind: secret.Kind, Key: text.View(r.Keep(secret.Key))}, Line: line}
	}
	s.Text(written[copied:])
}

func (*documentSecrets) Begin(jsondoc.Place) {}
func (*documentSecrets) End()                {}
func (*documentSecrets) NoRecord()           {}
