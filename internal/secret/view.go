package secret

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/lazy"
	"github.com/urllex/urllex/internal/secret/markup"
)

// view is a word as the rules see it: decoded, and with a code for each thing
// that they need not look into.
//
//	a\/b?u=ftp%3A%2F%2Fc&amp;pwd=REDACTED      as written
//	a/b?u=ftp%3A%2F%2Fc&pwd=M                  its view, where M is maskCode
//	a/b?u=ftp://c pwd=M                        the view one level deeper
type view struct {
	chars []byte
	// offsets has where each of chars starts in the word, and then the word's length.
	offsets []int32

	// isURL is set if the word is known to be one URL, so that nothing closes it.
	isURL bool
	// before is what surrounds the word, and needsSurroundings is set once a rule has asked.
	before            markup.Surroundings
	needsSurroundings bool
	enclosure         enclosure

	// stops has where the word's punctuation of prose is written.
	stops []int32
	// endsAtQuote is set if a '"' is the break after the word.
	endsAtQuote bool
}

// The codes are no part of UTF-8.
const (
	maskCode  = 0xff // a mask, or a secret that has been found
	stopCode  = 0xfe // punctuation of prose, or a terminal's escape
	otherCode = 0xfd // a byte that would pass for a code
	breakCode = ' '  // only in deeper views: the end of a word, or of the value that holds it
	// blankCode is white space, a quote or punctuation inside a URL. It is no byte of a key or a host.
	blankCode = 0x01
)

func (v *view) text() string { return text.View(v.chars) }

func (v *view) clear() { v.chars, v.offsets = v.chars[:0], v.offsets[:0] }

func (v *view) add(b byte, offset int) {
	v.chars = append(v.chars, b)
	v.offsets = append(v.offsets, int32(offset))
}

// verbatimBytes has the bytes that stand for themselves, whatever follows.
var verbatimBytes = lazy.Table[[256]bool]{Build: func() *[256]bool {
	table := new([256]bool)
	for b := byte('!'); b <= '~'; b++ {
		table[b] = strings.IndexByte(`"\&`+Mask[:1], b) < 0
	}
	return table
}}

// maxWord is the longest word whose offsets a view can hold.
const maxWord = 1 << 30

// decode makes the view of the word at the start of s. It returns the word's
// length, and the width of the break after it.
func (v *view) decode(s string) (length, breakWidth int) {
	v.clear()
	v.stops, v.endsAtQuote = v.stops[:0], false
	pos, isVerbatim := 0, verbatimBytes.Get()
	for pos < min(len(s), maxWord) {
		if isVerbatim[s[pos]] {
			pos = v.addVerbatim(s[:min(len(s), maxWord)], pos, isVerbatim)
			continue
		}
		if width := maskWidth(s[pos:]); width > 0 {
			v.add(maskCode, pos)
			pos += width
			continue
		}
		c := markup.At(s, pos)
		if c.IsBreak() && !v.isURL && !v.before.IsLiteral(c) && !isWindowsLogin(v.text(), c, s[pos+c.Width:]) {
			breakWidth, v.endsAtQuote = c.Width, c.Rune == '"'
			break
		}
		v.addChar(c, pos)
		pos += c.Width
	}
	v.offsets = append(v.offsets, int32(pos))
	return pos, breakWidth
}

// addVerbatim adds the verbatim bytes from start on, and returns where they end.
func (v *view) addVerbatim(s string, start int, isVerbatim *[256]bool) (end int) {
	offsets := v.offsets
	for end = start; end < len(s) && isVerbatim[s[end]]; end++ {
		offsets = append(offsets, int32(end))
	}
	v.chars, v.offsets = append(v.chars, s[start:end]...), offsets
	return end
}

func (v *view) addChar(c markup.Char, offset int) {
	isStop := c.Rune == '\x1b' || !unicode.IsControl(c.Rune) && c.IsStop()
	switch {
	case isStop && !v.isURL:
		v.add(stopCode, offset)
		if c.IsProseStop() {
			v.stops = append(v.stops, int32(offset))
		}
	case c.IsBreak():
		v.add(blankCode, offset)
	default:
		var buf [utf8.UTFMax]byte
		for _, b := range c.AppendTo(buf[:0]) {
			v.add(min(b, otherCode), offset)
		}
	}
}

// deepen makes the view that decodes the percent escapes of another, and reports
// whether there were any.
func (v *view) deepen(outer *view) bool {
	s := outer.text()
	if strings.IndexByte(s, '%') < 0 {
		return false
	}
	v.clear()
	v.isURL, v.before = outer.isURL, outer.before
	for pos := 0; pos < len(s); {
		plain := pos
		for plain < len(s) && s[plain] != '%' && s[plain] != '&' {
			plain++
		}
		v.chars = append(v.chars, s[pos:plain]...)
		v.offsets = append(v.offsets, outer.offsets[pos:plain]...)
		if plain == len(s) {
			break
		}
		b, width := text.FirstDecoded(s[plain:])
		switch {
		case width == 1 && b == '&', width > 1 && IsBreak(b):
			b = breakCode
		case width > 1:
			b = min(b, otherCode)
		}
		v.add(b, int(outer.offsets[plain]))
		pos = plain + width
	}
	v.offsets = append(v.offsets, outer.offsets[len(s)])
	return len(v.chars) < len(s)
}

// collapse puts one maskCode in place of each secret. They are in order and apart.
func (v *view) collapse(secrets []Secret) {
	kept := 0
	for i, b := range v.chars {
		offset := v.offsets[i]
		for len(secrets) > 0 && secrets[0].End <= int(offset) {
			secrets = secrets[1:]
		}
		if len(secrets) > 0 && secrets[0].Start <= int(offset) {
			if kept > 0 && int(v.offsets[kept-1]) >= secrets[0].Start {
				continue
			}
			b = maskCode
		}
		v.chars[kept], v.offsets[kept] = b, offset
		kept++
	}
	v.offsets[kept] = v.offsets[len(v.chars)]
	v.chars, v.offsets = v.chars[:kept], v.offsets[:kept+1]
}

// runeAt returns chars[i] for package markup, or 0 outside the word.
func (v *view) runeAt(i int) rune {
	if i < 0 || i >= len(v.chars) {
		return 0
	}
	switch v.chars[i] {
	case maskCode:
		return rune(Mask[0])
	case blankCode:
		return '\\' // outside a URL, it is one that only looked like an escape
	}
	return rune(v.chars[i])
}

func (v *view) extentAt(pos int) markup.Extent { return markup.Extent{Around: v.openAt(pos)} }

// closes reports whether chars[i] closes what is around an extent. A bracket with
// a letter or digit after it may well lie inside a secret, and so does not.
func (v *view) closes(extent *markup.Extent, i int) bool {
	closes := extent.Closes(v.runeAt(i-1), v.runeAt(i), v.runeAt(i+1))
	goesOn := strings.IndexByte(")]}", v.chars[i]) >= 0 && text.IsAlphanumeric(byte(v.runeAt(i+1)))
	return closes && !goesOn && !v.isURL
}

// valueEnd returns where a value that starts at a position ends: at one of some
// bytes, at the word's end, or where its enclosure closes.
func (v *view) valueEnd(start int, enders string) int {
	var extent markup.Extent
	knowsAround := false
	end := start
	for ; end < len(v.chars); end++ {
		b := v.chars[end]
		if text.IsAlphanumeric(b) {
			continue
		}
		if n := stopsInSecret(v.text()[end:]); n > 0 {
			end += n - 1
			continue
		}
		if b == breakCode || b == stopCode || strings.IndexByte(enders, b) >= 0 {
			break
		}
		if !markup.IsMark(b) || v.isURL {
			continue
		}
		// Few values have a mark that could close anything.
		if !knowsAround && strings.IndexByte("([{*_~", b) < 0 {
			extent.Around, knowsAround = v.openAt(start), true
		}
		if v.closes(&extent, end) {
			break
		}
	}
	if extent.Around&markup.Comment != 0 && end-start >= len("--") && strings.HasPrefix(v.text()[end-len("--"):], "-->") {
		end -= len("--")
	}
	value := v.text()[start:end]
	goesOn := end < len(v.chars) && strings.IndexByte(enders, v.chars[end]) >= 0
	if goesOn || v.isURL || markup.Emphasis.EmphasisAt(value) == len(value) {
		return end
	}
	if !knowsAround {
		extent.Around = v.openAt(start)
	}
	return start + extent.Around.EmphasisAt(value)
}

// stopsInSecret returns the length of the punctuation that starts s, if a secret may go
// on after it: an ASCII letter or digit follows, and starts no pair and no URL.
func stopsInSecret(s string) (n int) {
	for n < len(s) && s[n] == stopCode {
		n++
	}
	if n == 0 {
		return 0
	}
	afterWord := strings.TrimLeft(s[n:], alphanumerics)
	if len(afterWord) == len(s[n:]) || strings.HasPrefix(afterWord, "://") || startsWithKey(s[n:min(n+maxKey, len(s))]) {
		return 0
	}
	return n
}

// inWord returns where chars[start:end] lies in the word as it is written.
func (v *view) inWord(start, end int) Range { return Range{int(v.offsets[start]), int(v.offsets[end])} }
