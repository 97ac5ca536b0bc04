package render

import (
	"errors"
	"iter"
	"strconv"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/text"
	"github.com/urllex/urllex/scheme"
)

// detail writes the scheme's view of the URL as a JSON object.
func (v *View) detail() (string, kind) {
	var name [len("mailto")]byte
	u := v.URL()
	written := text.View(u.Scheme())
	if len(written) > len(name) {
		return "", absent
	}
	v.scratch = append(v.scratch[:0], '{')
	var err error
	switch string(text.AppendLower(name[:0], written)) {
	case "http", "https":
		err = describe(scheme.AsHTTP, u, func(h scheme.HTTP[[]byte]) {
			v.truth("secure", h.Secure())
			v.server(u)
		})
	case "ftp":
		err = describe(scheme.AsFTP, u, v.ftp)
	case "file":
		err = describe(scheme.AsFile, u, func(f scheme.File[[]byte]) { v.truth("local", f.Local()) })
	case "mailto":
		err = describe(scheme.AsMailto, u, v.mailto)
	case "news":
		err = describe(scheme.AsNews, u, func(n scheme.News[[]byte]) {
			v.word("kind", string(n.Kind()))
			v.part("name", n.Name())
		})
	case "telnet":
		err = describe(scheme.AsTelnet, u, func(scheme.Telnet[[]byte]) { v.server(u) })
	case "rtsp", "rtspu", "rtsps":
		err = describe(scheme.AsRTSP, u, func(r scheme.RTSP[[]byte]) {
			v.word("transport", r.Network())
			v.server(u)
		})
	default:
		return "", absent
	}
	v.problem(err)
	v.scratch = append(v.scratch, '}')
	return text.View(v.scratch), literal
}

func describe[V any](as func(urllex.URL[[]byte]) (V, error), u urllex.URL[[]byte], write func(V)) error {
	view, err := as(u)
	if err == nil {
		write(view)
	}
	return err
}

func (v *View) server(u urllex.URL[[]byte]) {
	addr, addrErr := scheme.Addr(u)
	if addrErr == nil && !v.Hides(u.Host()) {
		v.word("ip", addr.String())
	}
	port, err := scheme.Port(u)
	if err == nil && !v.Hides(u.Port()) {
		v.key("port")
		v.scratch = strconv.AppendInt(v.scratch, int64(port), 10)
	}
	if err == nil && !errors.Is(addrErr, scheme.ErrNotIP) {
		err = addrErr
	}
	v.problem(err)
}

func (v *View) ftp(f scheme.FTP[[]byte]) {
	v.truth("anonymous", f.Anonymous())
	v.open("segments", '[')
	for segment := range f.Segments() {
		v.part("", segment)
	}
	v.close(']')
	if f.Type() != 0 {
		v.word("type", string(rune(f.Type())))
	}
	v.server(f.URL)
}

func (v *View) mailto(m scheme.Mailto[[]byte]) {
	local, domain := m.Address()
	v.part("local", local)
	v.part("domain", domain)
	v.pairs("recipients", "local", "domain", m.Recipients())
	if m.Has(urllex.Query) {
		v.pairs("headers", "name", "value", m.Headers())
	}
}

func (v *View) pairs(key, firstKey, secondKey string, all iter.Seq2[[]byte, []byte]) {
	v.open(key, '[')
	for first, second := range all {
		v.open("", '{')
		v.part(firstKey, first)
		v.part(secondKey, second)
		v.close('}')
	}
	v.close(']')
}

// key starts a member of an object or, with no name, of an array.
func (v *View) key(name string) {
	if last := v.scratch[len(v.scratch)-1]; last != '{' && last != '[' {
		v.scratch = append(v.scratch, ',')
	}
	if name != "" {
		v.scratch = append(append(append(v.scratch, '"'), name...), '"', ':')
	}
}

func (v *View) open(key string, bracket byte) {
	v.key(key)
	v.scratch = append(v.scratch, bracket)
}

func (v *View) close(bracket byte) { v.scratch = append(v.scratch, bracket) }

func (v *View) truth(key string, value bool) {
	v.key(key)
	v.scratch = strconv.AppendBool(v.scratch, value)
}

func (v *View) word(key, value string) {
	v.key(key)
	v.scratch = appendJSONString(v.scratch, value)
}

func (v *View) part(key string, part []byte) { v.word(key, text.View(v.showDecoded(part, false))) }

func (v *View) problem(err error) {
	if err != nil {
		v.word("error", strings.TrimPrefix(err.Error(), "scheme: "))
	}
}
