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

// isInWord reports whether a token cannot start after a byte.
func isInWord(b byte) bool { return text.IsAlphanumeric(b) || strings.IndexByte("_-.", b) >= 0 }

// findTokens finds the well-known tokens.
func (s *Search) findTokens(v *view) {
	chars := v.text()
	read := 1
	for block := read; block < len(chars); block += search.QuadBlock {
		var candidates uint64
		block, candidates = tokenStarts.Next(chars, block, search.Vector)
		for ; candidates != 0; candidates &= candidates - 1 {
			pos := block + bits.TrailingZeros64(candidates)
			if pos >= read && !isInWord(chars[pos-1]) {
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
	if end-prefix < f.shortest || !looksRandom(s[prefix:end]) {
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

// MayStartToken is false for nearly all names, and true for one that starts with a well-known token.
func MayStartToken(name string) bool {
	const shortest = len("ghp_") + 20
	return len(name) >= shortest && startsToken[name[0]]>>(name[1]%32)&1 != 0 && tokenLength(name) > 0
}

// startsToken has for the first byte of each prefix a bit for its second.
var startsToken = func() (table [256]uint32) {
	for _, clue := range tokenClues() {
		table[clue.text[0]] |= 1 << (clue.text[1] % 32)
	}
	return table
}()
