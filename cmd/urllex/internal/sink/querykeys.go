package sink

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/namehash"
	"github.com/urllex/urllex/cmd/urllex/internal/stats"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/route"
)

// keySampler counts the keys of queries. Those repeat in any list, so it remembers the short ones that are names.
type keySampler struct {
	known [1 << 11]knownKey
	// inQuery has the hashes of the keys of the query in hand.
	inQuery []uint64
	name    []byte
}

// knownKey is a key that counts as it is written. Its text has its '=', and then zeros.
type knownKey struct {
	text [2]uint64
	hash uint64
}

// add counts a key once for each URL that has it, so that its share is one of URLs.
// The query needs [namehash.Padding] of capacity after it.
func (k *keySampler) add(sample *stats.Sample, query []byte) {
	const mostKeys = 100
	k.inQuery = k.inQuery[:0]
	for len(query) > 0 && len(k.inQuery) < mostKeys {
		end := bytes.IndexByte(query, '&')
		if end < 0 {
			end = len(query)
		}
		if name, hash := k.nameOf(query[:end]); len(name) > 0 && !slices.Contains(k.inQuery, hash) {
			k.inQuery = append(k.inQuery, hash)
			sample.AddHashed(stats.QueryKeys, name, hash)
		}
		query = query[min(end+1, len(query)):]
	}
}

// nameOf groups keys as routes are grouped, since a time or a token may stand as one.
func (k *keySampler) nameOf(item []byte) (name []byte, hash uint64) {
	written, length := startOf(item)
	known := &k.known[(written[0]^written[1]*31)*0x9e3779b97f4a7c15>>(64-11)]
	if length < len(item) && known.text == written {
		return item[:length], known.hash
	}
	key, _, hasValue := bytes.Cut(item, []byte("="))
	k.name = append(k.name[:0], "{id}"...)
	if isKeyName(text.View(key), hasValue) {
		k.name = route.AppendPath(k.name[:0], key)
	}
	k.name = slices.Grow(k.name[:min(len(k.name), stats.LongestName)], namehash.Padding)
	hash = namehash.Of(k.name)
	if length < len(item) && bytes.Equal(k.name, key) {
		*known = knownKey{written, hash}
	}
	return k.name, hash
}

// startOf returns the bytes up to the first '=' among 16, and how many lie before that. The
// length is at least the item's if it has no such '='.
func startOf(item []byte) (words [2]uint64, length int) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for i := range words {
		word := binary.LittleEndian.Uint64(item[8*i : 8*i+8 : cap(item)])
		if found := ((word ^ ones*'=') - ones) &^ (word ^ ones*'=') & tops; found != 0 {
			words[i] = word & (found ^ (found - 1))
			return words, 8*i + bits.TrailingZeros64(found)/8
		}
		words[i] = word
	}
	return words, len(item)
}

// isKeyName reports whether what stands as a query's key is a name, and so no data
// that could be secret, as in ?{"password":"x"} or ?a8Kq. With no value after it,
// only a short word such as "debug" is one.
func isKeyName(key string, hasValue bool) bool {
	const longestFlag = 10
	if !hasValue && len(key) > longestFlag {
		return false
	}
	for i := 0; i < len(key); i++ {
		b := key[i]
		if b >= 'a' && b <= 'z' || b == '_' || b == '-' {
			continue
		}
		if decoded, isEscape := text.Escaped(key[i:]); isEscape {
			b = decoded
			i += len("HH")
		}
		isInName := text.IsAlphanumeric(b) || b == '_' || b == '-' || b == '.' || b == '[' || b == ']' || b == '$' || b >= 0x80
		if !hasValue || !isInName {
			return false
		}
	}
	return true
}
