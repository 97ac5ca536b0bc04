package logformat

// What is known of each maker's logs, as data.

import (
	"fmt"
	"slices"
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
	// port is the URL's. serverPort becomes that only if it is written after a host.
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
	// tlsVersion has a value only for https.
	tlsVersion
	// link is another URL, such as the referer.
	link
)

// targetRoles are those that a request's URL may start from, the best first.
var targetRoles = []role{request, target, decodedTarget, path, stem, decodedPath}

func (r role) isTarget() bool   { return slices.Contains(targetRoles, r) }
func (r role) lacksQuery() bool { return r == path || r == stem || r == decodedPath }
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
	// sign is a regexp for what only a line of this format looks like. It is much stricter
	// than the format, since a wrong guess would refuse a good list. The first that matches counts.
	sign string
	// alsoReadAs names another format that can read its requests.
	alsoReadAs string
}

const (
	combinedPattern = `$remote_addr $remote_ident $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent"`
	localTimeSign   = `\[\d\d/\w{3}/\d{4}:[\d:]{8} [+-]\d{4}\]`
	combinedSign    = `(\S+ ){3,}` + localTimeSign + ` "([A-Z]+ |.*" \d{3} )`
	elbSign         = `\d{4}-\d\d-\d\dT\S+Z \S+ \S+:\d+ (\S+ ){8}"`
)

var namedFormats = []namedFormat{
	{
		name:       "vhost_combined",
		pattern:    `$server_name:$server_port ` + combinedPattern,
		lastNeeded: "body_bytes_sent",
		escapes:    backslashes,
		sign:       `^\S+:\d+ ` + combinedSign,
		alsoReadAs: "combined",
	},
	{name: "combined", pattern: combinedPattern, lastNeeded: "body_bytes_sent", escapes: backslashes, sign: `^` + combinedSign},
	{name: "w3c", syntax: byW3C, sign: `^#Fields:.*\scs-uri`},
	{name: "zeek", syntax: byZeek, escapes: backslashes, sign: `^#separator \S+ *$|^#fields\tts\t`},
	{
		name: "alb",
		pattern: `$type $time $elb $client $target $request_processing_time $target_processing_time $response_processing_time ` +
			`$elb_status_code $target_status_code $received_bytes $sent_bytes "$request" "$user_agent" $ssl_cipher $ssl_protocol ` +
			`$target_group_arn "$trace_id" "$domain_name" "$chosen_cert_arn" $matched_rule_priority $request_creation_time ` +
			`"$actions_executed" "$redirect_url" "$error_reason" "$target_list" "$target_status_code_list" "$classification" ` +
			`"$classification_reason" $conn_trace_id "$transformed_host" "$transformed_uri" "$request_transform_status"`,
		lastNeeded: "user_agent",
		escapes:    backslashes,
		sign:       `^\w+ ` + elbSign,
	},
	{
		name: "elb",
		pattern: `$time $elb $client $backend $request_processing_time $backend_processing_time $response_processing_time ` +
			`$elb_status_code $backend_status_code $received_bytes $sent_bytes "$request" "$user_agent" $ssl_cipher $ssl_protocol`,
		lastNeeded: "request",
		escapes:    backslashes,
		sign:       `^` + elbSign,
		alsoReadAs: "alb",
	},
	{
		name: "s3",
		pattern: `$bucket_owner $bucket [$time_local] $remote_ip $requester $request_id $operation $key "$request" $status $error_code ` +
			`$bytes_sent $object_size $total_time $turn_around_time "$http_referer" "$http_user_agent" $version_id $host_id ` +
			`$signature_version $cipher_suite $authentication_type $http_host $tls_version $access_point_arn $acl_required`,
		lastNeeded: "version_id",
		sign:       `^\S+ \S+ ` + localTimeSign + ` (\S+ ){3}[A-Z0-9]+\.[A-Z_]+\.`,
	},
	{
		name: "envoy",
		pattern: `[$time] "$request" $status $response_flags $bytes_received $bytes_sent $duration $upstream_service_time ` +
			`"$http_x_forwarded_for" "$http_user_agent" "$http_x_request_id" "$http_host" "$upstream_host"`,
		lastNeeded: "upstream_host",
		sign:       `^\[\d{4}-\d\d-\d\dT[\d:.]+Z\] "\S+ \S+ \S+" \d+ \S+ \d+ \d+ \d+ \S+ "`,
		alsoReadAs: "combined",
	},
	{
		name: "haproxy",
		// A line has a prefix only from syslog, and headers only if some are captured.
		pattern: `$syslog_prefix$client [$time] $frontend $backend $timers $status $bytes_read $request_cookie $response_cookie ` +
			`$termination_state $connections $queues$headers "$request"`,
		lastNeeded: "request",
		escapes:    hashes,
		sign:       `(^| )\S+:\d+ \[\d\d/\w{3}/\d{4}:[\d:]{8}\.\d{3}\] \S+ \S+/\S+ (\S+/){4}\S+ -?\d+ `,
	},
	{
		name:       "squid",
		pattern:    `$timestamp $elapsed $client $result/$status $bytes $method $url $user $hierarchy/$peer $content_type`,
		lastNeeded: "content_type",
		isPadded:   true,
		failure:    "error:",
		sign:       `^\d{9,}\.\d{3} +-?\d+ \S+ [A-Z_]+/\d{3} \d+ \S+ \S`,
	},
	{
		name:    "logfmt",
		syntax:  byPairs,
		escapes: backslashes,
		sign:    `^(\S+ ){0,3}([\w.-]+=("([^"\\]|\\.)*"|[^\s"]*) +){2,}[\w.-]+=|^([\w.-]+=\S* +)+(url|uri|path)=`,
	},
}

// Names returns the names of the formats.
func Names() (names []string) {
	for _, f := range namedFormats {
		names = append(names, f.name)
	}
	slices.Sort(names)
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
	"tls_version":        {role: tlsVersion},
	"http_referer":       {role: link},
	"http_referrer":      {role: link},
	"sent_http_location": {role: link},
	"redirect_url":       {role: link},
	"transformed_uri":    {role: link},

	"time_local":           {ending: ending{spaces: 1, width: len("14/Jun/2026:15:58:13 -0400")}},
	"time_iso8601":         {ending: ending{width: len("2026-06-14T15:58:13-04:00")}},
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
	"cs-uri": target, "cs-uri-stem": stem, "cs-uri-path": stem, "cs-uri-query": query,
	"x-host-header": askedHost, "cs-host": host, "cs(host)": host, "cs-uri-port": port,
	"cs-uri-scheme": scheme, "cs-protocol": scheme,
	"cs(referer)": link, "cs(referrer)": link, "sc(location)": link,
}

var zeekRoles = map[string]role{"uri": decodedTarget, "host": askedHost, "referrer": link}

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
