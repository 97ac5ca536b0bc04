package streams

import "github.com/urllex/urllex/internal/kernel"

// Chooser picks the program that suits a text, as the text is read. A narrow
// program is cheap, but each valid line that it misses costs a scan. So the
// chooser notes what each choice really cost, and takes the cheapest so far. A
// choice that it has not tried counts as missing nothing.
//
// Costs are rough numbers of CPU cycles for a tile. They decide only speed.
type Chooser struct {
	programs []Program
	// costs has one entry for each program, and then one for using none.
	costs   [maxPrograms + 1]int
	base    [maxPrograms]int
	current int
	// streak is the text since the choice last changed, and age that since the
	// costs were last forgotten.
	streak, age int
}

const (
	maxPrograms = int(allLinks) + 1

	missCost     = 130 // to find and scan a line that a program left
	scanLineCost = 45  // for the scanner alone: each line, and each tile
	scanTileCost = 700

	// memory is the text after which the chooser starts afresh, as a list may change.
	memory = 1 << 20
)

// Start readies c for a text.
func (c *Chooser) Start(programs []Program, k kernel.Kernel) {
	*c = Chooser{programs: programs}
	for i := range programs {
		c.base[i] = programs[i].Work * cyclesPerWork(k)
	}
	copy(c.costs[:], c.base[:len(programs)])
	c.costs[len(programs)] = unknown
}

const unknown = 1 << 30

// cyclesPerWork is the vectors in a slot, over the instructions in a cycle.
func cyclesPerWork(k kernel.Kernel) int {
	switch k.VectorBytes {
	case 64:
		return 4
	case 32:
		return 7
	default:
		return 10
	}
}

// Choice returns the program for the next limit bytes, or nil for the scanner.
// The limit starts small, so that a bad choice costs little.
func (c *Chooser) Choice() (p *Program, limit int) {
	limit = TileBytes + 4*c.streak
	if c.current == len(c.programs) {
		return nil, limit
	}
	return &c.programs[c.current], limit
}

// Note records how the choice did: it read so many bytes and lines, and missed
// so many lines that were valid.
func (c *Chooser) Note(bytes, lines, missed int) {
	c.streak = min(c.streak+bytes, memory)
	c.age += bytes
	scanner := len(c.programs)
	if c.age >= memory {
		c.age = 0
		copy(c.costs[:], c.base[:scanner])
	} else if c.current < scanner {
		c.costs[c.current] = c.base[c.current] + missed*missCost*TileBytes/bytes
	}
	c.costs[scanner] = scanTileCost + lines*scanLineCost*TileBytes/bytes

	for i, cost := range c.costs[:scanner+1] {
		if cost < c.costs[c.current] {
			c.current = i
			c.streak = 0
		}
	}
}
