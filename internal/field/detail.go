package field

import (
	"errors"
	"iter"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/schemes"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/scheme"
)

// describers write the members of a scheme's view, or return why the URL does not fit it.
var describers = map[schemes.View]func(*description, urllex.URL[string]) error{
	schemes.HTTP:   describeHTTP,
	schemes.FTP:    describeFTP,
	schemes.File:   describeFile,
	schemes.Mailto: describeMailto,
	schemes.News:   describeNews,
	schemes.Telnet: describeTelnet,
	schemes.RTSP:   describeRTSP,
}

// detail gives the scheme's view of each URL as a JSON object.
func detail(s *Subject, out *Values) {
	// These are the details of the commonest URLs, by the length of their prefix.
	var ofPrefix [len("https://") + 1]urllex.Span
	for _, row := range s.WithParts {
		prefix := 0
		if url, tokens, isAsGiven := s.AsGiven(row); isAsGiven {
			prefix = commonPrefix(url, tokens)
		}
		if prefix == 0 || ofPrefix[prefix].End == 0 {
			ofPrefix[prefix] = describe(s, row)
		}
		out.AddUnlessEmpty(row, ofPrefix[prefix])
	}
}

// commonPrefix returns the length of "http://" or "https://" if a URL is valid and has only
// a name after that, with no login or port; or else 0. The scheme alone then decides its details.
func commonPrefix(url string, tokens *urllex.Tokens) int {
	scheme, _ := tokens.Span(urllex.Scheme)
	host, _ := tokens.Span(urllex.Host)
	_, hasPort := tokens.Span(urllex.Port)
	if !tokens.Valid() || hasPort || host.Start != text.WebPrefix(url) || scheme.End != host.Start-len("://") || host.End-host.Start < len("%2e") {
		return 0
	}
	// An address ends in a digit, a bracket or a dot, or in an escape of one.
	if !text.IsLetter(url[host.End-1]) || url[host.End-len("%2e")] == '%' {
		return 0
	}
	return host.Start
}

// description is the details of one row, as they are written.
type description struct {
	jsonWriter

	urls *masked.Column
	row  Row
}

// decoded adds a member whose value comes from the URL.
func (d *description) decoded(key, shown string) { d.text(key, d.urls.Decoded(d.row, shown, false)) }

func describe(s *Subject, row Row) urllex.Span {
	u := s.Scanned(row)
	describeView := describers[schemes.Lookup(u.Scheme()).View]
	if describeView == nil || !s.Valid(row) {
		return urllex.Span{}
	}
	d := &s.description
	d.urls, d.row = s.Column, row
	d.start()
	if err := describeView(d, u); err != nil {
		d.text("error", strings.TrimPrefix(err.Error(), "scheme: "))
	}
	return s.Keep(d.finish())
}

func describeHTTP(d *description, u urllex.URL[string]) error {
	http, err := scheme.AsHTTP(u)
	if err != nil {
		return err
	}
	d.truth("secure", http.Secure())
	return describeServer(d, u)
}

func describeFTP(d *description, u urllex.URL[string]) error {
	ftp, err := scheme.AsFTP(u)
	if err != nil {
		return err
	}
	d.truth("anonymous", ftp.Anonymous())
	d.open("segments", '[')
	for segment := range ftp.Segments() {
		d.decoded("", segment)
	}
	d.close(']')
	if ftp.Type() != 0 {
		d.text("type", string(rune(ftp.Type())))
	}
	return describeServer(d, u)
}

func describeFile(d *description, u urllex.URL[string]) error {
	file, err := scheme.AsFile(u)
	if err != nil {
		return err
	}
	d.truth("local", file.Local())
	return nil
}

func describeMailto(d *description, u urllex.URL[string]) error {
	mail, err := scheme.AsMailto(u)
	if err != nil {
		return err
	}
	local, domain := mail.Address()
	d.decoded("local", local)
	d.decoded("domain", domain)
	describePairs(d, "recipients", "local", "domain", mail.Recipients())
	if mail.Has(urllex.Query) {
		describePairs(d, "headers", "name", "value", mail.Headers())
	}
	return nil
}

func describePairs(d *description, key, firstKey, secondKey string, pairs iter.Seq2[string, string]) {
	d.open(key, '[')
	for first, second := range pairs {
		d.open("", '{')
		d.decoded(firstKey, first)
		d.decoded(secondKey, second)
		d.close('}')
	}
	d.close(']')
}

func describeNews(d *description, u urllex.URL[string]) error {
	news, err := scheme.AsNews(u)
	if err != nil {
		return err
	}
	d.text("kind", string(news.Kind()))
	d.decoded("name", news.Name())
	return nil
}

func describeTelnet(d *description, u urllex.URL[string]) error {
	if _, err := scheme.AsTelnet(u); err != nil {
		return err
	}
	return describeServer(d, u)
}

func describeRTSP(d *description, u urllex.URL[string]) error {
	rtsp, err := scheme.AsRTSP(u)
	if err != nil {
		return err
	}
	d.text("transport", rtsp.Network())
	return describeServer(d, u)
}

func describeServer(d *description, u urllex.URL[string]) error {
	if d.urls.HidesToken(d.row, urllex.Host) || d.urls.HidesToken(d.row, urllex.Port) {
		return nil // with the mask in it, the URL names another server than its tokens do
	}
	addr, addrErr := scheme.Addr(u)
	if addrErr == nil {
		d.text("ip", addr.String())
	}
	port, err := scheme.Port(u)
	if err != nil {
		return err
	}
	d.number("port", int(port))
	if errors.Is(addrErr, scheme.ErrNotIP) {
		return nil
	}
	return addrErr
}
