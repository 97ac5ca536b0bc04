package secret

// Some makers give their tokens a prefix, so that a leaked one can be recognised.

import (
	"math/bits"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/lazy"
)

// tokenFamily is the tokens of one maker.
type tokenFamily struct {
	prefixes []string
	// shortest is how many bytes follow the prefix at least: letters, digits, '_' and '-'.
	shortest int
	joints   joints
}

// joints says what may join the parts of a token.
type joints uint8

const (
	dashes   joints = iota // '_' and '-'
	dots                   // those and '.'
	unbroken               // nothing in its shortest length, as its prefix also starts ordinary names
)

// tokenFamilies has the prefixes that each maker lists. The first that fits counts.
var tokenFamilies = []tokenFamily{
	{[]string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, 36, dashes}, // GitHub
	{[]string{ // GitLab
		"glpat-", "gloas-", "gldt-", "glrt-", "glrtr-", "glcbt-", "glptt-", "glft-", "glimt-", "glagent-", "glwt-", "glsoat-", "glffct-",
	}, 20, dots},
	{[]string{"GR1348941"}, 20, dashes}, // GitLab's runner registration
	{[]string{"sk_live_", "sk_test_", "sk_prod_", "sk_org_", "rk_live_", "rk_test_", "rk_prod_", "whsec_"}, 20, dashes}, // Stripe
	{[]string{"xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xoxc-", "xoxe-", "xoxe.", "xapp-", "xwfp-"}, 20, dots},      // Slack
	{[]string{"AIza"}, 35, dashes},                                 // Google's API keys
	{[]string{"sk-ant-"}, 32, dashes},                              // Anthropic
	{[]string{"sk-proj-", "sk-svcacct-", "sk-admin-"}, 32, dashes}, // OpenAI
	{[]string{"sk-"}, 32, unbroken},                                // OpenAI's older keys
	{[]string{"npm_"}, 36, unbroken},                               // npm
	{[]string{"hf_"}, 34, unbroken},                                // Hugging Face
}

// tokenClues look at the first '_' of a prefix, as "github" alone is common.
func tokenClues() (all []fixedClue) {
	for _, family := range tokenFamilies {
		for _, prefix := range family.prefixes {
			all = append(all, fixedClue{text: prefix, offset: max(strings.IndexByte(prefix, '_')-3, 0), isToken: true})
		}
	}
	return all
}

var tokenStarts = lazy.Table[search.Quads]{Build: func() *search.Quads {
	var quads []search.Quad
	for _, clue := range tokenClues() {
		clue.offset = 0
		quads = append(quads, clue.quad())
	}
	return search.NewQuads("", quads)
}}

// isInWord reports whether a token cannot start after a byte.
func isInWord(b byte) bool { return text.IsAlphanumeric(b) || strings.IndexByte("_-.", b) >= 0 }

// endsInWord reports whether no token can follow text as it is written, in any view.
func endsInWord(s string) bool {
	if s == "" || !isInWord(s[len(s)-1]) {
		return false
	}
	near := s[max(len(s)-len(Mask)-1-HashDigits, 0):]
	return !strings.ContainsAny(near[max(len(near)-len(`\u0000`), 0):], `%\`) && !strings.Contains(near, Mask)
}

// findTokens finds the well-known tokens.
func (s *Search) findTokens(v *view) {
	chars := v.text()
	read, starts := 0, tokenStarts.Get()
	for block := read; block < len(chars); block += search.QuadBlock {
		var candidates uint64
		block, candidates = starts.Next(chars, block, search.Vector)
		for ; candidates != 0; candidates &= candidates - 1 {
			pos := block + bits.TrailingZeros64(candidates)
			if pos >= read && (pos == 0 || !isInWord(chars[pos-1])) {
				read = pos + tokenLength(chars[pos:])
				s.hide(v, pos, read, Token)
			}
		}
	}
}

// tokenLength returns the length of the token that starts s, or 0.
func tokenLength(s string) int {
	for i := range tokenFamilies {
		family := &tokenFamilies[i]
		for _, prefix := range family.prefixes {
			if strings.HasPrefix(s, prefix) {
				return family.length(s, len(prefix))
			}
		}
	}
	return 0
}

func (f *tokenFamily) length(s string, prefix int) int {
	end := base64End(s, prefix)
	for f.joints == dots && end+1 < len(s) && s[end] == '.' && text.IsAlphanumeric(s[end+1]) {
		end = base64End(s, end+1)
	}
	if end-prefix < f.shortest || !looksRandom(s[prefix:end]) {
		return 0
	}
	if f.joints == unbroken && strings.ContainsAny(s[prefix:prefix+f.shortest], "_-") {
		return 0
	}
	return end
}

// looksRandom tells a token from a name such as "xapp-review-of-2026": it has a
// capital, or a digit in a word of ten bytes or more.
func looksRandom(s string) bool {
	const longWord = 10
	length, hasDigit := 0, false
	for _, b := range []byte(s) {
		if !text.IsAlphanumeric(b) {
			length, hasDigit = 0, false
			continue
		}
		length++
		hasDigit = hasDigit || text.IsDigit(b)
		if text.Lower(b) != b || hasDigit && length >= longWord {
			return true
		}
	}
	return false
}
