package step

// Most lines of a list need no repair for a filter's tests: their host stands in
// the text as a browser would write it. Those are decided where they lie, many at
// once. The others are left to [Filter.Apply].

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/browser"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/whatwg"
)

// Choose sets a choice for each of the lines of buf, which [Browser] has scanned.
// There are at most [record.Capacity] of them.
func (f *Filter) Choose(choices []record.Choice, buf []byte, lines []urllex.Line) {
	if len(buf) > whatwg.MaxLength {
		clear(choices)
		return
	}
	src := text.View(buf)
	match, mismatch := record.Selected, record.Dropped
	if f.Invert {
		match, mismatch = mismatch, match
	}

	var hosts [record.Capacity]urllex.Span
	hasHost := false
	for i := range lines {
		line := &lines[i]
		if !line.Tokens.Valid() && browser.HeadLength(&line.Tokens, src[line.Span.Start:line.Span.End]) == 0 {
			choices[i] = record.Undecided
			continue
		}
		host, _ := line.Tokens.Span(urllex.Host)
		end := line.Span.Start + host.End
		if src[end-1] == '.' {
			end--
		}
		hosts[i] = urllex.Span{Start: line.Span.Start + host.Start, End: end}
		choices[i] = match
		hasHost = true
	}
	if f.Hosts != nil && hasHost {
		raise(&f.sawHost)
		var isListed [record.Capacity]bool
		f.Hosts.MatchAll(isListed[:], src, hosts[:len(lines)])
		for i, choice := range choices {
			if !isListed[i] && choice == match {
				choice = mismatch
			}
			choices[i] = choice
		}
	}
	if f.Schemes != nil || f.readsPastHost() {
		f.chooseByOthers(choices, src, lines, match, mismatch)
	}
}

// chooseByOthers makes the tests but that of the host, on the lines that match so far.
func (f *Filter) chooseByOthers(choices []record.Choice, src string, lines []urllex.Line, match, mismatch record.Choice) {
	w := filterWorks.Get().(*filterWork)
	defer filterWorks.Put(w)
	sieve := browser.Sieve{Text: src}
	for i := range lines {
		if choices[i] != match {
			continue
		}
		line := &lines[i]
		url := src[line.Span.Start:line.Span.End]
		var u parts
		switch {
		case !f.readsPastHost():
			u.scheme = token(url, &line.Tokens, urllex.Scheme)
		case sieve.IsHref(line):
			u.set(url, &line.Tokens)
		default:
			choices[i] = record.Undecided
			continue
		}
		if !f.passesOthers(&u, &w.piece) {
			choices[i] = mismatch
		}
	}
}
