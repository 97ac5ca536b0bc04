package text

import "strings"

// Segments yields what lies between the slashes of a path, after a leading one.
func Segments[T Bytes](path T, yield func(T) bool) {
	if len(path) == 0 {
		return
	}
	if path[0] == '/' {
		path = path[1:]
	}
	for {
		segment, _, more := strings.Cut(View(path), "/")
		if !yield(Clip(path[:len(segment)])) || !more {
			return
		}
		path = path[len(segment)+1:]
	}
}

// Pairs yields the key and value of each piece between the ampersands of a query.
func Pairs[T Bytes](query T, yield func(key, value T) bool) {
	if len(query) == 0 {
		return
	}
	for {
		pair, _, more := strings.Cut(View(query), "&")
		key, value, _ := strings.Cut(pair, "=")
		if !yield(Clip(query[:len(key)]), Clip(query[len(pair)-len(value):len(pair)])) || !more {
			return
		}
		query = query[len(pair)+1:]
	}
}
