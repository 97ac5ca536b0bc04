// Package schemes is the one table of what is known about each URL scheme,
// other than its syntax, which is in the grammars.
package schemes

import "github.com/urllex/urllex/internal/bytes/text"

// View names the typed view that package scheme has for a scheme.
type View uint8

// The views.
const (
	NoView View = iota
	HTTP
	FTP
	File
	Mailto
	News
	Telnet
	RTSP
)

// Scheme is one row of the table.
type Scheme struct {
	Name string // in lower case
	View View
	// Port is the default port, or 0 if there is none.
	Port uint16
	// KeepsPort is set if the normal form of a URL keeps the default port, as a browser does.
	KeepsPort bool
	// Secure is set if the connection uses TLS.
	Secure bool
	// Datagram is set if the connection uses UDP.
	Datagram bool
	// EmptyPathIsRoot is set if "//host" means the same as "//host/".
	EmptyPathIsRoot bool
	// Special is set for the schemes that browsers have rules of their own for.
	Special bool
	// Opaque is set if no "//" need follow the colon. So "tel:123" is a URL,
	// though it looks like a host and a port.
	Opaque bool
	// FoundInText is set for the opaque schemes that package find looks for.
	FoundInText bool
}

// All is the table, with the commonest schemes first.
var All = []Scheme{
	{Name: "https", View: HTTP, Port: 443, Secure: true, EmptyPathIsRoot: true, Special: true},
	{Name: "http", View: HTTP, Port: 80, EmptyPathIsRoot: true, Special: true},
	{Name: "ftp", View: FTP, Port: 21, EmptyPathIsRoot: true, Special: true},
	{Name: "file", View: File, Special: true},
	{Name: "rtsp", View: RTSP, Port: 554, EmptyPathIsRoot: true},
	{Name: "wss", Port: 443, Secure: true, EmptyPathIsRoot: true, Special: true},
	{Name: "ws", Port: 80, EmptyPathIsRoot: true, Special: true},
	{Name: "mailto", View: Mailto, Opaque: true, FoundInText: true},
	{Name: "news", View: News, Port: 119, Opaque: true, FoundInText: true, EmptyPathIsRoot: true},
	{Name: "telnet", View: Telnet, Port: 23, EmptyPathIsRoot: true},
	{Name: "rtspu", View: RTSP, Port: 554, Datagram: true, EmptyPathIsRoot: true},
	{Name: "rtsps", View: RTSP, Port: 322, Secure: true, EmptyPathIsRoot: true},
	{Name: "nntp", Port: 119, KeepsPort: true},
	{Name: "nntps", Port: 563, KeepsPort: true, Secure: true},
	{Name: "snews", Port: 563, KeepsPort: true, Secure: true},
	{Name: "tel", Opaque: true},
	{Name: "sms", Opaque: true},
	{Name: "fax", Opaque: true},
	{Name: "sip", Opaque: true},
	{Name: "sips", Opaque: true},
	{Name: "xmpp", Opaque: true},
	{Name: "acct", Opaque: true},
	{Name: "callto", Opaque: true},
	{Name: "urn", Opaque: true},
	{Name: "magnet", Opaque: true},
	{Name: "data", Opaque: true},
}

var unknown Scheme

// byInitial groups the rows by the low five bits of their first letter, which
// are the same in both cases, so that a longer table makes no lookup slower.
var byInitial = func() (rows [32][]*Scheme) {
	for i := range All {
		initial := All[i].Name[0] % 32
		rows[initial] = append(rows[initial], &All[i])
	}
	return rows
}()

// Lookup returns the row for a name in any letter case. For a scheme that is
// not in the table it returns a row of zeros.
func Lookup(name string) *Scheme {
	if name == "" {
		return &unknown
	}
	for _, row := range byInitial[name[0]%32] {
		if text.EqualLower(name, row.Name) {
			return row
		}
	}
	return &unknown
}
