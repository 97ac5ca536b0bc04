package field

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/secret/masked"
)

// table is in the order of the output. Where OpenTelemetry's semantic conventions
// define a value otherwise than the command does, it has a row of its own.
var table = []Field{
	{Name: "file", Default: InAllFormats, Read: file},
	{Name: "line", Default: InAllFormats, Read: line},
	{Name: "url", Default: InAllFormats, Read: wholeURL},
	{Attribute: "url.full", Read: fullWithoutUser, Part: wholePart},
	{Name: "valid", Default: InAllFormats, Read: valid},
	{Name: "scheme", Scope: Passed, Default: InAllFormats, Read: token(urllex.Scheme)},
	{Attribute: "url.scheme", Read: lowerToken(urllex.Scheme), Part: schemePart},
	{Name: "user", Scope: Passed, Default: InAllFormats, Read: token(urllex.User)},
	{Name: "password", Scope: Passed, Default: InAllFormats, Read: token(urllex.Password)},
	{Name: "host", Scope: Passed, Default: InAllFormats, Read: token(urllex.Host), ReadPlain: (*masked.URL).PlainHost},
	{Attribute: "url.domain", Read: lowerToken(urllex.Host), Part: hostNamePart},
	{Name: "port", Scope: Passed, Default: InAllFormats, Read: token(urllex.Port)},
	{Attribute: "url.port", Read: writtenPort, Part: portPart},
	{Name: "path", Attribute: "url.path", Scope: Passed, Default: InAllFormats, Read: token(urllex.Path), Part: pathPart},
	{Name: "query", Attribute: "url.query", Scope: Passed, Default: InAllFormats, Read: token(urllex.Query), Part: queryPart},
	{Name: "fragment", Attribute: "url.fragment", Scope: Passed, Default: InAllFormats, Read: token(urllex.Fragment), Part: fragmentPart},
	{Name: "detail", Scope: Passed, Default: InJSON, Read: Detail},
	{Name: "offset", Scope: Rejected, Default: InAllFormats, Read: offset},
	{Name: "reason", Scope: Rejected, Default: InAllFormats, Read: reason},
	{Name: "message", Scope: Rejected, Default: InAllFormats, Read: Message},
	{Name: "col", Scope: Rejected, Read: col},
	{Name: "effective_port", Scope: Passed, Read: effectivePort},
	{Name: "extension", Attribute: "url.extension", Scope: Passed, Read: extension, Part: extensionPart},
	{Name: "route", Scope: Passed, Read: Route},
	{Name: "registered_domain", Scope: Passed, Read: RegisteredDomain, ReadPlain: plainRegistered},
	{Name: "public_suffix", Scope: Passed, Read: publicSuffix, ReadPlain: plainSuffix},
	{Name: "subdomain", Scope: Passed, Read: subdomain, ReadPlain: plainSubdomain},
	{Name: "unicode_host", Scope: Passed, Read: unicodeHost},
	{Attribute: "url.registered_domain", Read: unlessHostIsHidden(RegisteredDomain)},
	{Attribute: "url.subdomain", Read: unlessHostIsHidden(subdomain)},
	{Attribute: "url.top_level_domain", Read: unlessHostIsHidden(topLevelDomain)},
	{Attribute: "url.template", Read: Template},
}
