package redact

// ReplaceAttr is not told which handler it serves, and the two of log/slog show
// different parts of a value: the text handler prints unexported fields, and the
// JSON handler follows pointers. So a value is written both ways, as they would
// write it, and each way is redacted by itself. Each handler then gets its own.

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"log/slog"
	"reflect"
	"strings"
)

// ReplaceAttr hides the secrets in a log record's message and attributes. Set it
// as [slog.HandlerOptions].ReplaceAttr.
//
// A value that holds no secret is left as it is. One that does is replaced by a
// value that prints as it would have, but with masks. So a text or JSON handler
// never shows more than it would alone. To find out, ReplaceAttr formats each
// value of [slog.KindAny] as both handlers would, so its methods may be called
// once more. It does not panic if they do, or if a value contains itself.
//
// It does not look into keys or the names of groups, nor into byte slices inside
// other values. It judges a value by its key only in a url.Values:
// slog.String("password", p) holds no URL, and stays.
func (r *Redactor) ReplaceAttr(_ []string, a slog.Attr) slog.Attr {
	switch a.Value.Kind() {
	case slog.KindString:
		a.Value = slog.StringValue(r.String(a.Value.String()))
	case slog.KindAny:
		if hidden, hasSecret := r.hideValue(a.Value.Any()); hasSecret {
			a.Value = hidden
		}
	default:
	}
	return a
}

// printedValue is a value as each handler prints it.
type printedValue struct{ text, json string }

func (p printedValue) String() string               { return p.text }
func (p printedValue) MarshalText() ([]byte, error) { return []byte(p.text), nil }
func (p printedValue) MarshalJSON() ([]byte, error) { return []byte(p.json), nil }

func (r *Redactor) hideValue(value any) (hidden slog.Value, changed bool) {
	switch value.(type) {
	case nil, slog.Level, *slog.Source: // the handlers' own
		return hidden, false
	}
	text, urlsInText := printText(value)
	if isPlainBytes(value) { // the JSON handler would only put them in base 64
		masked := r.String(text)
		return slog.StringValue(masked), masked != text
	}
	encoded, urlsInJSON := printJSON(value)
	masked := printedValue{
		text: r.hideQueryValues(text, urlsInText.keys, queryKey.asText),
		json: r.hideQueryValues(encoded, urlsInJSON.keys, queryKey.asJSON),
	}
	masked.text = r.String(r.hideURLFields(masked.text, urlsInText.found, func(field string) string { return field }))
	masked.json = r.String(r.hideURLFields(masked.json, urlsInJSON.found, jsonString))
	// On a value that contains itself, the text handler would overflow the stack.
	if masked == (printedValue{text, encoded}) && !urlsInText.isTooDeep {
		return hidden, false
	}
	if masked.json == jsonString(masked.text) {
		return slog.StringValue(masked.text), true
	}
	return slog.AnyValue(masked), true
}

func isBytes(value any) bool {
	t := reflect.TypeOf(value)
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}

func isPlainBytes(value any) bool {
	switch value.(type) {
	case encoding.TextMarshaler, json.Marshaler, error:
		return false
	}
	return isBytes(value)
}

// printText follows appendTextValue in log/slog.
func printText(value any) (text string, urls urlWalk) {
	defer func() {
		if cause := recover(); cause != nil {
			text = panicText(value, cause)
		}
	}()
	if marshaler, ok := value.(encoding.TextMarshaler); ok {
		data, err := marshaler.MarshalText()
		if err != nil {
			return errorText(err), urls
		}
		urls.addScanned(value)
		return string(data), urls
	}
	if isBytes(value) {
		return string(reflect.ValueOf(value).Bytes()), urls
	}
	urls.asFmt(reflect.ValueOf(value), 0)
	if urls.isTooDeep {
		return fmt.Sprintf("!ERROR:a %T contains itself, or is nested too deeply", value), urls
	}
	return fmt.Sprintf("%+v", value), urls
}

// printJSON follows appendJSONValue in log/slog.
func printJSON(value any) (encoded string, urls urlWalk) {
	defer func() {
		if cause := recover(); cause != nil {
			encoded = jsonString(panicText(value, cause))
		}
	}()
	_, isMarshaler := value.(json.Marshaler)
	if err, isError := value.(error); isError && !isMarshaler {
		return jsonString(err.Error()), urls
	}
	encoded, err := encodeJSON(value)
	if err != nil {
		return jsonString(errorText(err)), urls
	}
	urls.asJSON(reflect.ValueOf(value), 0)
	return encoded, urls
}

func errorText(err error) string { return fmt.Sprintf("!ERROR:%v", err) }

func panicText(value, cause any) string {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer && v.IsNil() {
		return "<nil>"
	}
	return fmt.Sprintf("!PANIC: %v", cause)
}

func encodeJSON(value any) (string, error) {
	var buf bytes.Buffer
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return strings.TrimSuffix(buf.String(), "\n"), err
}

func jsonString(s string) string {
	encoded, _ := encodeJSON(s) // a string always can be
	return encoded
}
