package corpus

import "strings"

// Dirty returns the corpus with a fault put into half of its lines, chosen at
// random. The faults are of the kinds that scraped and typed lists have. Each
// makes an http URL invalid under both rfc3986 and rfc1738.
func Dirty(c Corpus) Corpus {
	g := newGenerator("dirty")
	urls := make([]string, len(c.URLs))
	for i, url := range c.URLs {
		if g.chance(0.5) {
			url = g.damage(url)
		}
		urls[i] = url
	}
	return New(c.Name+", half of it damaged", urls)
}

func (g generator) damage(url string) string {
	scheme, rest, _ := strings.Cut(url, "://")
	host, path, _ := strings.Cut(rest, "/")
	origin := scheme + "://" + host
	inPath := func(fault string) string {
		at := g.IntN(len(path) + 1)
		return origin + "/" + path[:at] + fault + path[at:]
	}
	switch g.IntN(10) {
	case 0, 1:
		return inPath(" " + g.word())
	case 2:
		return inPath(g.pick("é", "ü", "中文", "–"))
	case 3:
		return inPath(g.pick("|", "{id}", "^", "\\", "<", "`"))
	case 4:
		return inPath(g.pick("%zz", "%/", "%2-", "%u20"))
	case 5:
		return g.domain() + "/" + path
	case 6:
		return scheme + g.pick(":/", "//", ":///", ";//") + rest
	case 7:
		return origin + ":" + g.pick("port", "80a", "-1") + "/" + path
	case 8:
		return scheme + "://" + g.pick("[", "a@b@", "{"+g.word()+"}.", g.word()+" ") + rest
	default:
		return g.pick("N/A", "null", g.word()+" "+g.word(), "<"+url+">")
	}
}
