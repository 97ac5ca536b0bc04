package step

// Nearly all URLs meet a policy, and show it at a glance: a scheme that is written
// as in the flag, a host that starts with a letter, and no long port. The tests here
// clear those. They clear no URL that breaks the policy, and leave all others to judge.

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
)

// Screen returns how many of the lines of buf, from the first on, are valid and
// sure to meet the policy.
func (p *Policy) Screen(buf []byte, lines []urllex.Line) (cleared int) {
	for cleared < len(lines) {
		if p.prefixes != nil {
			cleared += countPlain(p.prefixes, buf, lines[cleared:])
		}
		if cleared == len(lines) {
			break
		}
		line := &lines[cleared]
		url := buf[line.Span.Start:line.Span.End]
		if len(url) == 0 || !line.Tokens.Valid() || !p.clears(url, &line.Tokens) {
			break
		}
		cleared++
	}
	return cleared
}

func (p *Policy) clears(url []byte, tokens *urllex.Tokens) bool {
	scheme, _ := tokens.Span(urllex.Scheme)
	if p.schemes != nil && !slices.Contains(p.schemes, text.View(url[scheme.Start:scheme.End])) {
		return false
	}
	if !p.ranges {
		return true
	}
	// An IP address starts with a digit, an escape or a bracket.
	host, _ := tokens.Span(urllex.Host)
	port, _ := tokens.Span(urllex.Port)
	return host.Start < host.End && text.IsLetter(url[host.Start]) && port.End-port.Start < len("65536")
}

// countPlain counts the leading lines that are one of the prefixes, a name and no
// port. It reads one token, and has no branch that depends on which prefix it is.
func countPlain(prefixes *[9]uint64, buf []byte, lines []urllex.Line) int {
	for i := range lines {
		line := &lines[i]
		host, _ := line.Tokens.Span(urllex.Host)
		rest := buf[line.Span.Start:]
		if !line.Tokens.Valid() || uint(host.Start-1) >= 8 || len(rest) <= 8 || host.End >= len(rest) {
			return i
		}
		prefix := binary.LittleEndian.Uint64(rest) & (math.MaxUint64 >> ((64 - 8*host.Start) & 63))
		if prefix != prefixes[host.Start] || !text.IsLetter(rest[host.Start]) || rest[host.End] == ':' {
			return i
		}
	}
	return len(lines)
}

func packPrefixes(schemes []string) *[9]uint64 {
	if schemes == nil {
		schemes = []string{"https", "http", "ftp"} // any would do, and these are the commonest
	}
	var prefixes [9]uint64
	for _, name := range slices.Backward(schemes) {
		var padded [8]byte
		if prefix := name + "://"; len(prefix) <= len(padded) {
			copy(padded[:], prefix)
			prefixes[len(prefix)] = binary.LittleEndian.Uint64(padded[:])
		}
	}
	return &prefixes
}
