// Package sink holds what becomes of records: they are printed, copied to files,
// or counted. To add a sink, write a [Sink] and its [Part] in a file of their own.
package sink

import (
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// Sink is the end of a pipeline. Its work is done by parts, one for each block.
type Sink interface {
	NewPart() Part
}

// Part gathers what a sink makes of one block.
type Part interface {
	// Add takes a batch. It runs beside other parts, so it must not change the sink.
	Add(b *record.Batch)
	Size() Size
	// Deliver passes what was gathered to the sink, and empties the part for
	// another block. Parts deliver one at a time, in the order of the input.
	// An error ends the job.
	Deliver(at Delivery) error
}

// BlockPart is a part that has work left when its block has no more batches.
type BlockPart interface {
	// EndBlock runs beside other parts, as Add does. It may be called twice.
	EndBlock()
}

// EndBlock ends the block for those of the parts that are BlockParts.
func EndBlock(parts []Part) {
	for _, part := range parts {
		if part, ok := part.(BlockPart); ok {
			part.EndBlock()
		}
	}
}

// Size is how many bytes a part has gathered, and how many it holds for that.
type Size struct{ Used, Held int }

func sizeOf(buffers ...[]byte) (size Size) {
	for _, buf := range buffers {
		size.Used += len(buf)
		size.Held += cap(buf)
	}
	return size
}

// Delivery says where in the input a part is delivered.
type Delivery struct {
	File string
	// First and Head are set in a file's first delivery, which has no records.
	First bool
	Head  format.Head
	// Last is set in its last, and Err if the file was given up there.
	Last bool
	Err  error
}
