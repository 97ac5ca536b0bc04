package pipeline

import (
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/source"
)

// maxResult is how large a result grows before its worker waits to deliver what it has.
const maxResult = 2 << 20

type worker struct {
	schedule *schedule
	reader   *source.Reader
	block    input.Block
	result   *result
}

func newWorker(s *schedule) *worker {
	w := &worker{schedule: s}
	w.reader = source.NewReader(w.consume)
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
	opened, err := job.Opener.OpenFile(f.name, job.Format.Lines())
	if err == nil {
		f.source, r.place.Head, err = job.Format.Open(opened)
	}
	r.place.Last = err != nil
	r.place.Err = err
	w.schedule.opened(f, opened, err)
}

func (w *worker) readBlock(f *file) {
	block := &w.block
	if w.schedule.job.LendsBlocks {
		block = &w.result.block
	}
	f.input.Read(w.result.claim, f.source, block)
	w.result.place.Last = block.Last
	w.reader.Follow(f.source, block)
	if block.Long != nil || block.Piece != nil { // it is read during the turn
		w.reader.ReadBlock(f.source, f.name, block)
	}
	f.input.EndTurn()
	w.schedule.blockCut(f, block.Last)
	if len(block.Data) > 0 {
		w.reader.ReadBlock(f.source, f.name, block)
	}
}

// consume takes a batch through the steps to the sinks.
func (w *worker) consume(b *record.Batch) (more bool) {
	for _, step := range w.schedule.job.Steps {
		step(b)
	}
	size := 0
	for _, part := range w.result.parts {
		part.Add(b)
		size += part.Size().Used
	}
	if b.Final {
		w.result.isFinal = true
	}
	if b.Final || size > maxResult {
		return w.schedule.deliverEarly(w.result)
	}
	return true
}
