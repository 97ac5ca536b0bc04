package hostlist

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/host/hostset"
)

// maxLine is generous, as a cosmetic rule may name thousands of sites.
const maxLine = 1 << 20

// Kind is a kind of line that [Set.Load] leaves out. Its value describes such lines in
// words that can be shown to a user.
type Kind string

// These are the kinds of line that [Set.Load] leaves out, each with an example.
const (
	Exception   Kind = "exceptions (@@)"                // @@||example.com^
	Conditional Kind = "rules with options ($)"         // ||example.com^$third-party
	Cosmetic    Kind = "cosmetic rules (##)"            // example.com##.ad
	Pattern     Kind = "paths, ranges and patterns"     // example.com/ads, 10.0.*.*, /^ad[0-9]/
	Resolved    Kind = "lines that let a name resolve"  // server=/example.com/192.0.2.53, example.com CNAME rpz-passthru.
	Machine     Kind = "hosts-file names with no dot"   // 127.0.1.1 laptop
	Malformed   Kind = "lines that are no host or rule" // example.com:8080
)

// Skipped counts the lines of one kind that were left out, whole or in part.
type Skipped struct {
	// Kind says why the lines were left out.
	Kind Kind
	// Count is the number of such lines.
	Count int
	// FirstLine is the number of the first such line. Lines count from 1.
	FirstLine int
}

// Load adds the hosts of a list in UTF-8. Each line may have any of these forms:
//
//	example.com                  anything that Add takes, such as 192.0.2.0/24
//	https://example.com/         a web URL that is only a host
//	0.0.0.0 a.example b.example  a line of a hosts file; localhost and the like are ignored
//	||example.com^               an ad blocker's rule, perhaps with $important, $document or $all
//	address=/example.com/0.0.0.0 a rule of dnsmasq; also server=/example.com/ and local=/example.com/
//	example.com CNAME .          a record of a response policy zone; also with *. or rpz-drop.
//	local-zone: "a.example" deny a zone of Unbound, of any type that blocks; also local-data with 0.0.0.0
//	# comment                    a comment, which may also start with ! or ;
//	[Adblock Plus 2.0]           the header of an ad blocker's list, which is ignored
//
// A comment may also follow an entry, after a blank.
//
// Load leaves out every other line, and counts those lines in skipped. That has one entry
// for each [Kind], in the order in which the kinds first occur. Show the entries to the
// user, because the set may match more or less than the list's author meant.
//
// Load returns an error if it left lines out and found no host at all, or if a line is
// over 1 MiB. After an error, the set keeps the hosts that were added before it.
func (s *Set) Load(list io.Reader) (skipped []Skipped, err error) {
	defer s.table().Index()
	l := loader{table: s.table()}
	lines := bufio.NewScanner(list)
	lines.Buffer(make([]byte, 64<<10), maxLine)
	lines.Split(splitLines)
	for !l.isFull && lines.Scan() {
		l.line++
		if kind := l.read(text.View(lines.Bytes())); kind != "" {
			l.skip(kind)
		}
	}
	switch err := lines.Err(); {
	case l.isFull:
		return l.skipped, errFull
	case errors.Is(err, bufio.ErrTooLong):
		return l.skipped, fmt.Errorf("line %d is longer than 1 MiB", l.line+1)
	case err != nil:
		return l.skipped, err
	case !l.hasHosts && l.skipped != nil:
		return l.skipped, errors.New("no line is a host, a line of a hosts file or a ||name^ rule, nor blocks a name for dnsmasq, for Unbound or in a zone")
	}
	return l.skipped, nil
}

// splitLines is [bufio.ScanLines] for lines that may also end in a lone CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for i, b := range data {
		switch {
		case b > '\r':
		case b == '\n':
			return i + 1, data[:i], nil
		case b != '\r':
		case bytes.HasPrefix(data[i:], []byte("\r\n")):
			return i + 2, data[:i], nil
		case i+1 < len(data):
			return i + 1, data[:i], nil
		}
	}
	return bufio.ScanLines(data, atEOF)
}

type loader struct {
	table   *hostset.Table
	key     []byte
	line    int
	skipped []Skipped
	// isAdblock is set below a header such as "[Adblock Plus 2.0]".
	isAdblock        bool
	hasHosts, isFull bool
	zone             zone
	// blockedZone is the name in the last of Unbound's local-zone lines that blocked one.
	blockedZone string
}

func (l *loader) skip(kind Kind) {
	i := slices.IndexFunc(l.skipped, func(s Skipped) bool { return s.Kind == kind })
	if i < 0 {
		i = len(l.skipped)
		l.skipped = append(l.skipped, Skipped{Kind: kind, FirstLine: l.line})
	}
	l.skipped[i].Count++
}

// read adds the hosts of a line. Like the methods below, it returns why anything
// was left out, or "".
func (l *loader) read(line string) Kind {
	if l.zone.isInParentheses {
		l.zone.follow(line)
		return ""
	}
	if hostset.IsPlainName(line) && len(line) <= hostset.MaxKey && !l.isPieceOfURL(line) {
		l.queue(line)
		return ""
	}
	// Lists that were joined have a byte order mark in the middle.
	first, rest := cutWord(strings.TrimPrefix(line, "\ufeff"))
	switch {
	case first == "" || startsComment(first):
		return ""
	case first[0] == '[' && adblockHeader.MatchString(line):
		l.isAdblock = true
		return ""
	case startsAsUnbound(first):
		return l.readUnbound(first + " " + rest)
	case rest == "" || startsComment(rest):
		return l.readRule(first)
	case isHostsFileAddress(first):
		return l.readNames(first, rest)
	}
	return l.readZoneLine(line)
}

var (
	adblockHeader  = regexp.MustCompile(`(?i)\[(adblock|adguard|ublock)[^\]]*\]\s*$`)
	cosmeticMarker = regexp.MustCompile(`#@?[$%]?\??#|\$@?\$`)
)

// cutWord returns the first word of s, and the rest from the second on.
func cutWord(s string) (word, rest string) {
	s = strings.TrimSpace(s)
	for i, r := range s {
		if (r <= ' ' || r > '~') && unicode.IsSpace(r) {
			return s[:i], strings.TrimSpace(s[i:])
		}
	}
	return s, ""
}

func startsComment(s string) bool { return s[0] == '#' || s[0] == '!' || s[0] == ';' }

func isHostsFileAddress(word string) bool {
	if word == "0.0.0.0" || word == "127.0.0.1" || word == "0" {
		return true
	}
	_, err := netip.ParseAddr(word)
	return err == nil
}

// readRule takes a line of one word.
func (l *loader) readRule(rule string) Kind {
	if option, domains, ok := strings.Cut(rule, "=/"); ok && slices.Contains(dnsmasqOptions, option) {
		return l.readDnsmasq(option, domains)
	}
	if l.addRange(rule) {
		return ""
	}
	host := rule
	if anchored, ok := strings.CutPrefix(rule, "||"); ok {
		name, after, isClosed := strings.Cut(anchored, "^")
		if !isClosed || !blocksPages(after) {
			return kindOf(rule)
		}
		host = name
	} else if scheme, after, ok := strings.Cut(rule, "://"); ok && isWebScheme(scheme) {
		host = strings.TrimSuffix(after, "/")
	} else if l.isPieceOfURL(rule) {
		return Pattern
	}
	if !l.setKey(host) {
		return kindOf(rule)
	}
	l.queue(text.View(l.key))
	return ""
}

// blocksPages reports whether what follows a rule's ^ leaves it true of each link to its host.
func blocksPages(after string) bool {
	options, hasOptions := strings.CutPrefix(after, "$")
	if !hasOptions {
		return after == "" || after == "|"
	}
	for option := range strings.SplitSeq(options, ",") {
		if !slices.Contains([]string{"important", "all", "document", "doc"}, option) {
			return false
		}
	}
	return true
}

func (l *loader) addRange(word string) (added bool) {
	if !strings.Contains(word, "/") { // an error would be allocated
		return false
	}
	prefix, err := netip.ParsePrefix(word)
	if err != nil {
		return false
	}
	l.table.AddRange(prefix)
	l.hasHosts = true
	return true
}

func isWebScheme(s string) bool { return text.EqualLower(s, "http") || text.EqualLower(s, "https") }

// isPieceOfURL picks an ad blocker's rules that could pass for names, such as
// "-banner.gif", ".ad." and "_advert_". They match anywhere in a URL.
func (l *loader) isPieceOfURL(rule string) bool {
	first, last := rule[0], rule[len(rule)-1]
	if first == '-' || last == '-' || last == '_' {
		return true
	}
	if l.isAdblock && (first == '_' || last == '.' && !text.IsAlphanumeric(first)) {
		return true
	}
	mayBeWord := l.isAdblock || first == '.' && last == '.'
	return mayBeWord && hostset.IsPlainName(strings.ToLower(strings.Trim(rule, "."))) && !strings.Contains(strings.Trim(rule, "."), ".")
}

// readNames takes what follows the address in a hosts file.
func (l *loader) readNames(address, names string) (skipped Kind) {
	names, _, _ = strings.Cut(names, "#")
	for names != "" && !startsComment(names) {
		var name string
		name, names = cutWord(names)
		ok := l.setKey(name)
		switch key := text.View(l.key); {
		case !ok:
			skipped = kindOf(name)
		case isBoilerplate(key):
		case isAddress(key) && !leadsNowhere(address): // two addresses, or a range
			return Malformed
		case !strings.ContainsAny(key, ".["): // "dev" would match all of that top-level domain
			skipped = Machine
		default:
			l.queue(key)
		}
	}
	return skipped
}

// isBoilerplate picks the names that systems put at the top of a hosts file.
func isBoilerplate(key string) bool {
	switch key {
	case "localhost", "localhost.localdomain", "localhost4", "localhost4.localdomain4", "localhost6", "localhost6.localdomain6",
		"local", "broadcasthost", "0.0.0.0", "ip6-localhost", "ip6-loopback", "ip6-localnet", "ip6-mcastprefix",
		"ip6-allnodes", "ip6-allrouters", "ip6-allhosts":
		return true
	}
	return false
}

// leadsNowhere reports whether an address is one that a hosts file blocks names with.
func leadsNowhere(address string) bool {
	return slices.Contains([]string{"0.0.0.0", "127.0.0.1", "0", "::", "::1"}, address)
}

func (l *loader) setKey(host string) (ok bool) {
	l.key, ok = appendEntry(l.key[:0], host)
	return ok
}

func (l *loader) queue(key string) {
	l.hasHosts = true
	if !l.table.Queue(key) {
		l.isFull = true
	}
}

// kindOf names a word that is no host rule.
func kindOf(word string) Kind {
	isRegexp := word[0] == '/' && word[len(word)-1] == '/'
	switch {
	case strings.HasPrefix(word, "@@"):
		return Exception
	case strings.ContainsAny(word, "#$") && cosmeticMarker.MatchString(word):
		return Cosmetic
	case strings.Contains(strings.TrimSuffix(word, "$"), "$") && !isRegexp:
		return Conditional
	case strings.ContainsAny(word, `/*^|?\`):
		return Pattern
	}
	return Malformed
}
