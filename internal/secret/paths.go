package secret

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/urllex/urllex/internal/bytes/glob"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/lazy"
	"github.com/urllex/urllex/internal/secret/markup"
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
		"webhook.office.com/webhook*/*/IncomingWebhook/{secret}",
		"webhook.office.com/webhook*/*/IncomingWebhook/*/{secret}",
		"webhook.office.com/webhook*/*/IncomingWebhook/*/*/{secret}",
		"outlook.office.com/webhook*/*/IncomingWebhook/{secret}",
		"outlook.office.com/webhook*/*/IncomingWebhook/*/{secret}",
		"outlook.office365.com/webhook*/*/IncomingWebhook/{secret}",
		"outlook.office365.com/webhook*/*/IncomingWebhook/*/{secret}",
	} {
		path, _ := parsePathPattern(pattern) // a test tries each
		if strings.Contains(pattern, hookClue.text) {
			path.clue = hookClue
		}
		paths = append(paths, path)
	}
	return paths
}

// hookClue serves all webhooks. A clue for each host would crowd the search, and much text would fit their mixture.
var hookClue = fixedClue{text: "hook", anyCase: true}

// PathHosts returns the hosts on which some path is known to be secret.
func PathHosts() []string { return *pathHosts.Get() }

var pathHosts = lazy.Table[[]string]{Build: func() *[]string {
	var hosts []string
	for _, path := range knownPaths() {
		hosts = append(hosts, path.host)
	}
	return new(slices.Compact(hosts))
}}

const secretPart = "{secret}"

// pathPattern is a run of segments, of which some are secret.
type pathPattern struct {
	// host, if set, must stand right before the first segment. Its subdomains count.
	host     string
	segments []segmentPattern
	clue     fixedClue
}

// segmentPattern is either a pattern, or the text before a secret.
type segmentPattern struct {
	pattern glob.Pattern // nil for a secret
	prefix  string
}

func parsePathPattern(pattern string) (p pathPattern, err error) {
	fail := func(why string) (pathPattern, error) {
		return p, errors.New("secret path " + strconv.Quote(pattern) + ": " + why) // fmt would be linked for Diagnose
	}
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
	p.clue = p.chooseClue()
	return p, nil
}

// chooseClue takes the host, by its last dot, or else the longest plain text.
func (p *pathPattern) chooseClue() fixedClue {
	if p.host != "" {
		lastDot := max(strings.LastIndexByte(p.host, '.'), 0)
		return fixedClue{text: p.host, anyCase: true, offset: max(min(lastDot-2, len(p.host)-len(search.Quad{})), 0)}
	}
	clue := fixedClue{anyCase: true, offset: -1}
	for _, segment := range p.segments {
		parts := segment.pattern
		if parts == nil {
			parts = []string{segment.prefix}
		}
		for i, plain := range parts {
			if len(plain) > len(clue.text) {
				clue.text, clue.offset = plain, min(i, 1)-1 // the first part follows a slash
			}
		}
	}
	return clue
}

func hasLowerPrefix(s, lower string) bool {
	return len(s) >= len(lower) && text.EqualLower(s[:len(lower)], lower)
}

// findPathParts tries each pattern at each '/'. In text it is not always clear
// where a path starts, so a pattern with no host matches anywhere in one.
func (s *Search) findPathParts(v *view) {
	chars := v.text()
	v.rewind()
	var mayGoBack, knowsIfGoesBack bool
	for slash := text.IndexFrom(chars, 0, '/'); slash < len(chars); slash = text.IndexFrom(chars, slash+1, '/') {
		host := withoutPort(chars[:slash])
		if !s.rules.hasPathOnAnyHost && !s.rules.endsPathHost[lastLower(host)] {
			continue
		}
		for i := range s.rules.paths {
			p := &s.rules.paths[i]
			if p.host != "" && !endsInHost(host, p.host) {
				continue
			}
			if !knowsIfGoesBack {
				mayGoBack = strings.Contains(chars, "..") || strings.Contains(chars, "%2e") || strings.Contains(chars, "%2E")
				knowsIfGoesBack = true
			}
			if !mayGoBack {
				s.matchPath(v, p, slash, straight)
				continue
			}
			hiddenEnd := max(s.matchPath(v, p, slash, mergingSlashes), s.matchPath(v, p, slash, keepingSlashes))
			if hiddenEnd > 0 {
				slash = hiddenEnd - 1
				break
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
	if !hasLowerSuffix(s, host) {
		return false
	}
	start := len(s) - len(host)
	return start == 0 || s[start-1] == '.' || !isHostByte(s[start-1])
}

// reading is a way in which a server may read a path. In each, "." and empty
// segments count for nothing.
type reading uint8

const (
	// straight is for a path with no "..".
	straight reading = iota
	// mergingSlashes lets ".." undo the last segment that is not empty, as nginx does.
	mergingSlashes
	// keepingSlashes lets it undo an empty one too, as RFC 3986 does.
	keepingSlashes
)

// maxDetour is how many segments past a pattern's are followed, as ".." may undo them.
const maxDetour = 64

// matchPath hides the pattern's secrets if all its segments follow a slash. After
// too long a detour it hides all that is left of the path, and returns where that ends.
func (s *Search) matchPath(v *view, p *pathPattern, slash int, way reading) (hiddenEnd int) {
	chars := v.text()
	kept := len(s.word)
	depth, matched := 0, 0 // of the segments that are not undone, and the first of them that fit
	empty := 0             // the segments since the last that counted
	for read := 0; slash < len(chars) && chars[slash] == '/'; read++ {
		start := slash + 1
		if way != straight && read > len(p.segments)+maxDetour {
			s.word = s.word[:kept]
			end := v.valueEnd(start, "?#&")
			s.hide(v, start, end, PathPart)
			return end
		}
		slash = v.segmentEnd(start)
		switch segment := chars[start:slash]; {
		case isDots(segment, "..") && way == keepingSlashes && empty > 0:
			empty--
		case isDots(segment, ".."):
			depth = max(depth-1, 0)
			matched = min(matched, depth)
		case segment == "":
			empty++
		case isDots(segment, "."):
		default:
			if matched == depth && depth < len(p.segments) && s.takeSegment(v, &p.segments[depth], start, slash) {
				matched++
			}
			depth++
			empty = 0
		}
		if matched == len(p.segments) {
			kept = len(s.word)
		}
		// A pattern with no host is tried again at the next slash.
		if matched == 0 && p.host == "" || way == straight && depth >= len(p.segments) {
			break
		}
	}
	s.word = s.word[:kept]
	return 0
}

// takeSegment reports whether chars[start:end] fits, and hides what is secret of it.
func (s *Search) takeSegment(v *view, p *segmentPattern, start, end int) bool {
	segment := v.text()[start:end]
	if p.pattern != nil {
		return p.pattern.Matches(segment)
	}
	fits := hasLowerPrefix(segment, p.prefix)
	if fits {
		s.hide(v, start+len(p.prefix), end, PathPart)
	}
	return fits
}

// isDots reports whether a segment is the dots, which may be written %2E.
func isDots(segment, dots string) bool { return text.DecodesToLower(segment, dots) }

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
