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
	schedule *schedule
	reader   format.Reader
	batch    *record.Batch
	steps    []func(*record.Batch)
	// block is the one in hand, which is ownBlock or the result's.
	block    *input.Block
	ownBlock input.Block
	result   *result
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
	in, err := format.Open(job.FormatOf(f.name), job.Opener, f.name)
	r.isFirst = true
	r.isLast = err != nil
	r.err = err
	w.schedule.opened(f, in)
}

func (w *worker) readBlock(f *file) {
	in := f.input
	w.block = &w.ownBlock
	if in.Options.Need == format.EveryByte {
		w.block = &w.result.block
	}
	block := w.block
	in.File.Read(w.result.claim, in.Source, block)
	w.result.isLast = block.Last
	w.reader = in.Source.Reader(block, w.reader)
	w.eachBlockPart(func(part sink.BlockPart) { part.BeginBlock(in) })
	if block.Long != nil || block.Piece != nil { // it is read during the turn
		w.split(in, block)
	}
	in.File.EndTurn()
	w.schedule.blockCut(f, block.Last)
	if _, holdsBack := w.reader.(format.HoldingReader); len(block.Data) > 0 || block.IsPart || block.Last && holdsBack {
		w.split(in, block)
	}
	w.eachBlockPart(sink.BlockPart.EndBlock)
	w.takeTurn()
}

// takeTurn serves the parts that depend on earlier blocks, if there are any.
func (w *worker) takeTurn() {
	var parts []sink.TurnPart
	for _, part := range w.result.parts {
		if part, ok := part.(sink.TurnPart); ok && part.NeedsTurn() {
			parts = append(parts, part)
		}
	}
	if parts == nil || !w.schedule.decideInTurn(w.result, parts) {
		return
	}
	for _, part := range parts {
		part.Complete()
	}
}

func (w *worker) eachBlockPart(do func(sink.BlockPart)) {
	for _, part := range w.result.parts {
		if part, ok := part.(sink.BlockPart); ok {
			do(part)
		}
	}
}

func (w *worker) split(in *format.Input, block *input.Block) {
	w.batch.Begin(in.Name, block.Data, w.reader)
	long, hasOwnWay := w.reader.(format.LongSplitter)
	switch {
	case block.Long == nil:
		w.reader.Split(block, w.batch)
	case hasOwnWay:
		long.SplitLong(block, w.batch)
	default:
		format.SplitLong(in.Options, block, w.batch)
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
		w.eachBlockPart(sink.BlockPart.EndBlock)
	}
	// A row group's lines may well take some times its size. To wait for less would idle the other cores.
	if b.Final || size > maxResult+8*min(w.block.PartSize, 32<<20) {
		return w.schedule.deliverEarly(w.result)
	}
	return true
}
