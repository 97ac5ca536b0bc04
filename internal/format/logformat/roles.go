package logformat

import "slices"

// What the fields of each maker's logs mean.

// role is what a field has to do with a URL.
type role uint8

const (
	unrelated role = iota
	// request is a request line: GET /a?b HTTP/1.1.
	request
	// target is what the client asked for: /a?b, a whole URL, or host:443.
	target
	path
	// stem is a path in which a # is text.
	stem
	// decodedPath and decodedTarget are those whose %HH the server has decoded.
	decodedPath
	decodedTarget
	query
	// markedQuery starts with its question mark.
	markedQuery
	// askedHost is the client's Host header, host the server's reading of it, and
	// serverName a name from the server's configuration.
	askedHost
	host
	serverName
	// port is the URL's. serverPort becomes that if it is written after a host, and else only hints at the scheme.
	port
	serverPort
	// urlScheme is written before "://" and a host, and so counts for more than a scheme.
	urlScheme
	scheme
	// protocol is a scheme if it is http or https, and else a version such as http1.1.
	protocol
	// httpsFlag is "on" for https, and tlsFlag, which a line may lack, "true".
	httpsFlag
	tlsFlag
	// tlsDetail, such as a version, has a value only for https.
	tlsDetail
	// link is another URL, such as the referer.
	link
)

// targetRoles are those that a request's URL may start from, the best first.
var targetRoles = []role{request, target, decodedTarget, path, stem, decodedPath}

func (r role) isTarget() bool   { return slices.Contains(targetRoles, r) }
func (r role) isOfTarget() bool { return r.isTarget() || r == query || r == markedQuery }
func (r role) lacksQuery() bool { return r == path || r == stem || r == decodedPath }
func (r role) isHost() bool     { return r == askedHost || r == host || r == serverName }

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
	"tls_version":        {role: tlsDetail},
	"http_referer":       {role: link},
	"http_referrer":      {role: link},
	"sent_http_location": {role: link},
	"redirect_url":       {role: link},
	"transformed_uri":    {role: link},

	"time_local":           {ending: ending{content: moment, spaces: 1, width: len("14/Jun/2026:15:58:13 -0400")}},
	"time_iso8601":         {ending: ending{content: moment, width: len("2026-06-14T15:58:13-04:00")}},
	"remote_addr":          {ending: ending{shape: list, content: client}},
	"remote_ident":         {ending: ending{content: identity}},
	"remote_user":          {ending: ending{content: phrase}},
	"http_x_forwarded_for": {ending: ending{shape: list}},
	"status":               {ending: ending{shape: number}},
	"body_bytes_sent":      {ending: ending{shape: number}},
	"bytes_sent":           {ending: ending{shape: number}},
	"elb_status_code":      {ending: ending{shape: number}},
	"elapsed":              {ending: ending{shape: number}},
	"method":               {ending: ending{shape: word}},
	"request_method":       {ending: ending{shape: word}},
}

// synonyms are what makers call the fields that have one name in all formats, the best first.
var synonyms = map[string][]string{
	"status": {"elb_status_code", "sc-status", "status_code"},
	"method": {"request_method", "cs-method"},
	"time":   {"time_local", "time_iso8601", "timestamp", "ts", "msec"},
	"client": {"remote_addr", "remote_ip", "c-ip", "id.orig_h", "x_forwarded_for", "fwd"},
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
	"cs-uri": target, "cs-uri-stem": stem, "cs-uri-path": stem, "cs-uri-query": query,
	"x-host-header": askedHost, "cs-host": host, "cs(host)": host, "cs-uri-port": port, "s-port": serverPort,
	"cs-uri-scheme": scheme, "cs-protocol": scheme,
	"cs(referer)": link, "cs(referrer)": link, "sc(location)": link,
}

var zeekRoles = map[string]role{"uri": decodedTarget, "host": askedHost, "id.resp_p": serverPort, "referrer": link}

// pairFields are the keys of logfmt that have a role.
var pairFields = []field{
	{name: "url", role: target}, {name: "uri", role: target}, {name: "request_uri", role: target},
	{name: "path", role: path}, {name: "query", role: query}, {name: "host", role: host},
	{name: "scheme", role: scheme}, {name: "protocol", role: protocol}, {name: "tls", role: tlsFlag}, {name: "port", role: serverPort},
	{name: "referer", role: link}, {name: "referrer", role: link},
}
