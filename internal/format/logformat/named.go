package logformat

// What is known of each maker's logs, as data.

import (
	"fmt"
	"strings"
)

// role is what a field has to do with a URL.
type role uint8

const (
	unrelated role = iota
	// request is a request line: GET /a?b HTTP/1.1.
	request
	// target is what the client asked for: /a?b, a whole URL, or host:443.
	target
	path
	// decodedPath is a path whose %HH the server has decoded.
	decodedPath
	query
	// markedQuery starts with its question mark.
	markedQuery
	// askedHost is the client's Host header, host the server's reading of it, and
	// serverName a name from the server's configuration.
	askedHost
	host
	serverName
	// port is the URL's. serverPort becomes that only if it is written after a host.
	port
	serverPort
	scheme
	// protocol is a scheme if it is http or https, and else a version such as http1.1.
	protocol
	// httpsFlag is "on" for https, and tlsFlag, which a line may lack, "true".
	httpsFlag
	tlsFlag
	// link is another URL, such as the referer.
	link
)

func (r role) isTarget() bool   { return r == request || r == target || r.lacksQuery() }
func (r role) lacksQuery() bool { return r == path || r == decodedPath }
func (r role) isHost() bool     { return r == askedHost || r == host || r == serverName }

// namedFormat is a format that has a name.
type namedFormat struct {
	name   string
	syntax syntax
	// pattern is in nginx's notation. A line may end after the field lastNeeded, or
	// any later one, and may go on after the last.
	pattern, lastNeeded string
	escapes             escapes
	isPadded            bool
	// failure starts what is logged in place of the URL of a request that has none.
	failure string
}

var namedFormats = []namedFormat{
	{
		name:       "combined",
		pattern:    `$remote_addr $remote_ident $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent"`,
		lastNeeded: "body_bytes_sent",
		escapes:    backslashes,
	},
	{name: "w3c", syntax: byW3C},
	{name: "zeek", syntax: byZeek, escapes: backslashes},
	{
		name: "alb",
		pattern: `$type $time $elb $client $target $request_processing_time $target_processing_time $response_processing_time ` +
			`$elb_status_code $target_status_code $received_bytes $sent_bytes "$request" "$user_agent" $ssl_cipher $ssl_protocol ` +
			`$target_group_arn "$trace_id" "$domain_name" "$chosen_cert_arn" $matched_rule_priority $request_creation_time ` +
			`"$actions_executed" "$redirect_url" "$error_reason" "$target_list" "$target_status_code_list" "$classification" ` +
			`"$classification_reason" $conn_trace_id "$transformed_host" "$transformed_uri" "$request_transform_status"`,
		lastNeeded: "user_agent",
		escapes:    backslashes,
	},
	{
		name:       "squid",
		pattern:    `$timestamp $elapsed $client $result/$status $bytes $method $url $user $hierarchy/$peer $content_type`,
		lastNeeded: "content_type",
		isPadded:   true,
		failure:    "error:",
	},
	{name: "logfmt", syntax: byPairs, escapes: backslashes},
}

// Names returns the names of the formats.
func Names() (names []string) {
	for _, f := range namedFormats {
		names = append(names, f.name)
	}
	return names
}

var formatAliases = map[string]string{"common": "combined", "iis": "w3c", "cloudfront": "w3c"}

// variables describes nginx's variables, and the fields of the named patterns.
// Apache's directives are given the names of nginx's.
var variables = map[string]field{
	"request":            {role: request, ending: ending{spaces: 2}},
	"request_uri":        {role: target},
	"url":                {role: target},
	"uri":                {role: decodedPath},
	"document_uri":       {role: decodedPath},
	"args":               {role: query},
	"query_string":       {role: query},
	"http_host":          {role: askedHost},
	"host":               {role: host},
	"server_name":        {role: serverName},
	"server_port":        {role: serverPort, ending: ending{shape: number}},
	"scheme":             {role: scheme},
	"request_scheme":     {role: scheme},
	"https":              {role: httpsFlag},
	"http_referer":       {role: link},
	"http_referrer":      {role: link},
	"sent_http_location": {role: link},
	"redirect_url":       {role: link},
	"transformed_uri":    {role: link},

	"time_local":           {ending: ending{spaces: 1}},
	"remote_addr":          {ending: ending{shape: list}},
	"http_x_forwarded_for": {ending: ending{shape: list}},
	"status":               {ending: ending{shape: number}},
	"body_bytes_sent":      {ending: ending{shape: number}},
	"bytes_sent":           {ending: ending{shape: number}},
	"elb_status_code":      {ending: ending{shape: number}},
	"elapsed":              {ending: ending{shape: number}},
	"method":               {ending: ending{shape: word}},
	"request_method":       {ending: ending{shape: word}},
}

// apacheLetters names the directives of mod_log_config and mod_logio.
var apacheLetters = map[byte]string{
	'a': "remote_addr", 'A': "server_addr", 'b': "body_bytes_sent", 'B': "body_bytes_sent", 'D': "request_time_us",
	'f': "request_filename", 'h': "remote_addr", 'H': "server_protocol", 'I': "request_length", 'k': "connection_requests",
	'l': "remote_ident", 'L': "log_id", 'm': "request_method", 'O': "bytes_sent", 'p': "server_port", 'P': "pid",
	'q': "args", 'r': "request", 'R': "handler", 's': "status", 'S': "bytes_transferred", 't': "time_local",
	'T': "request_time", 'u': "remote_user", 'U': "uri", 'v': "server_name", 'V': "host", 'X': "connection_status",
}

// apachePrefixes go before the {name} of the directives that take one.
var apachePrefixes = map[byte]string{'i': "http_", 'o': "sent_http_", 'C': "cookie_", 'e': "", 'n': "", 'x': "", 'c': ""}

// w3cRoles is in lower case. CloudFront's cs(Host) is the distribution's own name,
// and its x-host-header the one that the client asked for.
var w3cRoles = map[string]role{
	"cs-uri": target, "cs-uri-stem": path, "cs-uri-path": path, "cs-uri-query": query,
	"x-host-header": askedHost, "cs-host": host, "cs(host)": host, "cs-uri-port": port,
	"cs-uri-scheme": scheme, "cs-protocol": scheme,
	"cs(referer)": link, "cs(referrer)": link, "sc(location)": link,
}

var zeekRoles = map[string]role{"uri": target, "host": askedHost, "referrer": link}

// pairFields are the keys of logfmt that have a role.
var pairFields = []field{
	{name: "url", role: target}, {name: "uri", role: target}, {name: "request_uri", role: target},
	{name: "path", role: path}, {name: "query", role: query}, {name: "host", role: host},
	{name: "scheme", role: scheme}, {name: "protocol", role: protocol}, {name: "tls", role: tlsFlag},
	{name: "referer", role: link}, {name: "referrer", role: link},
}

// readFormat returns a layout that has no choice yet.
func readFormat(format string) (*Layout, error) {
	name := strings.ToLower(format)
	for i := range namedFormats {
		if f := &namedFormats[i]; f.name == name || f.name == formatAliases[name] {
			return f.layout()
		}
	}
	switch {
	case strings.HasPrefix(format, "#"):
		return readDirectiveFormat(format)
	case strings.ContainsAny(format, "$%"):
		return readOwnFormat(format)
	}
	return nil, fmt.Errorf("there is no log format %q; give one of %s, or an nginx log_format or Apache LogFormat in single quotes",
		format, strings.Join(Names(), ", "))
}

func (f *namedFormat) layout() (*Layout, error) {
	l := &Layout{Name: f.name, syntax: f.syntax, escapes: f.escapes, isPadded: f.isPadded, failure: f.failure, unset: "-"}
	switch f.syntax {
	case byZeek:
		l.separator = "\t"
		l.empty = "(empty)"
	case byPairs:
		l.fields = pairFields
	case byPattern:
		if err := l.addNginx(f.pattern); err != nil {
			return nil, err
		}
		for i := l.find(f.lastNeeded); i < len(l.fields); i++ {
			l.fields[i].mayEndLine = true
		}
		l.finishPattern()
	}
	return l, nil
}
