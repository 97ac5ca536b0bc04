//go:build purego || !(amd64 || arm64)

package urllex

func scan(g *Grammar, t *Tokens, src string) { scanGeneric(g, t, src) }

type masks struct{}

func (*Grammar) runSteps(*batch, *offsets, *offsets) (valid, left uint64) {
	panic("urllex: no vector kernel")
}

func findFeeds(*lineBatch, string, int) int { panic("urllex: no vector kernel") }
