package scheme

import (
	"iter"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/text"
)

// Mailto is a mailto URL with at least one address.
type Mailto[T urllex.Text] struct{ urllex.URL[T] }

// AsMailto views u as a mailto URL.
func AsMailto[T urllex.Text](u urllex.URL[T]) (Mailto[T], error) {
	if err := require(u, "mailto"); err != nil {
		return Mailto[T]{}, err
	}
	m, err := Mailto[T]{u}, error(errNoAddress)
	m.recipients(func(local, domain T) bool {
		if err = nil; len(local) == 0 || len(domain) == 0 {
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
// and then in each "to" header.
func (m Mailto[T]) Recipients() iter.Seq2[T, T] {
	return func(yield func(T, T) bool) { m.recipients(yield) }
}

// Headers yields the name and value of each header, such as subject. A '+' in
// them is a plus sign, not a space.
func (m Mailto[T]) Headers() iter.Seq2[T, T] {
	return func(yield func(T, T) bool) { text.Pairs(m.Query(), yield) }
}

func (m Mailto[T]) recipients(yield func(local, domain T) bool) {
	if addresses(m.Path(), yield) {
		text.Pairs(m.Query(), func(name, value T) bool {
			return !text.EqualLower(text.View(name), "to") || addresses(value, yield)
		})
	}
}

// addresses splits a list at each comma that follows a domain. RFC 1738 allows
// one in a local part.
func addresses[T urllex.Text](list T, yield func(local, domain T) bool) bool {
	atSign := "@"
	if !strings.Contains(text.View(list), atSign) {
		atSign = "%40" // as forms and many pages write it
	}
	for len(list) > 0 {
		local, rest, _ := strings.Cut(text.View(list), atSign)
		domain, _, _ := strings.Cut(rest, ",")
		start := len(list) - len(rest)
		if strings.Contains(domain, "@") {
			domain = ""
		}
		if !yield(list[:len(local)], list[start:start+len(domain)]) {
			return false
		}
		list = list[min(start+len(domain)+1, len(list)):]
	}
	return true
}
