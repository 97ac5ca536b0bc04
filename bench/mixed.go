package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/urllex/urllex/internal/dev/corpus"
)

const mixedBytes = 200 << 20

// mixedSuite times each job of the built command beside wc -l, on all lists shuffled together.
func mixedSuite(files []string) {
	urls := slices.Concat(corpus.Web().URLs, corpus.Pages().URLs[:len(corpus.Pages().URLs)/2])
	if len(files) > 0 {
		urls = nil
	}
	for _, file := range files {
		urls = append(urls, readLines(file)...)
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(urls), func(i, j int) { urls[i], urls[j] = urls[j], urls[i] })
	mixed := corpus.New("mixed", urls)
	timeMixed("a list", "", mixed.Text, []string{
		"check -q -g rfc3986",
		"clean",
		"parse -g rfc3986",
		"parse -g rfc3986 --format csv",
		"parse -g rfc3986 --decode",
		"parse -g rfc3986 --template {host}",
		"stats -g rfc3986",
		"find",
		"redact",
	})
	timeMixed("a table", tableHeader, table(mixed), []string{
		"parse -g whatwg --column url --append host,registered_domain",
		"redact --column url",
	})
}

func timeMixed(name, header, text string, lines []string) {
	if !slices.ContainsFunc(lines, isSelected) {
		return
	}
	copies := mixedBytes/len(text) + 1
	file := writeRepeated(header, text, copies)
	defer remove(file)
	fmt.Printf("\n### as %s: %d MB, from the page cache to the null device\n\n", name, copies*len(text)/1e6)
	raceLineCount(file, "", lines)
}
