package diagnosis

// Most rejects are http or https URLs with a bad byte after the host:
//
//	https://a.example/b?c=d e
//	                       ^
//
// The general way reads such a URL twice more, for its outline and for the
// automaton's state at the fault. But the scan has already found the host and the
// part. And a built-in grammar takes the same bytes anywhere in one part, outside
// an escape, so the state at the part's start serves as well. A user's grammar need
// not, and gets no shortcut. A test holds the two ways equal.

import (
	"strings"

	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/engine/outline"
	"github.com/urllex/urllex/internal/schemes"
)

// Settled is what the failed scan knows of the input. An absent token has zeros.
type Settled struct {
	HostStart, HostEnd int
	PathEnd            int
	HasQuery           bool
}

// tailRows holds, for the path, query and fragment, the state at that part's start.
type tailRows [Fragment + 1]uint32

func tailRowsOf(m *automaton.Machine) (rows tailRows) {
	rows[Path], _ = follow(m, 0, "http://a.example/")
	rows[Query], _ = follow(m, rows[Path], "?")
	rows[Fragment], _ = follow(m, rows[Path], "#")
	return rows
}

// readWebURL takes the outline and the state from the scan, and reports whether it could.
func (d *diagnosis) readWebURL(s *Settled) bool {
	// One comparison serves both schemes, as a branch between them is hard to predict.
	schemeEnd := s.HostStart - len("://")
	switch {
	case schemeEnd < len("http") || schemeEnd > len("https") || s.HostEnd >= d.at || s.HostEnd <= s.HostStart:
		return false
	case !strings.HasPrefix(d.src, "http") || d.src[schemeEnd-1] != "https"[schemeEnd-1] || d.src[schemeEnd] != ':':
		return false
	case d.src[s.HostEnd] != '/' || d.src[s.HostStart] == '[':
		return false
	}
	// Go would build a literal elsewhere and copy it, which stalls the CPU.
	d.FirstDelimiter, d.SchemeEnd = schemeEnd, schemeEnd
	d.UserEnd, d.LoginEnd = outline.None, outline.None
	d.Authority, d.Host = s.HostStart, s.HostStart
	d.HostEnd, d.Path = s.HostEnd, s.HostEnd
	d.view = schemes.HTTP
	switch {
	case s.PathEnd == 0:
		d.tailPart = Path
	case !s.HasQuery && d.byteAt(s.PathEnd) == '?':
		d.tailPart = Query
	default:
		d.tailPart = Fragment
	}
	d.row, _ = follow(d.machine, d.traits.tailRows[d.tailPart], d.openEscape())
	d.hasRow = true
	return true
}
