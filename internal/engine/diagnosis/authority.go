package diagnosis

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/engine/outline"
)

// takesAuthority reports whether the grammar reads a host after this "//".
func (d *diagnosis) takesAuthority() bool {
	row, all := follow(d.machine, 0, d.src[:d.Authority], "a/")
	hostEnd := d.machine.Outcome(row, false).Layout[Host][1]
	hasHost := hostEnd != 0
	return hasHost || !all
}

func (d *diagnosis) takesLogin() bool {
	_, all := follow(d.machine, 0, d.src[:d.Authority], "u@")
	return all
}

func (d *diagnosis) inAuthority() cause {
	if c, ok := d.misreadAuthority(); ok {
		return c
	}
	if d.LoginEnd != outline.None {
		firstAt := d.Authority + strings.IndexByte(d.src[d.Authority:], '@')
		switch {
		case !d.takesLogin():
			return cause{LoginNotAllowed, "this scheme takes no user or password under {grammar}", d.Authority}
		case d.at <= d.LoginEnd:
			return cause{BadLogin, "{char} in a {part} must be written {escape}", min(d.at, firstAt)}
		}
	}
	// While a host could still be a login, the automaton stops late. After an
	// '@' it stops nearer the cause.
	row, hasLogin := follow(d.machine, 0, d.src[:d.Authority], "u@")
	if !hasLogin {
		row, _ = follow(d.machine, 0, d.src[:d.Authority])
	}
	culprit := d.followHost(row)
	host := d.src[d.Host:d.HostEnd]
	// This takes another walk, and matters only for an empty host or a fault at its end.
	hostIsComplete := true
	if host == "" || culprit == d.HostEnd {
		_, hostIsComplete = follow(d.machine, row, host, "/")
	}
	switch {
	case host == "" && !hostIsComplete:
		return cause{NoHost, "the host is missing", d.Host}
	case culprit < d.Path && isBlank(d.src[culprit]):
		return cause{Whitespace, "{char} cannot be in a {part}", culprit}
	case strings.HasPrefix(host, "[") && culprit <= d.HostEnd && (culprit < d.HostEnd || !strings.HasSuffix(host, "]")):
		return d.inIPLiteral(culprit)
	case culprit < d.HostEnd || culprit == d.HostEnd && !hostIsComplete:
		return d.inHostName(culprit)
	}
	return d.afterHost(culprit)
}

// misreadAuthority knows the mistakes that only look like a bad login or port.
func (d *diagnosis) misreadAuthority() (c cause, ok bool) {
	hostPort := d.src[d.Host:d.Path]
	switch {
	case d.at <= d.LoginEnd && d.src[d.at] == ' ' && d.UserEnd < d.at && d.wouldEnd():
		return cause{Whitespace, "a space ends the URL, and other text follows it", d.at}, true
	case strings.Count(hostPort, ":") >= 2 && strings.Trim(hostPort, "0123456789abcdefABCDEF:") == "" &&
		(strings.Contains(hostPort, "::") || strings.Count(hostPort, ":") >= 7):
		return cause{BadIPLiteral, "an IPv6 address needs brackets, like [2001:db8::1]", d.Host}, true
	case d.hasTwoSchemes():
		return cause{BadScheme, "the URL has two schemes", d.SchemeEnd}, true
	}
	return c, false
}

func (d *diagnosis) hasTwoSchemes() bool {
	if d.SchemeEnd == outline.None || d.Authority == d.HostEnd {
		return false
	}
	end := d.Authority
	for 'a' <= d.byteAt(end) && d.byteAt(end) <= 'z' {
		end++
	}
	return strings.HasPrefix(d.src[end:], "://")
}

func (d *diagnosis) afterHost(culprit int) cause {
	switch port := d.src[min(d.HostEnd+1, d.Path):d.Path]; {
	case culprit == d.HostEnd && culprit < d.Path:
		return cause{BadPort, "this scheme takes no port under {grammar}", culprit}
	case d.HostEnd < d.Path && port == "":
		return cause{BadPort, "the port is empty", culprit}
	case d.HostEnd < d.Path && !text.AllDigits(port):
		return cause{BadPort, "a port must be digits", culprit}
	case d.at == len(d.src):
		return cause{NoPath, "a path must follow the host", d.at}
	}
	return cause{NoPath, "a `/` must come between the host and {char} under {grammar}", d.Path}
}

// followHost walks the host and port from row, up to the first byte that cannot
// be part of them.
func (d *diagnosis) followHost(row uint32) (culprit int) {
	for i := d.Host; i < d.Path; i++ {
		b := d.src[i]
		step := d.machine.Step(row, b)
		if step == 0 {
			return i
		}
		row = step.Row()
		// Where a login may hold '@', the automaton takes even this as more of one.
		if i < d.HostEnd && d.src[d.Host] != '[' && !text.IsAlphanumeric(b) && b != '.' && b != '-' {
			if _, ok := follow(d.machine, row, "aa/"); !ok {
				return i
			}
		}
	}
	return d.Path
}

func (d *diagnosis) inIPLiteral(culprit int) cause {
	switch {
	case culprit == d.Host:
		return cause{BadIPLiteral, "{grammar} has no IPv6 addresses", culprit}
	case d.byteAt(culprit) == '%':
		return cause{BadIPLiteral, "an IPv6 address takes no zone under {grammar}", culprit}
	case !strings.Contains(d.src[d.Host:d.HostEnd], "]"):
		return cause{BadIPLiteral, "the `[` of the host is not closed", culprit}
	}
	return cause{BadIPLiteral, "the host is not a valid IPv6 address", culprit}
}

func (d *diagnosis) inHostName(culprit int) cause {
	b, before := d.byteAt(culprit), d.src[culprit-1]
	ended := culprit == d.HostEnd
	char, _ := utf8.DecodeRuneInString(d.src[culprit:])
	switch {
	case b >= utf8.RuneSelf && (unicode.IsPunct(char) || unicode.IsSpace(char) || unicode.Is(unicode.Cf, char)):
		return cause{BadHost, "{char} cannot be in a host", culprit}
	case b >= utf8.RuneSelf:
		return cause{NonASCIIHost, "the host is not ASCII; it needs its xn-- (Punycode) form", culprit}
	case !ended && b != '.' && b != '-':
		return cause{BadHost, "{char}{set} cannot be in a host under {grammar}", culprit}
	case b == '-':
		return cause{BadLabel, "a label of the host starts with a hyphen", culprit}
	case before == '-':
		return cause{BadLabel, "a label of the host ends in a hyphen", culprit}
	case !ended:
		return cause{BadLabel, "the host has an empty label", culprit}
	case before == '.':
		return cause{BadLabel, "the host ends in a dot", culprit}
	case strings.Trim(d.src[d.Host:d.HostEnd], "0123456789.") == "":
		return cause{BadLabel, "an IPv4 address needs four numbers", culprit}
	}
	return cause{BadLabel, "the last label of the host must start with a letter", culprit}
}
