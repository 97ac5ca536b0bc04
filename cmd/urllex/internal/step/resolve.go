package step

import (
	"net/netip"
	"strings"

	"golang.org/x/net/idna"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/suffix"
	"github.com/urllex/urllex/whatwg"
)

// Resolver is [Browse] for links that may be relative, or lack their scheme.
type Resolver struct {
	// Base serves the records that have none of their own. It may be the zero value.
	Base whatwg.URL
	// HasOwnBases is set if a record's Base counts.
	HasOwnBases bool
	// DefaultScheme is empty if there is none.
	DefaultScheme string
}

// Resolve is the [Step].
func (s *Resolver) Resolve(b *record.Batch) {
	parser := parsers.Get().(*whatwg.Parser)
	defer parsers.Put(parser)
	defer func() { parser.Base = whatwg.URL{} }()
	baseParser := parsers.Get().(*whatwg.Parser)
	defer parsers.Put(baseParser)

	parser.Base = s.Base
	lastBase := "" // the rows of one page tend to follow each other
	for i := range b.Records {
		r := &b.Records[i]
		if r.IsHref || !r.Passed() {
			continue
		}
		if r.Tokens.Valid() { // it has a scheme and a host
			browse(parser, b, r)
			continue
		}
		if s.HasOwnBases && r.Base != lastBase {
			lastBase = r.Base
			parser.Base = s.parseBase(baseParser, b, r.Base)
		}
		hasBase := lastBase != "" || s.Base.Valid()
		if prefix := browserPrefix(s.DefaultScheme, text.View(r.URL), hasBase); prefix != "" {
			complete(b, r, s.DefaultScheme, prefix)
		}
		browse(parser, b, r)
		if s.HasOwnBases && r.Reason == urllex.NoScheme && !parser.Base.Valid() {
			r.Problem = "the link is relative, and its base is empty"
			if hasBase {
				r.Problem = "the link is relative, and its base is not a valid URL"
			}
		}
	}
}

// SetBase parses the base that all records share, as it would a record's own.
func (s *Resolver) SetBase(typed string) (err error) {
	typed = strings.TrimSpace(typed)
	if prefix := browserPrefix(s.DefaultScheme, typed, false); prefix != "" {
		typed = s.DefaultScheme + prefix + typed
	}
	s.Base, err = whatwg.Parse(typed)
	return err
}

// parseBase returns the zero URL for a bad base, as any other would be a guess.
// The result is good until the parser's next use.
func (s *Resolver) parseBase(parser *whatwg.Parser, b *record.Batch, own string) whatwg.URL {
	if own == "" {
		return s.Base
	}
	written := b.Keep(own)
	if prefix := browserPrefix(s.DefaultScheme, own, false); prefix != "" {
		written = b.Keep(s.DefaultScheme, prefix, own)
	}
	var tokens urllex.Tokens
	href, ok := parser.Scan(&tokens, written)
	if !ok {
		return whatwg.URL{}
	}
	return whatwg.URL{URL: urllex.NewURL(text.View(href), &tokens)}
}

// isSurelyHost tells "example.com/a" from "page.html", "setup.py" and
// "index.php/a", all of which may be relative links.
func isSurelyHost(link string) bool {
	end := len(firstSegment(link))
	first := strings.ToLower(link[:end])
	if strings.HasPrefix(first, "www.") || strings.Contains(first, ":") {
		return true
	}
	if _, err := netip.ParseAddr(first); err == nil || first == "localhost" {
		return true
	}
	const longestLabel = 63
	label := first[strings.LastIndexByte(first, '.')+1:]
	if !strings.HasPrefix(link[end:], "/") || len(label) > longestLabel {
		return false
	}
	label, err := idna.ToASCII(label)
	return err == nil && suffix.IsTopLevel(label)
}
