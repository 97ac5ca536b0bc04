package jsonl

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
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl/jsondoc"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/jsonline"
)

// namesArray reports whether the [] of the path stands for an array. It does not if
// the first lines have a key that is so named, as those of PHP's forms are.
func (j *Format) namesArray(f *input.File) bool {
	before, _, hasEach := strings.Cut(j.Field, jsondoc.Each)
	if !hasEach {
		return false
	}
	var json jsonline.Reader
	for end := 0; end < format.MaxHead; {
		head, err := f.HeadLineWithin(end, format.MaxHead)
		if err != nil {
			break
		}
		line := bytes.TrimSpace(head[end:])
		end = len(head)
		switch {
		case len(line) == 0, j.IsComment(line):
		case !json.Read(text.View(line), j.Field, before):
			last := line[len(line)-1]
			if last == '{' || last == '[' {
				return true
			}
		case hasField(&json):
			return false
		case before == "" && line[0] == '[', json.Value(1).End > 0 && line[json.Value(1).Start] == '[':
			return true
		}
	}
	return true
}

// documents is the source of such a file, and its one reader, as only one block is read at a time.
type documents struct {
	// reader takes the lines that are no business of the walk's, and knows the records' syntax.
	reader
	file *input.File
	head []byte
	// visitor makes records of what the walk comes upon.
	visitor interface {
		jsondoc.Visitor
		// stop is called when the walk has ended.
		stop()
	}

	// batch belongs to the worker whose turn it is.
	batch  *record.Batch
	piece  []byte
	resume func() (struct{}, bool)
	err    error
}

func (j *Format) openDocuments(f *input.File) (*documents, error) {
	// Browsers put images into the URLs of a HAR file, and a string must be held to be searched.
	const leastString = 16 << 20
	inElement := *j
	inElement.Cells = slices.Clone(j.Cells)
	for i, other := range j.Cells {
		rest, ok := jsondoc.InRecord(other.Name, j.Field)
		if !ok {
			return nil, fmt.Errorf("%s: %q is not in the same element as %q, as 'links[].page' is for 'links[].href'", other.Flag, other.Name, j.Field)
		}
		inElement.Cells[i].Name = rest
	}
	d := &documents{reader: reader{source: inElement.newSource()}, file: f}
	if j.Need == format.EveryByte {
		d.visitor = inPlace{d}
		return d, d.start(jsondoc.Options{MaxString: max(j.MaxLine, leastString), AllStrings: true})
	}
	d.visitor = &elements{documents: d}
	return d, d.start(jsondoc.Options{MaxString: j.MaxLine})
}

func (d *documents) Reader(*input.Block, format.Reader) format.Reader { return d }

func (d *documents) Finish() (notes []string, err error) { return d.cellNotes(), nil }

// Line implements part of [jsondoc.Visitor].
func (d *documents) Line(line []byte, number int, isBroken bool) (taken bool) {
	// A line may have the field after all, with [] as part of a key.
	hasLiteralKey := bytes.Contains(line, []byte(jsondoc.Each)) && d.json.Read(text.View(line), d.paths...) && hasField(&d.json)
	if !isBroken && !d.IsComment(line) && !hasLiteralKey {
		return false
	}
	if !hasLiteralKey {
		d.json.Read(text.View(line), d.paths...)
	}
	d.takeLine(d.batch, d.batch.AddCopy(record.URL, line, number))
	return true
}

// start walks the head on trial, so that a wrong path is reported before any result.
func (d *documents) start(o jsondoc.Options) error {
	o.Path = d.Field
	o.FirstLine = d.file.Line()
	o.IsComment = d.IsComment
	trial := &trial{file: d.file, options: &d.Options}
	err := jsondoc.Walk(o, trial.more, trial)
	d.head = d.file.Head(min(trial.read, format.MaxHead))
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
		d.err = jsondoc.Walk(o, func() ([]byte, error) { return d.nextPiece(yield) }, d.visitor)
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

// Split goes on with the walk through a block.
func (d *documents) Split(block *input.Block, b *record.Batch) {
	d.batch = b
	d.piece = block.Piece
	if _, goesOn := d.resume(); goesOn {
		return
	}
	d.visitor.stop()
	if err := d.worded(d.err); err != nil {
		d.file.Abandon(err)
	}
}

// worded says what is there in place of a path that found nothing.
func (d *documents) worded(err error) error {
	miss, isMiss := errors.AsType[*jsondoc.Miss](err)
	switch {
	case !isMiss:
		return err
	case d.found.WasFound():
		return nil
	}
	where := "the document"
	if miss.Reached != "" {
		where = fmt.Sprintf("%q", miss.Reached)
	}
	what := "is " + miss.Kind
	if len(miss.Keys) > 0 {
		what = "has " + format.ListNames(miss.Keys)
	}
	return fmt.Errorf("there is no string at %q: %s %s%s", d.Field, where, what, suggestFields(jsondoc.URLPaths(d.head)))
}

// trial is a walk that takes nothing from the file, and ends at the first string.
type trial struct {
	file    *input.File
	options *format.Options
	read    int
	isFound bool
}

func (t *trial) more() ([]byte, error) {
	if t.isFound || t.read >= format.MaxHead {
		return nil, format.ErrLongHead
	}
	piece := t.file.HeadFrom(t.read)
	if len(piece) == 0 {
		return nil, cmp.Or(t.file.Err(), io.EOF)
	}
	piece = piece[:min(len(piece), format.MaxHead-t.read)]
	t.read += len(piece)
	return piece, nil
}

func (t *trial) Value(v jsondoc.Value) { t.isFound = t.isFound || v.Kind == jsondoc.String }

func (t *trial) Line(line []byte, _ int, isBroken bool) bool {
	return isBroken || t.options.IsComment(line)
}

func (*trial) Text([]byte)         {}
func (*trial) Begin(jsondoc.Place) {}
func (*trial) End()                {}
func (*trial) NoRecord()           {}
