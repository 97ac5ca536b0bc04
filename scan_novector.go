//go:build purego || !(amd64 || arm64)

package urllex

const (
	hasVector    = false
	vectorKernel = "generic"
)

func scan(g *Grammar, t *Tokens, src string) { scanGeneric(g, t, src) }

func scanLines(*Grammar, []Line, string, int) (count, next int) { panic("urllex: no vector kernel") }
