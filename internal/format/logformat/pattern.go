package logformat

// A pattern is fields with fixed text between them. A field ends where the text
// after it first occurs, unless its value may hold that text; see separator.go.
//
// A client chooses much of a line, but servers escape the quotes in what it sends.
// So the first quote is a landmark. The fields after it are read from there, and those
// before it only if they are wanted; see lead.go:
//
//	$remote_addr - $remote_user [$time_local] "$request" $status
//	|------------- one search --------------|

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// shape is what a field's value looks like.
type shape uint8

const (
	anything shape = iota
	// number and word are checked, so that a line of another format does not fit.
	number
	word
	// list may go on after ", " or " : ", as addresses behind proxies do.
	list
)

// content is what a field is known to hold. It tells a line's lead from a prefix.
type content uint8

const (
	// client is a name or an address, or a list of them.
	client content = iota + 1
	// identity is identd's name for a user, and nearly always "-".
	identity
	// phrase may hold blanks, as a user's name does.
	phrase
	moment
	// captures is HAProxy's headers, which bring their own blank, as a line may lack them.
	captures
)

// usualEnd is where a field is first tried to end. It ends there if its fixed text follows.
type usualEnd uint8

const (
	nowhere usualEnd = iota
	atNonDigit
	atBlank
	atQuote
)

func (f *field) chooseUsualEnd() usualEnd {
	switch {
	case f.after == "", f.mayHoldAfter, f.shape == word:
	case f.shape == number:
		return atNonDigit
	case f.after[0] == '"':
		return atQuote
	case f.after[0] == ' ' && f.spaces == 0 && !f.hasPadding:
		return atBlank
	}
	return nowhere
}

// ending says where a field of a pattern ends.
type ending struct {
	// after is the fixed text after it, and quote the index of a quote in that, or -1.
	after   string
	quote   int
	shape   shape
	content content
	// spaces is how many the value itself has, but for any padding, as in "Dec  9".
	spaces     int
	hasPadding bool
	// width is the length of a time that always has the same, or 0.
	width int
	// mayHoldAfter is set if the text after it may also be part of its value.
	mayHoldAfter bool
	// touchesNext is set if no text parts it from the next field, as in %U%q.
	touchesNext bool
	mayEndLine  bool
	// isOneWord is set if it ends at the next blank.
	isOneWord bool
	// endsFromRight is set for a phrase in the lead whose end the fields after it show.
	endsFromRight bool
	// mayFollowOthers is set for a number before which a server may put fields that are none.
	mayFollowOthers bool
	// dashIfEmpty is set for $is_args$args, which nginx logs as "-" if there is no query.
	dashIfEmpty bool
	usualEnd    usualEnd
	// misfit is the error for a line in which it does not end.
	misfit error
}

func (l *Layout) finishPattern() {
	if len(l.fields) == 0 {
		return
	}
	last := &l.fields[len(l.fields)-1]
	if last.after == "" && (last.mayEndLine || last.shape == number) {
		last.after = " " // more fields may follow
		last.mayEndLine = true
	}
	for i := range l.fields {
		f := &l.fields[i]
		f.quote = strings.IndexByte(f.after, '"')
		f.touchesNext = f.after == "" && f != last
		f.isOneWord = f.after == " " && f.spaces == 0 && f.shape != list && !f.hasPadding
		f.mayHoldAfter = l.mayHoldAfter(i)
		f.usualEnd = f.chooseUsualEnd()
		f.misfit = misfit("it is cut short or differs at the field " + f.name)
	}
	if l.syntax == byPattern {
		l.planLead()
	}
}

// firstByte returns the byte that a field's value starts with, or 0 if that varies.
func (f *field) firstByte() byte {
	switch f.role {
	case target, path, decodedPath:
		return '/'
	case markedQuery:
		return '?'
	}
	if f.content == captures {
		return ' '
	}
	return 0
}

// planPattern works out which fields must be read for the wanted ones.
func (l *Layout) planPattern() error {
	wanted := l.wanted()
	for _, i := range wanted {
		for _, left := range []int{i - 1, i} {
			if left >= 0 && l.fields[left].touchesNext && l.fields[left+1].firstByte() == 0 {
				return fmt.Errorf("the log format has nothing between %s and %s", l.fields[left].name, l.fields[left+1].name)
			}
		}
	}
	l.last = slices.Max(wanted)
	for l.fields[l.last].touchesNext {
		l.last++
	}
	// The text after it, if the value has that too, would cut it short, and only the next field can show that.
	if f := &l.fields[l.last]; f.quote < 0 && !f.mayEndLine && l.last+1 < len(l.fields) && l.fields[l.last+1].shape == number {
		l.last++
	}
	for _, i := range wanted {
		if i < l.lead.count {
			l.leadWanted = max(l.leadWanted, i+1)
		}
	}
	if l.last >= l.lead.count {
		l.needed = append(l.needed, l.last)
	}
	f := &l.fields[wanted[0]]
	l.isVerbatim = len(wanted) == 1 && !l.fields[max(wanted[0]-1, 0)].touchesNext &&
		(f.shape == number && !f.touchesNext || f.content == client && wanted[0] < l.lead.count)
	l.planQuick()
	return nil
}

// splitPattern fails only if no field can be read. It notes a gap for those that cannot.
func (p *Parser) splitPattern(line string) error {
	l := p.layout
	var pos int
	if l.lead.count > 0 {
		landmark := &l.fields[l.lead.count-1]
		end := l.indexQuoted(line, 0, landmark)
		if end < 0 {
			return landmark.misfit
		}
		if l.leadWanted > 0 {
			p.splitLead(line, end)
		}
		pos = end + len(landmark.after)
	} else {
		pos = l.prefixEnd(line)
		if !hasShortPrefix(line[pos:], l.start) {
			return errStart
		}
		pos += len(l.start)
	}
	if _, failed, err := p.splitFields(line, pos, l.lead.count, l.last); err != nil {
		p.gaps = append(p.gaps, gap{failed, len(l.fields), err})
	}
	return nil
}

// prefixEnd returns where a pattern with no landmark starts in a line.
func (l *Layout) prefixEnd(line string) int {
	if l.fields[0].content == client && l.start == "" {
		return len(line) - len(strings.TrimLeft(line, " "))
	}
	for pos := 0; l.startsWithSeconds && pos < len(line); {
		const fraction = len(".123")
		end := text.IndexFrom(line, pos, ' ')
		if end-pos > len("123456789")+fraction && line[end-fraction] == '.' && text.AllDigits(line[pos:end-fraction]) {
			return pos
		}
		pos = end + 1
	}
	return 0
}

// splitFields sets the spans of the fields from one at pos to the last. It returns the
// position after them, or the first that cannot be read.
func (p *Parser) splitFields(line string, pos, from, last int) (next, failed int, err error) {
	l := p.layout
	for i := from; i <= last; i++ {
		f := &l.fields[i]
		if f.isOneWord && f.shape == anything && f.usualEnd == atBlank { // as most are
			if end := indexBlank(line, pos); end > pos {
				p.spans[i] = Span{pos, end}
				pos = end + 1
				continue
			}
		}
		if l.isPadded || f.mayFollowOthers {
			pos = l.valueStart(line, pos, f)
		}
		end := f.findUsualEnd(line, pos)
		if end >= 0 {
			p.spans[i] = Span{pos, end}
			pos = end + len(f.after)
			continue
		}
		first := i
		i = l.lastTouching(first)
		f = &l.fields[i]
		end = l.fieldEnd(line, pos, f)
		if f.mayHoldAfter && end >= 0 {
			end = l.endByRest(line, pos, end, first)
			if end < 0 {
				return 0, first, ErrUnclearEnd
			}
		}
		endsLine := end < 0
		if endsLine {
			end = f.endOfLine(line, pos)
		}
		if end < 0 || f.shape != anything && first == i && !f.shape.fits(line[pos:end]) {
			return 0, first, f.misfit
		}
		p.spans[i] = Span{pos, end}
		if first < i {
			p.splitTouching(line, first, i)
		}
		if endsLine {
			clear(p.spans[i+1:])
			return len(line), 0, nil
		}
		pos = end + len(f.after)
	}
	return pos, 0, nil
}

// findUsualEnd returns -1 if the field does not end there.
func (f *field) findUsualEnd(line string, pos int) int {
	end := pos
	switch f.usualEnd {
	case atNonDigit:
		for end < len(line) && text.IsDigit(line[end]) {
			end++
		}
	case atBlank:
		end = indexBlank(line, pos)
		if end <= pos || f.shape == list && (line[end-1] == ',' || hasShortPrefix(line[end:], " :")) {
			return -1
		}
	case atQuote:
		end += strings.IndexByte(line[pos:], '"')
		if end <= pos || line[end-1] == '\\' {
			return -1
		}
	case nowhere:
		return -1
	}
	if !hasShortPrefix(line[end:], f.after) {
		return -1
	}
	return end
}

// valueStart passes over padding, and over the words and quoted strings that may stand before a number.
func (l *Layout) valueStart(line string, pos int, f *field) int {
	for l.isPadded && pos < len(line) && line[pos] == ' ' {
		pos++
	}
	for f.mayFollowOthers && pos < len(line) && !text.IsDigit(line[pos]) {
		if line[pos] == '"' {
			pos = text.IndexFrom(line, pos+1, '"')
		}
		pos = min(text.IndexFrom(line, pos, ' ')+1, len(line))
	}
	return pos
}

// fieldEnd returns the end of the field that starts at pos, or -1.
func (l *Layout) fieldEnd(line string, pos int, f *field) int {
	switch {
	case f.isOneWord:
		return indexBlank(line, pos)
	case f.quote >= 0 && f.shape != number:
		return l.indexQuoted(line, pos, f)
	case f.after == "":
		return len(line)
	case f.after[0] == ' ':
		pos = f.skipOwnSpaces(line, pos)
	case f.width > 0 && strings.HasPrefix(line[min(pos+f.width, len(line)):], f.after):
		return pos + f.width
	case f.role.isHost() && strings.HasPrefix(line[pos:], "["): // an IPv6 address has colons of its own
		pos = text.IndexFrom(line, pos, ']')
	}
	n := strings.Index(line[pos:], f.after)
	if n < 0 {
		return -1
	}
	return pos + n
}

// indexBlank returns the first blank from pos on, or -1. Most words are short, so it
// tests eight bytes before it pays for a call.
func indexBlank(line string, pos int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	if pos+8 <= len(line) {
		zeroAtBlanks := text.Word(line[pos:]) ^ ones*' '
		if found := (zeroAtBlanks - ones) &^ zeroAtBlanks & highs; found != 0 {
			return pos + bits.TrailingZeros64(found)/8
		}
	}
	if n := strings.IndexByte(line[pos:], ' '); n >= 0 {
		return pos + n
	}
	return -1
}

// indexQuoted finds the text after a field by its quote, which is its rarest byte.
func (l *Layout) indexQuoted(line string, pos int, f *field) int {
	for from := pos + f.quote; from < len(line); {
		n := strings.IndexByte(line[from:], '"')
		if n < 0 {
			break
		}
		quote := from + n
		end := quote - f.quote
		if hasShortPrefix(line[end:], f.after) && (l.escapes != backslashes || !isEscaped(line, quote)) {
			return end
		}
		from = quote + 1
	}
	return -1
}

// hasShortPrefix is strings.HasPrefix with no call, which costs more than a few bytes.
func hasShortPrefix(s, prefix string) bool {
	if len(s) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if s[i] != prefix[i] {
			return false
		}
	}
	return true
}

// isEscaped reports whether an odd number of backslashes stands before a byte.
func isEscaped(line string, pos int) (escaped bool) {
	for ; pos > 0 && line[pos-1] == '\\'; pos-- {
		escaped = !escaped
	}
	return escaped
}

// skipOwnSpaces returns a position in the field's last word.
func (f *field) skipOwnSpaces(line string, pos int) int {
	if f.hasPadding {
		return f.lastSpaceOfTime(line, pos)
	}
	if f.spaces > 0 && !strings.HasPrefix(line[pos:], "- ") {
		for range f.spaces {
			pos = min(text.IndexFrom(line, pos, ' ')+1, len(line))
		}
	}
	for f.shape == list {
		space := text.IndexFrom(line, pos, ' ')
		switch {
		case strings.HasPrefix(line[space:], " : "):
			pos = space + len(" : ")
		case space > pos && space < len(line) && line[space-1] == ',':
			pos = space + 1
		default:
			return pos
		}
	}
	return pos
}

// lastSpaceOfTime returns the space that ends a time with padding, or the line's end.
func (f *field) lastSpaceOfTime(line string, start int) int {
	spaces := 0
	for pos := start; pos < len(line); pos++ {
		if line[pos] != ' ' || pos == start || strings.IndexByte(" /-:", line[pos-1]) >= 0 {
			continue
		}
		if spaces == f.spaces {
			return pos
		}
		spaces++
	}
	return len(line)
}

// endOfLine returns the end of a field that is the last of its line, or -1.
func (f *field) endOfLine(line string, pos int) int {
	closing, _, _ := strings.Cut(f.after, " ")
	value, isClosed := strings.CutSuffix(line[pos:], closing)
	if !f.mayEndLine || !isClosed {
		return -1
	}
	if closing == "" {
		return text.IndexFrom(line, pos, ' ')
	}
	return pos + len(value)
}

func (s shape) fits(value string) bool {
	switch s {
	case number:
		for i := range len(value) {
			if b := value[i]; !text.IsDigit(b) && b != '.' && b != '-' {
				return false
			}
		}
	case word:
		return methodLength(value) == len(value)
	}
	return true
}

// splitTouching shares out the span of the last of some touching fields.
func (p *Parser) splitTouching(line string, first, last int) {
	fields, all := p.layout.fields, p.spans[last]
	if value := all.in(line); fields[last].dashIfEmpty && !strings.Contains(value, "?") {
		all.End = all.Start + len(strings.TrimSuffix(value, "-"))
	}
	for i := first; i < last; i++ {
		end := text.IndexFrom(line[:all.End], all.Start, fields[i+1].firstByte())
		p.spans[i] = Span{all.Start, end}
		all.Start = end
	}
	if fields[last].content == captures {
		all.Start = min(all.Start+1, all.End)
	}
	p.spans[last] = all
}
