package scheme

import (
	"iter"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/schemes"
)

// Mailto is a mailto URL with at least one address.
type Mailto[T urllex.Text] struct{ urllex.URL[T] }

// AsMailto views u as a mailto URL.
func AsMailto[T urllex.Text](u urllex.URL[T]) (Mailto[T], error) {
	if err := require(u, schemes.Mailto); err != nil {
		return Mailto[T]{}, err
	}
	m := Mailto[T]{u}
	var err error = errNoAddress
	m.recipients(func(local, domain T) bool {
		err = nil
		if len(local) == 0 || len(domain) == 0 {
			err = errBadAddress
		}
		return err == nil
	})
	if err != nil {
		return Mailto[T]{}, err
	}
	return m, nil
}

// Address returns the local part and the domain of the first recipient.
func (m Mailto[T]) Address() (local, domain T) {
	m.recipients(func(l, d T) bool {
		local, domain = l, d
		return false
	})
	return local, domain
}

// Recipients yields the local part and the domain of each address in the path,
// and then in each "to" header. The '@' and the commas may be escaped. White
// space, a group's name and a display name, as in "Ann <a@example.com>", are left
// out; the quotes of a quoted local part stay.
func (m Mailto[T]) Recipients() iter.Seq2[T, T] {
	return func(yield func(T, T) bool) { m.recipients(yield) }
}

// Headers yields the name and value of each header, such as subject. A '+' in
// them is a plus sign, not a space.
func (m Mailto[T]) Headers() iter.Seq2[T, T] {
	return func(yield func(T, T) bool) { text.Pairs(m.Query(), yield) }
}

func (m Mailto[T]) recipients(yield func(local, domain T) bool) {
	if !addresses(m.Path(), false, yield) {
		return
	}
	text.Pairs(m.Query(), func(name, value T) bool {
		if !text.DecodesToLower(text.View(name), "to") {
			return true
		}
		return addresses(value, true, yield)
	})
}

// addresses yields each address of a list. A malformed one has an empty part.
func addresses[T urllex.Text](list T, inHeader bool, yield func(local, domain T) bool) bool {
	if len(list) == 0 {
		return true
	}
	if at, ok := loneAddress(text.View(list)); ok {
		return yield(text.Clip(list[:at]), list[at+1:])
	}
	r := addressReader{list: text.View(list), inHeader: inHeader}
	r.hasSemicolon = strings.Contains(r.list, ";") || strings.Contains(r.list, "%3B") || strings.Contains(r.list, "%3b")
	for r.pos < len(list) {
		var a address
		r.read(&a)
		if a.isBlank() {
			continue
		}
		if a.malformed {
			a.domain = urllex.Span{}
		}
		if !yield(text.Clip(list[a.local.Start:a.local.End]), text.Clip(list[a.domain.Start:a.domain.End])) {
			return false
		}
	}
	return true
}
