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
var describers = map[schemes.View]func(*Subject, urllex.URL[string]) error{
	schemes.HTTP:   describeHTTP,
	schemes.FTP:    describeFTP,
	schemes.File:   describeFile,
	schemes.Mailto: describeMailto,
	schemes.News:   describeNews,
	schemes.Telnet: describeTelnet,
	schemes.RTSP:   describeRTSP,
}

// Detail returns the scheme's view of the URL as a JSON object.
func Detail(s *Subject) Value {
	prefix := commonPrefix(s.URL)
	if prefix == 0 {
		return describe(s)
	}
	known := &s.webDetails[prefix]
	if *known == "" {
		*known = strings.Clone(describe(s).Text)
	}
	return Value{Kind: JSON, Text: *known}
}

// commonPrefix returns the length of "http://" or "https://" if a URL is valid and has only
// a name after that, with no login or port; or else 0. The scheme alone then decides its details.
func commonPrefix(u *masked.URL) int {
	url, tokens, isBare := u.Bare()
	if !isBare || !tokens.Valid() {
		return 0
	}
	scheme, _ := tokens.Span(urllex.Scheme)
	host, _ := tokens.Span(urllex.Host)
	_, hasPort := tokens.Span(urllex.Port)
	if hasPort || host.Start != text.WebPrefix(url) || scheme.End != host.Start-len("://") || host.End-host.Start < len("%2e") {
		return 0
	}
	// An address ends in a digit, a bracket or a dot, or in an escape of one.
	if !text.IsLetter(url[host.End-1]) || url[host.End-len("%2e")] == '%' {
		return 0
	}
	return host.Start
}

func describe(s *Subject) Value {
	u := s.URL.Scanned()
	describeView := describers[schemes.Lookup(u.Scheme()).View]
	if describeView == nil || !s.URL.Valid() {
		return Value{}
	}
	s.detail.start()
	if err := describeView(s, u); err != nil {
		s.detail.text("error", strings.TrimPrefix(err.Error(), "scheme: "))
	}
	return Value{Kind: JSON, Text: s.detail.finish()}
}

func describeHTTP(s *Subject, u urllex.URL[string]) error {
	http, err := scheme.AsHTTP(u)
	if err != nil {
		return err
	}
	s.detail.truth("secure", http.Secure())
	return describeServer(s, u)
}

func describeFTP(s *Subject, u urllex.URL[string]) error {
	ftp, err := scheme.AsFTP(u)
	if err != nil {
		return err
	}
	s.detail.truth("anonymous", ftp.Anonymous())
	s.detail.open("segments", '[')
	for segment := range ftp.Segments() {
		s.detail.text("", s.URL.Decoded(segment, false))
	}
	s.detail.close(']')
	if ftp.Type() != 0 {
		s.detail.text("type", string(rune(ftp.Type())))
	}
	return describeServer(s, u)
}

func describeFile(s *Subject, u urllex.URL[string]) error {
	file, err := scheme.AsFile(u)
	if err != nil {
		return err
	}
	s.detail.truth("local", file.Local())
	return nil
}

func describeMailto(s *Subject, u urllex.URL[string]) error {
	mail, err := scheme.AsMailto(u)
	if err != nil {
		return err
	}
	local, domain := mail.Address()
	s.detail.text("local", s.URL.Decoded(local, false))
	s.detail.text("domain", s.URL.Decoded(domain, false))
	describePairs(s, "recipients", "local", "domain", mail.Recipients())
	if mail.Has(urllex.Query) {
		describePairs(s, "headers", "name", "value", mail.Headers())
	}
	return nil
}

func describePairs(s *Subject, key, firstKey, secondKey string, pairs iter.Seq2[string, string]) {
	s.detail.open(key, '[')
	for first, second := range pairs {
		s.detail.open("", '{')
		s.detail.text(firstKey, s.URL.Decoded(first, false))
		s.detail.text(secondKey, s.URL.Decoded(second, false))
		s.detail.close('}')
	}
	s.detail.close(']')
}

func describeNews(s *Subject, u urllex.URL[string]) error {
	news, err := scheme.AsNews(u)
	if err != nil {
		return err
	}
	s.detail.text("kind", string(news.Kind()))
	s.detail.text("name", s.URL.Decoded(news.Name(), false))
	return nil
}

func describeTelnet(s *Subject, u urllex.URL[string]) error {
	if _, err := scheme.AsTelnet(u); err != nil {
		return err
	}
	return describeServer(s, u)
}

func describeRTSP(s *Subject, u urllex.URL[string]) error {
	rtsp, err := scheme.AsRTSP(u)
	if err != nil {
		return err
	}
	s.detail.text("transport", rtsp.Network())
	return describeServer(s, u)
}

func describeServer(s *Subject, u urllex.URL[string]) error {
	if s.URL.HidesToken(urllex.Host) || s.URL.HidesToken(urllex.Port) {
		return nil // with the mask in it, the URL names another server than its tokens do
	}
	addr, addrErr := scheme.Addr(u)
	if addrErr == nil {
		s.detail.text("ip", addr.String())
	}
	port, err := scheme.Port(u)
	if err != nil {
		return err
	}
	s.detail.number("port", int(port))
	if errors.Is(addrErr, scheme.ErrNotIP) {
		return nil
	}
	return addrErr
}
