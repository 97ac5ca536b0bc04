package corpus

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
)

type generator struct{ *rand.Rand }

func newGenerator(name string) generator {
	return generator{rand.New(rand.NewPCG(uint64(len(name)), 2026))}
}

func generate(name string, next func(generator) string) Corpus {
	g := newGenerator(name)
	urls := make([]string, MinLines)
	for i := range urls {
		urls[i] = next(g)
	}
	return New("generated "+name, urls)
}

// Web is links as pages hold them: about 67 bytes, and a query in one of five.
func Web() Corpus { return generate("web", generator.web) }

// Traffic is a mix as a proxy sees it: links, the requests of pages, and one in fifty of
// over 1,000 bytes. It is made with no floating-point function, whose last bit may differ between CPUs.
func Traffic() Corpus {
	return generate("traffic", func(g generator) string {
		var url string
		switch n := g.IntN(100); {
		case n < 50:
			return g.web()
		case n < 75:
			url = g.origin() + g.path(2+g.IntN(7))
		case n < 98:
			url = g.origin() + g.path(1+g.IntN(4)) + g.query(1+g.IntN(12), 0.1)
		default:
			url = g.origin() + g.path(1+g.IntN(3)) + g.query(50+g.IntN(40), 0.1)
		}
		return g.spoil(url, 0.04)
	})
}

// Requests is what a browser fetches: long, with long escaped queries.
func Requests() Corpus {
	return generate("requests", func(g generator) string {
		url := g.origin() + g.path(1+g.IntN(8))
		if g.chance(0.35) {
			url += g.query(1+int(g.ExpFloat64()*14), 0.05)
		}
		return g.spoil(url, 0.05)
	})
}

// Pages is what news and shopping pages fetch: about 135 bytes, with many ads and
// trackers. Those have many short keys and URLs inside URLs, and a few have a secret.
func Pages() Corpus {
	return generate("pages", func(g generator) string {
		url := g.origin() + g.path(2+g.IntN(5))
		if g.chance(0.5) {
			url += "?" + g.trackerQuery(2)
		}
		return g.spoil(url, 0.05)
	})
}

// trackerQuery holds other URLs, up to a depth.
func (g generator) trackerQuery(depth int) string {
	pairs := make([]string, 1+int(g.ExpFloat64()*g.ExpFloat64()*7)%60)
	for i := range pairs {
		key := g.pick(g.word()[:1+g.IntN(3)], g.word(), g.word()+"_"+g.word()[:2], g.pick("id", "v", "cb", "url", "sz", "utm_source"))
		value := g.pick(g.number(), g.number(), g.word(), g.token(), fmt.Sprint(g.Uint64()>>20))
		switch n := g.IntN(1000); {
		case n < 4:
			key, value = g.pick("token", "sig", "api_key", "sid", "key"), g.token()+g.token()+g.token()
		case n < 14:
			key = g.pick("sid", "code", "keywords", "design", "token_type")
		case n < 15:
			value = g.word() + "%40" + g.domain()
		case n < 30 && depth > 0:
			value = url.QueryEscape(g.origin() + g.path(2) + "?" + g.trackerQuery(depth-1))
		case n < 80:
			value = url.QueryEscape(g.origin() + g.path(g.IntN(4)))
		}
		pairs[i] = key + "=" + value
	}
	return strings.Join(pairs, "&")
}

// Schemes is ftp, file, news, rtsp, mailto and telnet URLs.
func Schemes() Corpus {
	return generate("schemes", func(g generator) string {
		var url string
		switch n := g.IntN(100); {
		case n < 43:
			url = "ftp://" + g.host() + g.path(1+g.IntN(5))
		case n < 81:
			url = "file://" + g.path(2+g.IntN(7))
		case n < 90:
			url = "news:comp." + g.word() + "." + g.word()
		case n < 96:
			url = "rtsp://" + g.pick("", "admin:"+g.word()+"@") + g.host() + g.pick("", ":554") + g.path(1+g.IntN(2))
		case n < 99:
			url = "mailto:" + g.word() + "@" + g.host()
		default:
			url = "telnet://" + g.host() + "/"
		}
		return g.spoil(url, 0.05)
	})
}

// Short is http links of 45 bytes on average, of which every grammar rejects 10%.
func Short() Corpus {
	return generate("short links", func(g generator) string {
		url := g.origin() + g.path(g.IntN(5))
		if strings.Count(url, "/") > 2 && g.chance(0.15) {
			url += g.query(1, 0)
		}
		if at := 8 + g.IntN(len(url)-8); g.chance(0.1) {
			url = url[:at] + g.pick(" ", "\t") + url[at:]
		}
		return url
	})
}

// Targets is the request targets of an access log.
func Targets() Corpus { return generate("targets", generator.target) }

// AccessLog is lines of a web server's log; three in five have a referrer.
func AccessLog() Corpus {
	return generate("access log", func(g generator) string {
		return fmt.Sprintf(`192.0.2.%d - - [17/May/2025:10:%02d:%02d +0000] "GET %s HTTP/1.1" 200 %d "%s" "Mozilla/5.0 (X11; Linux x86_64; rv:%d.0) Gecko/20100101 Firefox/%[7]d.0"`,
			g.IntN(256), g.IntN(60), g.IntN(60), g.target(), g.IntN(99999), g.pick("-", "-", g.web(), g.web(), g.web()), 90+g.IntN(50))
	})
}

// SparseLog is lines of an application's log, with a URL in one of fifty.
func SparseLog() Corpus {
	return generate("sparse log", func(g generator) string {
		line := fmt.Sprintf("2025-05-17T10:%02d:%02dZ %s %s:", g.IntN(60), g.IntN(60), g.pick("INFO", "WARN", "DEBUG"), g.word())
		for range 5 + g.IntN(10) {
			line += " " + g.word()
		}
		if g.chance(0.02) {
			line += " " + g.web()
		}
		return line + fmt.Sprintf(" took=%dms", g.IntN(900))
	})
}

func (g generator) web() string {
	url := g.origin()
	if g.chance(0.95) {
		url += g.path(1 + g.IntN(7))
		if g.chance(0.2) {
			url += g.query(1+g.IntN(3), 0.04)
		}
		if g.chance(0.005) {
			url += "#" + g.word()
		}
	}
	return g.spoil(url, 0.015)
}

func (g generator) target() string {
	url := g.path(1 + g.IntN(3)*g.IntN(4))
	if g.chance(0.13) {
		url += g.query(1+g.IntN(3), 0.04)
	}
	return url
}

func (g generator) origin() string {
	url := "https://" + g.host()
	if g.chance(0.12) {
		url = "http://" + g.host()
	}
	if g.chance(0.005) {
		url += ":8443"
	}
	return url
}

func (g generator) host() string {
	if g.chance(0.003) {
		return fmt.Sprintf("192.0.2.%d", g.IntN(256))
	}
	return g.pick("www.", "www.", "", "", g.word()+".") + g.word() + g.pick("", "", g.word(), "-"+g.word()) +
		g.pick(".com", ".com", ".org", ".net", ".io", ".co.uk", ".gov")
}

func (g generator) path(segments int) string {
	path := ""
	for range segments {
		path += "/" + g.pick(g.word(), g.word(), g.word(), g.word()+"-"+g.word(), fmt.Sprint(g.IntN(9999)))
	}
	if segments > 0 {
		path += g.pick("", "", "/", ".html", ".png")
	}
	return path
}

func (g generator) query(pairs int, escapedShare float64) string {
	parts := make([]string, pairs)
	for i := range parts {
		parts[i] = g.word() + "=" + g.pick(g.word(), fmt.Sprintf("%x", g.Uint64()))
		if g.chance(escapedShare) {
			parts[i] += "https%3A%2F%2F" + g.host() + "%2F" + g.word()
		}
	}
	return "?" + strings.Join(parts, "&")
}

// spoil puts a byte that rfc1738 rejects into the second half of some URLs.
func (g generator) spoil(url string, share float64) string {
	if !g.chance(share) {
		return url
	}
	at := len(url) - g.IntN(len(url)/2)
	return url[:at] + g.pick("~", "~", "~", "|", "é") + url[at:]
}

func (g generator) word() string {
	word := make([]byte, 3+g.IntN(8))
	for i := range word {
		word[i] = byte('a' + g.IntN(26))
	}
	return string(word)
}

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) chance(p float64) bool { return g.Float64() < p }
