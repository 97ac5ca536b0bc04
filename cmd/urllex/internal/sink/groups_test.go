package sink

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/groups"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

func TestGroupsFailJustPastTheirLimit(t *testing.T) {
	const limit = 600
	keys, err := render.NewKeys([]string{"host"}, groups.Separator, groups.Absent)
	if err != nil {
		t.Fatal(err)
	}
	for _, distinct := range []int{limit, limit + 1} {
		s := &Groups{Keys: keys, Show: masked.Options{Grammar: urllex.RFC3986}, Measure: -1, Limit: limit}
		parts, batches := []Part{s.NewPart(), s.NewPart()}, 0
		judging := step.Judge(judge.Grammar{Rules: urllex.RFC3986}, false)()
		b := record.NewBatch(func(b *record.Batch) bool {
			judging(b)
			batches++
			parts[batches%2].Add(b)
			return true
		})
		for i := range 3 * distinct {
			url := fmt.Sprintf("http://h%d/", i%distinct)
			b.SetCell(b.AddCopy(record.URL, []byte(url), i), 0, len(url))
		}
		b.Flush()
		all, _, err := s.Close()
		if distinct > limit && (err == nil || !strings.Contains(err.Error(), "over 600 groups")) {
			t.Errorf("past the limit: %v", err)
		}
		if distinct == limit && (err != nil || all.Len() != limit || all.Rank(0).At(limit-1).Count != 3) {
			t.Errorf("at the limit: %v", err)
		}
	}
}

// A policy of the user's own reads all of each URL, even if it changes nothing.
func TestGroupsOfKnownHeadsAreThoseOfWholeURLs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var list []byte
	for i := range 3 * mostHeads {
		host := pick("a.example", "A.example", "a&token=b", "a&key=0123", "[::1]", "hooks.slack.com", strings.Repeat("b", 37+i%6), "xoxb-123456789012345678901.example")
		if i%2 == 0 {
			host = fmt.Sprint("h", i)
		}
		list = append(list, pick("http://", "https://", "rtsp://", "ftp://", "ws://u@")+host+pick("", "/", "/456789abcdef", ":1/x@h", "?a", "/a b")+"\n"...)
	}
	keys, _ := render.NewKeys([]string{"scheme", "host", "registered_domain", "effective_port", "valid"}, groups.Separator, groups.Absent)
	count := func(r *redact.Redactor) (counts []string, usedHeads bool) {
		s := &Groups{Keys: keys, Show: masked.Options{Grammar: urllex.Lenient, Redactor: r}, Choice: record.Judged, Measure: -1, Limit: MostGroups}
		part, judging := s.NewPart(), step.Judge(judge.Grammar{Rules: urllex.Lenient}, false)()
		b := record.NewBatch(func(b *record.Batch) bool {
			judging(b)
			part.Add(b)
			return true
		})
		b.Begin("", list, nil)
		start := 0
		for line := range bytes.Lines(list) {
			b.AddURL(start, start+len(line), start, start+len(line)-1, 1)
			start += len(line)
		}
		b.Flush()
		all, _, _ := s.Close()
		for ranking := all.Rank(0); len(counts) < ranking.Len(); {
			g := ranking.At(len(counts))
			counts = append(counts, fmt.Sprintf("%d %q", g.Count, g.Key))
		}
		return counts, s.counters[0].heads != nil
	}
	got, usedHeads := count(redact.New())
	want, usedHeadsToo := count(redact.New("unused"))
	if !usedHeads || usedHeadsToo || !slices.Equal(got, want) {
		t.Errorf("with heads (%v), the groups are\n%q\nand without (%v)\n%q", usedHeads, got[:9], !usedHeadsToo, want[:9])
	}
}
