//go:build !purego

package urllex

// masks have a bit for each byte, from a URL's name on, that is in a set. NEON
// makes those of one URL in one vector, and sorts them by set as it loads them.
//
//nolint:unused // only the assembly uses them
type masks struct {
	// heads are of the first window, less what lies past the URL's end.
	heads [batchSize]struct{ names, signA, signB, firsts uint32 }
	// tails are of the set First, in the next two windows.
	tails [batchSize][2]uint32
}
