// Package envelope reads the lines in which container runtimes wrap a program's output:
//
//	{"log":"a line\n","stream":"stdout","time":"2026-06-14T15:58:13.1Z"}    Docker's json-file
//	2026-06-14T15:58:13.1Z stdout F a line                                  Kubernetes' CRI
//
// Both split a line of over 16 KiB in pieces, between which the other stream may write.
package envelope

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/lines"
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

// Reader goes through the lines of a text. It serves one goroutine.
type Reader struct {
	// Content is that of the line which [Reader.Next] has read, if IsEnvelope is set.
	Content
	IsEnvelope bool
	// LineStart and LineEnd are where in the text that line lies, with its end.
	LineStart, LineEnd int

	kind Kind
	text string
	// json reads Docker's usual lines, if the text has no lone CR. The finder reads all others.
	json     jsonline.Reader
	usesJSON bool
	finder   jsonline.PathFinder
	found    [1]cell.Span
}

// Reset starts on a text.
func (r *Reader) Reset(kind Kind, src string, mayHaveLoneCR bool) {
	r.kind = kind
	r.text = src
	r.LineEnd = 0
	r.usesJSON = kind == Docker && !mayHaveLoneCR
	r.json.Reset(src, "log")
}

// Next reads a line, and reports whether there was one.
func (r *Reader) Next() bool {
	r.LineStart = r.LineEnd
	rest := text.As[[]byte](r.text[r.LineStart:])
	if len(rest) == 0 {
		return false
	}
	if r.usesJSON && r.json.Next() {
		r.LineEnd = r.json.End
	} else {
		length, _ := lines.End(rest)
		r.LineEnd += length
	}
	line := r.text[r.LineStart:][:lines.Length(rest[:r.LineEnd-r.LineStart])]
	switch {
	case r.kind == CRI:
		r.Content, r.IsEnvelope = openCRI(line)
	case r.isUsual():
		r.Content = openDocker(line, cell.Span{Start: r.json.ValueStart - r.LineStart, End: r.json.ValueEnd - r.LineStart})
		r.IsEnvelope = true
	default:
		isObject := r.finder.Find(r.found[:], line, dockerPath)
		log := r.found[0]
		r.IsEnvelope = isObject && log.End > 0 && line[log.Start-1] == '"'
		r.Content = openDocker(line, log)
	}
	return true
}

var dockerPath = []string{"log"}

func (r *Reader) isUsual() bool { return r.usesJSON && r.json.Answer == jsonline.String }

// AppendText appends the program's text in an envelope, less its line end.
func (r *Reader) AppendText(dst []byte) []byte {
	written := r.text[r.LineStart:][r.Start:r.End]
	switch {
	case r.kind == CRI:
		return append(dst, written...)
	case r.isUsual():
		dst = r.json.AppendValue(dst)
		lineEnd := (r.json.ValueEnd - r.LineStart - r.End) / len(`\n`)
		return dst[:len(dst)-lineEnd]
	}
	return cell.JSON.AppendDecoded(dst, written)
}

// openDocker takes where the string of the key "log" is written.
func openDocker(line string, log cell.Span) Content {
	written, isEnded := cutEscape(line[log.Start:log.End], `\n`)
	for more := isEnded; more; { // a terminal adds CRs
		written, more = cutEscape(written, `\r`)
	}
	c := Content{Span: cell.Span{Start: log.Start, End: log.Start + len(written)}, GoesOn: !isEnded}
	_, stream, isAfter := strings.Cut(line[log.End:], `"stream":`)
	if !isAfter {
		_, stream, _ = strings.Cut(line[:log.Start], `"stream":`)
	}
	if strings.HasPrefix(strings.TrimLeft(stream, " "), `"stderr"`) {
		c.Stream = Stderr
	}
	return c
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
	var r Reader
	for k := range Kind(len(Names)) {
		r.Reset(k, line, true)
		if r.Next() && r.IsEnvelope {
			return k, true
		}
	}
	return 0, false
}
