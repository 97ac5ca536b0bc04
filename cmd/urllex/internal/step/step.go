// Package step holds what can happen to records between a format and the sinks.
// To add a step, write a [Step], and give it a flag.
package step

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
)

// Step returns a function that judges the records of a batch, or notes their fates. Each
// worker gets one of its own, which may thus keep memory.
type Step func() func(b *record.Batch)

// shared is for a function that keeps none.
func shared(apply func(b *record.Batch)) Step {
	return func() func(*record.Batch) { return apply }
}

// OncePerEntry joins steps that go by nothing but a record's own value. In a batch with a
// dictionary, they then run once on each entry, however many records pick it.
func OncePerEntry(steps ...Step) Step {
	return func() func(*record.Batch) {
		var started []func(*record.Batch)
		for _, start := range steps {
			started = append(started, start())
		}
		applyAll := func(b *record.Batch) {
			for _, apply := range started {
				apply(b)
			}
		}
		return func(b *record.Batch) {
			if b.Dictionary != nil {
				b.FollowEntries(applyAll)
			} else {
				applyAll(b)
			}
		}
	}
}

// FailFast ends the job at the first reject.
func FailFast() Step {
	return shared(func(b *record.Batch) {
		for i, row := range b.Selected {
			if b.Kinds[row].IsRejected() {
				b.Selected = b.Selected[:i+1]
				b.Final = true
				return
			}
		}
	})
}

// KeepSchemes drops the records that start with another scheme, valid or not.
// One with no URL, as it is too long, stays.
func KeepSchemes(names []string) Step {
	return shared(func(b *record.Batch) {
		b.Selected = slices.DeleteFunc(b.Selected, func(row record.Row) bool {
			url := text.View(b.URL(row))
			written, _, _ := strings.Cut(url, ":")
			return url != "" && !isOneOf(written, names)
		})
	})
}

func isOneOf(scheme string, lowerNames []string) bool {
	return slices.ContainsFunc(lowerNames, func(name string) bool { return text.EqualLower(scheme, name) })
}
