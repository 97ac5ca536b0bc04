package redact

import "github.com/urllex/urllex/internal/secret"

// Range is a range of bytes, from Start up to but not including End.
type Range struct{ Start, End int }

// Kind says why something is secret.
type Kind string

// These are the kinds of secret. docs/text.md has their rules.
const (
	Password Kind = "password"
	User     Kind = "user"  // a token in a user's place, or any user under [Policy].HideUser
	Value    Kind = "value" // the value of a secret key
	Path     Kind = "path"  // part of a path
	JWT      Kind = "jwt"   // a JSON Web Token
	Token    Kind = "token" // a well-known token, such as one of GitHub's
)

var kinds = [...]Kind{secret.Password: Password, secret.User: User, secret.Value: Value, secret.PathPart: Path, secret.JWT: JWT, secret.Token: Token}

// Secret says where a secret lies, and why it is secret.
type Secret struct {
	Range

	Kind Kind
	// Key is the query key, as it is written, if the secret's kind is [Value].
	Key string
}

func publicSecret(s string, found secret.Secret) Secret {
	return Secret{Range(found.Range), kinds[found.Kind], s[found.Key.Start:found.Key.End]}
}

// AppendRanges appends the ranges of the secrets in s to dst, in order. No range is empty,
// and no two touch. A mask that s already holds does not count as a secret.
func (r *Redactor) AppendRanges(dst []Range, s string) []Range {
	r.inText(s, func(found secret.Secret) { dst = append(dst, Range(found.Range)) })
	return dst
}

// AppendSecrets is like [Redactor.AppendRanges], but also gives the kind of each secret.
func (r *Redactor) AppendSecrets(dst []Secret, s string) []Secret {
	r.inText(s, func(found secret.Secret) { dst = append(dst, publicSecret(s, found)) })
	return dst
}

// AppendURLRanges is like [Redactor.AppendRanges], but for text that is exactly one URL,
// valid or not. Because it knows where the URL ends, it also covers a secret that holds a
// space or a quote, and a password after a mistyped "://". It merges the known ranges,
// such as that of a password token, into the result.
func (r *Redactor) AppendURLRanges(dst []Range, url string, known ...Range) []Range {
	r.inURL(url, known, func(found secret.Secret) { dst = append(dst, Range(found.Range)) })
	return dst
}

// AppendURLSecrets is like [Redactor.AppendURLRanges], but also gives the kind of each
// secret.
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
	if len(known) <= 1 {
		var password Range
		if len(known) == 1 {
			password = known[0]
		}
		r.rules().EachInURL(url, secret.Range(password), visit)
		return
	}
	search := r.rules().Borrow()
	defer search.Release()
	for _, part := range known {
		search.Know(url, secret.Range(part))
	}
	for _, found := range search.InURL(url, r.rules().NextClue(url, 0)) {
		visit(found)
	}
}
