package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/dev/measure"
	"github.com/urllex/urllex/tables"
)

// A hostile input is a start, a filler repeated to some length, and an end.
var hostileInputs = []struct{ name, start, filler, end string }{
	{"all escapes", "http://a/", "%41", ""},
	{"escapes in a login", "ftp://", "%41", "@a"},
	{"all dots", "http://", ".", ""},
	{"one-letter labels", "http://", "a.", "a"},
	{"two-letter labels", "ftp://", "aa.", "a"},
	{"hyphens", "http://", "a-", "a"},
	{"all @", "ftp://", "@", "a"},
	{"a@ repeated", "ftp://", "a@", "a"},
	{"a long port", "http://a:", "1", ""},
	{"a long path", "http://a/", "a", ""},
	{"a fault in the first byte", " ", "a", ""},
	{"a fault in the last byte", "http://a/?", "a", " "},
}

// hostileSuite holds each input against the bound of 1.5 table walks and 10 ns.
func hostileSuite([]string) {
	machines := map[*urllex.Grammar]*automaton.Machine{urllex.RFC1738: &tables.RFC1738, urllex.RFC3986: &tables.RFC3986, urllex.Lenient: &tables.Lenient}
	fmt.Print("\nThe worst of rfc1738, rfc3986 and lenient, as a share of the bound (ns against the walk's ns).\n\n")
	fmt.Println("| input | 24 B | 64 B | 1 KiB | 1 MiB |\n|---|--:|--:|--:|--:|")
	for _, input := range hostileInputs {
		fmt.Printf("| %-25s |", input.name)
		for _, size := range []int{24, 64, 1 << 10, 1 << 20} {
			url := input.start + strings.Repeat(input.filler, (size-len(input.start))/len(input.filler)) + input.end
			var worst, worstScan, worstWalk float64
			for g, m := range machines {
				var t urllex.Tokens
				g.ScanString(&t, url)
				urls := slices.Repeat([]string{url}, (2<<20)/(t.Offset()+16)+1)
				results := measure.Rounds(*rounds, []measure.Contender{{Pass: measure.EachURL(g, urls)}, {Pass: tableWalk(m, urls)}})
				scan, walk := results[0].Median()/float64(len(urls)), results[1].Median()/float64(len(urls))
				if share := scan / (1.5*walk + 10); share > worst {
					worst, worstScan, worstWalk = share, scan, walk
				}
			}
			fmt.Printf(" %.2f (%.0f, %.0f) |", worst, worstScan, worstWalk)
		}
		fmt.Println()
	}
}
