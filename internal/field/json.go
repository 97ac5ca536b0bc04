package field

import (
	"strconv"

	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/text"
)

// jsonWriter builds one JSON object at a time in a buffer that it reuses. An
// empty key adds an element to an array.
type jsonWriter struct{ buf []byte }

func (w *jsonWriter) start() { w.buf = append(w.buf[:0], '{') }

func (w *jsonWriter) finish() string {
	w.close('}')
	return text.View(w.buf)
}

func (w *jsonWriter) key(name string) {
	last := w.buf[len(w.buf)-1]
	if last != '{' && last != '[' {
		w.buf = append(w.buf, ',')
	}
	if name != "" {
		w.buf = append(w.buf, '"')
		w.buf = append(w.buf, name...)
		w.buf = append(w.buf, '"', ':')
	}
}

func (w *jsonWriter) open(key string, bracket byte) {
	w.key(key)
	w.buf = append(w.buf, bracket)
}

func (w *jsonWriter) close(bracket byte) { w.buf = append(w.buf, bracket) }

func (w *jsonWriter) truth(key string, value bool) {
	w.key(key)
	w.buf = strconv.AppendBool(w.buf, value)
}

func (w *jsonWriter) number(key string, value int) {
	w.key(key)
	w.buf = strconv.AppendInt(w.buf, int64(value), 10)
}

func (w *jsonWriter) text(key, value string) {
	w.key(key)
	w.buf = escape.AppendJSON(w.buf, value)
}
