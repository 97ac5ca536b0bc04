package sink

import "github.com/urllex/urllex/internal/bytes/text"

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
