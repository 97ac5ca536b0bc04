package logformat

import (
	"fmt"
	"slices"
	"strings"
)

// The formats that have names, as data.

// namedFormat is a format that has a name.
type namedFormat struct {
	name   string
	syntax syntax
	// pattern is in nginx's notation. A line may end after the field lastNeeded, or
	// any later one, and may go on after the last.
	pattern, lastNeeded string
	// fields are those of a format in JSON. The first is the target, which each entry has.
	fields []field
	// endings are those of fields that differ from nginx's variables of the same name.
	endings           map[string]ending
	startsWithSeconds bool
	// lastProof names a field before the first quote, past which no prefix could be taken for the line.
	lastProof string
	escapes   escapes
	isPadded  bool
	// failure starts what is logged in place of the URL of a request that has none.
	failure string
	// sign is a regexp for what only a line of this format looks like. It is much stricter
	// than the format, since a wrong guess would refuse a good list. The first that matches counts.
	sign string
	// alsoReadAs names another format that can read its requests.
	alsoReadAs string
	// onlyAddsPrefix is set if that reads its other fields too.
	onlyAddsPrefix bool
}

const (
	combinedPattern = `$remote_addr $remote_ident $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent"`
	localTimeSign   = `\[\d\d/\w{3}/\d{4}:[\d:]{8} [+-]\d{4}\]`
	combinedSign    = `(\S+ ){3,}` + localTimeSign + ` "([A-Z]+ |.*" \d{3} )`
	elbSign         = `\d{4}-\d\d-\d\dT\S+Z \S+ \S+:\d+ (\S+ ){8}"`
)

var clientAndTime = map[string]ending{"client": {content: client}, "time": {content: moment}}

var namedFormats = []namedFormat{
	{
		name: "caddy", syntax: byJSON, escapes: backslashes,
		fields: []field{
			{name: "uri", path: "request.uri", role: target},
			{name: "host", path: "request.host", role: askedHost},
			{name: "tls", path: "request.tls", role: tlsDetail},
			{name: "referer", path: "request.headers.Referer.0", role: link},
			{name: "location", path: "resp_headers.Location.0", role: link},
			{name: "user_agent", path: "request.headers.User-Agent.0"},
			{name: "status", path: "status"},
			{name: "method", path: "request.method"},
			{name: "time", path: "ts"},
			{name: "client", path: "request.client_ip"},
			{name: "client", path: "request.remote_ip"},
			{name: "client", path: "request.remote_addr"},
		},
		sign: `^\{.*"request": ?\{.*"host": ?".*"uri": ?"`,
	},
	{
		name: "traefik", syntax: byJSON, escapes: backslashes,
		fields: []field{
			{name: "uri", path: "RequestPath", role: target},
			{name: "host", path: "RequestAddr", role: askedHost},
			{name: "host", path: "RequestHost", role: host},
			{name: "scheme", path: "RequestScheme", role: scheme},
			{name: "port", path: "RequestPort", role: serverPort},
			{name: "referer", path: "request_Referer", role: link},
			{name: "user_agent", path: "request_User-Agent"},
			{name: "status", path: "DownstreamStatus"},
			{name: "method", path: "RequestMethod"},
			{name: "time", path: "StartUTC"},
			{name: "client", path: "ClientHost"},
		},
		sign: `^\{.*"RequestPath": ?"`,
	},
	{
		name: "cloudflare", syntax: byJSON, escapes: backslashes,
		fields: []field{
			{name: "uri", path: "ClientRequestURI", role: target},
			{name: "host", path: "ClientRequestHost", role: askedHost},
			{name: "scheme", path: "ClientRequestScheme", role: scheme},
			{name: "referer", path: "ClientRequestReferer", role: link},
			{name: "user_agent", path: "ClientRequestUserAgent"},
			{name: "status", path: "EdgeResponseStatus"},
			{name: "method", path: "ClientRequestMethod"},
			{name: "time", path: "EdgeStartTimestamp"},
			{name: "client", path: "ClientIP"},
		},
		sign: `^\{.*"ClientRequestURI": ?"`,
	},
	{
		name: "gcp", syntax: byJSON, escapes: backslashes,
		fields: []field{
			{name: "url", path: "httpRequest.requestUrl", role: target},
			{name: "referer", path: "httpRequest.referer", role: link},
			{name: "user_agent", path: "httpRequest.userAgent"},
			{name: "status", path: "httpRequest.status"},
			{name: "method", path: "httpRequest.requestMethod"},
			{name: "time", path: "timestamp"},
			{name: "client", path: "httpRequest.remoteIp"},
		},
		sign: `^\{.*"httpRequest": ?\{.*"requestUrl": ?"`,
	},
	{
		name:           "vhost_combined",
		pattern:        `$server_name:$server_port ` + combinedPattern,
		lastNeeded:     "body_bytes_sent",
		escapes:        backslashes,
		sign:           `^\S+:\d+ ` + combinedSign + `|[:|\]] [\w.-]+:\d+ \S+ - \S+ ` + localTimeSign,
		alsoReadAs:     "combined",
		onlyAddsPrefix: true,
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
		endings:    clientAndTime,
		escapes:    backslashes,
		sign:       `^\w+ ` + elbSign,
	},
	{
		name: "elb",
		pattern: `$time $elb $client $backend $request_processing_time $backend_processing_time $response_processing_time ` +
			`$elb_status_code $backend_status_code $received_bytes $sent_bytes "$request" "$user_agent" $ssl_cipher $ssl_protocol`,
		lastNeeded: "request",
		endings:    clientAndTime,
		escapes:    backslashes,
		sign:       `^` + elbSign,
		alsoReadAs: "alb",
	},
	{
		name:   "s3",
		syntax: byS3,
		pattern: `$bucket_owner $bucket [$time_local] $remote_ip $requester $request_id $operation $key "$request" $status $error_code ` +
			`$bytes_sent $object_size $total_time $turn_around_time "$http_referer" "$http_user_agent" $version_id $host_id ` +
			`$signature_version $cipher_suite $authentication_type $http_host $tls_version $access_point_arn $acl_required`,
		lastNeeded: "version_id",
		sign:       `^\S+ \S+ ` + localTimeSign + ` (\S+ ){3,}[A-Z0-9]+\.[A-Z_]+\.`,
	},
	{
		name: "envoy",
		pattern: `[$time] "$request" $status $response_flags $bytes_received $bytes_sent $duration $upstream_service_time ` +
			`"$http_x_forwarded_for" "$http_user_agent" "$http_x_request_id" "$http_host" "$upstream_host"`,
		lastNeeded: "upstream_host",
		// Istio puts the details of a failure after the flags.
		endings:    map[string]ending{"time": {content: moment}, "bytes_received": {shape: number, mayFollowOthers: true}},
		sign:       `^\[\d{4}-\d\d-\d\dT[\d:.]+Z\] "\S+ \S+ \S+" \d+ \S+ \d+ \d+ \d+ \S+ "`,
		alsoReadAs: "combined",
	},
	{
		name:    "haproxy",
		endings: map[string]ending{"client": {content: client}, "time": {content: moment}, "headers": {content: captures}},
		// A line has headers only if some are captured.
		pattern: `$client [$time] $frontend $backend $timers $status $bytes_read $request_cookie $response_cookie ` +
			`$termination_state $connections $queues$headers "$request"`,
		lastNeeded: "request",
		lastProof:  "status",
		escapes:    hashes,
		sign:       `(^| )\S+:\d+ \[\d\d/\w{3}/\d{4}:[\d:]{8}\.\d{3}\] \S+ \S+/\S+ (\S+/){4}\S+ -?\d+ `,
	},
	{
		name:              "squid",
		pattern:           `$timestamp $elapsed $client $result/$status $bytes $method $url $user $hierarchy/$peer $content_type`,
		lastNeeded:        "content_type",
		isPadded:          true,
		startsWithSeconds: true,
		failure:           "error:",
		sign:              `^\d{9,}\.\d{3} +-?\d+ \S+ [A-Z_]+/\d{3} \d+ \S+ \S`,
	},
	{
		name:    "logfmt",
		syntax:  byPairs,
		escapes: backslashes,
		sign:    `^(\S+ ){0,3}([\w.-]+=("([^"\\]|\\.)*"|[^\s"]*) +){2,}[\w.-]+=|^([\w.-]+=\S* +)+(url|uri|path)=`,
	},
	{name: Anywhere, syntax: byRequest, escapes: backslashes, fields: []field{{name: "request", role: target}, {name: "method"}}},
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
		l.named = len(l.fields)
	case byJSON, byRequest:
		l.fields = f.fields
		l.named = len(l.fields)
	case byPattern, byS3:
		if err := l.addNginx(f.pattern); err != nil {
			return nil, err
		}
		for i := l.find(f.lastNeeded); i < len(l.fields); i++ {
			l.fields[i].mayEndLine = true
		}
		for name, e := range f.endings {
			own := &l.fields[l.find(name)]
			e.after = own.after
			own.ending = e
		}
		l.startsWithSeconds = f.startsWithSeconds
		l.finishPattern()
		if f.lastProof != "" {
			l.lead.proof = l.find(f.lastProof) + 1
		}
	}
	return l, nil
}
