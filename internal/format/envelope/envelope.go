// Package envelope reads the lines in which container runtimes wrap a program's output:
//
//	{"log":"a line\n","stream":"stdout","time":"2026-06-14T15:58:13.1Z"}    Docker's json-file
//	2026-06-14T15:58:13.1Z stdout F a line                                  Kubernetes' CRI
//
// Both split a line of over 16 KiB in pieces, between which the other stream may write.
package envelope

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/format/jsonline"
)

// Kind is one runtime's way.
type Kind uint8

// The kinds.
const (
	Docker Kind = iota
	CRI
)

// Names has the name of each kind.
var Names = []string{Docker: "docker", CRI: "cri"}

// Name returns that of a kind.
func (k Kind) Name() string { return Names[k] }

// Stream is one of a program's outputs.
type Stream uint8

// The streams.
const (
	Stdout Stream = iota
	Stderr
	NumStreams
)

// Content is what a line holds.
type Content struct {
	// Span is where the program's text is written, less its line end. Docker's has the escapes of JSON.
	cell.Span

	Stream Stream
	// GoesOn is set if the stream's next line has more of the program's line.
	GoesOn bool
}

// Open takes a line less its end, and reports whether it is an envelope of the kind.
func (k Kind) Open(line string) (c Content, ok bool) {
	if k == Docker {
		return openDocker(line)
	}
	return openCRI(line)
}

var dockerPaths = []string{"log", "stream"}

func openDocker(line string) (c Content, ok bool) {
	var found [2]cell.Span
	ok = jsonline.FindPaths(found[:], line, dockerPaths)
	log, stream := found[0], found[1]
	if !ok || log.End == 0 || line[log.Start-1] != '"' {
		return c, false
	}
	written, isEnded := cutEscape(line[log.Start:log.End], `\n`)
	for more := isEnded; more; { // a terminal adds CRs
		written, more = cutEscape(written, `\r`)
	}
	c = Content{Span: cell.Span{Start: log.Start, End: log.Start + len(written)}, GoesOn: !isEnded}
	if line[stream.Start:stream.End] == "stderr" {
		c.Stream = Stderr
	}
	return c, true
}

// cutEscape cuts one from the end of a string, unless its backslash is itself escaped.
func cutEscape(written, escape string) (before string, found bool) {
	before, found = strings.CutSuffix(written, escape)
	backslashes := len(before) - len(strings.TrimRight(before, `\`))
	if !found || backslashes%2 == 1 {
		return written, false
	}
	return before, true
}

func openCRI(line string) (c Content, ok bool) {
	time, rest, _ := strings.Cut(line, " ")
	stream, rest, _ := strings.Cut(rest, " ")
	tags, rest, _ := strings.Cut(rest, " ")
	tag, _, _ := strings.Cut(tags, ":")
	c = Content{Span: cell.Span{Start: len(line) - len(rest), End: len(line)}, GoesOn: tag == "P"}
	if stream == "stderr" {
		c.Stream = Stderr
	}
	isTime := time != "" && text.IsDigit(time[0])
	return c, isTime && (stream == "stdout" || stream == "stderr") && (tag == "F" || tag == "P")
}

// Detect returns the kind of envelope that a line is.
func Detect(line string) (k Kind, ok bool) {
	for k := range Kind(len(Names)) {
		if _, ok := k.Open(strings.TrimRight(line, "\r\n")); ok {
			return k, true
		}
	}
	return 0, false
}
