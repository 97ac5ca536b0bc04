package wrapped

// With no flag, envelopes are known by one of a file's first lines, as a blank line, a title or
// a cut line may come before them. To wait for those lines would hold up a slow stream. So
// the blocks are watched as they come, and the way of reading changes at the first envelope.
// The lines before that are read alike in both ways.

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/envelope"
)

// Watched is a [format.Format] that looks out for envelopes in the files of another.
type Watched struct {
	format.Format

	detect func(line string) (envelope.Kind, bool)
	// turn returns the source for the rest of a file.
	turn func(f *input.File, kind envelope.Kind, plain format.Source) format.Source
}

// detectorFor unwraps journald's entries only where each byte counts. They are not split, but may hide a secret in an array of bytes.
func detectorFor(plain format.Format) func(line string) (envelope.Kind, bool) {
	if plain.Settings().Need == format.EveryByte {
		return envelope.DetectWithJournal
	}
	return envelope.DetectSurely
}

// Joining reads any envelopes' lines in the format itself, which must give one record for each line.
func Joining(plain format.Format, readsMessages bool) *Watched {
	return &Watched{plain, detectorFor(plain), func(f *input.File, kind envelope.Kind, s format.Source) format.Source {
		w := New(plain, kind, 0)
		w.ReadsMessages, w.takesBareLines = readsMessages, true
		return w.around(f, s)
	}}
}

// Lines is for text, or for the JSON field at a path. If that is in fact what some envelopes hold,
// their lines are read in another format, which must read nothing when it is opened.
func Lines(plain format.Format, path string, inner format.Format) *Watched {
	return &Watched{plain, detectorFor(plain), func(f *input.File, kind envelope.Kind, s format.Source) format.Source {
		if path != "" && path != kind.Path() {
			return s
		}
		lines, _, _ := inner.Open(f) // only reading can fail
		w := New(inner, kind, 0)
		// A field needs more than clues. A shipper's line may be an array of bytes, which shows no clue.
		w.goesByClues = w.OnlyClues && path == "" && (kind == envelope.Docker || kind == envelope.CRI)
		return w.around(f, lines)
	}}
}

// Refusing is for a format that reads the envelopes themselves, or the JSON field at a path. It ends a
// file with an error at the first line that is split.
func Refusing(plain format.Format, path string) *Watched {
	return &Watched{plain, envelope.DetectSurely, func(f *input.File, kind envelope.Kind, s format.Source) format.Source {
		if path != "" && path != kind.Path() {
			return s
		}
		return &refusing{Source: s, file: f, kind: kind}
	}}
}

// Open implements [format.Format].
func (w *Watched) Open(f *input.File) (format.Source, format.Head, error) {
	plain, head, err := w.Format.Open(f)
	if err != nil {
		return nil, head, err
	}
	return &watching{Source: plain, watched: w, file: f, linesLeft: format.MaxHeadRows}, head, nil
}

// watching is the plain source, until the blocks show an envelope. It changes only during a block's turn.
type watching struct {
	format.Source
	watched   *Watched
	file      *input.File
	linesLeft int
	hasTurned bool
}

// look returns the kind of the first envelope among some next lines, and how many lines are left to look at.
func (w *watching) look(data []byte) (kind envelope.Kind, found bool, left int) {
	left = w.linesLeft
	for line := range strings.Lines(text.View(data)) {
		if left == 0 {
			break
		}
		left--
		if kind, found := w.watched.detect(line); found {
			return kind, true, 0
		}
	}
	return kind, false, left
}

// hasEnvelopes takes the next lines. In envelopes, a lone CR is text.
func (w *watching) hasEnvelopes(data []byte) bool {
	_, found, _ := w.look(data)
	return found || w.hasTurned
}

func (w *watching) Cut(data []byte, mayHaveLoneCR bool) int {
	if mayHaveLoneCR && w.hasEnvelopes(data) {
		return bytes.LastIndexByte(data, '\n') + 1
	}
	return w.Source.Cut(data, mayHaveLoneCR)
}

func (w *watching) CountLines(records []byte) int {
	if w.hasEnvelopes(records) {
		return bytes.Count(records, []byte("\n"))
	}
	return w.Source.CountLines(records)
}

func (w *watching) Reader(block *input.Block, spare format.Reader) format.Reader {
	kind, found, left := w.look(block.Data)
	w.linesLeft = left
	if found {
		w.Source = w.watched.turn(w.file, kind, w.Source)
		w.hasTurned = true
	}
	return w.Source.Reader(block, spare)
}

type refusing struct {
	format.Source
	file      *input.File
	kind      envelope.Kind
	envelopes envelope.Reader
}

func (s *refusing) Reader(block *input.Block, spare format.Reader) format.Reader {
	if piece := s.envelopes.FirstPiece(s.kind, text.View(block.Data)); piece < len(block.Data) {
		block.Data = block.Data[:piece]
		s.file.Abandon(fmt.Errorf("a container's runtime has split a line, and the rest of the file is not read; "+
			"give --envelope %s to join the pieces, and name only what the envelopes hold", s.kind.Name()))
	}
	return s.Source.Reader(block, spare)
}
