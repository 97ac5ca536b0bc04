// Package column checks the arguments of the calls that scan a column of URLs. Each
// check panics with a message that starts with the call's name.
package column

import "strconv"

// MustPair needs as many starts as ends.
func MustPair(call string, starts, ends []int32) {
	if len(starts) != len(ends) {
		panic(call + ": " + strconv.Itoa(len(starts)) + " starts, but " + strconv.Itoa(len(ends)) + " ends")
	}
}

// MustHaveRows needs a column of results to be nil, or to have a row for each URL.
func MustHaveRows[Row any](call, name string, column []Row, urls int) {
	if column != nil && len(column) < urls {
		panic(call + ": the column " + name + " has " + strconv.Itoa(len(column)) + " rows for " + strconv.Itoa(urls) + " URLs")
	}
}

// MustLieIn needs a URL to lie in a buffer of some length.
func MustLieIn(call string, row int, start, end int32, length int) {
	if start < 0 || start > end || int(end) > length {
		panicOutside(call, row, int(start), int(end), length)
	}
}

// panicOutside keeps MustLieIn small enough to be inlined.
//
//go:noinline
func panicOutside(call string, row, start, end, length int) {
	panic(call + ": URL " + strconv.Itoa(row) + " is buf[" + strconv.Itoa(start) + ":" + strconv.Itoa(end) +
		"], and buf has " + strconv.Itoa(length) + " bytes")
}
