package logformat

// A value may hold the text that the format has after it. Then each place of that text
// is tried as its end, and the rest of the line must fit just one:
//
//	$request_uri-$server_protocol     /my-page-HTTP/1.1     /my-page
//	$request_uri|$http_user_agent     /a|b|Bot              cannot be told

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// mostTries bounds the ends that are tried in one line.
const mostTries = 500

// mayHoldAfter is asked of the last of some fields that touch.
func (l *Layout) mayHoldAfter(i int) bool {
	f := &l.fields[i]
	isDecoded := f.role == decodedPath || i > 0 && l.fields[i-1].touchesNext && l.fields[i-1].role == decodedPath
	switch {
	case f.after == "", f.after[0] == '?', strings.Contains(f.after, "\t"):
		return false
	case f.quote >= 0: // some makers copy a client's header with its quotes
		return l.Name != "" && l.escapes == noEscapes && strings.HasPrefix(f.name, "http_")
	case strings.Contains(f.after, " "):
		return isDecoded
	case f.role.isHost():
		return nameBytes.Skip(f.after, 0, false) == len(f.after)
	}
	return f.role.isTarget() || f.role == query || f.role == markedQuery || f.role == link
}

// endByRest takes the start and the first possible end of a field, with any that touch it.
// It returns the end that the rest of the line fits, or -1 if several do. If none does, the
// line differs from the format further on, which says nothing against the first.
func (l *Layout) endByRest(line string, start, firstEnd, first int) int {
	t := trial{layout: l, line: line}
	last := l.lastTouching(first)
	f := &l.fields[last]
	if t.nextEnd(firstEnd, f) < 0 {
		return firstEnd
	}
	found := -1
	for end := firstEnd; end >= 0; end = t.nextEnd(end, f) {
		fits := t.fitsWith(Span{start, end}, first)
		if fits && found >= 0 || t.tries > mostTries {
			return -1
		}
		if fits {
			found = end
		}
	}
	return max(found, firstEnd)
}

func (l *Layout) lastTouching(i int) int {
	for l.fields[i].touchesNext {
		i++
	}
	return i
}

// trial holds fields against the rest of one line.
type trial struct {
	layout *Layout
	line   string
	tries  int
}

func (t *trial) nextEnd(end int, f *field) int {
	n := strings.Index(t.line[end+1:], f.after)
	if n < 0 {
		return -1
	}
	return end + 1 + n
}

// fitsWith reports whether a field could have a span, given the fields after it.
func (t *trial) fitsWith(value Span, first int) bool {
	t.tries++
	last := t.layout.lastTouching(first)
	next := value.End + len(t.layout.fields[last].after)
	if first == last && !t.layout.fields[first].couldBe(value.in(t.line)) {
		return false
	}
	if last == len(t.layout.fields)-1 { // a server may add more
		return next == len(t.line) || t.line[next] == ' ' || t.line[next-1] == ' '
	}
	return t.fitsFrom(next, last+1)
}

func (t *trial) fitsFrom(start, first int) bool {
	f := &t.layout.fields[t.layout.lastTouching(first)]
	end := t.layout.fieldEnd(t.line, start, f)
	if end < 0 {
		end = f.endOfLine(t.line, start)
		return end >= 0 && f.couldBe(t.line[start:end])
	}
	for end >= 0 && t.tries <= mostTries {
		if t.fitsWith(Span{start, end}, first) {
			return true
		}
		if !f.mayHoldAfter {
			break
		}
		end = t.nextEnd(end, f)
	}
	return false
}

// couldBe is stricter than the field's shape, as it only chooses between ends.
func (f *field) couldBe(value string) bool {
	switch {
	case value == "-":
		return true
	case f.name == "status":
		return len(value) == len("200") && text.AllDigits(value)
	case f.name == "server_protocol":
		name, version, _ := strings.Cut(value, "/")
		return isUpper(name) && version != "" && number.fits(version)
	case f.name == "request_uri", f.role.lacksQuery():
		return strings.HasPrefix(value, "/") || value == "*"
	case f.role.isHost():
		return value == "" || IsHost(value)
	case f.shape == number && strings.Contains(value, "-"):
		return false
	}
	return f.shape.fits(value) && strings.Count(value, " ") >= f.spaces
}
