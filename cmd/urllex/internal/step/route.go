package step

import "github.com/urllex/urllex/cmd/urllex/internal/record"

// Fates has the fate of each kind of record. A kind that is not listed is written nowhere.
type Fates [record.NumKinds]record.Fate

// rejects are the same in all jobs. A directive goes wherever records go that need it to be read.
var rejects = Fates{
	record.Invalid:   record.ToInvalid,
	record.Broken:    record.ToInvalid,
	record.Piece:     record.ToInvalid,
	record.Directive: record.ToInvalid | record.ToDropped,
}

// The fates in each job that writes records.
var (
	// KeepValid copies the valid records.
	KeepValid = rejects.with(record.ToMain, record.URL, record.ValidLines, record.Directive)
	// KeepSelected also copies the records with no URL, unless a filter has flagged them.
	KeepSelected = KeepValid.with(record.ToMain, record.Empty)
	// KeepRewritten gives the valid records their new URLs.
	KeepRewritten = rejects.with(record.ToMain|record.Rewritten, record.URL, record.Empty, record.Short)
	// KeepAll leaves out only what the user has asked to skip.
	KeepAll = rejects.with(record.ToMain, record.URL, record.Invalid, record.Broken, record.Empty, record.Short,
		record.Comment, record.Directive, record.Foreign, record.Other, record.Piece)
)

func (f Fates) with(fate record.Fate, kinds ...record.Kind) Fates {
	for _, kind := range kinds {
		f[kind] |= fate
	}
	return f
}

// Step is the [Step] that sets the Fates of a batch. It comes after all steps that judge.
func (f Fates) Step() func(*record.Batch) {
	return func(b *record.Batch) {
		for _, row := range b.Selected {
			fate := f[b.Kinds[row]]
			flags := b.Flags[row]
			if flags&record.FilteredOut != 0 {
				fate = record.ToDropped
			}
			if flags&record.Unwritten != 0 {
				fate = 0
			}
			b.Fates[row] = fate
		}
	}
}
