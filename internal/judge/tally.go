package judge

import "github.com/urllex/urllex"

// Tally counts verdicts. Its zero value is empty.
type Tally struct {
	Valid, Invalid int64
	// Empty counts the records that hold no URL.
	Empty   int64
	Reasons map[urllex.Reason]int64
	// WouldPass counts the rejects that each of [Alternatives] would let pass.
	WouldPass [2]int64
}

// Alternatives are the grammars to suggest for rejected URLs.
var Alternatives = [2]*urllex.Grammar{urllex.RFC3986, urllex.Lenient}

// Count adds an item that j has settled.
func (t *Tally) Count(j *Judge, it *Item) {
	if it.Reason == "" {
		t.Valid++
		return
	}
	t.Invalid++
	t.addReason(it.Reason, 1)
	for i, g := range Alternatives {
		if j.WouldPass(g, it) {
			t.WouldPass[i]++
		}
	}
}

// Take adds other's counts, and empties it.
func (t *Tally) Take(other *Tally) {
	t.Valid, t.Invalid, t.Empty = t.Valid+other.Valid, t.Invalid+other.Invalid, t.Empty+other.Empty
	for reason, n := range other.Reasons {
		t.addReason(reason, n)
	}
	for i, n := range other.WouldPass {
		t.WouldPass[i] += n
	}
	clear(other.Reasons)
	*other = Tally{Reasons: other.Reasons}
}

func (t *Tally) addReason(reason urllex.Reason, n int64) {
	if t.Reasons == nil {
		t.Reasons = map[urllex.Reason]int64{}
	}
	t.Reasons[reason] += n
}
