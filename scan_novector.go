//go:build purego || !(amd64 || arm64)

package urllex

func scan(g *Grammar, t *Tokens, src string) { scanGeneric(g, t, src) }

func scanInPlace(*Grammar, *Tokens, string) { panic("urllex: no vector kernel") }

func findStops(*Grammar, *batch, string, int, int) int { panic("urllex: no vector kernel") }

func followLanes(*Grammar, *batch, *byte, int, int, []Line) (count, next int) {
	panic("urllex: no vector kernel")
}
