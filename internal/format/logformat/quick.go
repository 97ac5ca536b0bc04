package logformat

// Most logs have the request in a line's first quotes, and either no host or one
// that starts the line. Call a quote, a backslash or a line feed a mark. If a line's
// first two marks are quotes, the request lies between them and has no escape, and a
// few bytes on each side settle the rest:
//
//	192.0.2.1 - - [14/Jun/2026:15:58:13 -0400] "GET /a HTTP/1.1" 200 5 "-" "Bot"
//	                                         ===----  ---------==
//
// Any other line takes the general way. A test holds the two equal.

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// quickPattern is the fixed text around such a request. Each side is four bytes
// that end or start with the quote, and a mask of those that are fixed.
type quickPattern struct {
	before, beforeMask uint32
	after, afterMask   uint32
	// scheme, with its "://", is set if the line starts with a host.
	scheme string
	// hasPort is set if a port follows that. A URL leaves out defaultPort, such as ":80".
	hasPort     bool
	defaultPort string
	// secureScheme takes scheme's place if that port is 443. It is empty if the URL would keep the port.
	secureScheme string
	// Such a line has just so many blanks before its first quote, which ends a
	// fixed text of beforeLength bytes.
	blanks, beforeLength int
}

// planQuick sets the quick pattern, if the layout has that shape.
func (l *Layout) planQuick() {
	if l.lead.count == 0 || l.lead.count != l.last || l.fields[l.last].role != request || l.wantsMethod || l.escapes == hashes {
		return
	}
	before, after := l.fields[l.last-1].after, l.fields[l.last].after
	if len(before) > 4 || len(after) > 4 || strings.IndexByte(before, '"') != len(before)-1 || !strings.HasPrefix(after, `"`) {
		return
	}
	const blank = "\x00\x00\x00\x00"
	l.quick = quickPattern{
		before:     load32((blank + before)[len(before):]),
		beforeMask: ^uint32(0) << (8 * (4 - len(before))),
		after:      load32(after + blank),
		afterMask:  ^uint32(0) >> (8 * (4 - len(after))),
	}
	if l.leadWanted > 0 && !l.planQuickHost() {
		return
	}
	l.isQuick = search.Vector // portable code finds marks no faster than the general way
}

// planQuickHost reports whether the fields that are wanted of the lead are a host, and perhaps its port.
func (l *Layout) planQuickHost() bool {
	q := &l.quick
	q.scheme = l.choice.Scheme + "://"
	q.hasPort = l.lead.origin == 2 && slices.Equal(l.ports, []int{1})
	q.defaultPort = ":" + defaultPort(l.choice.Scheme)
	before := l.fields[l.last-1].after
	if defaultPort(l.secureScheme()) == securePort {
		q.secureScheme = l.secureScheme() + "://"
	}
	q.blanks = l.lead.blanks + strings.Count(before, " ")
	q.beforeLength = len(before)
	return l.start == "" && slices.Equal(l.hosts, []int{0}) && l.leadWanted == l.lead.origin && l.fields[l.lead.origin-1].isOneWord
}

func load32(s string) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

// target returns the target of a line whose first two marks are given, or an
// empty span if the line must take the general way.
func (q *quickPattern) target(line string, first, second int) Span {
	const protocol = len(" HTTP/1.1")
	if first < 3 || second-first <= len("GET /")+protocol || second+4 > len(line) ||
		load32(line[first-3:])&q.beforeMask != q.before || load32(line[second:])&q.afterMask != q.after {
		return Span{}
	}
	start, end := first+1, second-protocol
	if line[start:start+4] == "GET " {
		start += 4
	} else if line[start:start+5] == "POST " {
		start += 5
	} else if method := methodLength(line[start:end]); method > 0 && line[start] != '-' && line[start+method] == ' ' {
		start += method + 1
	} else {
		return Span{}
	}
	if start >= end || line[end:end+6] != " HTTP/" || line[start] == ' ' || line[start] == '-' || line[end-1] == ' ' {
		return Span{}
	}
	return Span{start, end}
}

// ParseQuick is [Parser.Parse] for a line that takes the quick way, and returns ""
// for any other. Such a line is neither blank nor a directive.
func (p *Parser) ParseQuick(line string) string {
	if !p.layout.isQuick {
		return ""
	}
	q := &p.layout.quick
	var seen lineStart
	seen.read(line, q.scheme != "")
	if seen.second == startBytes {
		if len(line) < startBytes {
			return ""
		}
		if seen.first == startBytes {
			seen.first = notMarks.Skip(line, startBytes, true)
			seen.blanks = strings.Count(line[:seen.first], " ")
		}
		seen.second = notMarks.Skip(line, min(max(seen.first+1, startBytes), len(line)), true)
	}
	target := q.target(line, seen.first, seen.second)
	if target.End == 0 {
		return ""
	}
	p.role = request
	if q.scheme == "" {
		p.Place = Place{Start: target.Start}
		return target.in(line)
	}
	hostEnd, blank := seen.nameEnd, seen.nameEnd
	if q.hasPort || hostEnd == nameLimit {
		hostEnd, blank = q.hostEnd(line, hostEnd)
	}
	if hostEnd == 0 || line[0] == '-' || line[blank] != ' ' || line[target.Start] != '/' ||
		blank+q.beforeLength > seen.first || seen.blanks != q.blanks {
		return ""
	}
	scheme := q.scheme
	if q.hasPort && strings.HasSuffix(line[:blank], ":"+securePort) {
		scheme, hostEnd = q.secureScheme, blank-len(":"+securePort)
		if scheme == "" {
			return ""
		}
	}
	added := len(scheme) + hostEnd
	length := added + target.End - target.Start
	if cap(p.joined) < length {
		p.joined = make([]byte, 0, 2*length)
	}
	url := p.joined[:length]
	copy(url, scheme)
	copy(url[len(scheme):], line[:hostEnd])
	copy(url[added:], target.in(line))
	p.Place = Place{Start: target.Start, Added: added, IsBuilt: true}
	p.joined = p.joined[:length]
	p.isJoined = true
	return text.View(url)
}

// hostEnd returns where the host and port of a line with a quote end, for the URL and
// in the line. It goes on from a part of the name, and returns zeros if they are odd.
func (q *quickPattern) hostEnd(line string, from int) (inURL, inLine int) {
	nameEnd := from
	for nameBytes.Has(line[nameEnd]) {
		nameEnd++
	}
	if !q.hasPort {
		return nameEnd, nameEnd
	}
	if nameEnd == 0 || line[nameEnd] != ':' || !text.IsDigit(line[nameEnd+1]) {
		return 0, 0
	}
	portEnd := nameEnd + 1
	for text.IsDigit(line[portEnd]) {
		portEnd++
	}
	if line[nameEnd:portEnd] == q.defaultPort {
		return nameEnd, portEnd
	}
	return portEnd, portEnd
}

// Skimmed is a line of a block.
type Skimmed struct {
	// End is after its line feed.
	End int
	// Target is where in the line its value is written, as it is. If it is empty,
	// the line needs [Parser.Parse].
	Target Span
}

// Skim returns the first lines of a block, and at least one. They are good until
// the next call. It finds the marks of them all in one pass.
func (p *Parser) Skim(block string) []Skimmed {
	const pieceSize = 16 << 10 // it stays in the first cache for the caller
	piece := block[:min(len(block), pieceSize)]
	lines := p.skimmed[:0]
	if p.layout.isQuick && p.layout.quick.scheme == "" {
		p.marks = marks.Positions(p.marks[:0], piece, true)
		lines = p.layout.quick.skim(lines, piece, p.marks)
	}
	if len(lines) == 0 {
		for end := 0; end < len(piece); {
			end = min(text.IndexFrom(block, end, '\n')+1, len(block))
			lines = append(lines, Skimmed{End: end})
		}
	}
	p.skimmed = lines
	return lines
}

// skim appends the lines that end in a piece.
func (q *quickPattern) skim(lines []Skimmed, piece string, marks []int32) []Skimmed {
	start, first := 0, 0
	for i, mark := range marks {
		if piece[mark] != '\n' {
			continue
		}
		line := Skimmed{End: int(mark) + 1}
		if i >= first+2 {
			line.Target = q.target(piece[start:mark], int(marks[first])-start, int(marks[first+1])-start)
		}
		lines = append(lines, line)
		start, first = line.End, i+1
	}
	return lines
}
