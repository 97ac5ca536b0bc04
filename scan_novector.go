//go:build purego || !(amd64 || arm64)

package urllex

func scan(g *Grammar, t *Tokens, src string) { scanGeneric(g, t, src) }

func findFeeds(*lineBatch, string, int) int { panic("urllex: no vector kernel") }
