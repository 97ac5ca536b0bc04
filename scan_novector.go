//go:build purego || !(amd64 || arm64)

package urllex

func scan(g *Grammar, t *Tokens, src string) { scanGeneric(g, t, src) }
