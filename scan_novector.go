//go:build purego || !(amd64 || arm64)

package urllex

const (
	hasVector    = false
	vectorKernel = "generic"
)

func scan(g *Grammar, t *Tokens, src string) { scanGeneric(g, t, src) }

func findLineEnds(*lineEnds, string, int) int { panic("urllex: no vector kernel") }

func scanLines(*Grammar, []Line, *byte, int, *uint32, int) int { panic("urllex: no vector kernel") }
