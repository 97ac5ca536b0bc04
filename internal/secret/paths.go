package secret

import (
	"fmt"
	"strings"

	"github.com/urllex/urllex/internal/glob"
	"github.com/urllex/urllex/internal/markup"
	"github.com/urllex/urllex/internal/search"
	"github.com/urllex/urllex/internal/text"
)

// knownPaths are those of services whose URLs are their own credentials.
func knownPaths() (paths []pathPattern) {
	for _, pattern := range []string{
		"api.telegram.org/bot{secret}",
		"api.telegram.org/file/bot{secret}",
		"hooks.slack.com/services/*/*/{secret}",
		"hooks.slack.com/actions/*/*/{secret}",
		"hooks.slack.com/commands/*/*/{secret}",
		"hooks.slack.com/triggers/*/*/{secret}",
		"hooks.slack.com/workflows/*/*/*/{secret}",
		"discord.com/api/webhooks/*/{secret}",
		"discord.com/api/v*/webhooks/*/{secret}",
		"discordapp.com/api/webhooks/*/{secret}",
		"discordapp.com/api/v*/webhooks/*/{secret}",
	} {
		path, _ := parsePathPattern(pattern) // a test tries each
		paths = append(paths, path)
	}
	return paths
}

const secretPart = "{secret}"

// pathPattern is a run of segments, of which some are secret.
type pathPattern struct {
	// host, if set, must stand right before the first segment. Its subdomains count.
	host     string
	segments []segmentPattern
	// clueText is in all text that matches, and the clue starts clueOffset bytes into it.
	clueText   string
	clueOffset int
}

// segmentPattern is either a pattern, or the text before a secret.
type segmentPattern struct {
	pattern glob.Pattern // nil for a secret
	prefix  string
}

func parsePathPattern(pattern string) (p pathPattern, err error) {
	fail := func(why string) (pathPattern, error) { return p, fmt.Errorf("secret path %q: %s", pattern, why) }
	lower := string(text.AppendLower(nil, pattern))
	if _, afterScheme, found := strings.Cut(lower, "://"); found {
		lower = afterScheme
	}
	host, path, _ := strings.Cut(lower, "/")
	switch {
	case !strings.Contains(path, secretPart):
		return fail("it needs " + secretPart + " after a '/', as in /reset/" + secretPart)
	case strings.ContainsAny(lower, "?#\" \t"):
		return fail("it may hold only a host and a path")
	case host != "" && (!strings.Contains(host, ".") && host != "localhost" || strings.ContainsAny(host, "*{}:@")):
		return fail("it must start with '/', or with a host such as example.com that has no port and no '*'")
	}

	p.host = host
	for segment := range strings.SplitSeq(strings.TrimSuffix(path, "/"), "/") {
		prefix, isSecret := strings.CutSuffix(segment, secretPart)
		isPlaceholder := strings.HasPrefix(segment, "{") && strings.IndexByte(segment, '}') == len(segment)-1
		switch {
		case isSecret && !strings.ContainsAny(prefix, "*{}"):
			p.segments = append(p.segments, segmentPattern{prefix: prefix})
		case isPlaceholder:
			p.segments = append(p.segments, segmentPattern{pattern: glob.New("*")})
		case strings.ContainsAny(segment, "{}"):
			return fail(secretPart + " must end its segment, and only plain text may stand before it there")
		default:
			p.segments = append(p.segments, segmentPattern{pattern: glob.New(segment)})
		}
	}
	p.chooseClue()
	return p, nil
}

// chooseClue takes the host around its last dot, or else the longest plain text.
func (p *pathPattern) chooseClue() {
	if p.host != "" {
		p.clueText, p.clueOffset = p.host, max(strings.LastIndexByte(p.host, '.')-1, 0)
		return
	}
	for _, segment := range p.segments {
		for _, plain := range append([]string{segment.prefix}, segment.pattern...) {
			if len(plain) > len(p.clueText) {
				p.clueText = plain
			}
		}
	}
	if p.clueText == "" {
		p.clueText = "/"
	}
}

func (p *pathPattern) clue() (clue search.Triple) {
	for i, b := range []byte(p.clueText[p.clueOffset:min(p.clueOffset+len(clue), len(p.clueText))]) {
		clue[i] = string([]byte{b})
		if text.IsLetter(b) {
			clue[i] += strings.ToUpper(clue[i])
		}
	}
	return clue
}

func (p *pathPattern) hasClueAt(s string, pos int) bool {
	return pos >= p.clueOffset && hasLowerPrefix(s[pos-p.clueOffset:], p.clueText)
}

func hasLowerPrefix(s, lower string) bool {
	return len(s) >= len(lower) && text.EqualLower(s[:len(lower)], lower)
}

// findPathParts tries each pattern at each '/'. In text it is not always clear
// where a path starts, so a pattern with no host matches anywhere in one.
func (s *Search) findPathParts(v *view) {
	chars := v.text()
	v.rewind()
	for slash := text.IndexFrom(chars, 0, '/'); slash < len(chars); slash = text.IndexFrom(chars, slash+1, '/') {
		host := withoutPort(chars[:slash])
		if !s.rules.hasPathOnAnyHost && !s.rules.endsPathHost[lastLower(host)] {
			continue
		}
		for i := range s.rules.paths {
			if p := &s.rules.paths[i]; p.host == "" || endsInHost(host, p.host) {
				s.matchPath(v, p, slash)
			}
		}
	}
}

func lastLower(s string) byte {
	if s == "" {
		return 0
	}
	return text.Lower(s[len(s)-1])
}

func withoutPort(s string) string {
	end := len(s)
	for end > 0 && text.IsDigit(s[end-1]) {
		end--
	}
	if end > 0 && s[end-1] == ':' {
		s = s[:end-1]
	}
	return strings.TrimSuffix(s, ".")
}

func endsInHost(s, host string) bool {
	start := len(s) - len(host)
	if start < 0 || !text.EqualLower(s[start:], host) {
		return false
	}
	return start == 0 || s[start-1] == '.' || !isHostByte(s[start-1])
}

// matchPath hides the pattern's secrets if all its segments follow a slash.
func (s *Search) matchPath(v *view, p *pathPattern, slash int) {
	chars, known := v.text(), len(s.word)
	for _, segment := range p.segments {
		if slash == len(chars) || chars[slash] != '/' {
			s.word = s.word[:known]
			return
		}
		start := slash + 1
		if !hasLowerPrefix(chars[start:], segment.prefix) {
			s.word = s.word[:known]
			return
		}
		slash = v.segmentEnd(start)
		if segment.pattern == nil {
			s.hide(v, start+len(segment.prefix), slash, PathPart)
		} else if !segment.pattern.Matches(chars[start:slash]) {
			s.word = s.word[:known]
			return
		}
	}
}

// segmentEnd returns where the segment at start ends. A '&' ends it, as the URL
// may be a value in another's query.
func (v *view) segmentEnd(start int) int {
	end := v.valueEnd(start, "/?#&")
	for i := start; i < end; i++ {
		if !text.IsAlphanumeric(v.chars[i]) && markup.IsGlue(v.text()[i:]) {
			return i
		}
	}
	return end
}
