package source

// A path with [] makes a file JSON documents. A walk through those asks for its
// text, but the pipeline brings it, a piece in each block. So the walk is a
// coroutine, which each block resumes until its piece is used up.

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/jsondoc"
)

// namesArray reports whether the [] of the path stands for an array. It does not if
// the first lines have a key that is so named, as those of PHP's forms are.
func (j *JSONLines) namesArray(f *input.File) bool {
	before, _, hasEach := strings.Cut(j.Field, jsondoc.Each)
	if !hasEach {
		return false
	}
	literal := j.newSource()
	for end := 0; end < maxHead; {
		head, err := f.HeadLineWithin(end, maxHead)
		if err != nil {
			break
		}
		line := bytes.TrimSpace(head[end:])
		end = len(head)
		switch {
		case len(line) == 0, j.isComment(line):
		case jsonProblem(line) != "":
			if last := line[len(line)-1]; last == '{' || last == '[' {
				return true
			}
		case literal.get(line).Exists():
			return false
		case before == "" && line[0] == '[', getField(line, before, nestedPath(before)).IsArray():
			return true
		}
	}
	return true
}

// documents is what the sources that walk documents share.
type documents struct {
	byLine
	// lines reads what is no business of the walk's.
	lines *jsonSource
	file  *input.File
	head  []byte

	// reader belongs to the worker whose turn it is.
	reader *Reader
	piece  []byte
	resume func() (struct{}, bool)
	err    error
}

// start walks the head on trial, so that a wrong path is reported before any result.
func (d *documents) start(o jsondoc.Options, v jsondoc.Visitor) error {
	o.Path = d.lines.Field
	o.FirstLine = d.file.Line()
	o.IsComment = d.lines.isComment
	trial := &trial{file: d.file, lines: d.lines}
	err := jsondoc.Walk(o, trial.more, trial)
	d.head = d.file.Head(min(trial.read, maxHead))
	if _, isMiss := errors.AsType[*jsondoc.Miss](err); isMiss {
		return d.worded(err)
	}
	if trial.isFound {
		d.head = nil
	}
	d.head = bytes.Clone(d.head)

	d.file.ReadSerially()
	// The last block always lets the walk end, so it need not be stopped.
	d.resume, _ = iter.Pull(func(yield func(struct{}) bool) {
		d.err = jsondoc.Walk(o, func() ([]byte, error) { return d.nextPiece(yield) }, v)
	})
	return nil
}

func (d *documents) nextPiece(yield func(struct{}) bool) ([]byte, error) {
	if d.piece == nil {
		yield(struct{}{})
	}
	piece := d.piece
	d.piece = nil
	if len(piece) == 0 {
		return nil, cmp.Or(d.file.Err(), io.EOF)
	}
	return piece, nil
}

// walk goes on through a block, and reports whether the walk has ended.
func (d *documents) walk(r *Reader, b *input.Block) (ended bool) {
	d.reader = r
	d.piece = b.Piece
	if _, goesOn := d.resume(); goesOn {
		return false
	}
	if err := d.worded(d.err); err != nil {
		d.file.Abandon(err)
	}
	return true
}

// worded says what is there in place of a path that found nothing.
func (d *documents) worded(err error) error {
	miss, isMiss := errors.AsType[*jsondoc.Miss](err)
	switch {
	case !isMiss:
		return err
	case d.lines.found.Load():
		return nil
	}
	where := "the document"
	if miss.Reached != "" {
		where = fmt.Sprintf("%q", miss.Reached)
	}
	what := "is " + miss.Kind
	if len(miss.Keys) > 0 {
		what = "has " + listNames(miss.Keys)
	}
	return fmt.Errorf("there is no string at %q: %s %s%s", d.lines.Field, where, what, suggestFields(jsondoc.URLPaths(d.head)))
}

// hasLiteralKey reports whether a line has the field after all with [] as part of a key.
func (s *jsonSource) hasLiteralKey(line []byte) bool {
	return bytes.Contains(line, []byte(jsondoc.Each)) && s.get(line).Exists() && jsonProblem(line) == ""
}

// trial is a walk that takes nothing from the file, and ends at the first string.
type trial struct {
	file    *input.File
	lines   *jsonSource
	read    int
	isFound bool
}

func (t *trial) more() ([]byte, error) {
	if t.isFound || t.read >= maxHead {
		return nil, errLongHead
	}
	piece := t.file.HeadFrom(t.read)
	if len(piece) == 0 {
		return nil, cmp.Or(t.file.Err(), io.EOF)
	}
	piece = piece[:min(len(piece), maxHead-t.read)]
	t.read += len(piece)
	return piece, nil
}

func (t *trial) Value(v jsondoc.Value) { t.isFound = t.isFound || v.Kind == jsondoc.String }

func (t *trial) Line(line []byte, _ int, isBroken bool) bool {
	return isBroken || t.lines.isComment(line)
}

func (*trial) Text([]byte)         {}
func (*trial) Begin(jsondoc.Place) {}
func (*trial) End()                {}
func (*trial) NoRecord()           {}
