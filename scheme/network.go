package scheme

import (
	"iter"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/schemes"
)

// HTTP is an http or https URL. The default ports are 80 and 443.
type HTTP[T urllex.Text] struct{ Server[T] }

// AsHTTP views u as an http or https URL.
func AsHTTP[T urllex.Text](u urllex.URL[T]) (HTTP[T], error) {
	server, err := asServer(u, schemes.HTTP)
	return HTTP[T]{server}, err
}

// Secure reports whether the scheme is https.
func (h HTTP[T]) Secure() bool { return facts(h.Scheme()).Secure }

// AppendTarget appends what a request line would hold: the path, or "/" if
// there is none, and the query.
func (h HTTP[T]) AppendTarget(dst []byte) []byte {
	dst = append(dst, h.Path()...)
	if !h.Has(urllex.Path) {
		dst = append(dst, '/')
	}
	if h.Has(urllex.Query) {
		dst = append(append(dst, '?'), h.Query()...)
	}
	return dst
}

// FTP is an ftp URL. The default port is 21.
type FTP[T urllex.Text] struct{ Server[T] }

const ftpTypeKey = ";type="

// AsFTP views u as an ftp URL.
func AsFTP[T urllex.Text](u urllex.URL[T]) (FTP[T], error) {
	server, err := asServer(u, schemes.FTP)
	f := FTP[T]{server}
	if err == nil && f.Type() == 0 && strings.Contains(text.View(u.Path()), ftpTypeKey) {
		return FTP[T]{}, errFTPType
	}
	return f, err
}

// Anonymous reports whether the URL has no login.
func (f FTP[T]) Anonymous() bool { return !f.Has(urllex.User) }

// Type returns the transfer type from a final ";type=", in lower case: 'a' for text, 'i'
// for binary, or 'd' for a directory listing. It returns 0 if the URL names no type.
func (f FTP[T]) Type() byte {
	path := text.View(f.Path())
	if path == "" || !strings.HasSuffix(path[:len(path)-1], ftpTypeKey) {
		return 0
	}
	if code := text.Lower(path[len(path)-1]); code == 'a' || code == 'i' || code == 'd' {
		return code
	}
	return 0
}

// Segments yields the directories and then the file name, without the type. The
// name is empty if the path ends in '/'.
func (f FTP[T]) Segments() iter.Seq[T] {
	return func(yield func(T) bool) {
		path := f.Path()
		if f.Type() != 0 {
			path = path[:len(path)-len(ftpTypeKey)-1]
		}
		text.Segments(path, yield)
	}
}

// Telnet is a telnet URL. The default port is 23.
type Telnet[T urllex.Text] struct{ Server[T] }

// AsTelnet views u as a telnet URL.
func AsTelnet[T urllex.Text](u urllex.URL[T]) (Telnet[T], error) {
	server, err := asServer(u, schemes.Telnet)
	if err == nil && (len(u.Path()) > 1 || u.Has(urllex.Query)) {
		return Telnet[T]{}, errTelnetPath
	}
	return Telnet[T]{server}, err
}

// RTSP is an rtsp, rtspu or rtsps URL. The default port is 554, and 322 for rtsps.
type RTSP[T urllex.Text] struct{ Server[T] }

// AsRTSP views u as an rtsp, rtspu or rtsps URL.
func AsRTSP[T urllex.Text](u urllex.URL[T]) (RTSP[T], error) {
	server, err := asServer(u, schemes.RTSP)
	return RTSP[T]{server}, err
}

// Network returns "udp" for rtspu, and otherwise "tcp", as net.Dial takes them.
func (r RTSP[T]) Network() string {
	if facts(r.Scheme()).Datagram {
		return "udp"
	}
	return "tcp"
}

// Secure reports whether the scheme is rtsps.
func (r RTSP[T]) Secure() bool { return facts(r.Scheme()).Secure }
