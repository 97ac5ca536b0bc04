package stats

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/judge"
)

// Alternatives are the judges to suggest for rejected URLs, from the narrowest to the widest.
var Alternatives = [...]judge.Judge{judge.Grammar{Rules: urllex.RFC3986}, judge.Grammar{Rules: urllex.Lenient}, judge.Browser{}}

// Inputs counts the files that a job has not read to their end.
type Inputs struct {
	// Resumed were passed over, as their shards are up to date.
	Resumed int `json:"resumed,omitempty"`
	Failed  int `json:"failed,omitempty"`
}

// Verdicts counts what became of the records. Its zero value is empty.
type Verdicts struct {
	Valid, Invalid int64
	// Dropped are those of Valid that a filter has not selected.
	Dropped int64
	// Masked counts the records in whose added fields a secret was masked.
	Masked int64
	// Empty counts the records that hold no URL, and Skipped the lines that are no records.
	Empty, Skipped int64
	// SkippedOnRequest are those of Skipped that --mixed or --where has left out.
	SkippedOnRequest int64
	Inputs           Inputs
	// reasons are few, so a list is faster than a map.
	reasons []Count
	// WouldPass counts the rejects that each of [Alternatives] would let pass.
	WouldPass [len(Alternatives)]int64
}

// AddReason counts n rejects for a reason.
func (v *Verdicts) AddReason(reason urllex.Reason, n int64) {
	for i := range v.reasons {
		if v.reasons[i].Name == string(reason) {
			v.reasons[i].Count += n
			return
		}
	}
	v.reasons = append(v.reasons, Count{string(reason), n})
}

func (v *Verdicts) reasonCounts() map[urllex.Reason]int64 {
	counts := map[urllex.Reason]int64{}
	for _, reason := range v.reasons {
		counts[urllex.Reason(reason.Name)] = reason.Count
	}
	return counts
}

// Take adds other's counts, and empties it.
func (v *Verdicts) Take(other *Verdicts) {
	v.Valid += other.Valid
	v.Invalid += other.Invalid
	v.Dropped += other.Dropped
	v.Masked += other.Masked
	v.Empty += other.Empty
	v.Skipped += other.Skipped
	v.SkippedOnRequest += other.SkippedOnRequest
	for _, reason := range other.reasons {
		v.AddReason(urllex.Reason(reason.Name), reason.Count)
	}
	for i, n := range other.WouldPass {
		v.WouldPass[i] += n
	}
	*other = Verdicts{reasons: other.reasons[:0]}
}
