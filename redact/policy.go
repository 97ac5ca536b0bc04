package redact

import (
	"errors"
	"slices"

	"github.com/urllex/urllex/internal/secret"
)

// Policy changes what a [Redactor] hides, and how. The zero value is the default.
//
// Keys are patterns, in which '*' stands for any text and nothing else is special. A
// pattern must match the whole decoded key, in any letter case.
type Policy struct {
	// SecretKeys are more keys whose values are secret, such as "x-*".
	SecretKeys []string
	// PublicKeys are keys that do not count as secret, whatever the other rules for keys say.
	// A value that is itself a URL or a JWT is still searched.
	PublicKeys []string
	// KeepOnly, unless it is nil, hides the values of all query keys but these.
	// A secret key stays secret even if it is listed here.
	KeepOnly []string
	// SecretPaths are patterns such as "/reset/{secret}", whose {secret} is
	// hidden. It must end its segment. A '*' stands for any text within a segment.
	// A pattern that starts with '/' matches at any '/' of a path; one that starts
	// with a host matches only the start of a path on it or its subdomains.
	SecretPaths []string
	// HideUser hides every user, and so the whole login.
	HideUser bool
	// HashKey, unless it is nil, makes each mask [Mask], a '-' and the first 12
	// hex digits of the secret's HMAC-SHA-256 under this key. Equal secrets then
	// have equal masks, however they are escaped. Whoever has the key can test
	// guesses against them.
	HashKey []byte
}

// NewRedactor returns a Redactor that follows the policy. It fails if one of SecretPaths
// is not a valid pattern, or if HashKey is empty but not nil.
func (p Policy) NewRedactor() (*Redactor, error) {
	changes := secret.Policy{
		SecretKeys:  p.SecretKeys,
		PublicKeys:  p.PublicKeys,
		KeepOnly:    p.KeepOnly,
		SecretPaths: p.SecretPaths,
		HideUser:    p.HideUser,
	}
	r := new(Redactor)
	if !changes.IsEmpty() {
		rules, err := secret.NewRules(changes)
		if err != nil {
			return nil, err
		}
		r.own = rules
	}
	if p.HashKey == nil {
		return r, nil
	}
	if len(p.HashKey) == 0 {
		return nil, errors.New("the key for hashes is empty")
	}
	r.hashers = newHashers(slices.Clone(p.HashKey))
	return r, nil
}
