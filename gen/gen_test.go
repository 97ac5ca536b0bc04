package gen

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/urllex/urllex/fsm"
)

// chain returns rules r0 to rN, each of which is body with the next in place of NEXT.
func chain(n int, body, last string) string {
	var rules strings.Builder
	for i := range n {
		fmt.Fprintf(&rules, "r%d = %s ", i, strings.ReplaceAll(body, "NEXT", fmt.Sprint("r", i+1)))
	}
	fmt.Fprintf(&rules, "r%d = %s", n, last)
	return rules.String()
}

func TestLimitsBlameTheUsersLine(t *testing.T) {
	if testing.Short() {
		t.Skip("each case runs until it meets a limit")
	}
	const explodes = `*ALPHA "a" 30ALPHA`
	var everyByte strings.Builder
	for b := range 128 {
		fmt.Fprintf(&everyByte, " %%d%d", 128+b)
	}
	// Each follows two innocent lines, and comes before one.
	for name, test := range map[string]struct {
		abnf  string
		line  int
		limit string
	}{
		"states":                 {"query = " + explodes, 3, "20000 states"},
		"states, by =/":          {"query =/ %x80 " + explodes, 3, "20000 states"},
		"states, in a helper":    {"query = 2helper\nhelper = " + explodes, 4, "20000 states"},
		"states, in a long rule": {"query = 40\"x\"\n  " + explodes, 4, "20000 states"},
		"states, own start":      {"mine = URI / other\nother = \"!\" " + explodes, 4, "20000 states"},
		"states, imported parts": {"query = 9000pchar", 3, "20000 states"},
		"elements":               {"query = 9999( 9999pchar )", 3, "250000 elements"},
		"elements, of a helper":  {"helper = \"xy\"\nquery = 200000helper", 4, "250000 elements"},
		"imported difference":    {"network-scheme = " + explodes, 3, "limit of"},
		"own difference":         {"query = *pchar - helper\nhelper = " + explodes, 4, "limit of"},
		"table":                  {"mine = 9000\"x\"" + everyByte.String(), 3, "table entries"},
		"positions":              {`mine = "?" {query: *ALPHA} 12ALPHA`, 3, "9 positions"},
		"work to expand":         {"query = r0 " + chain(60, "NEXT NEXT", `""`), 3, "too complex"},
		"work to determinize":    {`query = 9000[ "x" ]`, 3, "too complex"},
		"nested rules":           {"query = r0 " + chain(95, "NEXT", "IP-literal"), 3, "100 levels"},
		"nested brackets":        {"query = " + strings.Repeat("(", 200), 3, "100 levels"},
		"size":                   {";" + strings.Repeat(" ", 1<<20), 3, "1048576 bytes"},
	} {
		abnf := "@import rfc3986\nport = 1*4DIGIT\n" + test.abnf + "\nfragment = *50ALPHA"
		_, err := Compile("mine.abnf", []byte(abnf))
		got, ok := errors.AsType[*fsm.Error](err)
		if !ok || got.File != "mine.abnf" || got.Line != test.line || !strings.Contains(got.Message, test.limit) {
			t.Errorf("%s: got %v; want mine.abnf:%d and %q", name, err, test.line, test.limit)
		}
	}
}
