package secret

// Keys are spelt in many ways: accessToken, access_token, user[access-token]. So
// a key is judged by its words, with whatever parts them left out.

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/lazy"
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
		"jwt", "passkey", "passcode", "sessid", "assertion",
	}
	// secretAfter has words that are secret only after one of some others.
	secretAfter = []struct {
		word   string
		others []string
	}{
		{"code", []string{"auth", "authorization", "device", "oob", "reset", "verification"}},
		{"key", []string{"license", "licence", "application", "app", "consumer", "secret", "session", "master", "signing", "encryption", "admin", "service"}},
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
	start, isKeyByte := len(s), keyBytes.Get()
	for start > max(len(s)-maxKey, 0) && isKeyByte[s[start-1]] {
		start--
	}
	return start
}

const keySeparators = "_-.[]+"

var keyBytes = lazy.Table[[256]bool]{Build: func() *[256]bool {
	table := new([256]bool)
	for i := range table {
		b := byte(i)
		table[b] = text.IsAlphanumeric(b) || strings.IndexByte(keySeparators+"%", b) >= 0 || b >= utf8.RuneSelf && b != stopCode
	}
	return table
}}

// longKeyBytes returns the bytes of all that stands between a delimiter and a '=', which
// a user's pattern is held against too.
func longKeyBytes() *[256]bool {
	table := new([256]bool)
	for b := range table {
		table[b] = strings.IndexByte("?&;#=", byte(b)) < 0
	}
	return table
}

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

var keyNamesByLastLetter = lazy.Table[[26][]keyName]{Build: func() *[26][]keyName {
	table := new([26][]keyName)
	for i, name := range slices.Concat(secretEndings, secretWords, secretPairs()) {
		letters := strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", "")
		last := letters[len(letters)-1] - 'a'
		table[last] = append(table[last], keyName{letters, i >= len(secretEndings)})
	}
	return table
}}

// isSecretKey judges a decoded key.
func isSecretKey(key string) bool { return isListedKey(key) || hasSecretWords(key) }

// listedKeys has nearly all of [DefaultKeys], each in its slot. Most secret keys are spelt just so.
var listedKeys = lazy.Table[[256]string]{Build: func() *[256]string {
	table := new([256]string)
	for _, key := range slices.Backward(DefaultKeys()) {
		table[slotOf(key)] = key
	}
	return table
}}

func slotOf(key string) uint8 { return key[0]*29 + key[len(key)-1]*7 + uint8(len(key)) }

func isListedKey(key string) bool { return key != "" && listedKeys.Get()[slotOf(key)] == key }

func hasSecretWords(key string) bool {
	for key != "" && !text.IsAlphanumeric(key[len(key)-1]) {
		key = key[:len(key)-1]
	}
	last := lastLower(key)
	for _, end := range secretKeyEnds {
		if end[len(end)-1] == last && hasLowerSuffix(key, end) {
			return true
		}
	}
	for _, word := range describingWords {
		if word[len(word)-1] == last && hasLowerSuffix(key, word) && isWordEdge(key, len(key)-len(word)) {
			return false
		}
	}
	return hasSecretName(key)
}

func hasSecretName(key string) bool {
	const shortest = len("pwd")
	names := keyNamesByLastLetter.Get()
	for end := len(key); end >= shortest; end-- {
		if !text.IsLetter(key[end-1]) || !isWordEdge(key, end) {
			continue
		}
		for _, name := range names[text.Lower(key[end-1])-'a'] {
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
	if strings.HasSuffix(s, letters) {
		return len(s) - len(letters)
	}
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
