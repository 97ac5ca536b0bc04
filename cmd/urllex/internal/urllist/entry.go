package urllist

// An entry that is misread matches nothing, and its page stays up unnoticed. So what is
// likely to be something else than one URL is refused, even if a browser would take it.
// No error quotes its entry, as that may hold a secret.

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/hosts"
	"github.com/urllex/urllex/internal/host/hostset"
	"github.com/urllex/urllex/internal/schemes"
	"github.com/urllex/urllex/whatwg"
)

var (
	errNoHost     = errors.New("the entry starts with neither a scheme nor a host such as example.com")
	errBadHost    = errors.New("the entry's host is no name and no IP address")
	errStarInHost = errors.New("a * is special only at the end of an entry; for a host and its subdomains, use --hosts")
	errEverything = errors.New("the entry has no host before its *, so it would match every URL")
	errSeveral    = errors.New("the line holds more than a URL; give one URL a line, and write a blank in it as %20")
	errEncoding   = errors.New("the entry is not UTF-8; save the list as UTF-8")
)

// entryReader adds entries to a builder.
type entryReader struct {
	*Builder
	keyer  Keyer
	parser whatwg.Parser
	tokens urllex.Tokens
	key    []byte
}

// add takes an entry with no blanks around it.
func (r *entryReader) add(entry string) error {
	if !utf8.ValidString(entry) {
		return errEncoding
	}
	if strings.Contains(entry, "\t") || strings.Contains(entry, " http://") || strings.Contains(entry, " https://") {
		return errSeveral
	}
	// A * in the fragment goes with the fragment.
	if start, hasStar := strings.CutSuffix(entry, "*"); hasStar && !strings.Contains(start, "#") {
		return r.addPrefix(start)
	}
	key, err := r.keyOf(entry)
	if err == nil {
		r.addExact(key)
	}
	return err
}

// keyOf returns a key that is good until the next call.
func (r *entryReader) keyOf(entry string) (key string, err error) {
	url, isBare := withScheme(entry)
	href, ok := r.parser.Scan(&r.tokens, text.As[[]byte](url))
	if fault := r.parser.Fault(); !ok && fault.Reason == urllex.NoScheme {
		return "", errNoHost
	} else if !ok {
		return "", errors.New(fault.Message())
	}
	parsed := urllex.NewURL(text.View(href), &r.tokens)
	switch host := parsed.Host(); {
	case strings.Contains(host, "*"):
		return "", errStarInHost
	case isBare && !isSoundHost(host): // such as one in quotes
		return "", errBadHost
	case host == "" && (strings.Contains(parsed.Scheme(), ".") || strings.HasPrefix(parsed.Path(), " ")): // such as "Note: a"
		return "", errNoHost
	}
	r.key = r.keyer.AppendKey(r.key[:0], parsed.String(), &r.tokens)
	return text.View(r.key), nil
}

// withScheme completes an entry that starts with its host, or with two slashes.
func withScheme(entry string) (url string, isBare bool) {
	if text.WebPrefix(entry) > 0 {
		return entry, false
	}
	if rest, hasSlashes := strings.CutPrefix(entry, "//"); hasSlashes || schemes.StartsWithHost(strings.ReplaceAll(entry, `\`, "/")) {
		return webScheme + rest, true
	}
	return entry, false
}

func isSoundHost(host string) bool {
	return hostset.IsPlainName(strings.TrimSuffix(host, ".")) || host[0] == '[' || hosts.EndsInNumber(host)
}

// addPrefix takes what stands before a final *.
func (r *entryReader) addPrefix(start string) error {
	url, _ := withScheme(start)
	_, afterScheme, _ := strings.Cut(url, ":")
	if authority, ok := strings.CutPrefix(afterScheme, "//"); start == "" || ok && !strings.ContainsAny(authority, `/\?`) {
		return r.addHostPrefix(authority[strings.LastIndexByte(authority, '@')+1:])
	}
	// The last segment may be unfinished: "/." is to match "/.git", and is no dot segment.
	const more = "x"
	key, err := r.keyOf(start + more)
	if err != nil {
		return err
	}
	prefix, ok := strings.CutSuffix(key, more)
	if !ok { // the entry ended in a host that had no two slashes before it
		return errNoHost
	}
	r.prefixes = append(r.prefixes, strings.Clone(prefix))
	return nil
}

// addHostPrefix takes a prefix that ends in the host or the port. No browser can
// write that, as it would make another address of "192.0.2".
func (r *entryReader) addHostPrefix(start string) error {
	if start == "" || start == "." {
		return errEverything
	}
	if host := hosts.WithoutPort(start); host != start {
		return r.addPortPrefix(host, start[len(host)+len(":"):])
	}
	name, hasDot := strings.CutSuffix(start, ".")
	prefix := strings.ToLower(name)
	isPartOfAddress := strings.Trim(prefix, "0123456789.") == "" || prefix[0] == '[' && !strings.HasSuffix(prefix, "]")
	if !isPartOfAddress {
		key, err := r.keyOf("//" + name)
		if err != nil {
			return err
		}
		prefix = strings.Clone(strings.TrimSuffix(key, "/"))
	}
	if hasDot { // which may be the final one that keys lack
		r.prefixes = append(r.prefixes, prefix+".", prefix+":", prefix+"/")
	} else {
		r.prefixes = append(r.prefixes, strings.Clone(prefix))
	}
	return nil
}

func (r *entryReader) addPortPrefix(host, digits string) error {
	root, err := r.keyOf("//" + host)
	if err != nil {
		return err
	}
	r.prefixes = append(r.prefixes, strings.TrimSuffix(root, "/")+":"+digits)
	if slices.ContainsFunc(defaultPorts, func(port string) bool { return strings.HasPrefix(port, digits) }) {
		r.prefixes = append(r.prefixes, strings.Clone(root))
	}
	return nil
}
