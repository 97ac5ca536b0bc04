package hosts

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// MaxInternational is the most bytes in a decoded host that is not ASCII. The
// time to encode one grows with the square of its length. No name in the DNS comes near it.
const MaxInternational = 4 << 10

// browser is UTS 46 with the options that the URL Standard sets.
var browser = idna.New(
	idna.MapForLookup(),
	idna.BidiRule(),
	idna.CheckJoiners(true),
	idna.CheckHyphens(false),
	idna.StrictDomainName(false),
	idna.Transitional(false),
	idna.VerifyDNSLength(false),
)

func toASCII(domain string) (string, Kind) {
	if len(domain) > MaxInternational {
		return "", TooLong
	}
	// The tables of Unicode 15.0, which Go 1.26 has, would map the capital to "ss".
	ascii, err := browser.ToASCII(strings.ReplaceAll(domain, "ẞ", "ß"))
	if err != nil || !utf8.ValidString(domain) || hasMixedLabel(domain) {
		return "", BadIDNA
	}
	for _, b := range []byte(ascii) {
		if isForbiddenInDomain[b] {
			return "", Forbidden
		}
	}
	return ascii, Domain
}

// hasMixedLabel reports whether a label, once mapped, starts with xn-- but is not
// ASCII. Package idna would decode it, and so turn it into another name.
func hasMixedLabel(domain string) bool {
	const dots, hyphens = ".。．｡", "-－﹣" // all that are mapped to these
	isDot := func(r rune) bool { return strings.ContainsRune(dots, r) }
	for label := range strings.FieldsFuncSeq(domain, isDot) {
		if isASCII(label) || !strings.ContainsAny(label, hyphens) {
			continue
		}
		// Behind a letter the label is mapped, but not decoded. The caller has seen to any error.
		mapped, _ := browser.ToUnicode("a" + label)
		if strings.HasPrefix(mapped, "axn--") && !isASCII(mapped) {
			return true
		}
	}
	return false
}

func isASCII(s string) bool { return utf8.RuneCountInString(s) == len(s) }

// ToUnicode returns a domain from [Append] with its xn-- labels decoded, or as
// it is if they are not sound.
func ToUnicode(domain string) string {
	if len(domain) > MaxInternational {
		return domain
	}
	decoded, err := browser.ToUnicode(domain)
	if err != nil {
		return domain
	}
	return decoded
}
