// Package refang restores the links that threat feeds write so that nobody clicks them.
package refang

import (
	"strings"

	"golang.org/x/text/transform"

	"github.com/urllex/urllex/internal/bytes/text"
)

// marks are in lower case, and none is shorter than what it stands for.
var marks = []struct{ written, meant string }{
	{"[.]", "."}, {"(.)", "."}, {"{.}", "."}, {"[dot]", "."}, {"[:]", ":"}, {"[://]", "://"},
}

// longest is how far ahead it must look.
const longest = len("hxxps[:")

// Transformer is a [transform.Transformer]. It keeps each line on its line.
type Transformer struct {
	// previous is the last byte that was read.
	previous byte
}

// Reset implements [transform.Transformer].
func (t *Transformer) Reset() { t.previous = 0 }

// Transform implements [transform.Transformer].
func (t *Transformer) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		rest := text.View(src[read:])
		if !atEOF && len(rest) < longest && !strings.Contains(rest, "\n") {
			return written, read, transform.ErrShortSrc
		}
		meant, length := t.first(rest)
		if written+len(meant) > len(dst) {
			return written, read, transform.ErrShortDst
		}
		written += copy(dst[written:], meant)
		read += length
		t.previous = src[read-1]
	}
	return written, read, nil
}

// first returns what the first so many bytes of a text stand for.
func (t *Transformer) first(rest string) (meant string, length int) {
	switch rest[0] {
	case '[', '(', '{':
		for _, mark := range marks {
			if hasPrefix(rest, mark.written) {
				return mark.meant, len(mark.written)
			}
		}
	case 'h', 'H':
		isInsideLink := text.IsAlphanumeric(t.previous) || t.previous == '=' || t.previous == '/'
		if !isInsideLink && startsScheme(rest) {
			return "http", len("hxxp")
		}
	}
	return rest[:1], 1
}

func startsScheme(s string) bool {
	return hasPrefix(s, "hxxp:") || hasPrefix(s, "hxxps:") || hasPrefix(s, "hxxp[:") || hasPrefix(s, "hxxps[:")
}

func hasPrefix(s, lower string) bool {
	return len(s) >= len(lower) && text.EqualLower(s[:len(lower)], lower)
}

// MayChange is false for most URLs that need no restoring.
func MayChange(url string) bool {
	return hasPrefix(url, "hxxp") || strings.Contains(url, "[") || strings.Contains(url, "(") || strings.Contains(url, "{")
}
