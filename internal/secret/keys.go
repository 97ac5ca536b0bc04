package secret

// Keys are spelt in many ways: accessToken, access_token, user[access-token]. So
// a key is judged by its words, with whatever parts them left out.

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/text"
)

var (
	// secretEndings make a key secret if one of its words ends in one, as "sslpassword" and
	// "password2" do.
	secretEndings = []string{
		"password", "passwd", "passphrase", "token", "secret", "sessionid",
		"apikey", "accesskey", "accountkey", "authkey", "privatekey", "subscriptionkey",
	}
	// secretWords do so only as whole words: "user[pwd]" is secret, "sig2" is not.
	secretWords = []string{
		"password", "passwd", "pwd", "secret", "client_secret", "token", "access_token", "refresh_token", "id_token",
		"api_key", "apikey", "sig", "signature", "awsaccesskeyid", "x-amz-signature", "x-amz-credential",
		"x-amz-security-token", "x-goog-signature", "x-goog-credential", "phpsessid",
	}
	// doubtfulKeys also name harmless things, so their values are secret only if they are long.
	doubtfulKeys = []string{"key", "code", "auth", "authorization", "appid", "session", "sid"}
)

// DefaultKeys returns keys whose values are always secret.
func DefaultKeys() []string { return slices.Clone(secretWords) }

// maxKey is how much of a key's end is read.
const maxKey = 256

// keyStart returns where the key that ends s starts.
func keyStart(s string) int {
	start := len(s)
	for start > max(len(s)-maxKey, 0) && isKeyByte[s[start-1]] {
		start--
	}
	return start
}

var isKeyByte = func() (table [256]bool) {
	for i := range table {
		b := byte(i)
		table[b] = text.IsAlphanumeric(b) || strings.IndexByte("_-.[]%+", b) >= 0 || b >= utf8.RuneSelf && b != stopCode
	}
	return table
}()

// keyName is a secret ending or word, as lower-case letters alone.
type keyName struct {
	letters   string
	wholeWord bool
}

var withoutSeparators = strings.NewReplacer("_", "", "-", "")

var keyNamesByLastLetter = func() (table [26][]keyName) {
	for i, name := range slices.Concat(secretEndings, secretWords) {
		letters := withoutSeparators.Replace(name)
		last := letters[len(letters)-1] - 'a'
		table[last] = append(table[last], keyName{letters, i >= len(secretEndings)})
	}
	return table
}()

// isSecretKey judges a decoded key.
func isSecretKey(key string) bool {
	for end := len(key); end > 0; end-- {
		if !text.IsLetter(key[end-1]) || !isWordEdge(key, end) {
			continue
		}
		for _, name := range keyNamesByLastLetter[text.Lower(key[end-1])-'a'] {
			start := matchBackwards(key[:end], name.letters)
			isWhole := start >= 0 && isWordEdge(key, start) && (end == len(key) || !text.IsDigit(key[end]))
			if isWhole || start >= 0 && !name.wholeWord {
				return true
			}
		}
	}
	return false
}

// isWordEdge reports whether a word starts or ends before key[i]. The words of
// "getAPIKey2" are get, API and Key.
func isWordEdge(key string, i int) bool {
	if i == 0 || i == len(key) || !text.IsLetter(key[i-1]) || !text.IsLetter(key[i]) {
		return true
	}
	isLower := func(i int) bool { return i < len(key) && 'a' <= key[i] && key[i] <= 'z' }
	return !isLower(i) && (isLower(i-1) || isLower(i+1))
}

// matchBackwards returns where letters start, if s ends in them with at most a
// separator between each two; or else -1.
func matchBackwards(s, letters string) int {
	start := len(s)
	for i := len(letters) - 1; i >= 0; i-- {
		for skipped := 0; skipped < len("][") && start > 0 && !text.IsAlphanumeric(s[start-1]); skipped++ {
			start--
		}
		if start == 0 || text.Lower(s[start-1]) != letters[i] {
			return -1
		}
		start--
	}
	return start
}

// isDoubtfulKey judges a decoded key. It may be an option such as --key, or follow a '['.
func isDoubtfulKey(key string) bool {
	key = strings.TrimLeft(key, "-[+")
	return slices.ContainsFunc(doubtfulKeys, func(name string) bool { return text.EqualLower(key, name) })
}

// A trigram is three letters of letterBits each, in either case.
const (
	letterBits = 5
	trigrams   = 1 << (3 * letterBits)
)

func withLetterBefore(trigram uint, letter byte) uint {
	return trigram>>letterBits | uint(letter%(1<<letterBits))<<(2*letterBits)
}

// lastTrigrams has a bit for the last three letters of each secret or doubtful name.
var lastTrigrams = func() (set [trigrams / 64]uint64) {
	for _, name := range slices.Concat(secretEndings, secretWords, doubtfulKeys) {
		var trigram uint
		letters := []byte(withoutSeparators.Replace(name))
		for _, letter := range slices.Backward(letters[len(letters)-3:]) {
			trigram = withLetterBefore(trigram, letter)
		}
		set[trigram/64] |= 1 << (trigram % 64)
	}
	return set
}()

// endsInPlainKey is a quick test that clears most keys: the one that ends s has
// no escape, and none of lastTrigrams among its letters.
func endsInPlainKey(s string) bool {
	var trigram uint
	for i := len(s) - 1; i >= 0; i-- {
		b := s[i]
		if !text.IsLetter(b) {
			if b == '%' || !isKeyByte[b] {
				return b != '%' && b != '\\'
			}
			continue
		}
		trigram = withLetterBefore(trigram, b)
		if lastTrigrams[trigram/64%(trigrams/64)]&(1<<(trigram%64)) != 0 {
			return false
		}
	}
	return true
}
