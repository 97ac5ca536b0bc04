package secret

import (
	"bytes"
	"sync"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/text"
)

const (
	hiddenByte = 0xff // no decoded character has this value
	maxRounds  = 8
)

// decoded is a word with one byte for each byte or JSON escape.
type decoded struct {
	chars  []byte
	widths []uint8
	found  []Range
}

var decodedPool = sync.Pool{New: func() any { return new(decoded) }}

// settle appends the secrets of a word that starts at offset. Hiding a '/' or
// '&' can change how the rest reads, so it applies the rules until they find
// nothing new. That is why redacting twice equals redacting once.
func (r *Rules) settle(dst []Range, word string, offset int) []Range {
	d := decodedPool.Get().(*decoded)
	defer decodedPool.Put(d)
	d.decode(word)
	for round := 0; ; round++ {
		changed := d.hide(r)
		if !changed {
			break
		}
		if round == maxRounds { // only a word built for it gets here
			d.fill(Range{bytes.IndexByte(d.chars, hiddenByte), len(bytes.TrimRight(d.chars, "\" \t\n\v\f\r"))})
			break
		}
	}
	for i, char := range d.chars {
		start := offset
		offset += int(d.widths[i])
		switch {
		case char != hiddenByte:
		case i > 0 && d.chars[i-1] == hiddenByte:
			dst[len(dst)-1].End = offset
		default:
			dst = append(dst, Range{start, offset})
		}
	}
	return dst
}

func (d *decoded) decode(word string) {
	d.chars, d.widths = d.chars[:0], d.widths[:0]
	for word != "" {
		char, width := text.JSONEscape(word)
		if width == 0 {
			char, width = rune(word[0]), 1
		}
		d.chars = append(d.chars, byte(min(char, utf8.RuneSelf)))
		d.widths = append(d.widths, uint8(width))
		word = word[width:]
	}
}

func (d *decoded) hide(r *Rules) (changed bool) {
	d.found = r.appendSecrets(d.found[:0], text.View(d.chars))
	for _, secret := range d.found {
		changed = d.fill(secret) || changed
	}
	return changed
}

func (d *decoded) fill(secret Range) (changed bool) {
	for i := secret.Start; i < secret.End; i++ {
		changed = changed || d.chars[i] != hiddenByte
		d.chars[i] = hiddenByte
	}
	return changed
}
