package step

import (
	"bytes"
	"net/netip"
	"strings"

	"golang.org/x/net/idna"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/suffix"
	"github.com/urllex/urllex/whatwg"
)

// Resolver makes whole URLs of links that are relative, or lack their scheme, as a browser does.
type Resolver struct {
	// Base serves the records that have none of their own. It may be the zero value.
	Base whatwg.URL
	// HasOwnBases is set if each record has its base in the cell BaseCell.
	HasOwnBases bool
	BaseCell    int
	// DefaultScheme is empty if there is none.
	DefaultScheme string
}

// IsIdle reports whether there is nothing to resolve a link by.
func (s *Resolver) IsIdle() bool { return !s.HasOwnBases && !s.Base.Valid() && s.DefaultScheme == "" }

// Step is the [Step], which comes before the judge.
func (s *Resolver) Step() func(*record.Batch) { return (&resolving{Resolver: s}).apply }

type resolving struct {
	*Resolver
	parser, baseParser whatwg.Parser
}

func (s *resolving) apply(b *record.Batch) {
	s.parser.Base = s.Base
	lastBase := "" // the rows of one page tend to follow each other
	for _, row := range b.Selected {
		if b.Kinds[row] != record.URL {
			continue
		}
		ownBase := ""
		if s.HasOwnBases {
			ownBase = b.Cell(row, s.BaseCell)
		}
		if startsAsWebURL(text.View(b.URL(row))) {
			continue
		}
		if ownBase != lastBase {
			lastBase = ownBase
			s.parser.Base = s.parseBase(b, ownBase)
		}
		s.resolve(b, row, ownBase != "" || s.Base.Valid())
	}
}

func (s *resolving) resolve(b *record.Batch, row record.Row, hasBase bool) {
	if prefix := browserPrefix(s.DefaultScheme, text.View(b.URL(row)), hasBase); prefix != "" {
		b.AddToFront(row, s.DefaultScheme+prefix)
	}
	href, ok := s.parser.Scan(&b.Tokens[row], b.URL(row))
	if ok {
		if !bytes.Equal(href, b.URL(row)) {
			setHref(b, row, href)
		}
		return
	}
	fault := s.parser.Fault()
	problem := fault.Message()
	switch {
	case !s.HasOwnBases || fault.Reason != urllex.NoScheme || s.parser.Base.Valid():
	case hasBase:
		problem = "the link is relative, and its base is not a valid URL"
	default:
		problem = "the link is relative, and its base is empty"
	}
	b.Reject(row, fault.Reason, fault.Offset, problem)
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
// The result is good until the next call.
func (s *resolving) parseBase(b *record.Batch, own string) whatwg.URL {
	if own == "" {
		return s.Base
	}
	if prefix := browserPrefix(s.DefaultScheme, own, false); prefix != "" {
		own = text.View(b.Slice(b.Keep(s.DefaultScheme, prefix, own)))
	}
	var tokens urllex.Tokens
	href, ok := s.baseParser.Scan(&tokens, text.As[[]byte](own))
	if !ok {
		return whatwg.URL{}
	}
	return whatwg.URL{URL: urllex.NewURL(text.View(href), &tokens)}
}

// isClearlyHost tells "example.com/a" from "page.html", "setup.py" and
// "index.php/a", all of which may be relative links.
func isClearlyHost(link string) bool {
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
