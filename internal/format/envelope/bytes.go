package envelope

// Journald writes a message that has a control byte, such as a colour's, as an array of its bytes:
//
//	{"MESSAGE":[27,91,48,109,104,105]}

import (
	"strconv"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
)

// openBytes takes where a value that is no string is written.
func openBytes(line string, value cell.Span) (c Content, ok bool) {
	inside := cell.Span{Start: value.Start + 1, End: value.End - 1}
	if line[value.Start] != '[' {
		return Content{}, false
	}
	var room [256]byte
	decoded, ok := appendBytes(room[:0], line[inside.Start:inside.End])
	if !ok {
		return Content{}, false
	}
	if length := len(strings.TrimRight(text.View(decoded), "\r\n")); length < len(decoded) {
		inside.End = inside.Start + BytesSpan(line[inside.Start:inside.End], cell.Span{End: length}).End
	}
	return Content{Span: inside, Spelling: JSONBytes}, true
}

// appendBytes decodes the inside of an array, and reports whether that held only bytes.
func appendBytes(dst []byte, written string) (_ []byte, ok bool) {
	for number := range strings.SplitSeq(written, ",") {
		b, err := strconv.ParseUint(strings.TrimSpace(number), 10, 8)
		if err != nil {
			return dst, false
		}
		dst = append(dst, byte(b))
	}
	return dst, true
}

// BytesSpan returns where the inside of an array has a part of its text, from the first digit to the last.
func BytesSpan(written string, part cell.Span) (s cell.Span) {
	for index, pos := 0, 0; index < part.End && pos < len(written); index++ {
		comma := text.IndexFrom(written, pos, ',')
		start, end := text.TrimBlanks(written, pos, comma)
		if index <= part.Start {
			s.Start = start
		}
		s.End = end
		pos = comma + 1
	}
	return s
}

// AppendAsBytes appends a text as the inside of such an array.
func AppendAsBytes(dst []byte, plain string) []byte {
	for i := range len(plain) {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = strconv.AppendUint(dst, uint64(plain[i]), 10)
	}
	return dst
}
