package inrecord

// A cell may be one URL, or a message. Only a URL at its start is known to end
// at white space, and so only there may a secret hold a quote:
//
//	http://h/?token=a"b                     http://h/?token=REDACTED
//	got "http://h/?token=a" from b          got "http://h/?token=REDACTED" from b

import (
	"strings"
	"unicode"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret"
)

// findInCell sets found to the secrets of such a cell.
func (f *Finder) findInCell(value string) {
	start := len(value) - len(strings.TrimLeftFunc(value, unicode.IsSpace))
	end := start + leadingURL(value[start:])
	f.findInURL(value[start:end])
	inURL := len(f.found)
	f.found = f.Redactor.AppendSecrets(f.found, value[end:])
	moveBy(f.found[:inURL], start)
	moveBy(f.found[inURL:], end)
}

// findInURL sets found to the secrets of a URL, target or query. A word such as
// "email=bob" could be a path, but as a record's value it is a query.
func (f *Finder) findInURL(url string) {
	f.found = f.Redactor.AppendURLSecrets(f.found[:0], url)
	if len(f.found) > 0 {
		return
	}
	if delimiter := strings.IndexAny(url, "=:/?#"); delimiter >= 0 && url[delimiter] == '=' {
		f.found = f.Redactor.AppendURLSecrets(f.found, f.keep("?", url))
		moveBy(f.found, -len("?"))
	}
}

// openers start what may enclose a URL in a message.
const openers = "\"'`<([{|*"

// leadingURL returns the length of the URL, target or query that a value starts with, or 0.
func leadingURL(value string) int {
	word := value[:wordEnd(value, 0)]
	delimiter := strings.IndexAny(word, "/?=")
	if delimiter < 0 || secret.EndsInPhraseWord(word) && !strings.ContainsAny(word, "/?&") {
		return 0
	}
	// The character after it counts too, as in href="...".
	opening := word[:min(delimiter+2, len(word))]
	if strings.ContainsAny(opening, openers) || enclosesURL(word) {
		return 0
	}
	if at := strings.IndexByte(value, '@'); at > len(word) && endsInPassword(word) {
		return wordEnd(value, at)
	}
	return len(word)
}

// enclosesURL reports whether a word is like a=1,b="http://h/": pairs around a URL.
func enclosesURL(word string) bool {
	before, _, found := strings.Cut(word, "://")
	before = strings.TrimRightFunc(before, unicode.IsLetter)
	if !found || before == "" || strings.ContainsAny(before, "/?") {
		return false
	}
	return strings.IndexByte(openers, before[len(before)-1]) >= 0
}

var visibleASCII = search.NewSet(func(b byte) bool { return ' ' < b && b <= '~' })

func wordEnd(s string, from int) int {
	from = visibleASCII.Skip(s, from, search.Vector)
	if n := strings.IndexFunc(s[from:], unicode.IsSpace); n >= 0 {
		return from + n
	}
	return len(s)
}

// endsInPassword reports whether a word is like the start of "ftp://u:two words@h":
// it ends in its authority, after a colon that no port follows.
func endsInPassword(word string) bool {
	_, authority, _ := strings.Cut(word, "://")
	_, afterColon, _ := strings.Cut(authority, ":")
	port := strings.TrimRight(afterColon, ".,:;")
	return port != "" && !text.AllDigits(port) && !strings.ContainsAny(authority, "/?[")
}
