package secret

// Python prints a dictionary with apostrophes. Its names are secret as JSON's are:
//
//	{'password': 'a b'}      a phrase
//	{'password':'a'}         one word

import "strings"

// pythonName returns the secret name that ends src[from:to] and follows an apostrophe.
func (s *Search) pythonName(src string, from, to int) (name Range, ok bool) {
	from = max(from, to-maxKey)
	name = Range{from + keyStart(src[from:to]), to}
	key := src[name.Start:to]
	return name, name.Start > from && src[name.Start-1] == '\'' && endsInMemberName(key) && s.isSecretName(key)
}

// readPythonItem reads what follows `'name':`.
func (s *Search) readPythonItem(p *phraseReader, word Range) bool {
	key, ok := s.pythonName(p.src, word.Start, word.End-len("':"))
	if !ok || !p.skip(" ") {
		return false
	}
	if !p.skip("'") && !p.skip("b'") && !p.skip("u'") {
		return s.readString(p, key)
	}
	// A '"' may close a string of JSON around the dictionary, and so ends the value too.
	start := p.pos
	for c := p.peek(); c.Width > 0 && c.Rune != '"' && strings.IndexByte("'\r\n", p.src[p.pos]) < 0; c = p.peek() {
		p.pos += c.Width
	}
	s.hideValue(p.src, key, Range{start, p.pos})
	return true
}

// findPythonItems finds the items that have no space after their colon.
func (s *Search) findPythonItems(v *view) {
	const joint = "':'"
	chars := v.text()
	for pos := 0; ; {
		n := strings.Index(chars[pos:], joint)
		if n < 0 {
			return
		}
		nameEnd := pos + n
		pos = nameEnd + len(joint)
		key, ok := s.pythonName(chars, 0, nameEnd)
		if written := v.inWord(nameEnd, pos); !ok || written.End-written.Start > len(joint) { // escaped, it is no clue
			continue
		}
		value, _, _ := strings.Cut(chars[pos:], "'")
		if !isCountOrSwitch("", value) && s.hide(v, pos, pos+len(value), Value) {
			s.word[len(s.word)-1].Key = v.inWord(key.Start, key.End)
		}
	}
}
