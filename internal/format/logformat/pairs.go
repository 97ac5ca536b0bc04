package logformat

// A line of logfmt is pairs, perhaps among bare words such as a syslog prefix:
//
//	web.1: at=info path="/a?x=1" host=example.com

import (
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// pair is a key, and where its value is written.
type pair struct {
	key   string
	value Span
}

// nextPair reads the word at pos, and returns the position after it. The key is
// empty for a word that is no pair.
func nextPair(line string, pos int) (found pair, next int, err error) {
	start := pos
	for pos < len(line) && keyBytes.Has(line[pos]) {
		pos++
	}
	if pos < len(line) && line[pos] == '=' {
		found.key = line[start:pos]
		pos++
	}
	if pos == len(line) || line[pos] != '"' {
		end := wordBytes.Skip(line, pos, search.Vector)
		found.value = Span{pos, end}
		return found, end + 1, nil
	}
	end := text.IndexFrom(line, pos+1, '"')
	for end < len(line) && isEscaped(line, end) {
		end = text.IndexFrom(line, end+1, '"')
	}
	if end == len(line) {
		return found, end, errOpenQuote
	}
	found.value = Span{pos + 1, end}
	return found, end + 1, nil
}

var (
	keyBytes = search.NewSet(func(b byte) bool {
		return text.IsAlphanumeric(b) || b == '_' || b == '.' || b == '-' || b == '@' || b == '#' || b >= 0x80
	})
	wordBytes = search.NewSet(func(b byte) bool { return b != ' ' && b != '\t' })
)

// keyBit is the same for keys that differ only in case, and rules out most others.
func keyBit(key string) uint64 {
	if key[0] >= utf8.RuneSelf {
		return 1
	}
	return 1 << ((int(key[0]|0x20) + 11*len(key)) % 64)
}

// splitPairs takes the first value of each key.
func (p *Parser) splitPairs(line string) error {
	l := p.layout
	clear(p.spans)
	hasPairs := false
	p.isCutShort = false
	for pos := p.pairsFrom; pos < len(line); {
		found, next, err := nextPair(line, pos)
		p.isCutShort = err != nil
		pos = next
		if found.key == "" || err != nil {
			continue
		}
		hasPairs = true
		if l.keyBits&keyBit(found.key) == 0 {
			continue
		}
		for i := range l.fields {
			if p.spans[i].End == 0 && isKey(found.key, l.fields[i].name) {
				p.spans[i] = found.value
			}
		}
		if len(l.values) == 1 && p.spans[l.values[0]].End > 0 {
			break
		}
	}
	if !hasPairs && !p.isCutShort {
		return errNoPairs
	}
	return nil
}

func isKey(key, name string) bool { return len(key) == len(name) && strings.EqualFold(key, name) }

// HasField reports whether the last line had the wanted field, if only as "-".
// A line of logfmt, or of any text, need not.
func (p *Parser) HasField() bool {
	for _, i := range p.layout.values {
		if p.spans[i].End > 0 {
			return true
		}
	}
	return p.layout.syntax != byPairs && p.layout.syntax != byRequest
}

// parseRepeat is [Parser.parseWithAnyHost] for the next pair with the same key in the line
// that was parsed last. It reports whether there is one.
func (p *Parser) parseRepeat(line string) (value string, ok bool) {
	l := p.layout
	if l.syntax != byPairs || len(l.values) > 1 || !p.HasField() {
		return "", false
	}
	p.pairsFrom = p.spans[l.values[0]].End + 1
	value, err := p.parseWithAnyHost(line)
	p.pairsFrom = 0
	return value, err == nil && p.HasField()
}
