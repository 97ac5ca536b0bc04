package hosts

import (
	"encoding/binary"
	"math"
	"net/netip"
	"strconv"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
)

// EndsInNumber reports whether a browser takes a decoded host for an IPv4
// address, sound or not: its last label is digits, or 0x and hex digits.
func EndsInNumber(host string) bool {
	host = strings.TrimSuffix(host, ".")
	last := host[strings.LastIndexByte(host, '.')+1:]
	if last == "" || !text.IsDigit(last[0]) {
		return false
	}
	_, isNumber := parseNumber(last)
	return isNumber || text.AllDigits(last)
}

// parseNumber reads a decimal, octal or hex number. One over 32 bits gives 1<<32.
func parseNumber(s string) (value uint64, ok bool) {
	base, digits := uint64(10), s
	switch {
	case len(s) >= 2 && s[0] == '0' && text.Lower(s[1]) == 'x':
		base, digits = 16, s[2:]
	case len(s) >= 2 && s[0] == '0':
		base, digits = 8, s[1:]
	}
	for _, b := range []byte(digits) {
		digit, isHex := text.Unhex(b)
		if !isHex || uint64(digit) >= base {
			return 0, false
		}
		value = min(value*base+uint64(digit), math.MaxUint32+1)
	}
	return value, s != ""
}

// rewriteIPv4 replaces dst[start:] by its address. That has up to four numbers,
// of which the last fills all the bytes that are left.
func rewriteIPv4(dst []byte, start int) ([]byte, Kind) {
	rest := strings.TrimSuffix(text.View(dst[start:]), ".")
	var address uint64
	for bitsLeft := 32; bitsLeft > 0; {
		part, after, hasMore := strings.Cut(rest, ".")
		bits := bitsLeft
		if hasMore {
			bits = 8
		}
		value, ok := parseNumber(part)
		bitsLeft -= bits
		if !ok || value >= 1<<bits || hasMore && bitsLeft == 0 {
			return dst, BadIPv4
		}
		address |= value << bitsLeft
		rest = after
	}
	var octets [4]byte
	binary.BigEndian.PutUint32(octets[:], uint32(address))
	return netip.AddrFrom4(octets).AppendTo(dst[:start]), IPv4
}

// appendIPv6 takes a host in brackets. RFC 3986 has the same addresses, so its
// grammar says where a fault lies.
func appendIPv6(dst []byte, host string) ([]byte, Result) {
	const lead = "x://"
	start := len(dst)
	dst = append(append(dst, lead...), host...)
	var tokens urllex.Tokens
	isValid := urllex.RFC3986.Scan(&tokens, dst[start:])
	dst = dst[:start]

	end := strings.IndexByte(host, ']') + 1
	switch {
	case len(host) > 1 && text.Lower(host[1]) == 'v': // RFC 3986's room for later versions
		return dst, Result{BadIPv6, 1}
	case end > 0 && end < len(host) && tokens.Offset()-len(lead) >= end:
		return dst, Result{BadIPv6, end}
	case !isValid:
		return dst, Result{BadIPv6, tokens.Offset() - len(lead)}
	}
	address, err := netip.ParseAddr(host[1 : end-1])
	if err != nil {
		return dst, Result{BadIPv6, 1}
	}

	dst = append(dst, '[')
	if address.Is4In6() { // netip would write its end in decimal
		octets := address.As16()
		dst = append(dst, "::ffff:"...)
		dst = strconv.AppendUint(dst, uint64(binary.BigEndian.Uint16(octets[12:])), 16)
		dst = append(dst, ':')
		dst = strconv.AppendUint(dst, uint64(binary.BigEndian.Uint16(octets[14:])), 16)
	} else {
		dst = address.AppendTo(dst)
	}
	return append(dst, ']'), Result{Kind: IPv6}
}
