package redact

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"sync"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/secret"
	"github.com/urllex/urllex/internal/secret/markup"
)

// hasher keeps its buffers, so that a hash allocates nothing.
type hasher struct {
	mac          hash.Hash
	decoded, sum []byte
}

func newHashers(key []byte) *sync.Pool {
	return &sync.Pool{New: func() any { return &hasher{mac: hmac.New(sha256.New, key)} }}
}

// AppendMask appends the text that replaces the secret value. That is [Mask], followed by
// the value's hash if the policy has a HashKey.
func (r *Redactor) AppendMask(dst []byte, value string) []byte {
	dst = append(dst, Mask...)
	if r == nil || r.hashers == nil {
		return dst
	}
	h := r.hashers.Get().(*hasher)
	defer r.hashers.Put(h)
	h.decoded = appendDecoded(h.decoded[:0], value)
	h.mac.Reset()
	h.mac.Write(h.decoded)
	h.sum = h.mac.Sum(h.sum[:0])
	return hex.AppendEncode(append(dst, '-'), h.sum[:secret.HashDigits/2])
}

// appendDecoded undoes the escapes of markup, and percent-encoding at any depth.
func appendDecoded(dst []byte, s string) []byte {
	for pos := 0; pos < len(s); {
		c := markup.At(s, pos)
		pos += c.Width
		dst = c.AppendTo(dst)
		// A decoded byte may complete another escape, as the 25 of %2541 does.
		for len(dst) >= len("%41") {
			last := len(dst) - len("%41")
			b, isEscape := text.Escaped(text.View(dst[last:]))
			if !isEscape {
				break
			}
			dst = append(dst[:last], b)
		}
	}
	return dst
}
