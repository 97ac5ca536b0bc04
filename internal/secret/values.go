package secret

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// pairContext is what the text before a key says about the list that it is in.
type pairContext struct {
	opener  byte // the last of "?&;#", or 0
	keyFrom int  // after that, or after the last '=' or break
	inList  bool // there was any of those
	inQuery bool // there was a '?'
	inPath  bool // there was a '/' since the last "://"
	inJDBC  bool // there was a "jdbc:", whose properties may follow a path
}

// shapesPairs has the bytes that findValues acts on.
var shapesPairs = [256]bool{breakCode: true, '?': true, '&': true, ';': true, '#': true, ':': true, '/': true, '=': true}

// findValues finds the values of secret keys.
func (s *Search) findValues(v *view) {
	chars := v.text()
	if strings.IndexByte(chars, '=') < 0 {
		return
	}
	v.rewind()
	var context pairContext
	for pos := 0; pos < len(chars); pos++ {
		if !shapesPairs[chars[pos]] {
			continue
		}
		switch b := chars[pos]; b {
		case breakCode:
			context = pairContext{keyFrom: pos + 1}
		case '?', '&', ';', '#':
			context.opener, context.keyFrom, context.inList = b, pos+1, true
			context.inQuery = context.inQuery || b == '?'
		case ':':
			context.inJDBC = context.inJDBC || strings.HasSuffix(chars[:pos], "jdbc")
		case '/':
			context.inPath = !strings.HasSuffix(chars[:pos+1], "://")
		case '=':
			pos = s.findValue(v, pos, &context) - 1
			context.opener, context.keyFrom = 0, pos+1
		}
	}
}

// findValue hides the value after a '=' if it is secret, and returns where to go on.
func (s *Search) findValue(v *view, equals int, context *pairContext) int {
	chars, start := v.text(), equals+1
	equals = len(strings.TrimSuffix(chars[:equals], `\`)) // a shell's escape, as in \?token\=a\&b
	r := s.rules
	if r.keys.judge(chars[max(context.keyFrom, equals-maxKey):equals]) == harmless {
		return start
	}
	// In "?a/b=1" the key is "a/b", but in "(b=1)" it is "b". Both readings are tried.
	long := max(context.keyFrom, equals-maxKey)
	short := long + keyStart(chars[long:equals])
	var longBuf, shortBuf [maxKey]byte
	longKey, shortKey := decodeKey(longBuf[:0], chars[long:equals]), decodeKey(shortBuf[:0], chars[short:equals])

	if r.publicKeys.Matches(longKey) || r.publicKeys.Matches(shortKey) {
		return start
	}
	isSecret := isSecretKey(shortKey) || r.namesKey(shortKey, longKey)
	if r.keepsOnly && !r.keptKeys.Matches(longKey) && !r.keptKeys.Matches(shortKey) {
		isSecret = isSecret || context.inQuery || context.opener == '&' || startsQuery(chars[start:])
	}
	if !isSecret && !isDoubtfulKey(shortKey) {
		return start
	}

	end := v.valueEnd(start, context.enders())
	if context.isProperty() && strings.HasPrefix(chars[start:], "{") {
		end = max(end, v.valueEnd(min(v.valueEnd(start, "}")+1, len(chars)), ";")) // braces quote a ';'
	}
	value := Range{start, end}
	if end > start && strings.HasPrefix(chars[end-1:], `\&`) {
		value.End--
	}
	if context.opener == 0 && !v.isURL {
		value = insideApostrophes(chars, value)
	}
	if !isSecret && value.End-value.Start < minRandomLength {
		return start
	}
	if s.isBarePair(v, context, end) && isCountOrSwitch(shortKey, chars[value.Start:value.End]) && !r.namesKey(shortKey, longKey) {
		return end
	}
	if s.hide(v, value.Start, value.End, Value) {
		s.word[len(s.word)-1].Key = v.inWord(short, equals)
	}
	return end
}

// namesKey reports whether the user has made either reading of a key secret.
func (r *Rules) namesKey(short, long string) bool {
	return r.secretKeys.Matches(short) || r.secretKeys.Matches(long)
}

// isBarePair reports whether the pair that ends at a position stands alone in text.
func (s *Search) isBarePair(v *view, context *pairContext, end int) bool {
	next := v.runeAt(end)
	return v == &s.views[0] && !v.isURL && !context.inList && next != '&' && next != '#'
}

// insideApostrophes narrows a value that is a string, as in "f(token='a', n=1)".
func insideApostrophes(chars string, value Range) Range {
	rest, opens := strings.CutPrefix(chars[value.Start:value.End], "'")
	inside, closes := strings.CutSuffix(strings.TrimRight(rest, ",;"), "'")
	if !opens || !closes {
		return value
	}
	return Range{value.Start + 1, value.Start + 1 + len(inside)}
}

// isProperty reports whether the key is in a list like "db;user=a;password=b".
func (c *pairContext) isProperty() bool {
	return c.opener == ';' && !c.inQuery && (!c.inPath || c.inJDBC)
}

// enders returns the bytes that end the key's value.
func (c *pairContext) enders() string {
	switch {
	case c.isProperty():
		return ";"
	case c.opener != ';':
		return "&#"
	case c.inQuery:
		return "&#;"
	default:
		return "&#;?" // as in "/cart;jsessionid=1?item=7"
	}
}

// startsQuery reports whether a value is the first of a query that has lost its
// '?', as in a log's query column: another "&key=" follows it.
func startsQuery(value string) bool {
	end := strings.IndexAny(value, "&= ")
	if end < 0 {
		return false
	}
	rest := strings.TrimPrefix(strings.TrimPrefix(value[end:], "="), "=") // the padding of base 64
	return strings.HasPrefix(rest, "&") && startsWithKey(rest[1:])
}

// startsWithKey reports whether s starts with a key and its '='.
func startsWithKey(s string) bool {
	n, isKeyByte := 0, keyBytes.Get()
	for n < len(s) && isKeyByte[s[n]] {
		n++
	}
	return n > 0 && n < len(s) && s[n] == '='
}

// decodeKey decodes the percent escapes of a key, into buf if it has any.
func decodeKey(buf []byte, key string) string {
	if strings.IndexByte(key, '%') < 0 {
		return key
	}
	for key != "" {
		b, width := text.FirstDecoded(key)
		buf = append(buf, b)
		key = key[width:]
	}
	return text.View(buf)
}
