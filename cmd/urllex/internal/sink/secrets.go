package sink

import (
	"cmp"
	"io"
	"strconv"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/internal/bytes/escape"
)

// Secrets counts the secrets. It does so in order, so that approximate counts do not depend
// on the number of jobs.
type Secrets struct {
	AnyInput
	stats.Secrets
	// Places, unless it is nil, gets file:line: and the kind of each secret, but nothing of the text.
	Places io.Writer

	// remnant is the first secret that the input in hand holds outside its records. It is told only
	// if the records have none, as it is most often a copy of one of theirs.
	remnant     *secretName
	totalBefore int64
}

type secretName struct{ kind, key string }

func appendPlace(dst []byte, kind, key string) []byte {
	dst = append(dst, kind...)
	if key != "" {
		dst = escape.AppendText(append(dst, " of "...), key)
	}
	return dst
}

// EndInput implements [Sink].
func (s *Secrets) EndInput(in *format.Input, _ error) (err error) {
	if s.remnant != nil && s.Total == s.totalBefore {
		s.Add([]byte(s.remnant.kind), []byte(s.remnant.key))
		place := appendPlace([]byte(filePrefix(in.Name)+"0: "), s.remnant.kind, s.remnant.key)
		_, err = s.Places.Write(append(place, ", in no row but in the file's dictionary or metadata\n"...))
	}
	s.remnant = nil
	s.totalBefore = s.Total
	return err
}

// NewPart implements [Sink].
func (s *Secrets) NewPart() Part { return &secretsPart{printPart: printPart{to: s.Places}, sink: s} }

type secretsPart struct {
	printPart
	sink         *Secrets
	file, prefix string
	// names holds each secret's kind and then its key, each after its length.
	names   []byte
	remnant *secretName
}

func (p *secretsPart) Add(b *record.Batch) {
	if b.File != p.file {
		p.file = b.File
		p.prefix = filePrefix(b.File)
	}
	for i := range b.Secrets {
		secret := &b.Secrets[i]
		if secret.IsRest {
			continue
		}
		if b.Kinds[secret.Row] == record.Remnant {
			if p.remnant == nil {
				p.remnant = &secretName{string(secret.Kind), strings.Clone(secret.Key)}
			}
			continue
		}
		p.addName(string(secret.Kind))
		p.addName(secret.Key)
		if p.to != nil {
			p.lines = strconv.AppendInt(append(p.lines, p.prefix...), int64(secret.Line), 10)
			p.lines = append(appendPlace(append(p.lines, ": "...), string(secret.Kind), secret.Key), '\n')
		}
	}
}

func (p *secretsPart) addName(name string) {
	const longest = 255
	name = name[:min(len(name), longest)]
	p.names = append(p.names, byte(len(name)))
	p.names = append(p.names, name...)
}

func (p *secretsPart) Size() Size {
	return Size{len(p.names) + len(p.lines), cap(p.names) + cap(p.lines)}
}

func (p *secretsPart) Deliver() error {
	for rest := p.names; len(rest) > 0; {
		kindEnd := 1 + int(rest[0])
		keyEnd := kindEnd + 1 + int(rest[kindEnd])
		p.sink.Add(rest[1:kindEnd], rest[kindEnd+1:keyEnd])
		rest = rest[keyEnd:]
	}
	p.names = p.names[:0]
	p.sink.remnant = cmp.Or(p.sink.remnant, p.remnant)
	p.remnant = nil
	return p.printPart.Deliver()
}
