package whatwg

// The path, the query and the fragment. None of them can be at fault.
//
// The standard's path is a list of segments. Here it is the end of the output,
// with a '/' before each segment: nothing is the empty list, and "/" one empty segment.

import (
	"bytes"
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

// appendAfterHost is the path start state, and all that follows it.
func (p *Parser) appendAfterHost(rest string) {
	switch {
	case rest != "" && p.isSlash(rest[0]):
		rest = p.appendSegments(len(p.out), rest[1:])
	case p.isSpecial:
		p.out = append(p.out, '/')
	}
	p.appendQueryAndFragment(rest)
}

// appendSegments is the path state. The path so far starts at start in the
// output. It returns the input from the query or fragment on.
func (p *Parser) appendSegments(start int, rest string) string {
	ends := endsAuthority // the same bytes end a segment
	if p.isSpecial {
		ends = endsSpecialAuthority
	}
	for {
		end := indexIn(rest, ends)
		segment := rest[:end]
		isLast := end == len(rest) || !p.isSlash(rest[end])
		dots := countDots(segment)
		if dots == 2 {
			p.shorten(start)
		}
		switch {
		case dots > 0 && isLast:
			p.out = append(p.out, '/')
		case dots > 0:
		case p.isFile && len(p.out) == start && startsWithDrive(segment):
			p.out = append(p.out, '/', segment[0], ':')
		default:
			p.out = appendEncoded(append(p.out, '/'), segment, keptInPath)
		}
		if isLast {
			return rest[end:]
		}
		rest = rest[end+1:]
	}
}

// countDots returns 1 for the segment ".", 2 for "..", and otherwise 0. A dot may be written %2e.
func countDots(segment string) (dots int) {
	for segment != "" {
		b, width := text.FirstDecoded(segment)
		if b != '.' || dots == 2 {
			return 0
		}
		dots++
		segment = segment[width:]
	}
	return dots
}

// shorten drops the last segment of the path at start, unless that is a file's drive.
func (p *Parser) shorten(start int) {
	path := p.out[start:]
	isDrive := p.isFile && len(path) == len("/C:") && text.IsLetter(path[1]) && path[2] == ':'
	if len(path) > 0 && !isDrive {
		p.out = p.out[:start+bytes.LastIndexByte(path, '/')]
	}
}

// startsWithDrive reports whether the first segment of s is like "C:" or "C|".
func startsWithDrive(s string) bool {
	return len(s) >= 2 && text.IsLetter(s[0]) && (s[1] == ':' || s[1] == '|') && (len(s) == 2 || endsSpecialAuthority[s[2]])
}

// guardPath keeps the path at start, of a URL with no host, from passing for an authority.
func (p *Parser) guardPath(start int) {
	if bytes.HasPrefix(p.out[start:], []byte("//")) {
		p.out = slices.Insert(p.out, start, '/', '.')
	}
}

// appendOpaquePath is the opaque path state. It returns the input from the query or fragment on.
func (p *Parser) appendOpaquePath(rest string) string {
	end := indexIn(rest, endsPath)
	// A last space would be trimmed off if the query or fragment were ever removed.
	path, endsInSpace := strings.CutSuffix(rest[:end], " ")
	p.out = appendEncoded(p.out, path, keptInOpaquePath)
	if endsInSpace {
		p.out = append(p.out, "%20"...)
	}
	return rest[end:]
}

// appendQueryAndFragment is the query and fragment states. Rest is empty, or starts with '?' or '#'.
func (p *Parser) appendQueryAndFragment(rest string) {
	query, fragment, hasFragment := strings.Cut(rest, "#")
	if p.isSpecial {
		p.out = appendEncoded(p.out, query, keptInSpecialQuery)
	} else {
		p.out = appendEncoded(p.out, query, keptInQuery)
	}
	if hasFragment {
		p.out = appendEncoded(append(p.out, '#'), fragment, keptInFragment)
	}
}
