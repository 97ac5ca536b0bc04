package parquetfile

import (
	"bytes"
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unicode"
)

// Editing says what may be done to the rows of one file.
type Editing struct {
	DropsRows bool
	// Columns are those whose values are judged, and may be changed or be the cause of a drop.
	Columns []*Column
	// Added are columns from [NewColumn].
	Added []*Column
	// IsPrivate picks the categories, and the words in metadata, that must not outlast their rows. It may be nil.
	IsPrivate func(value []byte) bool
	// HasSecret picks the metadata that is left out whatever the rows hold. It may be nil.
	HasSecret func(text string) bool
}

func (e *Editing) isPrivate(value []byte) bool { return e.IsPrivate != nil && e.IsPrivate(value) }

// outlasts reports whether a category may stay where no row has it. In a column that is judged, it could
// be a value that is dropped or changed in another group, so it stays only if it is a label, such as "low".
func (e *Editing) outlasts(category []byte, isJudged bool) bool {
	if isJudged && (e.DropsRows || !isLabel(category)) {
		return false
	}
	return !e.isPrivate(category)
}

func isLabel(value []byte) bool {
	const longest = 32
	return len(value) <= longest && !bytes.ContainsFunc(value, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !bytes.ContainsRune([]byte(" -_+<>"), r)
	})
}

// Group is a row group that is ready to be written.
type Group struct {
	file  *File
	index int
	rows  int
	tree  *node
	// chunks has one for each of the file's columns, and then one for each added column.
	chunks []editedChunk
	// isKept is set only if the file has a range index, whose labels follow from it.
	isKept []bool
}

type editedChunk struct {
	Chunk
	// categories has the distinct values of a categorical column, with those of the dictionary in its order.
	categories *valueList
	isChanged  bool
}

// Size returns how much memory the group holds.
func (g *Group) Size() int {
	size := len(g.isKept)
	for _, c := range g.chunks {
		size += cap(c.Data)
		if c.categories != nil {
			size += len(c.categories.text)
		}
	}
	return size
}

// EditGroup reads a row group and makes its new chunks. It may be called for several groups at once.
// There is a flag for each row, of which one at least is set; changes, which may be nil, for each of
// e.Columns; and a chunk of the kept rows for each of e.Added. The cache, which may be nil, is of
// this group. The result takes over the added chunks, and refers to none of the rest.
func (f *File) EditGroup(index int, e *Editing, isKept []bool, changes []*Changes, added []Chunk, cache *Cache) (*Group, error) {
	g := &Group{file: f, index: index, tree: f.treeWith(e.Added), chunks: make([]editedChunk, len(f.Columns), len(f.Columns)+len(added))}
	for _, kept := range isKept {
		if kept {
			g.rows++
		}
	}
	errs := make([]error, len(f.Columns))
	var next atomic.Int32
	var working sync.WaitGroup
	for range f.editors() {
		working.Go(func() {
			for i := next.Add(1) - 1; int(i) < len(f.Columns); i = next.Add(1) - 1 {
				what := selection{isKept: isKept, rows: g.rows, to: f.Columns[i]}
				if at := slices.Index(e.Columns, what.to); at >= 0 && at < len(changes) {
					what.changes = changes[at]
				}
				g.chunks[i], errs[i] = g.editChunk(e, what, cache)
			}
		})
	}
	working.Wait()
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	for _, c := range added {
		g.chunks = append(g.chunks, editedChunk{Chunk: c})
	}
	if f.rangeIndex != nil {
		g.isKept = slices.Clone(isKept)
	}
	return g, nil
}

// editors returns how many columns of a group are edited at once. Each takes memory, so
// that is done only in a file that has too few groups to keep all cores busy.
func (f *File) editors() int {
	cores := runtime.GOMAXPROCS(0)
	if f.Groups() >= 4*cores {
		return 1
	}
	return min(cores, len(f.Columns))
}

func (g *Group) editChunk(e *Editing, what selection, cache *Cache) (edited editedChunk, err error) {
	f, column := g.file, what.to
	var stored Chunk
	isCached := cache.hasLatest(column)
	if isCached {
		stored = cache.latest
	} else {
		stored, err = f.ReadChunk(g.index, column, nil)
	}
	if err != nil {
		return edited, err
	}
	s := selectors.Get().(*selector)
	defer selectors.Put(s)
	s.pages.known = cache
	defer func() { s.pages.known = nil }()
	edited.isChanged = !what.changes.isEmpty()
	// A writer may take the statistics of categories from all of them, so those are never copied.
	if g.rows == stored.rows && !edited.isChanged && !column.isCategorical() {
		canCopy, err := s.pages.checkStored(&stored)
		if err != nil {
			return edited, err
		}
		if canCopy {
			if isCached {
				cache.latest.Data = nil // it is now the group's
			}
			stored.dropPageStatistics()
			stored.about.Statistics.V = f.copiedStatistics(column, stored.about.Statistics.V)
			return editedChunk{Chunk: stored}, nil
		}
	}
	if !isCached {
		defer recycle(stored.Data)
	}
	isJudged := slices.Contains(e.Columns, column)
	edited.Chunk, err = s.applyAsCategories(&stored, what, func(category []byte) bool { return !edited.isChanged && e.outlasts(category, isJudged) })
	if column.isCategorical() {
		edited.categories = s.builder.interned.clone()
	}
	return edited, err
}
