package masked

import (
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/urlutil"
)

// edit makes the edits that the options ask for. They start from the masked text, as a
// port, a segment or a pair that is dropped may be what shows the rest to be secret.
func (u *URL) edit() {
	if u.options.Normalize {
		u.normalize()
	}
	if u.options.DropKey != nil && u.Has(urllex.Query) {
		u.dropKeys()
	}
}

func (u *URL) replace(edited string, tokens *urllex.Tokens) {
	u.isEdited, u.maskedBefore, u.editedTokens = true, u.SecretCount(), *tokens
	u.load(edited, &u.editedTokens)
	u.findSecrets(nil)
}

func (u *URL) dropKeys() {
	before := u.Scanned()
	start := len(u.arena)
	u.arena = urlutil.AppendEdited(u.arena, before, urlutil.Edits{DropKey: u.options.DropKey})
	edited := u.from(start)
	if len(edited) == len(before.Source()) {
		return
	}
	var tokens urllex.Tokens
	if !u.grammar.ScanString(&tokens, edited) {
		urllex.Lenient.ScanString(&tokens, edited) // the grammar has no room for a mask, or needs the key
	}
	u.replace(edited, &tokens)
	u.lostKeys = true
}

// normalize leaves the URL as it is if the grammar has no room for its normal form.
func (u *URL) normalize() {
	before := u.Scanned()
	start := len(u.arena)
	u.arena = urlutil.AppendNormalized(u.arena, before)
	normal := u.from(start)
	if normal == u.src && len(u.secrets) == 0 {
		return
	}
	var tokens urllex.Tokens
	var tried [256]bool
	for !u.grammar.ScanString(&tokens, normal) {
		// A grammar may need an escape that the normal form drops, as rfc1738 needs
		// %7E. A byte that the input did not hold came from such an escape.
		if tokens.Offset() == len(normal) {
			return
		}
		refused := normal[tokens.Offset()]
		if tried[refused] || strings.IndexByte(before.Source(), refused) >= 0 {
			return
		}
		tried[refused] = true
		start = len(u.arena)
		u.arena = appendEscaping(u.arena, normal, refused)
		normal = u.from(start)
	}
	u.replace(normal, &tokens)
}

func appendEscaping(dst []byte, s string, escaped byte) []byte {
	for i := range len(s) {
		if s[i] == escaped {
			dst = text.AppendEscape(dst, escaped)
		} else {
			dst = append(dst, s[i])
		}
	}
	return dst
}
