package main

import (
	"fmt"
	"log"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/accesslog"
	"github.com/urllex/urllex/domain"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
	"github.com/urllex/urllex/redact"
	"github.com/urllex/urllex/route"
)

// logResult is what the library job makes of a line. Each contender has its own type of text.
type logResult[T urllex.Text] struct{ domain, route, redacted T }

// librarySuite times a whole job on one core: read a line of a log, scan its
// URL, take the domain and the route, and hide the secrets.
func librarySuite(files []string) {
	c := withHosts(webAndLog(files))
	lines := make([][]byte, len(c.URLs))
	text := []byte(c.Text)
	for i, line := range c.URLs {
		lines[i], text = text[:len(line)], text[len(line)+1:]
	}
	ours := newLogJob()
	onNetURL := func(isID func(string) bool) func() int {
		return func() (accepted int) {
			for _, line := range c.URLs {
				if _, ok := netURLJob(line, isID); ok {
					accepted++
				}
			}
			return accepted
		}
	}
	report(c, []measure.Contender{
		{Name: "net/url, routes by a loop", Pass: onNetURL(isIDByLoop)},
		{Name: "net/url, routes by regexp", Pass: onNetURL(idPattern.MatchString)},
		{Name: "urllex", Pass: func() (accepted int) {
			for _, line := range lines {
				if ours.take(line) {
					accepted++
				}
			}
			return accepted
		}},
	})
}

// withHosts puts a host from a list before each line of a log, as a server of many sites does.
func withHosts(web, accessLog corpus.Corpus) corpus.Corpus {
	var hosts, lines []string
	for _, link := range web.URLs {
		if u, err := urllex.Parse(urllex.RFC3986, link); err == nil && u.Host() != "" {
			hosts = append(hosts, u.Host())
		}
	}
	if hosts == nil {
		log.Fatalf("%s has no hosts", web.Name)
	}
	for i, line := range accessLog.URLs {
		lines = append(lines, hosts[i%len(hosts)]+" "+line)
	}
	return corpus.New(fmt.Sprintf("%s with the hosts of %s", accessLog.Name, web.Name), lines)
}

type logJob struct {
	parser   *accesslog.Parser
	redactor *redact.Redactor
	logResult[[]byte]
}

func newLogJob() *logJob {
	const format = `%v %h %l %u %t "%r" %>s %b "%{Referer}i" "%{User-Agent}i"`
	return &logJob{parser: must(accesslog.NewParser(format, accesslog.Options{})), redactor: redact.New()}
}

func (j *logJob) take(line []byte) (ok bool) {
	link, err := j.parser.Parse(line)
	var tokens urllex.Tokens
	if err != nil || !urllex.Target.Scan(&tokens, link) {
		return false
	}
	u := urllex.NewURL(link, &tokens)
	j.domain = domain.AppendRegistered(j.domain[:0], u)
	j.route = route.Append(j.route[:0], u, nil)
	j.redacted = j.redactor.Append(j.redacted[:0], link)
	return true
}

// netURLJob is the same job as a careful programmer would write it on net/url. It
// checks less of the line, and knows fewer kinds of identifier and secret.
func netURLJob(line string, isID func(string) bool) (result logResult[string], ok bool) {
	host, rest, _ := strings.Cut(line, " ")
	_, rest, _ = strings.Cut(rest, `"`)
	_, rest, _ = strings.Cut(rest, " ")
	target, _, _ := strings.Cut(rest, " ")
	u, err := url.Parse("http://" + host + target)
	if err != nil {
		return result, false
	}
	result.domain, _ = publicsuffix.EffectiveTLDPlusOne(strings.ToLower(u.Hostname()))

	segments := strings.Split(u.EscapedPath(), "/")
	for i, segment := range segments {
		if isID(segment) {
			segments[i] = "{id}"
		}
	}
	result.route = strings.Join(segments, "/")

	if u.RawQuery != "" {
		hideValues(u)
	}
	result.redacted = u.Redacted()
	return result, true
}

var secretKeys = redact.DefaultKeys()

func hideValues(u *url.URL) {
	values, hasSecret := u.Query(), false
	for key := range values {
		if slices.Contains(secretKeys, strings.ToLower(key)) {
			values.Set(key, redact.Mask)
			hasSecret = true
		}
	}
	if hasSecret {
		u.RawQuery = values.Encode()
	}
}

var idPattern = regexp.MustCompile(`^([0-9-]+|[0-9a-fA-F-]{8,})$`)

// isIDByLoop is idPattern, only faster.
func isIDByLoop(segment string) bool {
	hasLetter := false
	for _, b := range []byte(segment) {
		switch {
		case b >= '0' && b <= '9', b == '-':
		case b >= 'a' && b <= 'f', b >= 'A' && b <= 'F':
			hasLetter = true
		default:
			return false
		}
	}
	return len(segment) >= 8 || segment != "" && !hasLetter
}
