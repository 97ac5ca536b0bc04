package logformat

// A line's lead is the fields before its first quote, the landmark. Syslog, docker compose
// and virtual hosts put words in front of it, and a user's name may hold blanks:
//
//	web-1  | 192.0.2.1 - Ann Lee [14/Jun/2026:15:58:13 -0400] "GET /a HTTP/1.1" 200 5
//	|prefix| |--------------------- lead -------------------|
//
// So the lead is tried from each of the line's first words, and the surest reading counts.
// If there is none, or two are as sure, its fields cannot be read. The fields after the
// landmark never depend on it.

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// mostPrefixWords bounds the readings of one line.
const mostPrefixWords = 32

// lead describes that of a pattern.
type lead struct {
	// count is how many fields it has. It is 0 if the pattern has no landmark.
	count int
	// blanks is how many it holds if no value has more than its own.
	blanks int
	// origin is how many of its first fields are a host and its port.
	origin int
	// proof is how many of its first fields show that a reading is right: all, unless the format names fewer.
	proof int
	// rest is the first of the fields that end at the landmark: the last, and any that touch it.
	rest int
	// hasPhrase is set if a client may write words into it that look like another lead.
	hasPhrase bool
	// checked are the fields whose values can show that a reading is wrong.
	checked []int
}

// planLead goes by the format alone, so that no choice of fields changes how a line is read.
func (l *Layout) planLead() {
	landmark := slices.IndexFunc(l.fields, func(f field) bool { return f.quote >= 0 })
	fields := l.fields[:landmark+1]
	if landmark < 0 || strings.Contains(l.start, `"`) || slices.ContainsFunc(fields, func(f field) bool { return f.role.isOfTarget() }) {
		return
	}
	l.lead = lead{count: len(fields), proof: len(fields), blanks: strings.Count(l.start, " ") + fields[landmark].spaces}
	for l.lead.rest = landmark; l.lead.rest > 0 && fields[l.lead.rest-1].touchesNext; {
		l.lead.rest--
	}
	l.lead.hasPhrase = slices.ContainsFunc(fields, func(f field) bool { return f.content == phrase })
	for i, f := range fields {
		if f.content == client || f.content == identity || f.content == moment || f.role.isHost() {
			l.lead.checked = append(l.lead.checked, i)
		}
	}
	restIsFixed := fields[landmark].hasFixedBlanks()
	for i := landmark - 1; i >= 0; i-- {
		f := &fields[i]
		l.lead.blanks += f.spaces + strings.Count(f.after, " ")
		f.endsFromRight = f.content == phrase && restIsFixed && !f.touchesNext
		restIsFixed = restIsFixed && f.hasFixedBlanks()
	}
	if landmark > 0 && fields[0].role.isHost() && !fields[0].touchesNext {
		l.lead.origin = 1
		if landmark > 1 && fields[1].role == port {
			l.lead.origin = 2
		}
	}
}

func (f *field) hasFixedBlanks() bool {
	return f.shape != list && f.content != phrase && !f.hasPadding && !f.touchesNext
}

// certainty ranks the readings of a lead.
type certainty uint8

const (
	noReading certainty = iota
	// afterAnyWords starts within the line, and fromLineStart has values with blanks.
	afterAnyWords
	fromLineStart
	// afterTag follows a word such as "nginx:" or "|".
	afterTag
	// withAddress has an IP address as its client, or starts the line with its host's full name.
	withAddress
)

// splitLead sets the spans of the fields before the landmark, which is at end.
func (p *Parser) splitLead(line string, end int) {
	l := p.layout
	isPlain := strings.Count(line[:end], " ") == l.lead.blanks && line[0] != ' '
	if isPlain && l.lead.origin > 0 && l.leadWanted <= l.lead.origin && p.splitOrigin(line, end) {
		return
	}
	if isPlain && p.readLead(line, 0, end, false) || !isPlain && p.searchLead(line, end) || p.readAfterGrep(line, end) {
		if l.leadWanted > l.lead.proof {
			p.finishLead(line, end)
		}
		return
	}
	from := 0
	if isPlain && l.lead.origin > 0 && p.splitOrigin(line, end) {
		from = l.lead.origin
	}
	p.salvageLead(line[:end], from)
}

// readAfterGrep is for a lead that starts with a host, to which grep has joined a file's name.
func (p *Parser) readAfterGrep(line string, end int) bool {
	if p.layout.lead.origin == 0 {
		return false
	}
	start, isSure := grepPrefix(line[:text.IndexFrom(line[:end], 0, ' ')])
	return isSure && start > 0 && p.readLead(line, start, end, true)
}

// finishLead reads the fields after those that have proved a lead.
func (p *Parser) finishLead(line string, end int) {
	l := p.layout
	pos := p.spans[l.lead.proof-1].End + len(l.fields[l.lead.proof-1].after)
	switch {
	case p.readToLandmark(line, pos, l.lead.proof, end):
	case l.isStrict:
		p.gaps = append(p.gaps, gap{0, len(l.fields), errLead})
	default:
		p.gaps = append(p.gaps, gap{l.lead.proof, l.lead.count, errLead})
	}
}

// splitOrigin reads only the host and port that start a line.
func (p *Parser) splitOrigin(line string, end int) bool {
	l := p.layout
	if !hasShortPrefix(line, l.start) {
		return false
	}
	next, _, err := p.splitFields(line, len(l.start), 0, l.lead.origin-1)
	return err == nil && next <= end && !p.isTag(line, 0)
}

// isTag reports whether what was read as a host is rather a word such as syslog's "apache:".
func (p *Parser) isTag(line string, host int) bool {
	rest := line[p.spans[host].End:]
	return hasShortPrefix(rest, ": ") && p.layout.fields[host].after == ":" || strings.HasSuffix(p.spans[host].in(line), ":") && hasShortPrefix(rest, " ")
}

// searchLead reports whether one reading is the surest, and leaves its spans.
func (p *Parser) searchLead(line string, end int) bool {
	if l := p.layout; l.fields[0].content == client && l.start == "" { // few words need a try then
		if found, isSure := p.searchLeadAt(line, end, true); found {
			return isSure
		}
	}
	_, isSure := p.searchLeadAt(line, end, false)
	return isSure
}

// searchLeadAt tries the lead from each word, or from each that is an address.
func (p *Parser) searchLeadAt(line string, end int, needsAddress bool) (found, isSure bool) {
	best, bestStart, isTied := noReading, 0, false
	start, previous := 0, ""
	for range mostPrefixWords {
		for start < end && line[start] == ' ' {
			start++
		}
		blank := text.IndexFrom(line[:end], start, ' ')
		if !strings.HasSuffix(previous, ",") && (!needsAddress || isAddress(line[start:blank])) && p.readLead(line, start, end, true) { // a comma goes on with a list
			rank := withAddress
			if !needsAddress {
				rank = p.rankLead(line, previous)
			}
			if rank == withAddress && (previous == "" || !p.layout.lead.hasPhrase) { // no client can have forged it
				return true, true
			}
			if rank > best {
				best, bestStart, isTied = rank, start, false
			} else if rank == best {
				isTied = true
			}
		}
		if blank == end {
			break
		}
		start, previous = blank+1, line[start:blank]
	}
	if best <= afterAnyWords && line[0] == ' ' && p.layout.fields[0].content != client && p.readLead(line, 0, end, true) {
		return true, true // its first value is empty
	}
	return best > noReading, best > noReading && !isTied && p.readLead(line, bestStart, end, true)
}

// readLead reports whether the lead can start at a position, and sets its spans.
func (p *Parser) readLead(line string, start, end int, hasSpareBlanks bool) bool {
	l := p.layout
	if !hasShortPrefix(line[start:end], l.start) {
		return false
	}
	pos, from := start+len(l.start), 0
	if l.lead.proof < l.lead.count {
		next, _, err := p.splitFields(line, pos, 0, l.lead.proof-1)
		return err == nil && next <= end && p.isLikelyLead(line, hasSpareBlanks)
	}
	for i := 0; hasSpareBlanks && l.lead.hasPhrase && i < l.lead.rest; i++ {
		if !l.fields[i].endsFromRight || i > 0 && l.fields[i-1].touchesNext {
			continue
		}
		next, _, err := p.splitFields(line, pos, from, i-1)
		p.spans[i] = Span{next, l.endFromRight(line[:end], i)}
		if err != nil || p.spans[i].End < next {
			return false
		}
		pos, from = p.spans[i].End+len(l.fields[i].after), i+1
	}
	return p.readToLandmark(line, pos, from, end) && p.isLikelyLead(line, hasSpareBlanks)
}

// readToLandmark reports whether a lead's fields, from one at pos, reach just to its end.
func (p *Parser) readToLandmark(line string, pos, from, end int) bool {
	l := p.layout
	landmark := l.lead.count - 1
	pos, _, err := p.splitFields(line, pos, from, l.lead.rest-1)
	if err != nil || pos > end {
		return false
	}
	p.spans[landmark] = Span{pos, end}
	if l.lead.rest < landmark {
		p.splitTouching(line, l.lead.rest, landmark)
	}
	return l.fields[landmark].shape.fits(p.spans[landmark].in(line))
}

// endFromRight returns the end of a field of a lead, by the fields after it, or -1.
func (l *Layout) endFromRight(lead string, index int) int {
	end := len(lead)
	for i := l.lead.count - 2; i >= index && end >= 0; i-- {
		after := l.fields[i].after
		for n := l.fields[i+1].spaces; n > 0 && after == " " && end > 0; n-- {
			end = max(strings.LastIndexByte(lead[:end], ' '), 0)
		}
		for end -= len(after); end >= 0 && !hasShortPrefix(lead[end:], after); {
			end--
		}
	}
	return end
}

// isLikelyLead holds the spans against what their fields are known to hold.
func (p *Parser) isLikelyLead(line string, hasSpareBlanks bool) bool {
	fields := p.layout.fields[:p.layout.lead.count]
	for _, i := range p.layout.lead.checked {
		switch f := &fields[i]; f.content {
		case client:
			if !p.takeClient(line, i) {
				return false
			}
		case identity: // servers seldom ask for one, so a word here is more often a sign of a shift
			value := p.spans[i].in(line)
			if value != "-" && (isAddress(value) || i+1 < len(fields) && strings.Contains(p.spans[i+1].in(line), " ")) {
				return false
			}
		case moment:
			if value := p.spans[i].in(line); hasSpareBlanks && !f.hasPadding && strings.Count(value, " ") > f.spaces {
				return false
			}
		default:
			if f.role.isHost() && (f.after == ":" && strings.Contains(p.spans[i].in(line), " ") || p.isTag(line, i)) {
				return false
			}
		}
	}
	return true
}

// takeClient reports whether a field can be the client, and drops what grep has put before that.
func (p *Parser) takeClient(line string, index int) bool {
	span := &p.spans[index]
	value, dotted := span.in(line), 0
	for dotted < len(value) && value[dotted]-'.' <= '9'-'.' {
		dotted++
	}
	if dotted == len(value) { // as nearly all are
		return true
	}
	if index > 0 {
		return isClient(value[dotted:])
	}
	length, isSure := grepPrefix(value)
	span.Start += length
	return isSure && isClient(value[length:])
}

// rankLead takes the word before the lead that has just been read, or "".
func (p *Parser) rankLead(line, previous string) certainty {
	hasSpareBlanks, isOdd := false, false
	for i := range p.layout.lead.proof {
		f, value := &p.layout.fields[i], p.spans[i].in(line)
		switch {
		case f.content == client && isAddress(value):
			return withAddress
		case previous == "" && f.role.isHost() && i == 0 && strings.Contains(value, ".") && nameBytes.Skip(value, 0, false) == len(value):
			return withAddress
		case f.content == client && value == "-", f.content == identity && value != "-":
			isOdd = true
		case f.shape != list && !f.hasPadding:
			hasSpareBlanks = hasSpareBlanks || strings.Count(value, " ") > f.spaces
		}
	}
	switch {
	case previous == "":
		return fromLineStart
	case hasSpareBlanks || isOdd:
		return noReading
	case strings.IndexByte(":|]", previous[len(previous)-1]) >= 0:
		return afterTag
	}
	return afterAnyWords
}

// salvageLead marks the fields of a lead that does not fit as unread, from one on. It spares
// those that show themselves: a time in brackets, and an address that starts the line.
func (p *Parser) salvageLead(lead string, from int) {
	l := p.layout
	to := l.lead.count
	if l.isStrict {
		p.gaps = append(p.gaps, gap{0, len(l.fields), errLead})
		return
	}
	if l.fields[0].content == client && l.start == "" {
		start := len(lead) - len(strings.TrimLeft(lead, " "))
		first := Span{start, text.IndexFrom(lead, start, ' ')}
		if isAddress(first.in(lead)) && isClient(first.in(lead)) && strings.HasPrefix(lead[first.End:], " - ") {
			p.spans[0], from = first, 1
		}
	}
	if bracket := strings.LastIndexByte(lead, '['); bracket >= 0 && l.fields[to-1].content == moment && l.fields[to-1].after[0] == ']' {
		to--
		p.spans[to] = Span{bracket + 1, len(lead)}
	}
	p.gaps = append(p.gaps, gap{from, to, errLead})
}

var (
	clientBytes  = search.NewSet(func(b byte) bool { return text.IsAlphanumeric(b) || strings.IndexByte(".-_:%[]/@", b) >= 0 })
	addressBytes = search.NewSet(func(b byte) bool {
		_, isHex := text.Unhex(b)
		return isHex || strings.IndexByte(".:[]", b) >= 0
	})
)

// isClient reports whether a value is a name or an address, or a list of them.
func isClient(value string) bool {
	for pos := 0; ; pos++ {
		for pos < len(value) && clientBytes.Has(value[pos]) {
			pos++
		}
		switch {
		case pos == len(value):
			return true
		case value[pos] != ',':
			return false
		case strings.HasPrefix(value[pos:], ", "):
			pos++
		}
	}
}

// isAddress reports whether a value starts with what looks like an IP address, perhaps with a
// port. A time of day and a MAC address do not.
func isAddress(value string) bool {
	dots := 0
	for i := 0; i < len(value) && (text.IsDigit(value[i]) || value[i] == '.'); i++ {
		if value[i] == '.' {
			dots++
		}
		if dots == 3 {
			return true
		}
	}
	end := addressBytes.Skip(value, 0, false)
	if end < len(value) && value[end] != ',' && value[end] != '%' {
		return false
	}
	return strings.Contains(value[:end], "::") || strings.Count(value[:end], ":") >= 7
}
