package search

// Pair is a byte, and two of which either may follow it.
type Pair struct{ First, Second, OrSecond byte }

// shortestForPairs is a window, and the byte after it.
const shortestForPairs = window + 1

// Index returns where the first pair starts in src from a position on, or len(src).
// It is made for pairs that are rare. Vectors need a src of 33 bytes, so it pays to
// pass the text before that position too.
func (p Pair) Index(src string, from int, vector bool) int {
	for from < len(src)-1 {
		end := len(src) - 1
		if vector && len(src) >= shortestForPairs {
			reach := src[:from+min(len(src)-from, maxVectorBytes)]
			from = skipToPair(reach, from, p.First, p.Second, p.OrSecond)
			end = min(end, from+2*window)
		}
		for ; from < end; from++ {
			if src[from] == p.First && (src[from+1] == p.Second || src[from+1] == p.OrSecond) {
				return from
			}
		}
	}
	return len(src)
}
