package record

// Choice is what a job that selects records makes of a line at a glance, before
// there is a record of it.
type Choice uint8

// The choices.
const (
	// Undecided lines become records, for the steps to judge.
	Undecided Choice = iota
	Dropped
	Selected
)
