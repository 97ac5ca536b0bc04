package field

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/host/suffix"
)

// table is in the order of the output. Where OpenTelemetry's semantic conventions
// define a value otherwise than the command does, it has a row of its own.
var table = []Field{
	{Name: "file", Default: InAllFormats, Origin: OfPlace, fill: file},
	{Name: "line", Type: IntegerType, Default: InAllFormats, Origin: OfPlace, fill: line},
	{Name: "url", Default: InAllFormats, fill: wholeURL},
	{Attribute: "url.full", fill: fullWithoutUser},
	{Name: "valid", Type: BooleanType, Default: InAllFormats, Origin: OfHead, OfRejects: true, fill: valid},
	{Name: "scheme", Default: InAllFormats, Origin: OfHead, fill: token(urllex.Scheme)},
	{Attribute: "url.scheme", fill: lowerToken(urllex.Scheme)},
	{Name: "user", Default: InAllFormats, fill: token(urllex.User)},
	{Name: "password", Default: InAllFormats, fill: token(urllex.Password)},
	{Name: "host", Default: InAllFormats, Origin: OfHead, fill: token(urllex.Host)},
	{Attribute: "url.domain", fill: lowerToken(urllex.Host)},
	{Name: "port", Default: InAllFormats, Origin: OfHead, fill: token(urllex.Port)},
	{Attribute: "url.port", Type: IntegerType, fill: writtenPort},
	{Name: "path", Attribute: "url.path", Default: InAllFormats, fill: token(urllex.Path)},
	{Name: "query", Attribute: "url.query", Default: InAllFormats, fill: token(urllex.Query)},
	{Name: "fragment", Attribute: "url.fragment", Default: InAllFormats, fill: token(urllex.Fragment)},
	{Name: "detail", Type: ObjectType, Default: InJSON, fill: detail},
	{Name: "offset", Type: IntegerType, Default: InAllFormats, Origin: OfHead, OfRejects: true, fill: offset},
	{Name: "reason", Default: InAllFormats, Origin: OfHead, OfRejects: true, fill: reason},
	{Name: "message", Default: InAllFormats, OfRejects: true, fill: message},
	{Name: "col", Type: IntegerType, Origin: OfHead, OfRejects: true, fill: col},
	{Name: "effective_port", Type: IntegerType, Origin: OfHead, fill: effectivePort},
	{Name: "extension", Attribute: "url.extension", fill: extension},
	{Name: "route", fill: routes},
	{Name: "registered_domain", Origin: OfHead, fill: hostPart(suffix.Registered)},
	{Name: "public_suffix", Origin: OfHead, fill: hostPart(suffix.Public)},
	{Name: "subdomain", Origin: OfHead, fill: hostPart(suffix.Subdomain)},
	{Name: "unicode_host", Origin: OfHead, fill: unicodeHost},
	{Name: "query_pairs", Type: ObjectType, fill: queryPairs},
	{Attribute: "url.registered_domain", fill: unlessHostIsHidden(hostPart(suffix.Registered))},
	{Attribute: "url.subdomain", fill: unlessHostIsHidden(hostPart(suffix.Subdomain))},
	{Attribute: "url.top_level_domain", fill: unlessHostIsHidden(topLevelDomain)},
	{Attribute: "url.template", fill: template},
}
