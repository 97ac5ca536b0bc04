package secret

// A phrase is a few words of one line that together show a secret. It is known by its
// first word, and only in a phrase may a secret hold white space or a quote:
//
//	parse "ftp://ann:a b@h": net/url: invalid userinfo      see goerror.go
//	port ":hunter2" after host
//	password="a b"
//	"password": "a b"
//	'password': 'a b'                                       see python.go
//	Authorization: Basic YTpi

import (
	"slices"
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/lazy"
	"github.com/urllex/urllex/internal/secret/markup"
)

const (
	parseWord  = "parse"
	portWord   = "port"
	headerWord = "authorization"
)

// authSchemes are those whose credentials are one word.
var authSchemes = []string{"basic", "bearer", "token", "negotiate", "ntlm"}

// memberEndings leave out "sessionid", as so many names in JSON end in "id" that the search would slow.
var memberEndings = lazy.Table[[]string]{Build: func() *[]string {
	return new(slices.DeleteFunc(slices.Clone(secretEndings), func(name string) bool { return strings.HasSuffix(name, "id") }))
}}

var headerClue = fixedClue{text: headerWord, anyCase: true, offset: len("autho")}

// phraseQuads admit the first word of each phrase, mostly by its last two letters and what follows them.
func phraseQuads() []search.Quad {
	ending := func(words []string, third, fourth string) (quad search.Quad) {
		for _, word := range words {
			quad[0] += word[len(word)-2 : len(word)-1]
			quad[1] += word[len(word)-1:]
		}
		quad[2], quad[3] = third, fourth
		return quad
	}
	member := ending(*memberEndings.Get(), `"\'`, `:"\`)
	member[0] += strings.ToUpper(member[0])
	member[1] += strings.ToUpper(member[1])
	return []search.Quad{ending([]string{parseWord, portWord}, " ", `"\&`), member, portErrorClue.quad(), headerClue.quad()}
}

// mayOpenPhrase judges a candidate of phraseQuads.
func (c *clues) mayOpenPhrase(pos int) bool {
	end := pos + 2
	if end >= len(c.src) {
		return false
	}
	switch before := c.src[c.floor:end]; c.src[end] {
	case ' ':
		return strings.HasSuffix(before, parseWord) || strings.HasSuffix(before, portWord)
	case '"', '\\', '\'':
		return endsInMemberName(before)
	}
	return headerClue.isAt(c.src, pos) || portErrorClue.isAt(c.src, pos)
}

func endsInMemberName(key string) bool {
	if len(key) < 2 || !text.IsLetter(key[len(key)-1]) || !text.IsLetter(key[len(key)-2]) {
		return false
	}
	return slices.ContainsFunc(keyNamesByLastLetter.Get()[text.Lower(key[len(key)-1])-'a'], func(name keyName) bool {
		return name.mayEnd(key) && slices.Contains(*memberEndings.Get(), name.letters) && matchBackwards(key, name.letters) >= 0
	})
}

func hasLowerSuffix(s, lower string) bool {
	return len(s) >= len(lower) && text.EqualLower(s[len(s)-len(lower):], lower)
}

// EndsInPhraseWord reports whether a word that looks like a URL or a pair may open a phrase.
func EndsInPhraseWord(word string) bool {
	endsWord := func(ending string) bool { return hasLowerSuffix(word, ending) }
	return strings.HasSuffix(word, parseWord) || endsWord("':") || endsWord(headerWord+":") ||
		strings.Contains(word, "=") && slices.ContainsFunc(authSchemes, endsWord) && headerEnd(word) >= 0
}

// phraseReader reads the words after a phrase's first.
type phraseReader struct {
	src string
	pos int
	// isCut is set once it has needed more than src has.
	isCut bool
}

// skip moves past some text in any letter case, and reports whether that came next.
func (p *phraseReader) skip(lower string) bool {
	rest := p.src[p.pos:]
	if len(rest) < len(lower) && text.EqualLower(rest, lower[:len(rest)]) {
		p.isCut = true
	}
	found := hasLowerPrefix(rest, lower)
	if found {
		p.pos += len(lower)
	}
	return found
}

// peek returns the next character.
func (p *phraseReader) peek() markup.Char {
	c := markup.At(p.src, p.pos)
	p.isCut = p.isCut || c.Width == 0
	return c
}

// quote moves past a '"' in any spelling, and returns that, or "".
func (p *phraseReader) quote() string {
	c := p.peek()
	if c.Rune != '"' || c.Backslashes&(c.Backslashes+1) != 0 {
		return ""
	}
	p.pos += c.Width
	return p.src[p.pos-c.Width : p.pos]
}

// skipQuote moves past a quote in one spelling, and reports whether that came next.
func (p *phraseReader) skipQuote(quote string) bool {
	found := p.peek().Width > 0 && strings.HasPrefix(p.src[p.pos:], quote)
	if found {
		p.pos += len(quote)
	}
	return found
}

// isDelimiter reports whether a character more likely follows a string than starts one.
func isDelimiter(c markup.Char) bool { return c.IsBreak() || strings.ContainsRune(",:;|)]}>", c.Rune) }

// quoted moves past a string in quotes, and returns where its content lies. In a cell of
// CSV its quotes are doubled, which only the next character tells from an empty string.
func (p *phraseReader) quoted() (content Range, ok bool) {
	quote := p.quote()
	if quote == "" {
		return content, false
	}
	start := p.pos
	if p.skipQuote(quote) {
		next := p.peek()
		if !isDelimiter(next) || next.Rune == ':' && !isDelimiter(markup.At(p.src, p.pos+next.Width)) {
			return p.restOfString(quote, true)
		}
	}
	p.pos = start
	return p.restOfString(quote, false)
}

// restOfString moves past a string whose opening quote has been read.
func (p *phraseReader) restOfString(quote string, isDoubled bool) (content Range, ok bool) {
	content.Start = p.pos
	for {
		length := markup.QuotedLength(quote, p.src[p.pos:])
		if length < 0 || p.pos+length == len(p.src) {
			p.isCut = p.isCut || length >= 0
			return content, false
		}
		content.End = p.pos + length
		p.pos = content.End + len(quote)
		doublesEscapedQuote := isDoubled && length > 0 && p.src[content.End-1] == '"'
		if !doublesEscapedQuote {
			return content, !isDoubled || p.skipQuote(quote)
		}
	}
}

// readPhrase reports whether a phrase follows a word, and if so sets s.found to its secrets.
func (s *Search) readPhrase(p *phraseReader, word Range) bool {
	s.found = s.found[:0]
	first := p.src[word.Start:word.End]
	if end := headerEnd(first); end >= 0 {
		p.pos = word.Start + end
		if s.readHeader(p, Range{p.pos - len(headerWord), p.pos}) {
			return true
		}
		p.pos = word.End
	}
	switch {
	case strings.HasSuffix(first, "="):
		return s.readQuotedValue(p, word)
	case strings.HasSuffix(first, parseWord):
		return s.readParseError(p)
	case strings.HasSuffix(first, portWord):
		return s.readPortError(p)
	case strings.HasSuffix(first, "':"):
		return s.readPythonItem(p, word)
	case endsInMemberName(first) && keyStart(first) == 0:
		return s.readMember(p, word)
	}
	return false
}

// readQuotedValue reads what follows `key=`. The quote may instead close a string that
// ends in an empty pair, and it is taken to do so if a delimiter comes next.
func (s *Search) readQuotedValue(p *phraseReader, word Range) bool {
	before := p.src[word.Start : word.End-len("=")]
	key := Range{word.Start + keyStart(before), word.End - len("=")}
	if strings.ContainsAny(before, `?&#%\`) || !s.isSecretName(p.src[key.Start:key.End]) {
		return false
	}
	return s.readString(p, key)
}

// readString reads the value of a secret key, if that is in quotes.
func (s *Search) readString(p *phraseReader, key Range) bool {
	value, ok := p.quoted()
	if !ok || isDelimiter(markup.At(p.src, value.Start)) {
		return false
	}
	s.hideValue(p.src, key, value)
	return true
}

// readMember reads what follows the name of a member of JSON.
func (s *Search) readMember(p *phraseReader, key Range) bool {
	isJSON := strings.HasPrefix(strings.TrimLeft(p.src[p.pos:], `\`), `"`)
	if !isJSON || !s.isSecretName(p.src[key.Start:key.End]) {
		return false
	}
	quote := p.quote()
	isDoubled := quote != "" && p.skipQuote(quote)
	if quote == "" || !p.skip(":") {
		return false
	}
	p.skip(" ")
	if !p.skipQuote(quote) || isDoubled && !p.skipQuote(quote) {
		return false
	}
	value, ok := p.restOfString(quote, isDoubled)
	if ok {
		s.hideValue(p.src, key, value)
	}
	return ok
}

// headerEnd returns where the header's name ends, if that is near the end of a word, or else -1.
func headerEnd(word string) int {
	const longestRest = len("&#39;:[&#39;negotiate")
	for end := len(word); end >= max(len(word)-longestRest, len(headerWord)); end-- {
		if text.Lower(word[end-1]) == 'n' && hasLowerSuffix(word[:end], headerWord) {
			return end
		}
	}
	return -1
}

// skipToHeaderValue moves past the ": " of a header, or what stands for it in a map of headers.
func (p *phraseReader) skipToHeaderValue() (hasSign bool) {
	for range len(`"": [""`) {
		c := p.peek()
		if !strings.ContainsRune(`"':= [`, c.Rune) {
			break
		}
		hasSign = hasSign || c.Rune == ':' || c.Rune == '='
		p.pos += c.Width
	}
	return hasSign
}

// readHeader reads what follows "Authorization".
func (s *Search) readHeader(p *phraseReader, key Range) bool {
	if s.rules.publicKeys.Matches(p.src[key.Start:key.End]) || !p.skipToHeaderValue() || !slices.ContainsFunc(authSchemes, p.skip) || !p.skip(" ") {
		return false
	}
	start := p.pos
	for c := markup.At(p.src, p.pos); c.Width > 0 && !c.IsBreak() && !c.IsStop() && !strings.ContainsRune("'`,<)]}", c.Rune); {
		p.pos += c.Width
		c = markup.At(p.src, p.pos)
	}
	p.isCut = p.isCut || p.pos == len(p.src)
	if p.src[start:p.pos] == "token=" && markup.At(p.src, p.pos).Rune == '"' { // the credentials are in the quotes that follow
		return false
	}
	s.hideValue(p.src, key, Range{start, p.pos})
	return true
}

func (s *Search) isSecretName(key string) bool {
	return (isSecretKey(key) || s.rules.secretKeys.Matches(key)) && !s.rules.publicKeys.Matches(key)
}

func (s *Search) hideValue(src string, key, value Range) {
	name, content := src[key.Start:key.End], src[value.Start:value.End]
	if !IsStandIn(content) && (!isCountOrSwitch(name, content) || s.rules.secretKeys.Matches(name)) {
		s.found = append(s.found, Secret{Range: value, Kind: Value, Key: key})
	}
}
