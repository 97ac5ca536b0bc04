// Package envelope reads the lines in which container runtimes wrap a program's output:
//
//	{"log":"a line\n","stream":"stdout","time":"2026-06-14T15:58:13.1Z"}    Docker's json-file
//	2026-06-14T15:58:13.1Z stdout F a line                                  Kubernetes' CRI
//
// Both split a line in pieces, between which the other stream may write. Log shippers such as
// Fluent Bit put each line in a string of JSON, and may pass the pieces on as they are.
package envelope

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/lines"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/format/jsonline"
)

// Kind is one way to wrap lines.
type Kind struct {
	// path is that of the JSON string that holds the line, or is empty for CRI.
	path     string
	isDocker bool
}

// The runtimes' kinds.
var (
	Docker = Kind{path: "log", isDocker: true}
	CRI    = Kind{}
)

// The shippers' kinds that are known with no flag.
var (
	fluentBit = []Kind{{path: "log"}, {path: "message"}}
	journal   = Kind{path: "MESSAGE"}
)

// IsUsualPath reports whether a kind that is known with no flag has its inner line at a path.
func IsUsualPath(path string) bool {
	return path == journal.path || slices.Contains(fluentBit, Kind{path: path})
}

const jsonPrefix = "json:"

// Names shows what [Named] takes.
var Names = []string{Docker.Name(), CRI.Name(), jsonPrefix + "PATH"}

// Named returns a runtime's kind or, for "json:PATH", that of a log shipper.
func Named(name string) (k Kind, ok bool) {
	if len(name) > len(jsonPrefix) && strings.EqualFold(name[:len(jsonPrefix)], jsonPrefix) {
		return Kind{path: name[len(jsonPrefix):]}, true
	}
	for _, k := range []Kind{Docker, CRI} {
		if strings.EqualFold(name, k.Name()) {
			return k, true
		}
	}
	return Kind{}, false
}

// Name returns the name of a kind.
func (k Kind) Name() string {
	switch k {
	case Docker:
		return "docker"
	case CRI:
		return "cri"
	}
	return jsonPrefix + k.path
}

// IsJSON reports whether the envelope is a line of JSON.
func (k Kind) IsJSON() bool { return k != CRI }

// Path returns that of the JSON value that holds the inner line.
func (k Kind) Path() string { return k.path }

// Spelling is how an envelope writes a program's text.
type Spelling uint8

// The spellings.
const (
	AsItIs Spelling = iota
	JSONString
	// JSONBytes is an array of numbers, which journald writes for a text with a control byte.
	JSONBytes
)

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
	// Span is where the program's text is written, less its line end.
	cell.Span

	Spelling Spelling
	// Stream is set only for CRI. Few lines of JSON need it, so [StreamOf] finds theirs.
	Stream Stream
	// GoesOn is set if the stream's next line has more of the program's line.
	GoesOn bool
	// MayBeLast is set if the file's end would end that line too. Docker writes a
	// program's last words as they are, but CRI marks them as final.
	MayBeLast bool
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
	json jsonline.Reader
}

// Reset starts on a text, in which only LF ends a line.
func (r *Reader) Reset(kind Kind, src string) {
	r.kind = kind
	r.text = src
	r.LineEnd = 0
	r.json.Reset(src, kind.path)
}

// Next reads a line, and reports whether there was one.
func (r *Reader) Next() bool {
	r.LineStart = r.LineEnd
	rest := text.As[[]byte](r.text[r.LineStart:])
	if len(rest) == 0 {
		return false
	}
	if r.kind.IsJSON() && r.json.Next() {
		r.LineEnd = r.json.End
	} else {
		r.LineEnd = min(text.IndexFrom(r.text, r.LineStart, '\n')+1, len(r.text))
	}
	line := r.text[r.LineStart:][:lines.Length(rest[:r.LineEnd-r.LineStart])]
	switch {
	case r.kind == CRI:
		r.Content, r.IsEnvelope = openCRI(line)
	case r.json.Answer == jsonline.String:
		r.Content = r.openJSON(line, cell.Span{Start: r.json.ValueStart - r.LineStart, End: r.json.ValueEnd - r.LineStart})
		r.IsEnvelope = true
	case r.json.Answer == jsonline.Other && !r.kind.isDocker:
		value := r.json.Value(0)
		r.Content, r.IsEnvelope = openBytes(line, cell.Span{Start: value.Start - r.LineStart, End: value.End - r.LineStart})
	default:
		r.Content, r.IsEnvelope = Content{}, false
	}
	return true
}

// AppendText appends the program's text in an envelope, less its line end.
func (r *Reader) AppendText(dst []byte) []byte {
	switch written := r.text[r.LineStart:][r.Start:r.End]; r.Spelling {
	case AsItIs:
		return append(dst, written...)
	case JSONBytes:
		dst, _ = appendBytes(dst, written)
		return dst
	case JSONString:
	}
	dst = r.json.AppendValue(dst)
	lineEnd := (r.json.ValueEnd - r.LineStart - r.End) / len(`\n`)
	return dst[:len(dst)-lineEnd]
}

// openJSON takes where the string that holds the inner line is written.
func (r *Reader) openJSON(line string, log cell.Span) Content {
	written, isEnded := cutEscape(line[log.Start:log.End], `\n`)
	for more := isEnded; more; { // a terminal adds CRs
		written, more = cutEscape(written, `\r`)
	}
	c := Content{Span: cell.Span{Start: log.Start, End: log.Start + len(written)}, Spelling: JSONString}
	switch {
	case !isEnded && (r.kind.isDocker || r.kind.path == Docker.path && isAsDocker(line)):
		c.GoesOn = true
		c.MayBeLast = len(written) < dockerPiece
	case !isEnded && (mayHaveTagP(line[:log.Start]) || mayHaveTagP(line[log.End:])):
		c.GoesOn = strings.HasPrefix(tagOf(line, log), `"P"`)
	}
	return c
}

// mayHaveTagP looks for one byte first, which is much faster.
func mayHaveTagP(keys string) bool {
	first := strings.IndexByte(keys, 'P')
	return first >= 0 && strings.Contains(keys[first:], `P"`)
}

// dockerPiece is the length at which Docker splits a line.
const dockerPiece = 16 << 10

// valueOf returns the text from the value of a key on, which stands before or after the inner line.
func valueOf(key, line string, inner cell.Span) string {
	_, value, isAfter := strings.Cut(line[inner.End:], key)
	if !isAfter {
		_, value, _ = strings.Cut(line[:inner.Start], key)
	}
	return strings.TrimLeft(value, " ")
}

// tagOf is valueOf for CRI's F or P, under either name that Fluent Bit gives it.
func tagOf(line string, inner cell.Span) string {
	return cmp.Or(valueOf(`"logtag":`, line, inner), valueOf(`"_p":`, line, inner))
}

// StreamOf returns the stream of an envelope in JSON.
func StreamOf(line string, c Content) Stream {
	if strings.HasPrefix(valueOf(`"stream":`, line, c.Span), `"stderr"`) {
		return Stderr
	}
	return Stdout
}

// isAsDocker reports whether a line has "log" first, "stream", and "time" last. A shipper that has added
// keys may also have dropped each line's end.
func isAsDocker(line string) bool {
	if !strings.HasPrefix(line, `{"log"`) && !strings.HasPrefix(line, `{ "log"`) {
		return false
	}
	rest := strings.TrimRight(line, "} \r\n")
	rest = strings.TrimSuffix(rest, `"`)
	rest = rest[:max(strings.LastIndexByte(rest, '"'), 0)]
	return strings.HasSuffix(strings.TrimRight(rest, ": "), `"time"`) && strings.Contains(rest, `"stream"`) && !strings.Contains(rest, `"logtag"`)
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
	// The start of a file's first line may be cut off, and grep puts a name before each.
	isTime := time != "" && (text.IsDigit(time[0]) || text.IsDigit(time[len(time)-1]) || time[len(time)-1] == 'Z')
	return c, isTime && (stream == "stdout" || stream == "stderr") && (tag == "F" || tag == "P")
}

// Detect returns the runtime whose envelope a line is.
func Detect(line string) (k Kind, ok bool) {
	var r Reader
	for _, k := range []Kind{Docker, CRI} {
		r.Reset(k, line)
		if r.Next() && r.IsEnvelope {
			return k, true
		}
	}
	return Kind{}, false
}

// DetectSurely is [Detect] for a caller that acts on the answer, as other programs' JSON has a
// key "log" too. It also knows the lines in which Fluent Bit has kept CRI's tag.
func DetectSurely(line string) (k Kind, ok bool) {
	var r Reader
	opens := func(k Kind) bool {
		r.Reset(k, line)
		return r.Next() && r.IsEnvelope
	}
	if !strings.HasPrefix(line, "{") {
		return CRI, opens(CRI)
	}
	if !strings.Contains(line, `"stream"`) && tagOf(line, cell.Span{}) == "" {
		return Kind{}, false
	}
	for _, k := range fluentBit {
		if opens(k) && tagOf(line, r.Span) != "" {
			return k, true
		}
	}
	// A shipper that keeps the lines' ends passes Docker's pieces on.
	return Docker, opens(Docker) && (isAsDocker(line) || !r.GoesOn && strings.Contains(line, `"stream"`) && strings.Contains(line, `"time"`))
}

// DetectWithJournal is [DetectSurely], but also knows an entry of journald.
func DetectWithJournal(line string) (k Kind, ok bool) {
	if k, ok := DetectSurely(line); ok || !strings.Contains(line, `"MESSAGE"`) {
		return k, ok
	}
	var r Reader
	r.Reset(journal, line)
	return r.kind, r.Next() && r.IsEnvelope
}
