package redact

import "github.com/urllex/urllex/internal/secret"

// Range is the bytes from Start up to, but not including, End.
type Range struct{ Start, End int }

// Kind says why something is secret.
type Kind string

// The kinds. docs/text.md has their rules.
const (
	Password Kind = "password"
	User     Kind = "user"  // a token in a user's place, or any user under [Policy].HideUser
	Value    Kind = "value" // the value of a secret key
	Path     Kind = "path"  // part of a path
	JWT      Kind = "jwt"   // a JSON Web Token
	Token    Kind = "token" // a well-known token, such as one of GitHub's
)

var kinds = [...]Kind{secret.Password: Password, secret.User: User, secret.Value: Value, secret.PathPart: Path, secret.JWT: JWT, secret.Token: Token}

// Secret is where a secret lies, and why it is one.
type Secret struct {
	Range

	Kind Kind
	// Key is that of a [Value], as it is written.
	Key string
}

func publicSecret(s string, found secret.Secret) Secret {
	return Secret{Range(found.Range), kinds[found.Kind], s[found.Key.Start:found.Key.End]}
}

// AppendRanges appends where the secrets of s lie, in order. None is empty, and
// no two touch. A mask is no secret.
func (r *Redactor) AppendRanges(dst []Range, s string) []Range {
	r.inText(s, func(found secret.Secret) { dst = append(dst, Range(found.Range)) })
	return dst
}

// AppendSecrets is [Redactor.AppendRanges] with the kind of each secret.
func (r *Redactor) AppendSecrets(dst []Secret, s string) []Secret {
	r.inText(s, func(found secret.Secret) { dst = append(dst, publicSecret(s, found)) })
	return dst
}

// AppendURLRanges is [Redactor.AppendRanges] for text that is one URL, valid or
// not. Knowing where that ends, it also covers a secret that holds a space or a
// quote, and a password after a mistyped "://". Any known ranges, such as a password token,
// are merged in.
func (r *Redactor) AppendURLRanges(dst []Range, url string, known ...Range) []Range {
	r.inURL(url, known, func(found secret.Secret) { dst = append(dst, Range(found.Range)) })
	return dst
}

// AppendURLSecrets is [Redactor.AppendURLRanges] with the kind of each secret.
func (r *Redactor) AppendURLSecrets(dst []Secret, url string) []Secret {
	r.inURL(url, nil, func(found secret.Secret) { dst = append(dst, publicSecret(url, found)) })
	return dst
}

func (r *Redactor) inText(s string, visit func(secret.Secret)) {
	if !r.rules().HasClueInText(s) {
		return
	}
	search := r.rules().Borrow()
	defer search.Release()
	search.Each(s, visit)
}

func (r *Redactor) inURL(url string, known []Range, visit func(secret.Secret)) {
	clue := r.rules().NextClue(url, 0)
	if len(known) == 0 && clue == len(url) {
		return
	}
	search := r.rules().Borrow()
	defer search.Release()
	for _, part := range known {
		search.Know(url, secret.Range(part))
	}
	for _, found := range search.InURL(url, clue) {
		visit(found)
	}
}
