package pipeline

import (
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
)

// maxResult is how large a result grows before its worker waits to deliver what it has.
const maxResult = 2 << 20

type worker struct {
	schedule  *schedule
	reader    format.Reader
	batch     *record.Batch
	steps     []func(*record.Batch)
	block     input.Block
	result    *result
	maxResult int
}

func newWorker(s *schedule) *worker {
	w := &worker{schedule: s}
	w.batch = record.NewBatch(w.consume)
	for _, start := range s.job.Steps {
		w.steps = append(w.steps, start())
	}
	return w
}

func (w *worker) work() {
	for {
		w.result = w.schedule.next()
		if w.result == nil {
			return
		}
		if w.result.file.input == nil {
			w.open(w.result.file)
		} else {
			w.readBlock(w.result.file)
		}
		w.schedule.finish(w.result)
	}
}

func (w *worker) open(f *file) {
	job, r := w.schedule.job, w.result
	opened, source, head, err := format.Open(job.Format, job.Opener, f.name)
	f.source = source
	f.shape = head.Shape
	if err == nil {
		r.delivery.Head = head
	}
	r.delivery.First = true
	r.delivery.Last = err != nil
	r.delivery.Err = err
	w.schedule.opened(f, opened, err)
}

func (w *worker) readBlock(f *file) {
	block := &w.block
	if w.schedule.job.LendsBlocks {
		block = &w.result.block
	}
	f.input.Read(w.result.claim, f.source, block)
	w.result.delivery.Last = block.Last
	w.reader = f.source.Reader(block, w.reader)
	if block.Long != nil || block.Piece != nil { // it is read during the turn
		w.split(f, block)
	}
	f.input.EndTurn()
	w.schedule.blockCut(f, block.Last)
	if len(block.Data) > 0 || block.IsPart {
		w.split(f, block)
	}
	sink.EndBlock(w.result.parts)
}

func (w *worker) split(f *file, block *input.Block) {
	w.batch.Begin(f.name, block.Data, w.reader)
	w.batch.Shape = f.shape
	// A row group's lines may well take some times its size. To wait for less would idle the other cores.
	w.maxResult = maxResult + 8*min(block.PartSize, 32<<20)
	long, hasOwnWay := w.reader.(format.LongSplitter)
	switch {
	case block.Long == nil:
		w.reader.Split(block, w.batch)
	case hasOwnWay:
		long.SplitLong(block, w.batch)
	default:
		format.SplitLong(w.schedule.job.Format.Settings(), block, w.batch)
	}
	w.batch.Flush()
}

// consume takes a batch through the steps to the sinks.
func (w *worker) consume(b *record.Batch) (more bool) {
	for _, step := range w.steps {
		step(b)
	}
	size := 0
	for _, part := range w.result.parts {
		part.Add(b)
		size += part.Size().Used
	}
	if b.Final {
		w.result.isFinal = true
		sink.EndBlock(w.result.parts)
	}
	if b.Final || size > w.maxResult {
		return w.schedule.deliverEarly(w.result)
	}
	return true
}
