package secret

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/lazy"
	"github.com/urllex/urllex/internal/secret/markup"
)

// jwtStart is `{"` and a letter in base 64, as a JSON Web Token's header starts.
const jwtStart = "eyJ"

func jwtQuad() search.Quad {
	return search.Quad{jwtStart[:1], jwtStart[1:2], jwtStart[2:], alphanumerics + `-_%\&`}
}

// mayStartJWT judges text as it is written. Other JSON in base 64 has no dot after it.
func mayStartJWT(s string) bool {
	const longestRead = 2 << 10
	if !strings.HasPrefix(s, jwtStart) {
		return false
	}
	end := base64End(s[:min(len(s), longestRead)], 0)
	return end == longestRead || end < len(s) && (strings.IndexByte(`.%\`, s[end]) >= 0 || markup.At(s, end).IsEntity)
}

func (s *Search) findJWTs(v *view) {
	chars := v.text()
	for pos := 0; ; {
		last := text.IndexFrom(chars, pos, 'J') // the rarest byte of jwtStart
		if last == len(chars) {
			return
		}
		start, fits := last+1-len(jwtStart), strings.HasSuffix(chars[pos:last+1], jwtStart)
		pos = last + 1
		if !fits || start > 0 && text.IsAlphanumeric(chars[start-1]) {
			continue
		}
		pos = base64End(chars, start)
		if end := jwtEnd(chars, start, pos); end > start {
			s.hide(v, start, end, JWT)
			pos = end
		}
	}
}

// jwtEnd returns the end of the token whose header is s[start:headerEnd], or start.
// A signed token has three parts, of which the second is JSON too; an encrypted one has five.
func jwtEnd(s string, start, headerEnd int) int {
	const shortestHeader = len("eyJhbGciOi") // {"alg":
	var ends [5]int
	parts := 1
	ends[0] = headerEnd
	for parts < len(ends) && strings.HasPrefix(s[ends[parts-1]:], ".") {
		ends[parts] = base64End(s, ends[parts-1]+1)
		parts++
	}
	if headerEnd-start < shortestHeader || parts < 3 {
		return start
	}
	payload := s[headerEnd+1:]
	switch {
	case strings.HasPrefix(payload, "ey"), strings.HasPrefix(payload, "ew"), strings.HasPrefix(payload, "e30"):
		return ends[2]
	case parts == len(ends):
		return ends[4]
	}
	return start
}

var inBase64 = lazy.Table[search.Set]{Build: func() *search.Set { return alphanumericsAnd("-_") }}

func base64End(s string, pos int) int { return inBase64.Get().Skip(s, pos, search.Vector) }
