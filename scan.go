// Package urllex validates URLs and splits them into tokens, in one pass and
// without allocating.
//
//	rtsp://admin:hunter2@example.com:554/live/1?track=2#top
//	└┬─┘   └─┬─┘ └──┬──┘ └────┬────┘ └┬┘└──┬──┘ └──┬──┘ └┬┘
//	Scheme  User Password    Host   Port  Path   Query Fragment
//
// A token is a span of the input exactly as written: nothing is decoded or
// changed to lower case. Absent differs from empty, so "http://a/?" has an
// empty query; only an empty path counts as absent.
//
// A [Grammar] decides what is valid. [Parse] is the easiest way to use one. [Grammar.Scan]
// is the fastest way for one URL, and [Grammar.ScanColumn] for many. [Grammar.ScanLines]
// and [Scanner] read lists with one URL on each line, and [Grammar.CheckLines] finds only
// the invalid lines of a list. [Diagnose] says why a URL was rejected.
//
// Other packages build on the scan. Package neturl gives exactly net/url's results, scheme
// has typed views, urlutil reads queries and resolves links, find locates URLs in text,
// and redact hides their secrets.
package urllex

import (
	"unsafe"

	"github.com/urllex/urllex/internal/automaton"
)

// MaxLength is the length of the longest input that is scanned, 1 GiB. A longer
// one is rejected unread, with the reason [TooLong].
const MaxLength = 1 << 30

// Scan reports whether all of src is valid, and sets t to its tokens. If it is
// not, t holds the offset of the fault and the tokens that were complete before
// it. Scan takes linear time, never allocates, and reads nothing outside src.
func (g *Grammar) Scan(t *Tokens, src []byte) bool {
	if g == nil {
		panic(noGrammar)
	}
	scan(g, t, unsafe.String(unsafe.SliceData(src), len(src)))
	return t.valid
}

// ScanString is like [Grammar.Scan], but takes a string.
func (g *Grammar) ScanString(t *Tokens, src string) bool {
	if g == nil {
		panic(noGrammar)
	}
	scan(g, t, src)
	return t.valid
}

// Token names a part of a URL.
type Token uint8

// These are the tokens, in the order in which a URL holds them. A token does not include
// its delimiters, but a path keeps its leading '/' and an IP literal keeps its brackets.
const (
	Scheme Token = iota
	User
	Password
	Host
	Port
	Path
	Query
	Fragment
)

// String returns the token's name in lower case, as grammar files write it.
func (k Token) String() string {
	if k > Fragment {
		return "invalid token"
	}
	return [...]string{"scheme", "user", "password", "host", "port", "path", "query", "fragment"}[k]
}

// Span is a range of bytes, from Start up to but not including End.
type Span struct{ Start, End int }

// Tokens is the result of a scan. It holds offsets and no pointers, and can be
// copied and reused. The zero value is invalid and has no tokens. Equal scans
// need not give values that are ==; compare what the methods return.
type Tokens struct {
	layout layout // which of the cuts each token starts and ends at
	valid  bool
	cuts   [automaton.NumCuts]uint32 // positions that the scan noted
}

// layout is an automaton.Layout with each pair as a struct, which the compiler
// keeps in registers. It would copy an array through memory.
type layout [automaton.MaxTokens]struct{ start, end automaton.Mark }

// Span returns where a token lies in the input, and whether it is present.
// After a fault, a token is present if every valid input that starts with the
// bytes before the fault has it in the same place. An unknown token is absent.
func (t *Tokens) Span(k Token) (span Span, present bool) {
	// This shape fits the compiler's budget for inlining URL.Span.
	if k <= Fragment {
		marks := t.layout[k]
		span = Span{
			Start: int(t.cuts[marks.start&automaton.CutMask]) + int(marks.start>>automaton.DeltaShift&automaton.MaxDelta),
			End:   int(t.cuts[marks.end&automaton.CutMask]),
		}
		if k != Path || span.Start != span.End {
			return span, marks.end != 0
		}
	}
	return Span{}, false
}

// Valid reports whether the input was valid.
func (t *Tokens) Valid() bool { return t.valid }

// Offset returns the length of the longest prefix of the input that some valid input
// starts with. That is the index of the first byte with which the input can no longer
// become valid. If the input is valid, or only ends too early, Offset returns its length.
func (t *Tokens) Offset() int { return int(t.cuts[automaton.EndCut]) }
