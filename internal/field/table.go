package field

import (
	"github.com/urllex/urllex"
)

// table is in the order of the output. Where OpenTelemetry's semantic conventions
// define a value otherwise than the command does, it has a row of its own.
var table = []Field{
	{Name: "file", Default: InAllFormats, Read: file, Source: Fixed, InHead: true},
	{Name: "line", Type: IntegerType, Default: InAllFormats, Read: line, InHead: true},
	{Name: "url", Default: InAllFormats, Read: wholeURL, Source: OfURL},
	{Attribute: "url.full", Read: fullWithoutUser, Part: wholePart},
	{Name: "valid", Type: TruthType, Default: InAllFormats, Read: valid, Source: Fixed, InHead: true},
	{Name: "scheme", Scope: Passed, Default: InAllFormats, Read: token(urllex.Scheme), Source: OfToken, Token: urllex.Scheme, InHead: true},
	{Attribute: "url.scheme", Read: lowerToken(urllex.Scheme), Part: schemePart},
	{Name: "user", Scope: Passed, Default: InAllFormats, Read: token(urllex.User), Source: OfToken, Token: urllex.User},
	{Name: "password", Scope: Passed, Default: InAllFormats, Read: token(urllex.Password), Source: OfToken, Token: urllex.Password},
	{Name: "host", Scope: Passed, Default: InAllFormats, Read: token(urllex.Host), Source: OfToken, Token: urllex.Host, InHead: true},
	{Attribute: "url.domain", Read: lowerToken(urllex.Host), Part: hostNamePart},
	{Name: "port", Scope: Passed, Default: InAllFormats, Read: token(urllex.Port), Source: OfToken, Token: urllex.Port, InHead: true},
	{Attribute: "url.port", Read: writtenPort, Part: portPart},
	{Name: "path", Attribute: "url.path", Scope: Passed, Default: InAllFormats, Read: token(urllex.Path), Source: OfToken, Token: urllex.Path, Part: pathPart},
	{Name: "query", Attribute: "url.query", Scope: Passed, Default: InAllFormats, Read: token(urllex.Query), Source: OfToken, Token: urllex.Query, Part: queryPart},
	{Name: "fragment", Attribute: "url.fragment", Scope: Passed, Default: InAllFormats, Read: token(urllex.Fragment), Source: OfToken, Token: urllex.Fragment, Part: fragmentPart},
	{Name: "detail", Scope: Passed, Default: InJSON, Read: Detail},
	{Name: "offset", Type: IntegerType, Scope: Rejected, Default: InAllFormats, Read: offset, InHead: true},
	{Name: "reason", Scope: Rejected, Default: InAllFormats, Read: reason, InHead: true},
	{Name: "message", Scope: Rejected, Default: InAllFormats, Read: Message},
	{Name: "col", Type: IntegerType, Scope: Rejected, Read: col, InHead: true},
	{Name: "effective_port", Type: IntegerType, Scope: Passed, Read: effectivePort, InHead: true},
	{Name: "extension", Attribute: "url.extension", Scope: Passed, Read: extension, Part: extensionPart},
	{Name: "route", Scope: Passed, Read: Route},
	{Name: "registered_domain", Scope: Passed, Read: RegisteredDomain, InHead: true},
	{Name: "public_suffix", Scope: Passed, Read: publicSuffix, InHead: true},
	{Name: "subdomain", Scope: Passed, Read: subdomain, InHead: true},
	{Name: "unicode_host", Scope: Passed, Read: unicodeHost, InHead: true},
	{Attribute: "url.registered_domain", Read: unlessHostIsHidden(RegisteredDomain)},
	{Attribute: "url.subdomain", Read: unlessHostIsHidden(subdomain)},
	{Attribute: "url.top_level_domain", Read: unlessHostIsHidden(topLevelDomain)},
	{Attribute: "url.template", Read: Template},
}
