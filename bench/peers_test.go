package main

import (
	"slices"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
)

// A peer that is called wrongly rejects good URLs, and so looks fast.
func TestPeersAcceptGoodURLs(t *testing.T) {
	c := corpus.Corpus{Text: "https://example.com/a?b=%41#c\nhttp://example.org:81/\n", URLs: []string{"https://example.com/a?b=%41#c", "http://example.org:81/"}}
	contenders := slices.Concat(goPeers(c), floors(c), dropIns(c.URLs))
	for _, peer := range nativePeers {
		contenders = append(contenders, peer(c)...)
	}
	contenders = append(contenders,
		measure.Contender{Name: "batch", Pass: measure.Batch(urllex.RFC3986, []byte(c.Text))},
		measure.Contender{Name: "verdicts", Pass: measure.Verdicts(urllex.RFC3986, []byte(c.Text))},
		measure.Contender{Name: "find", Pass: findAll(urllex.Lenient, []byte(c.Text))})
	for _, contender := range contenders {
		if got := contender.Pass(); got != len(c.URLs) {
			t.Errorf("%s accepted %d of %d", contender.Name, got, len(c.URLs))
		}
	}
}

// A result that stayed on the stack would flatter neturl.Parse.
func TestParseIsTimedOnTheHeap(t *testing.T) {
	contenders := dropIns([]string{"https://example.com/a"})
	for i, want := range []float64{1, 0} {
		if got := testing.AllocsPerRun(10, func() { contenders[i].Pass() }); got != want {
			t.Errorf("%s: %v allocations, want %v", contenders[i].Name, got, want)
		}
	}
}

func TestLogJobsAgree(t *testing.T) {
	const line = `www.Example.co.uk 192.0.2.1 - - [17/May/2025:10:05:03 +0000] "GET /users/42/9fceb02d?token=hunter2 HTTP/1.1" 200 5 "-" "Bot"`
	want := logResult[string]{"example.co.uk", "/users/{id}/{id}", "http://www.Example.co.uk/users/42/9fceb02d?token=REDACTED"}
	ours := newLogJob()
	ours.take([]byte(line))
	byLoop, _ := netURLJob(line, isIDByLoop)
	byRegexp, _ := netURLJob(line, idPattern.MatchString)
	for _, got := range []logResult[string]{{string(ours.domain), string(ours.route), string(ours.redacted)}, byLoop, byRegexp} {
		if got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
