package urllex

// InvalidLine is a line that [Grammar.CheckLines] rejected.
type InvalidLine struct {
	Line
	// Index is how many lines, blank ones included, precede it in the buffer.
	Index int
}

// LineCounts says how far [Grammar.CheckLines] got, and what it found.
type LineCounts struct {
	// Lines is the number of lines that were checked, blank ones included.
	Lines int
	// Valid and Invalid count the URLs among them. A blank line is neither.
	Valid, Invalid int
	// Advance is how many bytes of the buffer those lines cover.
	Advance int
}

// CheckLines finds the invalid lines in a buffer that holds one URL a line. It
// reads lines as [Grammar.ScanLines] does, and is faster because it gives no
// tokens for the valid ones. It never allocates.
//
// It fills invalid[:counts.Invalid] in order, and stops after the line that
// takes the last place; the caller then goes on with buf[counts.Advance:]. With
// no place at all, it checks nothing.
func (g *Grammar) CheckLines(invalid []InvalidLine, buf []byte) (counts LineCounts) {
	g.mustExist()
	var lines [128]Line
	for counts.Invalid < len(invalid) && counts.Advance < len(buf) {
		start := counts.Advance
		room := min(len(lines), len(invalid)-counts.Invalid)
		count, advance := g.ScanLines(lines[:room], buf[start:])
		for i := range lines[:count] {
			line := &lines[i]
			switch {
			case line.Span.Start == line.Span.End:
			case line.Tokens.valid:
				counts.Valid++
			default:
				line.Span = Span{start + line.Span.Start, start + line.Span.End}
				invalid[counts.Invalid] = InvalidLine{Line: *line, Index: counts.Lines + i}
				counts.Invalid++
			}
		}
		counts.Lines += count
		counts.Advance += advance
	}
	return counts
}
