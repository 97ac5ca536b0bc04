package secret

// A clue is a place in the text, as it is written, without which its word can hold
// no secret. One vector pass lists the candidates, and each is then judged where it
// lies, with nothing decoded. Many clues turn out to be false.
//
//	?next=%2Fa%3Fpage%3D2&to=ann%40a.example&sig=3f9a
//	     ^           ^      ^   ^               ^        candidates
//	                                            ^        the clue
//
// keyclue.go judges a '=', and loginclue.go an '@'. The other clues are fixed text,
// such as the prefix of a token. An escaped letter may hide one, and so is a clue too.

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret/markup"
)

// signs are the single bytes that are candidates. A '#' may be that of an entity.
const signs = "=@#"

// escapedSigns may be '=' or '@' in percent escapes, a letter or '_' in one, or anything after
// a backslash. Each string has the bytes that may stand at one place. Of %253D, that is the 53D.
var escapedSigns = []search.Quad{
	{"%5", "34", "Dd0"},
	{"%", "46", hexDigits}, {"%", "57", "0123456789Aa"}, {"%", "5", "Ff"},
	{`\`, "ux", hexDigits, hexDigits},
}

// searchedEscapes returns patterns that admit all of escapedSigns.
// Left to itself, the vector search would mix those into a pattern that much text fits.
func searchedEscapes() []search.Quad {
	return []search.Quad{escapedSigns[0], {`%\`, "ux4567", hexDigits}}
}

const hexDigits = "0123456789abcdefABCDEF"

// clues finds the clues of one text, in order.
type clues struct {
	rules *Rules
	src   string
	// inText is clear if src is one URL, or one on each line. A space then ends no word.
	inText bool
	// isRough is set if the caller searches again around each clue, so that a false one costs little.
	isRough    bool
	floor      int // nothing before it is read
	loginFloor int // no login starts before it
	colonFloor int // no colon stands before it

	candidates uint64 // those of a block that are not judged yet
	block      int    // where their bits start
	searched   int    // where the next block starts
}

// clue is where a clue lies. At the end of the text, there is none left.
type clue struct {
	pos int
	// needsWord is set if the secret may reach across a '&' or into the next word, so that its pair is not enough.
	needsWord bool
}

// start gives up all before a position, which lies between two words.
func (c *clues) start(from int) {
	c.floor, c.loginFloor, c.colonFloor = from, from, from
	c.candidates, c.searched = 0, from
}

// skipTo passes over the candidates before a position, but still reads the text there.
func (c *clues) skipTo(pos int) {
	c.candidates &^= 1<<max(pos-c.block, 0) - 1
	c.searched = max(c.searched, pos)
}

// NextClue returns the first clue from a position on, or len(s). It serves one URL,
// one on each line, and free text.
func (r *Rules) NextClue(s string, from int) int { return r.firstClue(s, from, false) }

// HasClueInText reports whether free text may have a secret.
func (r *Rules) HasClueInText(s string) bool { return r.firstClue(s, 0, true) < len(s) }

func (r *Rules) firstClue(s string, from int, inText bool) int {
	block, candidates := r.blockKeys.Next(r.quads, s, from, search.Vector)
	if candidates == 0 && !r.tailHasCandidate(s) { // most texts end here
		return len(s)
	}
	c := clues{rules: r, src: s, inText: inText, isRough: true}
	c.start(from)
	c.take(block, candidates)
	return c.next().pos
}

// tailHasCandidate looks at the last few bytes, which the vector search leaves out.
func (r *Rules) tailHasCandidate(s string) bool {
	n, starts := len(s), &r.startsShortClue
	return n < search.QuadTail || starts[s[n-3]] || starts[s[n-2]] || starts[s[n-1]]
}

func (c *clues) next() clue {
	for c.candidates != 0 || c.refill() {
		pos := c.block + bits.TrailingZeros64(c.candidates)
		c.candidates &= c.candidates - 1
		if c.src[pos] == '=' { // by far the commonest
			before := c.src[c.floor:pos]
			verdict, start := c.rules.keys.read(before)
			if verdict == harmless {
				continue
			}
			if isListedKey(before[start:]) {
				return clue{pos, strings.HasPrefix(c.src[pos+1:], `"`)}
			}
		} else if !c.rules.sieve.admits(c.src[pos:]) {
			continue
		}
		if isClue, needsWord := c.judge(pos); isClue {
			return clue{pos, needsWord}
		}
	}
	return clue{pos: len(c.src)}
}

// refill moves to the next block that has candidates, and reports whether there is one.
func (c *clues) refill() bool {
	if c.searched < len(c.src)-search.QuadTail {
		c.take(c.rules.blockKeys.Next(c.rules.quads, c.src, c.searched, search.Vector))
	}
	if c.candidates == 0 && c.rules.tailHasCandidate(c.src) {
		c.block, c.searched = c.searched, len(c.src)
		c.candidates = 1<<(c.searched-c.block) - 1
	}
	return c.candidates != 0
}

// take notes what the vector search has found.
func (c *clues) take(block int, candidates uint64) {
	tail := max(len(c.src)-search.QuadTail, c.searched)
	c.block, c.candidates, c.searched = block, candidates, tail
	if candidates != 0 {
		c.searched = min(block+search.QuadBlock, tail)
	}
}

// judge reports whether a candidate is a clue.
func (c *clues) judge(pos int) (isClue, needsWord bool) {
	sign := written{char: c.src[pos], width: 1}
	start := pos
	switch {
	case sign.char == '%':
		sign = writtenAt(c.src, pos)
	case sign.char == '5' && strings.HasSuffix(c.src[c.floor:pos], "%2"):
		start -= len("%2")
		sign = writtenAt(c.src, start)
		if sign.depth < maxDepth { // the '%' is a candidate of its own
			sign = written{}
		}
	case sign.char == '\\' && (!isHarmlessEscape(c.src, pos) || c.mayHideClue(pos)), sign.char == '#' && c.mayBeHarmfulEntity(pos):
		return true, true
	}
	switch {
	case sign.char == '@' && c.mayEndLogin(start, start+sign.width):
		return true, true
	case sign.char == '=' && c.mayEndSecretKey(start, sign):
		return true, strings.HasPrefix(c.src[pos+1:], `"`)
	case c.mayOpenPhrase(pos):
		return true, true
	}
	return sign.depth > 0 && isInWord(sign.char) || c.rules.fixed.isAt(c.src, pos) || mayStartJWT(c.src[pos:]), false
}

// mayHideClue judges a backslash. Some writers of JSON spell a quote, a space or a backslash
// by its code, so the search would miss a clue that the decoded string has.
func (c *clues) mayHideClue(pos int) bool {
	switch c.src[pos:min(pos+len(`\u0000`), len(c.src))] {
	case `\u0022`, `\u0027`:
		return endsInMemberName(c.src[c.floor:pos])
	case `\u0020`, `\u005c`, `\u005C`:
		return true
	}
	return false
}

// mayBeHarmfulEntity judges a '#'. The '&' before it may itself be escaped, and then
// ends in the '6' of \u0026.
func (c *clues) mayBeHarmfulEntity(hash int) bool {
	if hash == c.floor || c.src[hash-1] != '&' && c.src[hash-1] != '6' {
		return false
	}
	opener := markup.Before(c.src[c.floor:hash], hash-c.floor)
	return opener.Rune == '&' && !isHarmlessEscape(c.src, hash-opener.Width)
}

// isHarmlessEscape reports whether the character at a position is one that JSON or
// HTML must escape, and that no clue or key could be spelt with.
func isHarmlessEscape(s string, pos int) bool {
	const longest = 64 // many backslashes would make each look long
	c := markup.At(s[:min(pos+longest, len(s))], pos)
	return c.Rune < utf8.RuneSelf && strings.IndexByte(`&<>"' `, byte(c.Rune)) >= 0 || c.Rune == '\\' && c.Width == 1
}

// written is one byte as it is written, perhaps in percent escapes.
type written struct {
	char byte
	// depth is 0 for the byte itself, 1 for a form like %3D and 2 for %253D.
	depth, width int
}

func writtenAt(s string, pos int) written {
	b, isEscape := text.Escaped(s[pos:])
	if !isEscape {
		return written{s[pos], 0, 1}
	}
	if b == '%' && pos+len("%2500") <= len(s) {
		high, highOK := text.Unhex(s[pos+3])
		low, lowOK := text.Unhex(s[pos+4])
		if highOK && lowOK {
			return written{high<<4 | low, 2, len("%2500")}
		}
	}
	return written{b, 1, len("%00")}
}
