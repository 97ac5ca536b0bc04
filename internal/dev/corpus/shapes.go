package corpus

import (
	"fmt"
	"strings"
)

// Shape is one kind of URL, such as "a host with a port". Its URLs differ in
// every length and in their optional parts, and rfc3986 and rfc1738 accept all.
type Shape struct {
	Name string
	// HTTP is set if every URL's scheme is http or https.
	HTTP bool

	next func(generator) string
}

var shapes = []Shape{
	{Name: "plain", HTTP: true, next: generator.plain},
	{Name: "port", HTTP: true, next: generator.withPort},
	{Name: "numeric", HTTP: true, next: generator.numeric},
	{Name: "fragment", HTTP: true, next: generator.withFragment},
	{Name: "escapes", HTTP: true, next: generator.withEscapes},
	{Name: "file-host", next: generator.fileOnHost},
	{Name: "file-local", next: generator.localFile},
	{Name: "rtsp", next: generator.camera},
	{Name: "services", next: generator.service},
	{Name: "mailto", next: generator.mailto},
}

// Shapes returns every shape, and last "mixed", which is all in random order.
func Shapes() []Shape {
	mixed := Shape{Name: "mixed", next: func(g generator) string { return shapes[g.IntN(len(shapes))].next(g) }}
	return append(shapes[:len(shapes):len(shapes)], mixed)
}

// Corpus returns a list of URLs of the shape.
func (s Shape) Corpus() Corpus { return generate(s.Name, s.next) }

// plain is like https://host/path, sometimes with a query.
func (g generator) plain() string { return g.httpScheme() + g.domain() + g.resource() }

// withPort is like https://host:8080/path.
func (g generator) withPort() string {
	return g.httpScheme() + g.machine() + g.port("8080", "8443", "443", "80", "3000") + g.resource()
}

// numeric is like http://10.1.2.3/path.
func (g generator) numeric() string {
	return g.pick("http://", "http://", "https://") + g.address() + g.resource()
}

// withFragment is like https://host/path#part.
func (g generator) withFragment() string {
	fragment := g.pick(g.word(), g.word()+"-"+g.word(), g.word()+"_"+g.number(), "L"+g.number(), g.word()+"="+g.token())
	return g.plain() + "#" + fragment
}

// withEscapes is like https://host/a%20b?q=%C3%A9.
func (g generator) withEscapes() string {
	url := g.httpScheme() + g.domain() + g.path(g.IntN(3))
	if g.chance(0.6) {
		return url + "/" + g.escapedText() + g.pick("", "", "/", ".pdf")
	}
	return url + "/" + g.word() + "?" + g.word() + "=" + g.escapedText()
}

// fileOnHost is like file://deps/v8/src/a.cc.
func (g generator) fileOnHost() string {
	return "file://" + g.pick(g.word(), g.word(), g.machine()) + g.filePath()
}

// localFile is like file:///usr/src/a.cc.
func (g generator) localFile() string {
	return "file://" + g.pick("/usr", "/home/"+g.word(), "/C:", "/"+g.word()) + g.filePath()
}

// camera is like rtsp://admin:pw@host:554/path.
func (g generator) camera() string {
	login := g.pick("admin", "root", g.word()) + ":" + g.token() + "@"
	url := "rtsp://" + login + g.pick(g.machine(), g.address()) + g.port("554", "554", "8554") + g.path(1+g.IntN(3))
	if g.chance(0.2) {
		url += "?channel=" + g.number()
	}
	return url
}

// service is an s3, wss, git+ssh or redis URL.
func (g generator) service() string {
	switch g.IntN(4) {
	case 0:
		return "s3://" + g.word() + g.pick("", "-"+g.word(), "-"+g.number()) + g.filePath()
	case 1:
		return "wss://" + g.domain() + g.pick("", "", g.port("443", "8443")) + g.resource()
	case 2:
		return "git+ssh://git@" + g.domain() + g.pick("", "", "", g.port("22")) + "/" + g.word() + "/" + g.word() + ".git"
	default:
		login := g.pick("", ":"+g.token()+"@", g.word()+":"+g.token()+"@")
		return "redis://" + login + g.pick(g.machine(), g.address()) + g.port("6379", "6380") + g.pick("", fmt.Sprint("/", g.IntN(16)))
	}
}

// mailto is like mailto:name@host, sometimes with a subject.
func (g generator) mailto() string {
	url := "mailto:" + g.word() + g.pick("", "", "."+g.word(), "_"+g.word(), g.number()) + "@" + g.domain()
	if g.chance(0.15) {
		url += "?subject=" + g.pick(g.word(), g.escapedText())
	}
	return url
}

func (g generator) httpScheme() string { return g.pick("https://", "https://", "https://", "http://") }

// domain is a public host's name.
func (g generator) domain() string {
	return g.pick("www.", "", "", g.word()+".") + g.word() + g.pick("", "", g.word(), "-"+g.word(), g.number()) +
		g.pick(".com", ".com", ".org", ".net", ".io", ".co.uk", ".de")
}

// machine is a host's name, public or private.
func (g generator) machine() string {
	return g.pick(g.domain(), g.domain(), g.word(), g.word()+"-"+g.number()+"."+g.word()+".internal")
}

func (g generator) address() string {
	network := g.pick("192.168", fmt.Sprint("10.", g.IntN(256)), fmt.Sprint(1+g.IntN(223), ".", g.IntN(256)))
	return fmt.Sprintf("%s.%d.%d", network, g.IntN(256)>>g.IntN(5), 1+g.IntN(254))
}

// port is a colon and a port, which is most often one of the usual ones.
func (g generator) port(usual ...string) string {
	if g.chance(0.3) {
		return fmt.Sprint(":", 1024+g.IntN(64512)>>g.IntN(4))
	}
	return ":" + g.pick(usual...)
}

// resource is a path, and a query in one of five.
func (g generator) resource() string {
	path := g.path(1 + g.IntN(4))
	if g.chance(0.2) {
		path += g.query(1+g.IntN(2), 0)
	}
	return path
}

func (g generator) filePath() string {
	var path strings.Builder
	for range 1 + g.IntN(5) {
		path.WriteString("/" + g.pick(g.word(), g.word(), g.word()+"_"+g.word(), "v"+g.number()))
	}
	return path.String() + g.pick(".cc", ".h", ".js", ".json", ".txt", ".tar.gz", "")
}

// escapedText is words with one to three escapes between each two.
func (g generator) escapedText() string {
	var text strings.Builder
	text.WriteString(g.word())
	for range 1 + g.IntN(4) {
		letter := fmt.Sprintf("%%%X%%%X", 0xC3+g.IntN(14), 0x80+g.IntN(64))
		text.WriteString(g.pick("%20", "%20", "%2F", "%2c", "%3A%2F%2F", letter, letter) + g.word())
	}
	return text.String()
}

// token is like a password or an id: letters of both cases, and digits.
func (g generator) token() string {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	token := make([]byte, 4+g.IntN(13))
	for i := range token {
		token[i] = alphabet[g.IntN(len(alphabet))]
	}
	return string(token)
}

// number has one to three digits.
func (g generator) number() string { return fmt.Sprint(g.IntN(1000) >> g.IntN(8)) }
