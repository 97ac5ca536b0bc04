package urllex

import (
	"fmt"
	"strings"
	"testing"
)

func panicOf(f func()) (cause any) {
	defer func() { cause = recover() }()
	f()
	return nil
}

func requirePanics(t *testing.T, advice string, calls map[string]func()) {
	t.Helper()
	for name, call := range calls {
		if cause := panicOf(call); !strings.Contains(fmt.Sprint(cause), advice) {
			t.Errorf("%s: panicked with %v, want a mention of %s", name, cause, advice)
		}
	}
}

func TestGrammarWithoutRulesSaysWhatToCall(t *testing.T) {
	list := []byte(strings.Repeat("http://a/\n", 50))
	for _, g := range append(onEveryKernel(&Grammar{}), &Grammar{}, nil) {
		requirePanics(t, "urllex.Compile", map[string]func(){
			"Scan":            func() { g.Scan(new(Tokens), nil) },
			"ScanString":      func() { g.ScanString(new(Tokens), "https://example.com/a/long/enough/path") },
			"ScanColumn":      func() { g.ScanColumn(&Columns{}, list, []int32{0}, []int32{1}) },
			"ScanLines":       func() { g.ScanLines(make([]Line, 8), list) },
			"Parse":           func() { _, _ = Parse(g, "a:") },
			"MustParse":       func() { MustParse(g, "a:") },
			"Diagnose":        func() { _, _ = Diagnose(g, "a:") },
			"DiagnoseScanned": func() { _, _ = DiagnoseScanned(g, new(Tokens), "a:") },
		})
	}
	var none *Grammar
	requirePanics(t, "urllex.Compile", map[string]func(){
		"Name":       func() { none.Name() },
		"Kernel":     func() { none.Kernel() },
		"Generic":    func() { none.Generic() },
		"WithKernel": func() { none.WithKernel("generic") },
	})
	if got := new(Grammar).Kernel(); got != "generic" {
		t.Errorf("the zero Grammar has the kernel %q", got)
	}
}

func TestScannerWithoutInputSaysWhatToCall(t *testing.T) {
	requirePanics(t, "urllex.NewScanner", map[string]func(){
		"Scan":       func() { new(Scanner).Scan() },
		"Fault":      func() { _, _ = new(Scanner).Fault() },
		"no grammar": func() { NewScanner(nil, strings.NewReader("a:")).Scan() },
		"no reader":  func() { NewScanner(RFC3986, nil).Scan() },
	})
	var s Scanner
	if len(s.Bytes()) != 0 || s.URL().Valid() || s.Tokens().Valid() || s.Line() != 0 || s.Err() != nil {
		t.Error("the zero Scanner has a line or an error")
	}
}

func TestZeroURL(t *testing.T) {
	var u URL[[]byte]
	if u.Valid() || u.Has(Scheme) || len(u.Host()) != 0 || u.String() != "" {
		t.Error("the zero URL is valid or has tokens")
	}
}

func TestUnknownTokenIsAbsent(t *testing.T) {
	u := MustParse(RFC3986, "http://u:p@h:1/a?b#c")
	tokens := u.Tokens()
	for _, k := range []Token{Fragment + 1, 16, 255} {
		span, present := tokens.Span(k)
		if span != (Span{}) || present || u.Has(k) || u.Token(k) != "" {
			t.Errorf("token %d is at %v, present = %t", k, span, present)
		}
	}
}

func TestMustParsePanicsWithTheFault(t *testing.T) {
	cause := panicOf(func() { MustParse(RFC3986, "http://a/%") })
	if fault, ok := cause.(Fault); !ok || fault.Reason != BadEscape {
		t.Errorf("panicked with %v", cause)
	}
}
