package jsonl

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/urllex/urllex/internal/format/cell"
	"github.com/urllex/urllex/internal/format/jsonline"
)

var (
	tolerant     = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	stringOrWord = regexp.MustCompile(`"(\\.|[^"\\])*"|NaN|-?Infinity`)
)

// withoutPython writes Python's numbers as ones that jsontext takes.
func withoutPython(line string) string {
	return stringOrWord.ReplaceAllStringFunc(line, func(s string) string {
		if s[0] == '"' {
			return s
		}
		return " 0 "
	})
}

// lookUp returns the values at a path that no later key replaces, and the one that has no dot in a key.
func lookUp(value, path string) (all []string, nested string) {
	if value[0] != '{' && value[0] != '[' {
		return nil, ""
	}
	tokens := jsontext.NewDecoder(strings.NewReader(value), tolerant...)
	_, _ = tokens.ReadToken()
	members, last := [][2]string{}, map[string]int{}
	for i := 0; tokens.PeekKind() != '}' && tokens.PeekKind() != ']'; i++ {
		key := strconv.Itoa(i)
		if value[0] == '{' {
			written, _ := tokens.ReadValue()
			key = string(cell.JSON.AppendDecoded(nil, string(written[1:len(written)-1])))
		}
		member, _ := tokens.ReadValue()
		members, last[key] = append(members, [2]string{key, string(member)}), i
	}
	for i, m := range members {
		below, nestedBelow := []string{m[1]}, m[1]
		rest, goesOn := strings.CutPrefix(path, m[0]+".")
		if last[m[0]] != i || !goesOn && path != m[0] {
			continue
		}
		if goesOn {
			below, nestedBelow = lookUp(m[1], rest)
		}
		all = append(all, below...)
		if !strings.Contains(m[0], ".") {
			nested = nestedBelow
		}
	}
	return all, nested
}

func holdToJSONText(t *testing.T, src string, paths ...string) {
	t.Helper()
	var r jsonline.Reader
	r.Reset(src, paths...)
	for line := range strings.Lines(src) {
		plain := withoutPython(line)
		isValid := jsontext.Value(plain).IsValid(tolerant...)
		if !r.Next() || src[r.Start:r.End] != line || isValid != (r.Answer != jsonline.Invalid) {
			t.Fatalf("%q: got %+v, and jsontext says %t", line, r.Line, isValid)
		}
		for i := 0; isValid && i < len(paths); i++ {
			all, want := lookUp(strings.TrimSpace(plain), paths[i])
			if want == "" && len(all) > 0 {
				want = all[len(all)-1]
			}
			if value := r.Value(i); strings.TrimSpace(withoutPython(src[value.Start:value.End])) != want {
				t.Fatalf("%q has %q at %s, want %q", line, src[value.Start:value.End], paths[i], want)
			}
		}
		if r.Answer != jsonline.String {
			continue
		}
		written := src[r.ValueStart:r.ValueEnd]
		if got := r.AppendValue(nil); string(got) != string(cell.JSON.AppendDecoded(nil, written)) || r.HasEscapes != strings.Contains(written, `\`) {
			t.Fatalf("%q has the string %q, with escapes %t", line, got, r.HasEscapes)
		}
	}
}

func FuzzJSONLine(f *testing.F) {
	f.Add(strings.Repeat(`{"a":{"b":"x\/\u00e9"},"n":[NaN,-1.5e3,null],"a.b":"y"}`+"\r\n", 2), "a.b", "n.1")
	f.Add("{\"a\":\t\"x\",\"\\u0061\":{}}\n{\"a\":\"x\",\"b\":[1]}\n{\"a\":\"\",\"b\":[-Infinity]}", "a", "b")
	f.Fuzz(func(t *testing.T, src, path, other string) { holdToJSONText(t, src, path, other) })
}
