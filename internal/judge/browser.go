package judge

import (
	"bytes"
	"slices"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/browser"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/whatwg"
)

// Browser takes the URLs that the WHATWG URL Standard does, and writes them as that does.
type Browser struct{}

// Name implements [Judge].
func (Browser) Name() string { return "whatwg" }

// Repairs implements [Judge].
func (Browser) Repairs() bool { return true }

// Subset implements [Judge].
func (Browser) Subset() *urllex.Grammar { return browser.Plain }

// Splitter implements [Judge].
func (Browser) Splitter() *urllex.Grammar { return browser.Href }

// NewScanner implements [Judge].
func (Browser) NewScanner() Scanner { return new(browserScanner) }

type browserScanner struct {
	parser whatwg.Parser
	// explainer leaves the results of parser alone.
	explainer whatwg.Parser
	hrefs     [][]byte
}

func (s *browserScanner) Scan(t *urllex.Tokens, url []byte) (judged []byte, ok bool) {
	return s.parser.Scan(t, url)
}

func (s *browserScanner) ScanHead(t *urllex.Tokens, url []byte) (judged []byte, ok bool) {
	if bytes.IndexByte(url, ':') < 0 {
		return nil, false
	}
	browser.Plain.Scan(t, url)
	if browser.HeadLength(t, text.View(url)) > 0 {
		return url, true
	}
	return s.Scan(t, url)
}

func (s *browserScanner) ScanColumn(tokens []urllex.Tokens, buf []byte, starts, ends []int32) (judged [][]byte) {
	s.hrefs = slices.Grow(s.hrefs[:0], len(starts))[:len(starts)]
	s.parser.ScanColumn(&whatwg.Columns{Href: s.hrefs, Tokens: tokens}, buf, starts, ends)
	return s.hrefs
}

// Explain parses the URL again, as few are rejected.
func (s *browserScanner) Explain(v *field.Verdict, t *urllex.Tokens, url []byte) {
	s.explainer.Scan(t, url)
	fault := s.explainer.Fault()
	v.Reject(fault.Reason, fault.Offset, fault.Message())
}
