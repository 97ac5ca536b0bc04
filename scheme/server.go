package scheme

import (
	"errors"
	"math"
	"net/netip"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/text"
)

// The errors of [Port] and [Addr].
var (
	ErrNoPort    = errors.New("scheme: the URL has no port, and its scheme no default")
	ErrPortRange = errors.New("scheme: the port is over 65535")
	ErrNotIP     = errors.New("scheme: the host is not an IP address")
	ErrIPv4Range = errors.New("scheme: a number of the IPv4 address is over 255")
	// ErrIPv4Zero is for hosts such as 010.0.0.1, which some programs read as octal.
	ErrIPv4Zero = errors.New("scheme: a number of the IPv4 address has a leading zero")
)

var defaultPorts = [...]struct {
	scheme string
	port   uint16
}{
	{"https", 443}, {"http", 80}, {"ftp", 21}, {"telnet", 23}, {"rtsp", 554}, {"rtspu", 554}, {"rtsps", 322},
	{"ws", 80}, {"wss", 443},
}

// DefaultPort returns the port of a scheme, in any letter case, if it has one.
func DefaultPort[T urllex.Text](scheme T) (port uint16, ok bool) {
	for i := range defaultPorts {
		if text.EqualLower(text.View(scheme), defaultPorts[i].scheme) {
			return defaultPorts[i].port, true
		}
	}
	return 0, false
}

// Port returns the URL's port or, if that is absent or empty, its scheme's default.
func Port[T urllex.Text](u urllex.URL[T]) (uint16, error) {
	written := text.View(u.Port())
	if written == "" {
		if port, ok := DefaultPort(u.Scheme()); ok {
			return port, nil
		}
		return 0, ErrNoPort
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
func Addr[T urllex.Text](u urllex.URL[T]) (netip.Addr, error) {
	host := text.View(u.Host())
	if len(host) > 2 && host[0] == '[' && text.Lower(host[1]) != 'v' {
		return ipv6(host[1 : len(host)-1])
	}
	if host == "" || !text.IsDigit(host[len(host)-1]) {
		return netip.Addr{}, ErrNotIP
	}
	return ipv4(host)
}

func ipv6(literal string) (netip.Addr, error) {
	literal, zone, _ := strings.Cut(literal, "%")
	addr, err := netip.ParseAddr(literal)
	if err != nil {
		return netip.Addr{}, ErrNotIP
	}
	if len(zone) > 2 {
		zone = strings.TrimPrefix(zone, "25")
	}
	return addr.WithZone(zone), nil // which keeps a copy of zone
}

func ipv4(host string) (netip.Addr, error) {
	var octets [4]byte
	var err error
	for i := range octets {
		number, rest, more := strings.Cut(host, ".")
		value := decimal(number)
		switch {
		case !text.AllDigits(number) || more != (i < 3):
			return netip.Addr{}, ErrNotIP
		case value > math.MaxUint8:
			err = ErrIPv4Range
		case err == nil && len(number) > 1 && number[0] == '0':
			err = ErrIPv4Zero
		}
		octets[i], host = byte(value), rest
	}
	if err != nil {
		return netip.Addr{}, err
	}
	return netip.AddrFrom4(octets), nil
}

// Hostname returns the host without the brackets of an IP literal.
func Hostname[T urllex.Text](u urllex.URL[T]) T {
	host := u.Host()
	if len(host) >= 2 && host[0] == '[' {
		return host[1 : len(host)-1]
	}
	return host
}

// Server is what the views of the network schemes share: a URL with a host.
type Server[T urllex.Text] struct{ urllex.URL[T] }

// Port returns the port to connect to, or [ErrPortRange].
func (s Server[T]) Port() (uint16, error) { return Port(s.URL) }

// Addr returns the host as an IP address; see [Addr].
func (s Server[T]) Addr() (netip.Addr, error) { return Addr(s.URL) }

func asServer[T urllex.Text](u urllex.URL[T], schemes ...string) (Server[T], error) {
	if err := require(u, schemes...); err != nil {
		return Server[T]{}, err
	}
	if len(u.Host()) == 0 {
		return Server[T]{}, errNoHost
	}
	return Server[T]{u}, nil
}
