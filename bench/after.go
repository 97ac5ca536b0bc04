package main

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/PuerkitoBio/purell"
	"golang.org/x/net/publicsuffix"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/domain"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
	"github.com/urllex/urllex/urlutil"
)

// afterSuite times what follows a scan. Each contender starts from its own
// parsed form, so parsing is not timed.
func afterSuite(files []string) {
	if len(files) == 0 {
		compareAfterScan(corpus.Web())
		compareAfterScan(corpus.Requests())
	}
	for _, file := range files {
		compareAfterScan(corpus.New(filepath.Base(file), readLines(file)))
	}
}

// parsed is a URL that both urllex and net/url take.
type parsed struct {
	ours   urllex.URL[string]
	theirs *url.URL
	query  string // so that reading it costs both sides the same
}

func compareAfterScan(c corpus.Corpus) {
	var all, distinct []parsed
	seen := map[string]bool{}
	for _, line := range c.URLs {
		ours, ourErr := urllex.Parse(urllex.Lenient, line)
		theirs, theirErr := url.Parse(line)
		if ourErr != nil || theirErr != nil {
			continue
		}
		all = append(all, parsed{ours, theirs, ours.Query()})
		if !seen[ours.Host()] {
			distinct = append(distinct, parsed{ours, theirs, ours.Query()})
		}
		seen[ours.Host()] = true
	}
	if len(all) == 0 {
		fmt.Printf("\n%s has no URL that both urllex and net/url take\n", c.Name)
		return
	}
	heading(c)
	fmt.Println("| Job | URLs | urllex, ns | allocs | Peer | ns | allocs | against the peer |\n|---|--:|--:|--:|---|--:|--:|--:|")
	compareJob("registered domain, each host once", distinct,
		func(dst []byte, p *parsed) []byte { return domain.AppendRegistered(dst, p.ours) },
		"x/net/publicsuffix", func(p *parsed) (string, error) {
			return publicsuffix.EffectiveTLDPlusOne(strings.ToLower(p.theirs.Hostname()))
		})
	compareJob("normalise", all,
		func(dst []byte, p *parsed) []byte { return urlutil.AppendNormalized(dst, p.ours) },
		"purell", func(p *parsed) (string, error) {
			scratch := *p.theirs // purell changes its argument
			return purell.NormalizeURL(&scratch, purell.FlagsSafe|purell.FlagRemoveDotSegments), nil
		})
	compareJob("decode the URL", all,
		func(dst []byte, p *parsed) []byte { return urlutil.AppendDecoded(dst, p.ours.Source()) },
		"url.PathUnescape", func(p *parsed) (string, error) { return url.PathUnescape(p.ours.Source()) })
	compareJob("decode the query", all,
		func(dst []byte, p *parsed) []byte { return urlutil.AppendQueryDecoded(dst, p.query) },
		"url.QueryUnescape", func(p *parsed) (string, error) { return url.QueryUnescape(p.query) })
	literal := slices.DeleteFunc(slices.Clone(all), func(p parsed) bool { return strings.ContainsAny(p.query, "%+") })
	compareJob("the same, with nothing to decode", literal,
		func(dst []byte, p *parsed) []byte { return urlutil.AppendQueryDecoded(dst, p.query) },
		"url.QueryUnescape", func(p *parsed) (string, error) { return url.QueryUnescape(p.query) })
}

func compareJob(job string, urls []parsed, ours func([]byte, *parsed) []byte, peer string, theirs func(*parsed) (string, error)) {
	buf := make([]byte, 0, 64<<10)
	results := measure.Rounds(*rounds, []measure.Contender{
		{Name: "urllex", Pass: func() (bytes int) {
			for i := range urls {
				buf = ours(buf[:0], &urls[i])
				bytes += len(buf)
			}
			return bytes
		}},
		{Name: peer, Pass: func() (bytes int) {
			for i := range urls {
				result, _ := theirs(&urls[i])
				bytes += len(result)
			}
			return bytes
		}},
	})
	us, them, count := results[0], results[1], float64(len(urls))
	fmt.Printf("| %-33s | %6d | %6.1f | %4.2f | %-18s | %7.1f | %5.2f | %5.1fx |\n", job, len(urls),
		us.Median()/count, float64(us.Allocs)/count, peer, them.Median()/count, float64(them.Allocs)/count, us.Speedup(them))
}
