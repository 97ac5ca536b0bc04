//go:build !purego

package urllex

// masks have a bit for each byte, from a URL's name on, that is in a set.
//
//nolint:unused // only the assembly uses them
type masks struct {
	names  [batchSize]uint32
	signs  [2][batchSize]uint32
	firsts [3][batchSize]uint32
}
