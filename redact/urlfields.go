package redact

// Inside another value, a url.URL is printed field by field:
//
//	{Scheme:ftp Opaque: User:anon:pw Host:example.org ...}
//
// No rule for text can see a password in that. So the value is walked to find
// its URLs, and their fields are then replaced in what was printed. So is a URL of
// package urllex or whatwg: knowing where it ends covers a secret that holds a quote.

import (
	"encoding"
	"encoding/json"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
)

// maxNesting is deeper than any value that is meant to be read.
const maxNesting = 1000

// urlWalk goes only where a handler goes, so that it touches nothing that the
// program may be changing.
type urlWalk struct {
	found     []urlField
	keys      []queryKey
	isTooDeep bool
}

// urlField is a field's text, with the rest of a URL around it.
type urlField struct{ before, text, after string }

var (
	urlType      = reflect.TypeFor[url.URL]()
	userinfoType = reflect.TypeFor[*url.Userinfo]()
)

// asFmt goes where the verb %+v does.
func (w *urlWalk) asFmt(v reflect.Value, depth int) {
	w.isTooDeep = w.isTooDeep || depth > maxNesting
	if w.isTooDeep || !v.IsValid() {
		return
	}
	if v.CanInterface() {
		switch value := v.Interface().(type) {
		case *url.Userinfo:
			w.found = append(w.found, urlField{"x://", value.String(), "@x"})
			return
		case reflect.Value:
			w.asFmt(value, depth+1)
			return
		case fmt.Formatter, fmt.Stringer, error:
			w.addScanned(value)
			return
		}
	}
	if v.Kind() != reflect.Pointer || depth == 0 {
		w.descend(v, depth, w.asFmt, func(reflect.StructField) bool { return true })
	}
}

// asJSON goes where encoding/json does.
func (w *urlWalk) asJSON(v reflect.Value, depth int) {
	if depth > maxNesting || !v.IsValid() || v.Type() == userinfoType {
		return
	}
	receiver := v
	if v.CanAddr() {
		receiver = v.Addr()
	}
	for _, t := range []reflect.Type{v.Type(), receiver.Type()} {
		if t.Implements(reflect.TypeFor[json.Marshaler]()) || t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
			if v.CanInterface() {
				w.addScanned(v.Interface())
			}
			return
		}
	}
	w.descend(v, depth, w.asJSON, func(field reflect.StructField) bool {
		return (field.IsExported() || field.Anonymous) && field.Tag.Get("json") != "-"
	})
}

// descend visits what a value holds.
func (w *urlWalk) descend(v reflect.Value, depth int, visit func(reflect.Value, int), isShown func(reflect.StructField) bool) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		visit(v.Elem(), depth+1)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			visit(v.Index(i), depth+1)
		}
	case reflect.Map:
		if v.Type() == valuesType {
			w.addValues(v)
		}
		for key, value := range v.Seq2() {
			visit(key, depth+1)
			visit(value, depth+1)
		}
	case reflect.Struct:
		if v.Type().ConvertibleTo(urlType) {
			w.addURL(v)
		}
		w.addScannedSource(v)
		for i := range v.NumField() {
			if isShown(v.Type().Field(i)) {
				visit(v.Field(i), depth+1)
			}
		}
	default:
	}
}

// scanned is a urllex.URL of any text, or a value that embeds one. Naming that
// package would link its tables into a program that only redacts.
type scanned interface {
	fmt.Stringer
	encoding.TextAppender
	Valid() bool
}

// addScanned notes a value that is a scanned URL.
func (w *urlWalk) addScanned(value any) {
	u, ok := value.(scanned)
	if v := reflect.ValueOf(value); ok && (v.Kind() != reflect.Pointer || !v.IsNil()) {
		w.found = append(w.found, urlField{text: u.String()})
	}
}

// addScannedSource notes a scanned URL that is printed field by field, as one in an
// unexported field is.
func (w *urlWalk) addScannedSource(v reflect.Value) {
	if !v.Type().Implements(reflect.TypeFor[scanned]()) {
		return
	}
	if field, ok := v.Type().FieldByName("src"); ok && len(field.Index) == 1 && field.Type.Kind() == reflect.String {
		w.found = append(w.found, urlField{text: v.FieldByIndex(field.Index).String()})
	}
}

func (w *urlWalk) addURL(u reflect.Value) {
	field := func(name string) string { return u.FieldByName(name).String() }
	origin := "x://" + field("Host")
	w.found = append(w.found,
		urlField{before: field("Scheme") + ":", text: field("Opaque")},
		urlField{before: origin, text: field("Path")},
		urlField{before: origin, text: field("RawPath")},
		urlField{before: "?", text: field("RawQuery")},
		urlField{before: "?#", text: field("Fragment")},
		urlField{before: "?#", text: field("RawFragment")},
	)
}

// hideURLFields replaces the fields that hold a secret. Quote gives a field as it was printed.
func (r *Redactor) hideURLFields(printed string, fields []urlField, quote func(string) string) string {
	// A Replacer takes the first that fits, and one field may start like a longer one.
	slices.SortFunc(fields, func(a, b urlField) int { return len(b.text) - len(a.text) })
	var pairs []string
	for _, field := range fields {
		whole := field.before + field.text + field.after
		part := Range{len(field.before), len(field.before) + len(field.text)}
		masked := string(r.AppendMasked(nil, whole, part, r.AppendURLRanges(nil, whole)))
		if masked != field.text {
			pairs = append(pairs, quote(field.text), quote(masked))
		}
	}
	if len(pairs) == 0 {
		return printed
	}
	return strings.NewReplacer(pairs...).Replace(printed)
}
