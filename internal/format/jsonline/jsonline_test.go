package jsonline

import (
	"strings"
	"testing"
)

// The command's package jsonl compares the answers with jsontext's, on random lines.
func TestAnswers(t *testing.T) {
	for _, c := range []struct {
		line, path string
		answer     Answer
		value      string
	}{
		{`{"a":{"b":"x"},"n":-1.5e3}`, "a.b", String, "x"},
		{` { "t" : [ true , false , null , { } , [ ] ] , "a" : { "b" : "x" } } ` + "\r", "a.b", String, "x"},
		{`{"a.b":"\/\u0026\"\\\ud83d\ude00"}`, "a.b", String, `/&"\😀`},
		{`{"a":["x",{"b":"y"}]}`, "a.1.b", String, "y"},
		{`{"m":"` + strings.Repeat(`\n`, chunkSize) + `","a":"x"}`, "a", String, "x"},
		{`{"a":null}`, "a", Null, ""},
		{`{"b":{"a":"x"}}`, "a", Absent, ""},
		{`{"a":"x","a":"y"}`, "a", String, "y"},
		{`{"\u0061":"x"}`, "a", String, "x"},
		{`{"a":{"b":"x"},"a":{}}`, "a.b", Absent, ""},
		{`{"a":{"b":"x"},"a.b":"y"}`, "a.b", String, "x"},
		{`{"a.b":"y","a":{"b":"x"},"a":1}`, "a.b", String, "y"},
		{`{"n":[NaN,Infinity,-Infinity],"a":"x"}`, "a", String, "x"},
		{`{"n":-NaN,"a":"x"}`, "a", Invalid, ""},
		{`{"a":1}`, "a", Other, ""},
		{`{"a":"x","n":01}`, "a", Invalid, ""},
		{`{"a":"x",}`, "a", Invalid, ""},
		{`{"a":"x\`, "a", Invalid, ""},
		{strings.Repeat("[", MaxDepth) + strings.Repeat("]", MaxDepth), "a", Absent, ""},
		{strings.Repeat("[", MaxDepth+1) + strings.Repeat("]", MaxDepth+1), "a", Invalid, ""},
	} {
		var r Reader
		r.Reset(strings.Repeat(c.line+"\n", 2), c.path)
		for i := range 2 {
			if !r.Next() || r.Answer != c.answer || r.End != (i+1)*(len(c.line)+1) {
				t.Fatalf("%.80s: got %+v, want answer %d", c.line, r.Line, c.answer)
			}
			if c.answer == String && string(r.AppendValue(nil)) != c.value {
				t.Errorf("%.80s: got %q, want %q", c.line, r.AppendValue(nil), c.value)
			}
		}
		if r.Next() {
			t.Errorf("%.80s: there is a third line", c.line)
		}
	}
}

func TestLinesThatDifferOnlyInValuesFitOneShape(t *testing.T) {
	const (
		first  = `{"k": {"a": "x"}, "off": {"a long \"key\"": [1, "y"]}, "n": 1}` + "\r\n"
		second = `{"k": {"a": "\/\""}, "off": {"a long \"key\"": [null, "\\"]}, "n": -2.5}` + "\r\n"
	)
	var r Reader
	r.Reset(first+second+first, "k.a")
	r.Next()
	r.shape.credit = 1
	r.Next()
	if value := string(r.AppendValue(nil)); r.shape.credit != 2 || r.End != len(first+second) || value != `/"` {
		t.Errorf("the line ends at %d and has %q, with a credit of %d", r.End, value, r.shape.credit)
	}
}
