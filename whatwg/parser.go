package whatwg

// Nearly all URLs are as a browser writes them, or almost. So a URL takes the
// cheapest way that fits it:
//
//	plain     the grammar of web URLs finds nothing to repair, and the input is the result
//	other     nor does that of local files and other schemes
//	mended    the first grammar passed all up to the path, perhaps once in lower case;
//	          only the rest is written anew
//	standard  the whole algorithm, in standard.go

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/browser"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// MaxLength is the length of the longest input that is parsed, 128 MiB. It is lower than
// [urllex.MaxLength] because escapes can make the result three times as long as the input,
// and a base URL adds its own length.
const MaxLength = urllex.MaxLength / 8

// Parser parses many URLs, and reuses one buffer for them. Once the buffer has grown, the
// Parser allocates only for a host that is not ASCII. The zero value is ready to use. A
// Parser is not safe for concurrent use.
type Parser struct {
	// Base is the URL that relative links are resolved against. If it is the zero value, only
	// absolute URLs are accepted.
	Base URL

	out     []byte
	cleaned []byte          // the input without its tabs and line ends, if it has any
	kept    []byte          // the URLs that one call of ScanColumn has repaired
	room    []urllex.Tokens // for ScanColumn, if it has no column for tokens
	fault   Fault

	isSpecial, isFile bool // what the scheme of the URL in hand is
}

// Scan reports whether a browser accepts src. If so, it returns the URL as the browser
// would write it, and sets t to the tokens of that URL. If not, [Parser.Fault] says why.
//
// The result is either src itself, or a buffer that the next call overwrites. Do not pass
// that buffer back to Scan as src.
func (p *Parser) Scan(t *urllex.Tokens, src []byte) (href []byte, ok bool) {
	if scanPlain(t, text.View(src)) {
		return text.Clip(src), true
	}
	repaired, ok := p.repair(t, text.View(src))
	return text.As[[]byte](repaired), ok
}

// ScanString is like [Parser.Scan], but takes a string. Later calls do not overwrite its
// result, so it allocates if src needs repair.
func (p *Parser) ScanString(t *urllex.Tokens, src string) (href string, ok bool) {
	if scanPlain(t, src) {
		return src, true
	}
	return p.repairString(t, src)
}

// Fault says why the last call of [Parser.Scan] or [Parser.ScanString] failed.
func (p *Parser) Fault() Fault { return p.fault }

// scanPlain reports whether src needs no repair. Either way, it sets t to the
// result of the plain grammar.
func scanPlain(t *urllex.Tokens, src string) bool {
	if !browser.Plain.ScanString(t, src) || len(src) > MaxLength {
		return false
	}
	path, hasPath := t.Span(urllex.Path)
	return hasPath && !hasDotSegment(src, path)
}

// hasDotSegment checks what the grammars leave out.
func hasDotSegment(src string, path urllex.Span) bool {
	// The search is fastest on a text that fills a vector.
	near := src[:min(len(src), max(path.End, search.ShortestTriples))]
	for pos := path.Start; ; pos++ {
		pos = browser.DotStarts.Index(near, pos, search.Vector)
		if pos >= path.End {
			return false
		}
		segment, _, _ := strings.Cut(src[pos+1:path.End], "/")
		if countDots(segment) > 0 {
			return true
		}
	}
}

// repair goes on from a call of scanPlain that failed. Its result is src, or a
// view of the parser's buffer.
func (p *Parser) repair(t *urllex.Tokens, src string) (href string, ok bool) {
	if len(src) > MaxLength {
		return p.reject(t, Fault{Offset: MaxLength, Reason: urllex.TooLong, message: "the URL is longer than 128 MiB"})
	}
	if !p.mend(t, src) {
		if scanOther(t, src) {
			return src, true
		}
		if !p.parse(src) {
			return p.reject(t, p.fault)
		}
	}
	if !browser.Href.Scan(t, p.out) { // only its length can be at fault
		return p.reject(t, Fault{Offset: len(src), Reason: urllex.TooLong, message: "the URL is longer than 1 GiB with its base"})
	}
	return text.View(p.out), true
}

// repairString is repair with a result that stays good.
func (p *Parser) repairString(t *urllex.Tokens, src string) (href string, ok bool) {
	href, ok = p.repair(t, src)
	if href == src {
		return src, ok
	}
	return strings.Clone(href), ok
}

// scanOther is scanPlain for URLs that are not of the web.
func scanOther(t *urllex.Tokens, src string) bool {
	if !browser.Other.ScanString(t, src) {
		return false
	}
	path, _ := t.Span(urllex.Path)
	return !hasDotSegment(src, path)
}

func (p *Parser) reject(t *urllex.Tokens, fault Fault) (href string, ok bool) {
	*t, p.fault = urllex.Tokens{}, fault
	return "", false
}

// mend writes a URL whose scheme, host and port need at most to be put in lower
// case. It reports whether src is one.
func (p *Parser) mend(t *urllex.Tokens, src string) bool {
	head := browser.HeadLength(t, src)
	if head > 0 {
		p.out = append(p.out[:0], src[:head]...)
	} else {
		head = p.lowerHead(t, src)
	}
	if head == 0 {
		return false
	}
	p.isSpecial, p.isFile = true, false
	p.appendAfterHost(p.withoutLineEnds(trimEnd(src[head:])))
	return true
}

// lowerHead writes all up to the path in lower case, if a capital stopped the
// plain grammar and that is all it takes. It returns the length written, or 0.
func (p *Parser) lowerHead(t *urllex.Tokens, src string) int {
	end := t.Offset()
	if end >= len(src) || text.Lower(src[end]) == src[end] {
		return 0
	}
	end = max(end, min(len("https://"), len(src)))
	end += indexIn(src[end:], endsAuthority)
	p.out = text.AppendLower(p.out[:0], src[:end])
	if !browser.Plain.Scan(t, p.out) || browser.HeadLength(t, text.View(p.out)) != end {
		return 0
	}
	return end
}
