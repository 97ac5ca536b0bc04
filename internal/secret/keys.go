package secret

// Keys are spelt in many ways: accessToken, access_token, user[access-token]. So
// a key is judged by its words, with whatever parts them left out.

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/text"
)

var (
	// secretEndings make a key secret if one of its words ends in one, as "sslpassword" and
	// "password2" do.
	secretEndings = []string{
		"password", "passwd", "passphrase", "token", "secret", "sessionid",
		"apikey", "accesskey", "accountkey", "authkey", "privatekey", "subscriptionkey", "authcode",
	}
	// secretWords do so only as whole words: "user[pwd]" is secret, "sig2" is not.
	secretWords = []string{
		"password", "passwd", "pwd", "secret", "client_secret", "token", "access_token", "refresh_token", "id_token",
		"api_key", "apikey", "sig", "signature", "awsaccesskeyid", "x-amz-signature", "x-amz-credential",
		"x-amz-security-token", "x-goog-signature", "x-goog-credential", "phpsessid",
		"pass", "otp", "totp", "hmac", "bearer", "credential", "credentials", "samlresponse",
	}
	// secretAfter has words that are secret only after one of some others.
	secretAfter = []struct {
		word   string
		others []string
	}{
		{"code", []string{"auth", "authorization", "device", "oob", "reset", "verification"}},
		{"key", []string{"license", "licence", "application", "app", "consumer", "secret"}},
	}
	// secretKeyEnds make a key secret if it ends in one.
	secretKeyEnds = []string{"verifier"}
	// describingWords make a key harmless if they are its last word, as in "token_type".
	describingWords = []string{"type", "name", "count", "version", "method", "changed", "expires"}
	// doubtfulKeys also name harmless things, so their values are secret only if they are long.
	doubtfulKeys = []string{"key", "code", "auth", "authorization", "appid", "session", "sid", "ticket", "upload_id", "upload-id", "uploadid"}
)

// secretPairs returns those of secretAfter, such as "device_code".
func secretPairs() (pairs []string) {
	for _, row := range secretAfter {
		for _, other := range row.others {
			pairs = append(pairs, other+"_"+row.word)
		}
	}
	return pairs
}

// DefaultKeys returns keys whose values are always secret.
func DefaultKeys() []string { return slices.Concat(secretWords, secretPairs()) }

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

// isLongKeyByte has the bytes of all that stands between a delimiter and a '=', which
// a user's pattern is held against too.
var isLongKeyByte = func() (table [256]bool) {
	for b := range table {
		table[b] = strings.IndexByte("?&;#=", byte(b)) < 0
	}
	return table
}()

// keyName is a secret ending or word, as lower-case letters alone.
type keyName struct {
	letters   string
	wholeWord bool
}

// mayEnd rules out most keys by their last letter but one.
func (n *keyName) mayEnd(key string) bool {
	if len(key) < len(n.letters) {
		return false
	}
	b := key[len(key)-2]
	return b|0x20 == n.letters[len(n.letters)-2] || !text.IsLetter(b)
}

var withoutSeparators = strings.NewReplacer("_", "", "-", "")

var keyNamesByLastLetter = func() (table [26][]keyName) {
	for i, name := range slices.Concat(secretEndings, secretWords, secretPairs()) {
		letters := withoutSeparators.Replace(name)
		last := letters[len(letters)-1] - 'a'
		table[last] = append(table[last], keyName{letters, i >= len(secretEndings)})
	}
	return table
}()

// isSecretKey judges a decoded key.
func isSecretKey(key string) bool {
	for key != "" && !text.IsAlphanumeric(key[len(key)-1]) {
		key = key[:len(key)-1]
	}
	endsIn := func(end string) bool { return len(key) >= len(end) && text.EqualLower(key[len(key)-len(end):], end) }
	isLastWord := func(word string) bool { return endsIn(word) && isWordEdge(key, len(key)-len(word)) }
	return slices.ContainsFunc(secretKeyEnds, endsIn) || hasSecretName(key) && !slices.ContainsFunc(describingWords, isLastWord)
}

func hasSecretName(key string) bool {
	for end := len(key); end > 0; end-- {
		if !text.IsLetter(key[end-1]) || !isWordEdge(key, end) {
			continue
		}
		for _, name := range keyNamesByLastLetter[text.Lower(key[end-1])-'a'] {
			if !name.mayEnd(key[:end]) {
				continue
			}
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
