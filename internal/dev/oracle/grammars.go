package oracle

import "strings"

const (
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits  = "0123456789"
)

var (
	digit  = chars(digits)
	hex    = chars(digits + "abcdefABCDEF")
	escape = seq(exact("%"), hex, hex)
	scheme = seq(chars(letters), many(chars(letters+digits+"+-.")))

	grammars = map[string]rule{
		"rfc1738":   rfc1738(),
		"rfc3986":   strict().uri(),
		"reference": strict().reference(),
		"lenient":   lenient().uri(),
		"target":    lenient().target(),
	}
)

func rfc1738() rule {
	uchar := func(more string) rule { return or(chars(letters+digits+"$-_.+!*'(),"+more), escape) }
	xchars := many(uchar(";/?:@&="))
	labelRest := opt(many(chars(letters+digits+"-")), chars(letters+digits))
	host := or(
		seq(many(chars(letters+digits), labelRest, exact(".")), chars(letters), labelRest),
		seq(some(digit), times(3, 3, seq(exact("."), some(digit)))),
	)
	hostport := seq(token("host", host), opt(exact(":"), token("port", some(digit))))
	credential := many(uchar(";?&="))
	login := seq(opt(token("user", credential), opt(exact(":"), token("password", credential)), exact("@")), hostport)
	hpath := token("path", exact("/"), many(uchar(";:@&=/")))
	search := opt(exact("?"), token("query", many(uchar(";:@&="))))
	fpath := seq(exact("/"), many(uchar("?:@&=/")))
	group := seq(chars(letters), many(chars(letters+digits+"-.+_")))
	named := func(names ...string) rule { return seq(token("scheme", word(names...)), exact(":")) }
	slashes := exact("//")
	return or(
		seq(named("http", "https"), slashes, hostport, opt(hpath, search, opt(exact("#"), token("fragment", many(uchar(";:@&=")))))),
		seq(named("ftp"), slashes, login, opt(token("path", fpath, opt(exact(";type="), word("a", "i", "d"))))),
		seq(named("file"), slashes, token("host", opt(host)), token("path", fpath)),
		seq(named("mailto"), token("path", some(uchar(";/:&=")), exact("@"), host), opt(exact("?"), token("query", xchars))),
		seq(named("news"), token("path", or(exact("*"), group, seq(some(uchar(";/?:&=")), exact("@"), or(host, group))))),
		seq(named("telnet"), slashes, login, opt(token("path", exact("/")))),
		seq(named("rtsp", "rtspu"), slashes, login, opt(hpath, search)),
		seq(token("scheme", except(scheme, "http", "https", "ftp", "file", "mailto", "news", "telnet", "rtsp", "rtspu")),
			exact(":"), token("path", xchars)),
	)
}

// generic is RFC 3986's syntax over some byte sets.
type generic struct {
	userChar, nameChar, pathChar, fragmentChar, zone rule
}

const (
	unreserved = letters + digits + "-._~"
	subDelims  = "!$&'()*+,;="
)

func plain(more string) rule { return or(chars(unreserved+subDelims+more), escape) }

func strict() generic { return generic{plain(""), plain(""), plain(":@"), plain(":@/?"), seq()} }

func lenient() generic {
	visible := func(except string) rule {
		return oneOf(func(b byte) bool { return b > ' ' && b != 0x7f && strings.IndexByte(except, b) < 0 })
	}
	high := oneOf(func(b byte) bool { return b >= 0x80 })
	return generic{visible(`:/?#[]\`), or(plain(""), high), visible("/?#"), visible(""), opt(exact("%"), some(chars(unreserved)))}
}

func ipv6() rule {
	octet := or(digit, seq(chars("123456789"), digit), seq(exact("1"), digit, digit),
		seq(exact("2"), chars("01234"), digit), seq(exact("25"), chars("012345")))
	h16 := times(1, 4, hex)
	// groups matches exactly n 16-bit groups; the last two may be an IPv4 address.
	groups := func(n int, ipv4 bool) rule {
		if n == 0 {
			return seq()
		}
		all := seq(times(n-1, n-1, seq(h16, exact(":"))), h16)
		if ipv4 && n >= 2 {
			return or(all, seq(times(n-2, n-2, seq(h16, exact(":"))), octet, times(3, 3, seq(exact("."), octet))))
		}
		return all
	}
	forms := []rule{groups(8, true)}
	for before := range 8 {
		var tails []rule
		for after := range 8 - before {
			tails = append(tails, groups(after, true))
		}
		forms = append(forms, seq(groups(before, false), exact("::"), or(tails...)))
	}
	return or(forms...)
}

func (g generic) host(name func(rule) rule) rule {
	future := seq(word("v"), some(hex), exact("."), some(chars(unreserved+subDelims+":")))
	return token("host", or(seq(exact("["), or(seq(ipv6(), g.zone), future), exact("]")), name(g.nameChar)))
}

// network is "//", an authority whose host name repeats as name says, and a path.
func (g generic) network(name func(rule) rule) rule {
	password := token("password", many(or(g.userChar, exact(":"))))
	return seq(exact("//"), opt(token("user", many(g.userChar)), opt(exact(":"), password), exact("@")),
		g.host(name), opt(exact(":"), token("port", many(digit))), token("path", g.segments()))
}

func (g generic) segments() rule { return opt(exact("/"), many(or(g.pathChar, exact("/")))) }

func (g generic) tail() rule {
	return seq(opt(exact("?"), token("query", many(or(g.pathChar, chars("/?"))))), opt(exact("#"), token("fragment", many(g.fragmentChar))))
}

// hierarchy is an authority and path, or a path whose first segment is of firstChar.
func (g generic) hierarchy(firstChar rule) rule {
	return or(g.network(func(r rule) rule { return many(r) }),
		token("path", opt(or(seq(exact("/"), opt(some(g.pathChar), g.segments())), seq(some(firstChar), g.segments())))))
}

func (g generic) uri() rule {
	needHost := []string{"http", "https", "ws", "wss", "ftp", "telnet", "rtsp", "rtsps", "rtspu"}
	return seq(or(
		seq(token("scheme", word(needHost...)), exact(":"), g.network(some)),
		seq(token("scheme", except(scheme, needHost...)), exact(":"), g.hierarchy(g.pathChar)),
	), g.tail())
}

func (g generic) reference() rule { return or(g.uri(), seq(g.hierarchy(plain("@")), g.tail())) }

func (g generic) target() rule {
	return or(
		seq(token("path", exact("/"), many(or(g.pathChar, exact("/")))), g.tail()),
		seq(token("scheme", scheme), exact(":"), g.network(some), g.tail()),
		seq(g.host(some), exact(":"), token("port", some(digit))),
		token("path", exact("*")),
	)
}
