package logformat

// A pattern is fields with fixed text between them. A field ends where the text
// after it first occurs, unless its value may hold that text; see separator.go.
//
// A client chooses much of a line, but servers escape the quotes in what it sends.
// So the first quote is a landmark, and unwanted fields before it are not read:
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

// ending says where a field of a pattern ends.
type ending struct {
	// after is the fixed text after it, and quote the index of a quote in that, or -1.
	after string
	quote int
	shape shape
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
	// dashIfEmpty is set for $is_args$args, which nginx logs as "-" if there is no query.
	dashIfEmpty bool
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
		f.misfit = misfit("it is cut short or differs at the field " + f.name)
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
	l.planSkip()
	l.planQuick()
	return nil
}

// skip is the unwanted fields that end at the landmark.
type skip struct {
	// They are fields[from:to], so to is 0 if there are none.
	from, to int
	// blanks is how many they hold at least, if wanted fields stand before them. With
	// fewer, the log lacks a field, and the client's address could pass for the host.
	blanks int
}

func (l *Layout) planSkip() {
	landmark := slices.IndexFunc(l.fields, func(f field) bool { return f.quote >= 0 })
	if landmark < 0 || landmark >= slices.Min(slices.Concat(l.values, l.queries)) || strings.Contains(l.start, `"`) {
		return
	}
	from := 0
	for _, i := range l.wanted() {
		if i <= landmark {
			from = max(from, i+1)
		}
	}
	if from > landmark || from > 0 && l.fields[from-1].touchesNext {
		return
	}
	l.skip = skip{from: from, to: landmark + 1}
	for i := from; from > 0 && i < landmark; i++ {
		l.skip.blanks += strings.Count(l.fields[i].after, " ")
	}
	if from > 0 && l.fields[landmark].name == "time_local" { // which, unlike others, is never "-"
		l.skip.blanks++
	}
}

// fits reports whether some text has room for the fields.
func (s *skip) fits(skipped string) bool {
	return s.blanks == 0 || strings.Count(skipped, " ") >= s.blanks
}

func (p *Parser) splitPattern(line string) error {
	l := p.layout
	pos := 0
	if l.skip.from > 0 || l.skip.to == 0 {
		if !hasShortPrefix(line, l.start) {
			return errStart
		}
		pos = len(l.start)
	}
	for i := 0; i <= l.last; i++ {
		if i == l.skip.from && l.skip.to > 0 {
			i = l.skip.to
			landmark := &l.fields[i-1]
			end := l.indexQuoted(line, pos, landmark)
			if end < 0 || !l.skip.fits(line[pos:end]) {
				return landmark.misfit
			}
			pos = end + len(landmark.after)
		}
		first := i
		i = l.lastTouching(first)
		f := &l.fields[i]
		for l.isPadded && pos < len(line) && line[pos] == ' ' {
			pos++
		}
		end := l.fieldEnd(line, pos, f)
		if f.mayHoldAfter && end >= 0 {
			end = l.endByRest(line, pos, end, first)
			if end < 0 {
				return ErrUnclearEnd
			}
		}
		endsLine := end < 0
		if endsLine {
			end = f.endOfLine(line, pos)
		}
		if end < 0 || f.shape != anything && first == i && !f.shape.fits(line[pos:end]) {
			return f.misfit
		}
		p.spans[i] = Span{pos, end}
		if first < i {
			p.splitTouching(line, first, i)
		}
		if endsLine {
			clear(p.spans[i+1:])
			break
		}
		pos = end + len(f.after)
	}
	return nil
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
		zeroAtBlanks := load64(line[pos:]) ^ ones*' '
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
	p.spans[last] = all
}
