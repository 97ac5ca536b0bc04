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
//
//	$host [$time_local] "$request" $status    an nginx log_format
//	%v %h %l %u %t "%r" %>s %b                an Apache LogFormat
//	#Fields: time cs-uri-stem cs-uri-query    for w3c or zeek lines that come without it
//
// The URL is the request's target, free of the log's escapes. If the target starts
// with a slash and the line has a host, it is joined with the scheme and that host.
// It is not validated: scan it with the grammar Target of package urllex.
package accesslog

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/logformat"
)

// The errors for a line say more than these, so test them with errors.Is. None
// quotes the line.
var (
	// ErrMisfit is for a line that is cut short, or of another format.
	ErrMisfit = logformat.ErrMisfit
	// ErrBadRequest is for a line whose client sent nothing that makes a URL, such
	// as TLS bytes on a port for HTTP, or a Host of "a/b@c".
	ErrBadRequest = logformat.ErrBadRequest
)

// Options says what a [Parser] takes from each line. The zero value takes the URL.
type Options struct {
	// Field names another field, such as "referer" or "status". A header has its
	// own name in every format. "request" gives the target with no host, and "method"
	// the method.
	Field string
	// DefaultScheme is for lines that have a host but no scheme. It is http if empty.
	DefaultScheme string
}

// Parser takes one field from each line of a log. It serves one goroutine, and
// must come from [NewParser] or [Parser.Clone].
type Parser struct {
	lines logformat.Parser
	// kept holds the strings that are not part of their line. It is only appended to.
	kept []byte
}

// NewParser returns a parser for a format. It fails if the format cannot be read,
// or lacks the field.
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

// Clone returns a parser for another goroutine. It knows the directives that p has read.
func (p *Parser) Clone() *Parser { return newParser(p.lines.Layout()) }

// Parse returns the field of a line, which may have its line end. The value is
// empty if the log says "-", and for a blank line or a directive such as #Fields,
// which applies to the lines after it. After an error the next line can be parsed.
//
// The value is part of the line, or is good until the next call.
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

// ParseString is [Parser.Parse] for a string, and its value stays good. Values that
// are not part of their line share an allocation for every few KiB.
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
