package stats

import (
	"fmt"

	"github.com/urllex/urllex"
)

// Account is what the summaries of the jobs that write records share. Its JSON keys are kept compatible.
type Account struct {
	// Total counts the records with a URL, and Empty those with none.
	Total   int64 `json:"total"`
	Written int64 `json:"written"`
	Invalid int64 `json:"invalid"`
	Empty   int64 `json:"empty"`
	Skipped int64 `json:"skipped,omitempty"`
	Inputs
	Reasons map[urllex.Reason]int64 `json:"reasons"`

	skippedOnRequest int64
}

// account takes how many valid records were not written.
func (v *Verdicts) account(leftOut int64) Account {
	return Account{
		Total: v.Valid + v.Invalid, Written: v.Valid - leftOut, Invalid: v.Invalid, Empty: v.Empty, Skipped: v.Skipped,
		Inputs: v.Inputs, Reasons: v.reasonCounts(), skippedOnRequest: v.SkippedOnRequest,
	}
}

// text takes what a job says of the records that it left out, and the fate of the empty ones.
func (a Account) text(leftOut, fateOfEmpty string) string {
	out := fmt.Sprintf("%s: %d written, %d invalid%s", plural(a.Total, "URL"), a.Written, a.Invalid, leftOut)
	if a.Empty > 0 {
		out += fmt.Sprintf("; %s%s", plural(a.Empty, "empty record"), fateOfEmpty)
	}
	return out + skippedLines(a.Skipped, a.skippedOnRequest) + "\n"
}

// Cleaned is the summary of clean.
type Cleaned struct {
	Account
	Duplicates int64 `json:"duplicates"`
	keepsEmpty bool
}

// Cleaned returns it.
func (v *Verdicts) Cleaned(duplicates int64, keepsEmpty bool) Cleaned {
	return Cleaned{v.account(duplicates), duplicates, keepsEmpty}
}

// Text is empty if nothing was left out.
func (c Cleaned) Text() string {
	if c.Invalid+c.Skipped+c.Duplicates == 0 {
		return ""
	}
	duplicates, fate := "", " skipped"
	if c.Duplicates > 0 {
		duplicates = ", " + plural(c.Duplicates, "duplicate")
	}
	if c.keepsEmpty {
		fate = " kept"
	}
	return c.text(duplicates, fate)
}

// Appended is the summary of parse --append.
type Appended struct {
	Summary
	// Masked counts the records in whose added fields a secret was masked.
	Masked int64 `json:"masked"`
}

// Filtered is the summary of filter.
type Filtered struct {
	Account
	Dropped int64 `json:"dropped"`
	// Matches counts, for each list, the URLs that it has matched.
	Matches map[string]int64 `json:"matches"`
}

// Filtered returns it.
func (v *Verdicts) Filtered(matches map[string]int64) Filtered {
	return Filtered{v.account(v.Dropped), v.Dropped, matches}
}

// Text leaves out the matches.
func (f Filtered) Text() string { return f.text(fmt.Sprintf(", %d dropped", f.Dropped), "") }

func skippedLines(all, onRequest int64) (text string) {
	if all > onRequest {
		text += fmt.Sprintf("\n%s skipped as comments, or above the header", plural(all-onRequest, "line"))
	}
	if onRequest > 0 {
		text += fmt.Sprintf("\n%s skipped by --mixed or --where", plural(onRequest, "line"))
	}
	return text
}
