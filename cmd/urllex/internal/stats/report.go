package stats

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/judge"
)

// Summary is the verdicts of a run. Its JSON keys are kept compatible.
type Summary struct {
	Grammar string `json:"grammar"`
	Total   int64  `json:"total"`
	Valid   int64  `json:"valid"`
	Invalid int64  `json:"invalid"`
	Empty   int64  `json:"empty"`
	Skipped int64  `json:"skipped,omitempty"`
	Inputs
	Reasons     map[urllex.Reason]int64 `json:"reasons"`
	WouldAccept map[string]int64        `json:"would_accept"`

	skippedOnRequest int64
}

// Summarize words a tally.
func Summarize(g judge.Judge, t *Verdicts) Summary {
	s := Summary{
		Grammar: g.Name(), Total: t.Valid + t.Invalid, Valid: t.Valid, Invalid: t.Invalid, Empty: t.Empty, Skipped: t.Skipped,
		Inputs: t.Inputs, skippedOnRequest: t.SkippedOnRequest,
		Reasons: t.reasonCounts(), WouldAccept: map[string]int64{},
	}
	for i, other := range Alternatives {
		if other != g {
			s.WouldAccept[other.Name()] = t.WouldPass[i]
		}
	}
	return s
}

// Text returns the summary as lines of text.
func (s Summary) Text() string {
	out := s.headline()
	for _, reason := range s.reasons() {
		out += fmt.Sprintf("  %*d  %s\n", len(fmt.Sprint(s.Invalid)), reason.Count, reason.Name)
	}
	for _, other := range Alternatives {
		if n, ok := s.WouldAccept[other.Name()]; ok && s.Invalid > 0 {
			out += fmt.Sprintf("--grammar %s would accept %d of the %d\n", other.Name(), n, s.Invalid)
		}
	}
	return out
}

// Advice names the narrowest grammar that would accept most of the rejects, in one line.
// It is empty if none would accept any.
func (s Summary) Advice() string {
	best, most := "", int64(0)
	for _, other := range Alternatives {
		n := s.WouldAccept[other.Name()]
		if n > most && 2*most < s.Invalid {
			best, most = other.Name(), n
		}
	}
	if most == 0 {
		return ""
	}
	return fmt.Sprintf("invalid under %s: %d of %s; --grammar %s would accept %d of them",
		escape.Text(s.Grammar), s.Invalid, plural(s.Total, "URL"), best, most)
}

func (s Summary) headline() string {
	line := fmt.Sprintf("%s: %d valid, %d invalid under %s", plural(s.Total, "URL"), s.Valid, s.Invalid, escape.Text(s.Grammar))
	if s.Empty > 0 {
		line += fmt.Sprintf("; %s skipped", plural(s.Empty, "empty record"))
	}
	return line + skippedLines(s.Skipped, s.skippedOnRequest) + "\n"
}

func plural(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func (s Summary) reasons() (counts []Count) {
	for reason, n := range s.Reasons {
		counts = append(counts, Count{string(reason), n})
	}
	return Rank(counts)
}

// Report is what "urllex stats" prints. Its JSON keys are kept compatible.
type Report struct {
	Summary
	ValidShare float64 `json:"valid_share"`
	// Ranked counts the URLs that the rankings and lengths are of. Some of them may be invalid.
	Ranked     int64   `json:"ranked"`
	Schemes    Ranking `json:"schemes"`
	Hosts      Ranking `json:"hosts"`
	Domains    Ranking `json:"domains"`
	Routes     Ranking `json:"routes"`
	Extensions Ranking `json:"extensions"`
	QueryKeys  Ranking `json:"query_keys"`
	Lengths    Lengths `json:"lengths"`
	// Partial is set if an interrupt has ended the reading.
	Partial bool `json:"partial,omitempty"`
}

// Ranking is the commonest names. Each count may be too low by MaxError.
type Ranking struct {
	Top         []Count `json:"top"`
	Approximate bool    `json:"approximate"`
	MaxError    int64   `json:"max_error"`
}

// Lengths describes the lengths of the ranked URLs, in bytes.
type Lengths struct {
	Min     int     `json:"min"`
	Mean    float64 `json:"mean"`
	Max     int     `json:"max"`
	Buckets []Count `json:"buckets"`
}

// Report returns the figures, with the top n of each ranking.
func (s *Stats) Report(summary Summary, n int) Report {
	s.counters[PlainHosts].spillAll()
	rank := func(topic Topic) Ranking {
		top, maxError := s.top(topic, n), s.counters[topic].Error
		for i := range top {
			top[i].Name = escape.Text(top[i].Name)
		}
		return Ranking{top, maxError > 0, maxError}
	}
	r := Report{
		Summary: summary, ValidShare: float64(summary.Valid) / float64(max(summary.Total, 1)),
		Ranked: s.count, Schemes: rank(Schemes), Hosts: rank(Hosts), Domains: rank(Domains),
		Routes: rank(Routes), Extensions: rank(Extensions), QueryKeys: rank(QueryKeys),
		Lengths: Lengths{Min: s.shortest, Mean: float64(s.totalLength) / float64(max(s.count, 1)), Max: s.longest},
	}
	from := 1
	for i, count := range s.buckets {
		name := fmt.Sprintf("%d-%d", from, 16<<i)
		if i == len(s.buckets)-1 {
			name = fmt.Sprintf("%d+", from)
		}
		r.Lengths.Buckets = append(r.Lengths.Buckets, Count{name, count})
		from = 16<<i + 1
	}
	return r
}

// Text returns the report as bar charts.
func (r Report) Text() string {
	var out strings.Builder
	out.WriteString(r.headline())
	if r.Ranked > r.Valid {
		fmt.Fprintf(&out, "The rankings are of %s, as lenient accepts %d of the invalid ones\n", plural(r.Ranked, "URL"), r.Ranked-r.Valid)
	}
	chart(&out, "Verdicts", []Count{{"valid", r.Valid}, {"invalid", r.Invalid}}, r.Total)
	chart(&out, "Reasons", r.reasons(), r.Invalid)
	for i, ranking := range []Ranking{r.Schemes, r.Hosts, r.Domains, r.Routes, r.Extensions, r.QueryKeys} {
		title := [...]string{"Schemes", "Hosts", "Registered domains", "Routes", "Extensions", "Query keys"}[i]
		if ranking.Approximate {
			title += fmt.Sprintf(" (approximate: each count may be up to %d too low)", ranking.MaxError)
		}
		chart(&out, title, ranking.Top, r.Ranked)
	}
	buckets := slices.DeleteFunc(slices.Clone(r.Lengths.Buckets), func(c Count) bool { return c.Count == 0 })
	chart(&out, fmt.Sprintf("Lengths in bytes (shortest %d, mean %.0f, longest %d)", r.Lengths.Min, r.Lengths.Mean, r.Lengths.Max), buckets, r.Ranked)
	return out.String()
}

func chart(out *strings.Builder, title string, counts []Count, total int64) {
	if total == 0 || len(counts) == 0 {
		return
	}
	nameWidth, highest := 0, int64(1)
	for _, c := range counts {
		nameWidth = max(nameWidth, uniseg.StringWidth(c.Name))
		highest = max(highest, c.Count)
	}
	fmt.Fprintf(out, "\n%s\n", color.New(color.Bold).Sprint(title))
	for _, c := range counts {
		padding := nameWidth - uniseg.StringWidth(c.Name)
		line := fmt.Sprintf("  %s%*s  %*d  %s", c.Name, padding, "", len(fmt.Sprint(highest)), c.Count, Bar(c.Count, highest, total))
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

// Bar returns a count's share of a total, and a bar that is full for the highest count.
func Bar(count, highest, total int64) string {
	const width = 24
	// A share is never rounded up to all, nor a bar down to none.
	share := math.Floor(1000*float64(count)/float64(total)) / 10
	return fmt.Sprintf("%5.1f%%  %s", share, color.CyanString(strings.Repeat("█", int((width*count+highest-1)/highest))))
}
