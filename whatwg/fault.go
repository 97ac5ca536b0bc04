package whatwg

import (
	"strconv"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/browser"
	"github.com/urllex/urllex/internal/host/hosts"
)

// Fault says why a browser refuses an input. It holds no text from the input, so it cannot
// reveal a secret.
type Fault struct {
	// Offset is the position in the input of the byte at fault. If a part is wrong as a whole,
	// Offset is the start of that part.
	Offset int
	// Reason is [urllex.Empty], [urllex.TooLong], [urllex.NoScheme], [urllex.NoHost],
	// [urllex.BadHost], [urllex.BadIPLiteral] or [urllex.BadPort].
	Reason urllex.Reason

	message string
}

// Message says what is wrong. Its wording may change between releases; programs should read Reason.
func (f Fault) Message() string { return f.message }

// Error returns the message with its offset.
func (f Fault) Error() string { return "whatwg: offset " + strconv.Itoa(f.Offset) + ": " + f.message }

// Unwrap returns the same fault as a [urllex.Fault], so that errors.As finds one
// whichever parser the error is from.
func (f Fault) Unwrap() error {
	part := urllex.Scheme
	switch f.Reason {
	case urllex.NoHost, urllex.BadHost, urllex.BadIPLiteral:
		part = urllex.Host
	case urllex.BadPort:
		part = urllex.Port
	}
	return browser.Fault(f.Offset, part, f.Reason, f.message)
}

var hostFaults = [...]Fault{
	hosts.Empty:     {Reason: urllex.NoHost, message: "the host has only characters that a browser ignores"},
	hosts.Forbidden: {Reason: urllex.BadHost, message: "the host has a character that no host may have, such as a space"},
	hosts.BadIDNA:   {Reason: urllex.BadHost, message: "the host is not a valid international name"},
	hosts.TooLong:   {Reason: urllex.TooLong, message: "the host is not ASCII, and is longer than 4 KiB"},
	hosts.BadIPv4:   {Reason: urllex.BadHost, message: "the host ends in a number, but is not an IPv4 address"},
	hosts.BadIPv6:   {Reason: urllex.BadIPLiteral, message: "the host starts with [ but is not an IPv6 address in brackets"},
}
