package secret

// Some makers give their tokens a prefix, so that a leaked one can be recognised.

import (
	"math/bits"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// tokenFamily is the tokens of one maker.
type tokenFamily struct {
	prefixes []string
	// shortest is how many bytes follow the prefix at least: letters, digits, '_' and '-'.
	shortest int
	// hasDots is set if a '.' may join the parts of a token.
	hasDots bool
}

// tokenFamilies has the prefixes that each maker's docs list.
var tokenFamilies = []tokenFamily{
	{[]string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, 36, false}, // GitHub
	{[]string{ // GitLab
		"glpat-", "gloas-", "gldt-", "glrt-", "glrtr-", "glcbt-", "glptt-", "glft-", "glimt-", "glagent-", "glwt-", "glsoat-", "glffct-",
	}, 20, true},
	{[]string{"sk_live_", "sk_test_", "sk_org_", "rk_live_", "rk_test_", "whsec_"}, 20, false},                     // Stripe
	{[]string{"xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xoxc-", "xoxe-", "xoxe.", "xapp-", "xwfp-"}, 20, true}, // Slack
	{[]string{"AIza"}, 35, false}, // Google's API keys
}

// tokenClues look at the first '_' of a prefix, as "github" alone is common.
func tokenClues() (all []fixedClue) {
	for _, family := range tokenFamilies {
		for _, prefix := range family.prefixes {
			all = append(all, fixedClue{text: prefix, offset: max(strings.IndexByte(prefix, '_')-3, 0)})
		}
	}
	return all
}

var tokenStarts = func() *search.Quads {
	var quads []search.Quad
	for _, clue := range tokenClues() {
		clue.offset = 0
		quads = append(quads, clue.quad())
	}
	return search.NewQuads("", quads)
}()

// beforeToken has the bytes that come before a value or a segment, and the space of "Bearer ".
const beforeToken = "=/?&+" + string(breakCode)

// findTokens finds the values and segments that start with a well-known token.
func (s *Search) findTokens(v *view) {
	chars := v.text()
	read := 1
	for block := read; block < len(chars); block += search.QuadBlock {
		var candidates uint64
		block, candidates = tokenStarts.Next(chars, block, search.Vector)
		for ; candidates != 0; candidates &= candidates - 1 {
			pos := block + bits.TrailingZeros64(candidates)
			if pos >= read && strings.IndexByte(beforeToken, chars[pos-1]) >= 0 {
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
	for f.hasDots && end+1 < len(s) && s[end] == '.' && text.IsAlphanumeric(s[end+1]) {
		end = base64End(s, end+1)
	}
	// Words in lower case, as in "/xapp-review-of-the-year", are no token.
	isRandom := func(char rune) bool { return '0' <= char && char <= '9' || 'A' <= char && char <= 'Z' }
	if end-prefix < f.shortest || !strings.ContainsFunc(s[prefix:end], isRandom) {
		return 0
	}
	return end
}
