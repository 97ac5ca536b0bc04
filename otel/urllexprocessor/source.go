package urllexprocessor

import (
	"fmt"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/urllex/urllex/internal/secret/masked"
)

// record is what log records, spans and data points have in common.
type record struct {
	attributes pcommon.Map
	body       pcommon.Value
	hasBody    bool

	// finishSignal, unless it is nil, does the rest for one of these.
	finishSignal func(*batch, *record)
	log          plog.LogRecord
	span         ptrace.Span
	exemplars    pmetric.ExemplarSlice
	mayRename    bool

	// chosen is the index of the first source that holds text, or the number of sources.
	chosen     int
	value      pcommon.Value
	text       string
	isBodyDone bool
	// reader is that of the log's format which the text fits, or nil.
	reader *logReader

	// row is that of its URL, if it has one. isRewritten is set if the row does not hold the URL as it was written.
	row                 masked.Row
	hasURL, isRewritten bool
}

// source is a place in a record where a URL may be.
type source struct {
	inBody bool
	// path leads through maps. It is empty for the body as a whole.
	path string
	// isOneKey is set if the dots of the path cannot part keys.
	isOneKey bool
	holds    content
}

func parseSource(name string) (source, error) {
	if name == "body" {
		return source{inBody: true}, nil
	}
	path, inBody := strings.CutPrefix(name, "body.")
	if !inBody {
		path = strings.TrimPrefix(name, "attributes.")
	}
	if path == "" || strings.Contains(path, `["`) {
		return source{}, fmt.Errorf("%q is not an attribute's name, body, or a path such as body.request.url", name)
	}
	return source{inBody: inBody, path: path, holds: contentOf(path)}, nil
}

func (s *source) isWholeBody() bool { return s.path == "" }

func (s *source) lookUp(r *record) (value pcommon.Value, found bool) {
	switch {
	case s.isOneKey:
		return r.attributes.Get(s.path)
	case !s.inBody:
		return follow(r.attributes, s.path)
	case s.isWholeBody():
		return r.body, r.hasBody
	case r.hasBody && r.body.Type() == pcommon.ValueTypeMap:
		return follow(r.body.Map(), s.path)
	}
	return pcommon.Value{}, false
}

// follow takes a dot either to part two keys, or to be part of one.
func follow(m pcommon.Map, path string) (value pcommon.Value, found bool) {
	value, found = m.Get(path)
	for i := 0; i < len(path) && !found; i++ {
		if path[i] != '.' {
			continue
		}
		if inner, ok := m.Get(path[:i]); ok && inner.Type() == pcommon.ValueTypeMap {
			value, found = follow(inner.Map(), path[i+1:])
		}
	}
	return value, found
}

// trimmedText returns the text of a string without the blanks around it, and "" for any other value.
func trimmedText(value pcommon.Value) string {
	s := value.Str()
	if s != "" && s[0] > ' ' && s[len(s)-1] > ' ' {
		return s
	}
	return strings.Trim(s, " \t\r\n")
}
