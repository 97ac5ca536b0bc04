package scheme

import (
	"cmp"
	"errors"
	"math"
	"net/netip"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/schemes"
)

// [Port] and [Addr] return these errors.
var (
	ErrNoPort    = errors.New("scheme: the URL has no port, and its scheme no default")
	ErrPortRange = errors.New("scheme: the port is over 65535")
	ErrNotIP     = errors.New("scheme: the host is not an IP address")
	ErrIPv4Range = errors.New("scheme: a number of the IPv4 address is over 255")
	// ErrIPv4Zero means that a number has a leading zero, as in 010.0.0.1. Some programs read
	// such a number as octal.
	ErrIPv4Zero = errors.New("scheme: a number of the IPv4 address has a leading zero")
)

// DefaultPort returns the default port of a scheme, and whether it has one. The scheme may
// be in any letter case.
func DefaultPort[T urllex.Text](scheme T) (port uint16, ok bool) {
	port = facts(scheme).Port
	return port, port != 0
}

// serverInPath finds the host and port of a URL that has no host token. For a
// scheme that it has no rule for, RFC1738 leaves "//host:port" in the path. ok
// is false if the path starts with "//", but what follows is no authority.
func serverInPath[T urllex.Text](u *urllex.URL[T]) (host, port T, ok bool) {
	host, port = u.Host(), u.Port()
	if !strings.HasPrefix(text.View(u.Path()), "//") || !u.Has(urllex.Scheme) || !u.Valid() {
		return host, port, true
	}
	// There, slashes are part of an address or a message ID.
	if view := facts(u.Scheme()).View; view == schemes.Mailto || view == schemes.News {
		return host, port, true
	}
	var tokens urllex.Tokens
	if !urllex.Lenient.ScanString(&tokens, text.View(u.Source())) {
		return host, port, false
	}
	split := urllex.NewURL(u.Source(), &tokens)
	return split.Host(), split.Port(), true
}

// Port returns the URL's port or, if that is absent or empty, its scheme's default.
//
// Like [Addr] and [Hostname], it also reads a URL such as wss://example.com:8443/
// under [urllex.RFC1738], which leaves the host and port in the path token. If
// they cannot be told apart there, the error matches [ErrMalformed].
func Port[T urllex.Text](u urllex.URL[T]) (uint16, error) {
	written := text.View(u.Port())
	if written == "" {
		row := schemes.Lookup(text.View(u.Scheme()))
		// Every built-in grammar marks an http URL's host, so the commonest case skips the check.
		if row.View != schemes.HTTP && !u.Has(urllex.Host) {
			_, port, ok := serverInPath(&u)
			if !ok {
				return 0, errAuthority
			}
			written = text.View(port)
		}
		switch {
		case written != "":
		case row.Port != 0:
			return row.Port, nil
		default:
			return 0, ErrNoPort
		}
	}
	if !text.AllDigits(written) { // a user's grammar can mark anything as the port
		return 0, ErrMalformed
	}
	if port := decimal(written); port <= math.MaxUint16 {
		return uint16(port), nil
	}
	return 0, ErrPortRange
}

// decimal returns the value of some digits, or 65536 if it is more.
func decimal(digits string) (value int) {
	for i := range len(digits) {
		value = min(10*value+int(digits[i]-'0'), math.MaxUint16+1)
	}
	return value
}

// Addr returns the host as an IP address. An IPv6 zone may be written with "%"
// or, as RFC 6874 has it, "%25". Only a zone not seen before can allocate.
//
// Four numbers with a final dot or with escapes, as in "192.0.2.1." and
// "192.0.2.%31", are a name by RFC 3986, and give [ErrNotIP]. But browsers read
// them as an address, so [ErrIPv4Range] and [ErrIPv4Zero] apply to them too.
func Addr[T urllex.Text](u urllex.URL[T]) (netip.Addr, error) {
	written := u.Host()
	if len(written) == 0 && !u.Has(urllex.Host) {
		written, _, _ = serverInPath(&u)
	}
	host := text.View(written)
	if len(host) > 2 && host[0] == '[' && text.Lower(host[1]) != 'v' {
		return ipv6(host[1 : len(host)-1])
	}
	if host == "" || !text.IsDigit(host[0]) && host[0] != '%' {
		return netip.Addr{}, ErrNotIP
	}
	return ipv4(host)
}

func ipv6(literal string) (netip.Addr, error) {
	literal, zone, _ := strings.Cut(literal, "%")
	addr, err := netip.ParseAddr(literal)
	if err != nil {
		// A user's grammar may let a bad number through in "::ffff:1.2.3.256".
		_, tailErr := ipv4(literal[strings.LastIndexByte(literal, ':')+1:])
		return netip.Addr{}, cmp.Or(tailErr, ErrNotIP)
	}
	if len(zone) > 2 {
		zone = strings.TrimPrefix(zone, "25")
	}
	return addr.WithZone(zone), nil // which keeps a copy of zone
}

func ipv4(host string) (netip.Addr, error) {
	var (
		octets [4]byte
		err    error
		isName bool // it has an escape or a final dot
		pos    int
	)
	for i := range octets {
		value, digits := 0, 0
		for pos < len(host) {
			b := host[pos]
			if b == '%' {
				decoded, ok := text.Escaped(host[pos:])
				if !ok {
					return netip.Addr{}, ErrNotIP
				}
				b, isName = decoded, true
				pos += len("HH")
			}
			pos++
			if b == '.' {
				isName = isName || pos == len(host)
				break
			}
			if !text.IsDigit(b) {
				return netip.Addr{}, ErrNotIP
			}
			value = min(10*value+int(b-'0'), math.MaxUint8+1)
			digits++
		}
		switch {
		case digits == 0:
			return netip.Addr{}, ErrNotIP
		case value > math.MaxUint8:
			err = ErrIPv4Range
		case err == nil && hasLeadingZero(value, digits):
			err = ErrIPv4Zero
		}
		octets[i] = byte(value)
	}
	switch {
	case pos < len(host), isName && err == nil:
		return netip.Addr{}, ErrNotIP
	case err != nil:
		return netip.Addr{}, err
	}
	return netip.AddrFrom4(octets), nil
}

// hasLeadingZero reports whether a value up to 255 needs fewer digits than it has.
func hasLeadingZero(value, digits int) bool {
	return digits > 3 || digits == 3 && value < 100 || digits == 2 && value < 10
}

// Hostname returns the host without the brackets of an IP literal.
func Hostname[T urllex.Text](u urllex.URL[T]) T {
	host := u.Host()
	if len(host) == 0 && !u.Has(urllex.Host) {
		host, _, _ = serverInPath(&u)
	}
	if len(host) >= 2 && host[0] == '[' {
		host = host[1 : len(host)-1]
	}
	return text.Clip(host)
}

// Server is a URL with a host. The views of the network schemes embed it.
type Server[T urllex.Text] struct{ urllex.URL[T] }

// Port returns the port to connect to, or [ErrPortRange].
func (s Server[T]) Port() (uint16, error) { return Port(s.URL) }

// Addr returns the host as an IP address; see [Addr].
func (s Server[T]) Addr() (netip.Addr, error) { return Addr(s.URL) }

func asServer[T urllex.Text](u urllex.URL[T], view schemes.View) (Server[T], error) {
	if err := require(u, view); err != nil {
		return Server[T]{}, err
	}
	if len(u.Host()) == 0 {
		return Server[T]{}, errNoHost
	}
	return Server[T]{u}, nil
}
