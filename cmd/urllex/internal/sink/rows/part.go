package rows

import (
	"bytes"
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/urllex/urllex/cmd/urllex/internal/format/parquet"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/parquetfile"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/seen"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
)

// part makes one row group.
type part struct {
	sink *Sink
	// group is nil until a batch has come.
	group   *parquet.Group
	isKept  []bool
	kept    int
	changes parquetfile.Changes
	masked  []byte
	added   *addedColumns // nil if there are none

	// For Unique, hashes has that of each URL, and hashedRows its row.
	hashes     []seen.Hash
	hashedRows []int32

	hasEnded bool
	chunks   []parquetfile.Chunk
}

func (p *part) Add(b *record.Batch) {
	s := p.sink
	if p.group == nil {
		p.group = parquet.GroupOf(b)
		p.isKept = append(p.isKept[:0], make([]bool, p.group.Rows)...)
		p.added.reset(p.group)
	}
	for _, row := range s.Side.rowsOf(b) {
		if !s.Side.takes(b.Kinds[row]) {
			continue
		}
		index := b.Origins[row].Line - p.group.FirstRow
		p.isKept[index] = true
		p.kept++
		if s.Rewrites && b.Kinds[row] == record.URL {
			p.rewrite(b, row, index)
		}
	}
	if s.Redactor != nil {
		p.redact(b)
	}
	p.added.add(b)
}

func (p *part) rewrite(b *record.Batch, row record.Row, index int) {
	url := b.URL(row)
	if !b.IsAsWritten(row) && !bytes.Equal(url, b.Raw(row)) {
		p.changes.Add(index, url)
	}
	if p.sink.Unique != nil {
		p.hashes = append(p.hashes, seen.HashOf(url))
		p.hashedRows = append(p.hashedRows, int32(index))
	}
}

func (p *part) redact(b *record.Batch) {
	secrets := b.Secrets
	for _, row := range b.Selected {
		line := b.Origins[row].Line
		if len(secrets) == 0 || secrets[0].Line != line {
			continue
		}
		p.masked = p.masked[:0]
		from := int(b.Raws[row].Start)
		for ; len(secrets) > 0 && secrets[0].Line == line; secrets = secrets[1:] {
			p.masked = append(p.masked, b.Text[from:secrets[0].Start]...)
			p.masked = p.sink.Redactor.AppendMask(p.masked, secrets[0].Value)
			from = secrets[0].End
		}
		p.masked = append(p.masked, b.Text[from:b.Raws[row].End]...)
		p.changes.Add(line-p.group.FirstRow, p.masked)
	}
}

// Size counts nothing as used, as a row group cannot be delivered in pieces.
func (p *part) Size() (size sink.Size) {
	if !p.hasEnded || p.group == nil {
		return size
	}
	for _, c := range slices.Concat(p.group.Chunks, p.chunks) {
		size.Held += len(c.Data)
	}
	return size
}

// EndBlock makes the chunks, unless only the delivery can tell which rows they get.
func (p *part) EndBlock() {
	if p.hasEnded || p.group == nil {
		return
	}
	p.hasEnded = true
	if p.sink.Unique != nil {
		return
	}
	if err := p.makeChunks(); err != nil {
		p.group.Fail(err)
	}
}

var selectors = sync.Pool{New: func() any { return new(parquetfile.Selector) }}

// makeChunks uses all cores, as a file may be one row group.
func (p *part) makeChunks() error {
	if p.kept == 0 || p.group.HasFailed() {
		return nil
	}
	p.chunks = append(p.chunks, p.group.Chunks...)
	errs := make([]error, len(p.chunks))
	var next atomic.Int32
	var working sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(p.chunks)) {
		working.Go(func() {
			for i := next.Add(1) - 1; int(i) < len(p.chunks); i = next.Add(1) - 1 {
				p.chunks[i], errs[i] = p.selectFrom(&p.group.Chunks[i])
			}
		})
	}
	working.Wait()
	p.chunks = p.added.appendChunks(p.chunks)
	return cmp.Or(errs...)
}

func (p *part) selectFrom(c *parquetfile.Chunk) (parquetfile.Chunk, error) {
	changes := new(parquetfile.Changes)
	if c == p.group.URLs {
		changes = &p.changes
	}
	if p.kept == p.group.Rows && changes.IsEmpty() {
		return *c, nil
	}
	selector := selectors.Get().(*parquetfile.Selector)
	defer selectors.Put(selector)
	return selector.Select(c, p.isKept, changes)
}

func (p *part) Deliver(at sink.Delivery) error {
	if at.First {
		return p.sink.begin(at.File, at.Head.Parquet)
	}
	if !p.hasEnded {
		return nil
	}
	defer p.reset()
	if p.sink.Unique != nil && !p.group.HasFailed() {
		if err := p.dropDuplicates(); err != nil {
			return err
		}
		if err := p.makeChunks(); err != nil {
			return fmt.Errorf("%s: %w", input.ShownName(at.File), err)
		}
	}
	if p.kept == 0 || p.group.HasFailed() {
		return nil
	}
	p.sink.Masked += p.added.maskedRows()
	return p.sink.writer.WriteGroup(p.kept, p.chunks)
}

func (p *part) dropDuplicates() error {
	_, err := p.sink.Unique.Visit(p.hashes, func(i int) {
		p.isKept[p.hashedRows[i]] = false
		p.kept--
	})
	return err
}

func (p *part) reset() {
	p.group = nil
	p.kept = 0
	p.changes.Reset()
	p.hashes = p.hashes[:0]
	p.hashedRows = p.hashedRows[:0]
	p.hasEnded = false
	p.chunks = nil
}
