package parquet

// An encoder only notes which rows of a group are kept, and which values have changed. At
// the group's end, its chunks are made anew from that.

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/parquetfile"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/redact"
)

// encoder is a [format.Encoder].
type encoder struct {
	*format.Contents
	source  *source
	editing *parquetfile.Editing

	// hasBegun is set once a batch has shown which group it is.
	hasBegun, hasEnded bool
	group              int
	// cache is the reader's, and so is good only until the block's end.
	cache  *parquetfile.Cache
	isKept []bool
	// urlRows lists the rows with a valid URL, if the contents decide late.
	urlRows []int32
	// changes has those of each of the source's urls, and added the new columns.
	changes []changes
	added   []addedColumn
	value   []byte
	// keys has those keys of one row's map that hold a mask, and whether that is new.
	keys       map[string]bool
	keysRow    int
	keysColumn *parquetfile.Column

	// edited is the result, from End until it is written.
	edited *parquetfile.Group
}

func (s *source) NewEncoder(c *format.Contents, spare format.Encoder) format.Encoder {
	e, isSpare := spare.(*encoder)
	if !isSpare {
		e = &encoder{Contents: c, added: make([]addedColumn, len(c.Added)), keys: map[string]bool{}}
	}
	if e.source != s {
		e.source = s
		e.editing = s.editing(c)
		e.changes = slices.Grow(e.changes[:0], len(s.urls))[:len(s.urls)]
	}
	if c.DropsRecords || c.Added == nil {
		s.isRewritten.Store(true)
	}
	e.hasBegun = false
	e.hasEnded = false
	e.edited = nil
	return e
}

func (e *encoder) begin(r *reader) {
	e.hasBegun = true
	e.keysColumn = nil
	e.group = r.group
	e.cache = &r.cache
	e.urlRows = e.urlRows[:0]
	e.isKept = append(e.isKept[:0], make([]bool, r.file.Rows(r.group))...)
	for i := range e.changes {
		e.changes[i].reset()
	}
	for i := range e.added {
		e.added[i].reset(e.editing.Added[i], &r.chunk)
	}
}

func (e *encoder) Add(b *record.Batch) {
	r := b.Syntax.(*reader)
	if !e.hasBegun {
		e.begin(r)
	}
	firstRow, edits := r.firstRows[r.group], b.Edits
	for _, row := range b.Selected {
		fate := b.Fates[row]
		if fate&e.Fate == 0 {
			continue
		}
		index := b.Origins[row].Line - firstRow
		e.isKept[index] = true
		isURL := b.Kinds[row] == record.URL
		if e.DecidesLate && isURL {
			e.urlRows = append(e.urlRows, int32(index))
		}
		for len(edits) > 0 && edits[0].Row < row {
			edits = edits[1:]
		}
		isEdited := len(edits) > 0 && edits[0].Row == row
		isRewritten := isURL && fate&record.Rewritten != 0 && !b.IsAsWritten(row)
		if !isEdited && !isRewritten {
			continue
		}
		switch changed := &e.changes[r.column]; {
		case r.chunk.Column.IsFixedBytes(), r.isBinary(text.View(b.Raw(row))):
			e.source.fail(e.group, fmt.Errorf(`the column %.60q holds binary or fixed-length values, which a new URL or a mask would damage; `+
				"cast it to strings, or name the other columns with --column", r.chunk.Column.Name))
		case changed.repeat(b, row, r.ordinals[row]):
		case isEdited:
			e.value, edits = b.AppendEdited(e.value[:0], row, edits)
			changed.add(b, row, r.ordinals[row], e.value)
		case !bytes.Equal(b.URL(row), b.Raw(row)):
			changed.add(b, row, r.ordinals[row], b.URL(row))
		}
	}
	if r.chunk.Column.IsMapKey() {
		e.refuseEqualKeys(b, r.chunk.Column)
	}
	for i := range e.added {
		e.added[i].add(b, i, e.Fate, e.Added[i].Origin == field.OfPlace)
	}
}

// refuseEqualKeys catches two keys of one map that differ only in their secrets.
func (e *encoder) refuseEqualKeys(b *record.Batch, column *parquetfile.Column) {
	edits := b.Edits
	for _, row := range b.Selected {
		if line := b.Origins[row].Line; line != e.keysRow || column != e.keysColumn {
			e.keysRow, e.keysColumn = line, column
			clear(e.keys)
		}
		isEdited := len(edits) > 0 && edits[0].Row == row
		e.value, edits = b.AppendEdited(e.value[:0], row, edits)
		if !bytes.Contains(e.value, []byte(redact.Mask)) {
			continue
		}
		if wasEdited, isTaken := e.keys[string(e.value)]; isTaken && (isEdited || wasEdited) {
			e.source.fail(e.group, fmt.Errorf("two keys of the map %.60q would become equal; --hash keeps them apart", column.Path[0]))
		}
		e.keys[string(e.value)] = isEdited
	}
}

func (e *encoder) Size() (used, held int) {
	if e.edited != nil {
		held = e.edited.Size()
	}
	return 0, held + cap(e.isKept) + 4*cap(e.urlRows)
}

func (e *encoder) NeedsWholeBlock() bool { return true }

func (e *encoder) End(keepsURL []bool) (ok bool) {
	if !e.hasBegun || e.hasEnded && !e.DecidesLate {
		return true
	}
	e.hasEnded = true
	e.edited = nil
	isKept := e.isKept
	if len(keepsURL) < len(e.urlRows) {
		isKept = slices.Clone(isKept) // a later call may keep what is cut off here
		clear(isKept[e.urlRows[len(keepsURL)]:])
	}
	for i, kept := range keepsURL {
		isKept[e.urlRows[i]] = kept
	}
	if !e.source.hasFailed(e.group) && slices.Contains(isKept, true) {
		e.editGroup(isKept)
	}
	e.cache = nil
	return !e.source.hasFailed(e.group)
}

func (e *encoder) editGroup(isKept []bool) {
	var changes []*parquetfile.Changes
	for i := range e.changes {
		changes = append(changes, &e.changes[i].Changes)
	}
	var added []parquetfile.Chunk
	for i := range e.added {
		added = append(added, e.added[i].Finish())
	}
	edited, err := e.source.file.EditGroup(e.group, e.editing, isKept, changes, added, e.cache)
	if err != nil {
		e.source.fail(e.group, err)
		return
	}
	e.edited = edited
}
