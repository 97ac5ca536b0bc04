// Package bulk scans many URLs at once, for ScanColumn, ScanLines and CheckLines.
//
// One scan waits for each of its steps in turn, and guesses wrongly wherever a URL
// differs from the last. A batch takes 64 URLs through one step at a time, so the CPU
// always has other URLs to work on, and no shape costs a branch.
//
//	https://www.example.com:8443/a/b.html?x=1&y=%20#top
//	└prefix┘└────── head ──────┘         └─── tail ───┘
//
// These are the steps. Package automaton explains lanes, shapes and stops.
//
//	prefixes  check the offsets, and find each URL's lane by its first eight bytes
//	mask      turn the 96 bytes after the prefix into bit masks
//	logins    move on past a login, and mask again
//	shapes    find the name, the port and the first stop from the masks
//	labels    tell what kind of name it is, if the grammar asks
//	tails     test the rest of each URL that goes on at its stop, which is mostly a query
//	end       look the tokens up by the shape
//	runs      go on from a stop in a tail, such as a '#', with the table's own steps
//
// The steps are written for AVX2, and all but the logins and the runs have a wide form for
// AVX-512. The wide form of the tails is a sweep, in which no length costs a branch either.
//
// A step that only some URLs need is given those as the bits of a word. What the steps cannot
// settle, such as an IP literal or a head of over 31 bytes, is left to a single scan. So is
// every URL where the kernel has no steps.
package bulk

import (
	"slices"

	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/engine/kernel"
)

const (
	// Size is the most URLs that a batch holds.
	Size = 64
	// Slack is how far past a URL's start or end the kernels may read.
	Slack = 160

	// blockBytes is the size of a cache line and of a wide vector, and so how many bytes are tested at a time.
	blockBytes = 64
	// mostSearched bounds that search, as assembly cannot be preempted.
	mostSearched = 128 << 10
)

// Offsets has the starts or the ends of a batch's URLs in their buffer.
type Offsets [Size]int32

// Engine is what a batch needs to know of a grammar and its kernel.
type Engine struct {
	machine *automaton.Machine
	// vector is set if the kernel has any assembly, hasSteps if it has these steps, and wide if they may use 64-byte vectors.
	vector, hasSteps, wide bool
	checksLabels           bool
	prefixes               prefixTable
	sets                   wideSets
}

// NewEngine returns the engine for a machine, which must not change.
func NewEngine(m *automaton.Machine, k kernel.Kernel) Engine {
	e := Engine{
		machine: m, vector: k.Vector, wide: k.HasVBMI,
		hasSteps:     hasSteps && k.Vector && len(m.Endings) > 1, // the first stands for none
		checksLabels: slices.ContainsFunc(m.Lanes, func(lane automaton.Lane) bool { return lane.Name == automaton.DottedName }),
	}
	e.prefixes.fill(m)
	e.sets.fill(&m.Sets)
	return e
}

// Batch scans up to [Size] URLs at a time. It starts as its zero value, with an Engine.
type Batch struct {
	*Engine
	// SkipsValid lets [Batch.Scan] leave out the tokens of a URL that is valid.
	SkipsValid bool
	// Starts and Ends are those of the lines that [Batch.Split] has found. The search
	// may list a block's worth of lines too many, and writes a vector past those.
	Starts, Ends [Size + blockBytes + 8]int32

	stepState
}

// FirstBits returns a word with its lowest n bits set, for n up to 64.
func FirstBits(n int) uint64 { return 1<<n - 1 }

// Split sets Starts and Ends to at most the wanted number of a buffer's first lines. It returns
// how many they are, and their length. It leaves to the caller what vectors cannot take: the last
// bytes of the buffer, and a line of over 128 KiB.
func (b *Batch) Split(buf string, wanted int) (count, length int) {
	if !b.vector || len(buf) < 2*blockBytes {
		return 0, 0
	}
	wanted = min(wanted, Size)
	count = min(findFeeds(b, buf[:min(len(buf), mostSearched)], wanted), wanted)
	return count, int(b.Starts[count])
}
