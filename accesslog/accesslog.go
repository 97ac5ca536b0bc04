// Package accesslog takes the URL, or any other field, out of the lines of an
// access log, with no allocation for each line.
//
// A format is one of these names, or the server's own definition:
//
//	combined                          Apache's and nginx's default; also called common
//	vhost_combined                    Apache's, with a host and a port in front
//	caddy, traefik, cloudflare, gcp   their logs in JSON
//	envoy, haproxy, squid             their default formats for HTTP
//	alb, elb, s3                      AWS load balancers, and S3
//	w3c                               IIS and CloudFront
//	zeek                              Zeek's http.log
//	logfmt                            key=value pairs
//	request                           the first METHOD TARGET HTTP/VERSION in any line
//
//	$host [$time_local] "$request" $status    an nginx log_format
//	%v %h %l %u %t "%r" %>s %b                an Apache LogFormat
//	#Fields: time cs-uri-stem cs-uri-query    for w3c or zeek lines that come without it
//
// The URL of a line is the request's target, with the log's escapes decoded. If the target
// starts with a slash and the line names a host, the scheme and that host are put before
// it. [Options].DefaultScheme says which scheme a line gets if it names none. The URL is
// not validated: scan it with the grammar urllex.Target.
package accesslog

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/logformat"
)

// A parser wraps these errors with more detail, so test for them with errors.Is. No error
// quotes the line.
var (
	// ErrMisfit means that a line is cut short, or is in another format.
	ErrMisfit = logformat.ErrMisfit
	// ErrBadRequest means that the line fits its format, but the client's request makes no
	// URL. Examples are TLS bytes sent to a port for HTTP, and a Host of "a/b@c".
	ErrBadRequest = logformat.ErrBadRequest
)

// Options says what a [Parser] takes from each line. The zero value takes the URL.
type Options struct {
	// Field names the field to take in place of the URL, such as "referer" or "status". A
	// header goes by the header's name in every format. The field "request" is the target with
	// no host put before it, and "method" is the request's method.
	Field string
	// DefaultScheme is the scheme for lines that have a host but no scheme. If it is empty,
	// such a line gets https if its port is 443, and otherwise http.
	DefaultScheme string
}

// Parser takes one field from each line of a log. It is not safe for concurrent use. Make
// one with [NewParser] or [Parser.Clone].
type Parser struct {
	lines logformat.Parser
	// kept holds the strings that are not part of their line. It is only appended to.
	kept []byte
}

// NewParser returns a parser for a log format. It fails if the format is malformed, or
// lacks the field that the options name.
func NewParser(format string, options Options) (*Parser, error) {
	layout, err := logformat.New(format, logformat.Choice{Field: options.Field, Scheme: options.DefaultScheme})
	if err != nil {
		return nil, err
	}
	return newParser(layout), nil
}

func newParser(layout *logformat.Layout) *Parser {
	p := &Parser{}
	p.lines.Use(layout)
	return p
}

// Clone returns a copy of p for another goroutine. The copy keeps the effect of any
// directive, such as #Fields, that p has read.
func (p *Parser) Clone() *Parser { return newParser(p.lines.Layout()) }

// Parse returns the chosen field of a line. The line may include its line end. The value
// is a slice of the line, or of a buffer that the next call overwrites.
//
// The value is empty if the log has "-" for the field, or if the line is blank or is a
// directive such as #Fields. A directive applies to the lines after it. After an error,
// the parser can go on with the next line.
func (p *Parser) Parse(line []byte) (value []byte, err error) {
	parsed := p.lines.ParseQuick(text.View(line))
	if parsed == "" {
		parsed, err = p.parseGeneral(text.View(line))
	}
	switch {
	case parsed == "":
		return nil, err
	case p.lines.IsBuilt:
		return text.Clip(p.lines.Built()), nil
	}
	end := p.lines.Start + len(parsed)
	return line[p.lines.Start:end:end], nil
}

// ParseString is like [Parser.Parse], but takes a string, and later calls do not overwrite
// its value. It copies a value that is not a substring of the line, and allocates once for
// every few KiB of such values.
func (p *Parser) ParseString(line string) (value string, err error) {
	const chunk = 8 << 10
	value = p.lines.ParseQuick(line)
	if value == "" {
		value, err = p.parseGeneral(line)
	}
	if value == "" || !p.lines.IsBuilt {
		return value, err
	}
	if len(value) > cap(p.kept)-len(p.kept) {
		p.kept = make([]byte, 0, max(chunk, len(value)))
	}
	start := len(p.kept)
	p.kept = append(p.kept, value...)
	return text.View(p.kept[start:]), nil
}

func (p *Parser) parseGeneral(line string) (string, error) {
	switch layout := p.lines.Layout(); {
	case line == "", line[0] <= ' ' && strings.TrimSpace(line) == "":
		return "", nil
	case layout.IsDirective(line):
		p.lines.Use(layout.After(line))
		return "", nil
	}
	return p.lines.ParseGeneral(line)
}
