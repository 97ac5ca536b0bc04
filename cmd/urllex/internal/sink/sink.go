// Package sink holds what becomes of records: they are printed, written to files,
// or counted. To add a sink, write a [Sink] and its [Part] in a file of their own.
package sink

import (
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// Sink is the end of a pipeline. Its work is done by parts, one for each block. An error
// from a sink or a part ends the job.
type Sink interface {
	NewPart() Part
	// BeginInput comes before the deliveries of each input that could be opened.
	BeginInput(in *format.Input) error
	// EndInput comes after them. The cause is nil unless the input was given up.
	EndInput(in *format.Input, cause error) error
}

// AnyInput is embedded by a [Sink] to which it does not matter where inputs begin or end.
type AnyInput struct{}

// BeginInput implements [Sink].
func (AnyInput) BeginInput(*format.Input) error { return nil }

// EndInput implements [Sink].
func (AnyInput) EndInput(*format.Input, error) error { return nil }

// Part gathers what a sink makes of one block.
type Part interface {
	// Add takes a batch. It runs beside other parts, so it must not change the sink.
	Add(b *record.Batch)
	Size() Size
	// Deliver passes what was gathered to the sink, and empties the part. Parts deliver one
	// at a time, in the order of the input. A part that has grown large delivers before its block ends.
	Deliver() error
}

// BlockPart is a part that must know where its block begins and ends. Both methods run
// beside other parts, as Add does.
type BlockPart interface {
	BeginBlock(in *format.Input)
	// EndBlock may be called twice.
	EndBlock()
}

// TurnPart is a [BlockPart] with work that depends on the blocks before it, and that is too slow for a delivery.
type TurnPart interface {
	// NeedsTurn is asked after EndBlock. If it is false, neither of the other methods is called.
	NeedsTurn() bool
	// Decide is called as Deliver is: for one part at a time, in the order of the input, and after
	// the input's BeginInput. But the earlier blocks of the input may not have been delivered yet.
	Decide()
	// Complete follows, on the block's own worker, and runs beside other parts.
	Complete()
}

// Size is how many bytes a part has gathered, and how many it holds for that.
type Size struct{ Used, Held int }

func sizeOf(buffer []byte) Size { return Size{len(buffer), cap(buffer)} }
