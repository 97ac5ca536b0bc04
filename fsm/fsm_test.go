package fsm

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/automaton"
)

var testOptions = Options{
	Tokens: []string{"key", "value"},
	Import: func(name string) ([]byte, bool) {
		return []byte("@start pair\npair = word \"=\" word\nword = 1*ALPHA"), name == "pairs"
	},
}

func mustCompile(t *testing.T, abnf string) *Automaton {
	t.Helper()
	a, err := Compile("test.abnf", []byte(abnf), testOptions)
	if err != nil {
		t.Fatalf("%s: %v", abnf, err)
	}
	return a
}

// run returns the tokens as "key|value", or where the input was rejected.
func run(m *automaton.Machine, input string) string {
	var cuts [automaton.NumCuts]int
	var row uint32
	for i := range len(input) {
		step := m.Step(row, input[i])
		if step == 0 {
			return fmt.Sprint("fault ", i)
		}
		cuts[step.Cut()], row = i, step.Row()
	}
	cuts[automaton.EndCut] = len(input)
	outcome := m.Outcome(row, true)
	if !outcome.Valid {
		return fmt.Sprint("fault ", len(input))
	}
	token := func(marks [2]automaton.Mark) string {
		return input[cuts[marks[0].Cut()]+int(marks[0].Delta()) : cuts[marks[1].Cut()]]
	}
	return token(outcome.Layout[0]) + "|" + token(outcome.Layout[1])
}

func TestLanguage(t *testing.T) {
	for _, test := range [][3]string{
		{`a = "Ab"`, "aB", "|"},
		{`a = %s"Ab"`, "AB", "fault 1"},
		{`a = %x41.42 %d48-57 %b1100001`, "AB7a", "|"},
		{`a = 2*3"x"`, "x", "fault 1"},
		{`a = 2*3"x"`, "xxxx", "fault 3"},
		{`a = "x" 0<prose>`, "x", "|"},
		{"a = \"x\"\nA =/ \"y\"", "y", "|"},
		{"\ufeff   a = b ; comment\r\n\r\n   b = \"x\"\r      \"y\"", "xy", "|"},
		{"b = \"x\"\na = b b", "xx", "|"},
		{`a = 1*ALPHA - "if" - "do"`, "do", "fault 2"},
		{`a = "x" / ( "yz" - "yz" )`, "y", "fault 0"},
		{`a = ( {key: 1*ALPHA} "=" ) - "b="`, "ab=", "ab|"},
		{`a = {key: 1*ALPHA} " is " {value: *DIGIT}`, "ab is 12", "ab|12"},
		{`a = {key: *VCHAR} "=" {value: *ALPHA}`, "a=b=c", "a=b|c"},
		{`a = {key: *ALPHA} "end" {value: DIGIT}`, "enendend1", "enend|1"},
		{`a = {key: 1*DIGIT} "a" / {value: 1*DIGIT} "b"`, "12b", "|12"},
		{"@import pairs", "a=b", "|"},
		{"@import pairs\nword = 1*DIGIT", "1=b", "fault 2"},
		{"@import pairs\nlist = pair \",\" pair", "a=b", "fault 3"},
		{"@import pairs\n@start word\nlist = pair", "a", "|"},
	} {
		if got := run(mustCompile(t, test[0]).Machine, test[1]); got != test[2] {
			t.Errorf("%s on %q: got %s, want %s", test[0], test[1], got, test[2])
		}
	}
}

func TestErrors(t *testing.T) {
	var doubling, chain strings.Builder
	for i := range 200 {
		fmt.Fprintf(&chain, "r%d = r%d\n", i, i+1)
		if i < 60 {
			fmt.Fprintf(&doubling, "r%d = r%d r%[2]d\n", i, i+1)
		}
	}
	for abnf, want := range map[string]string{
		"":                                          "test.abnf:1: the grammar has no rules",
		"a = \"x\"\nb = a c":                        "test.abnf:2: rule b: c is not defined",
		"a = b\nb = \"x\" [ a ]":                    "test.abnf:2: rule b: recursion cannot be compiled: a -> b -> a",
		"a = ( \"x\"\nb = \"y\"":                    `test.abnf:1: rule a: expected ")"`,
		"a = \"x\" /\nb = \"y\"":                    "test.abnf:1: rule a: expected an element",
		"a = \"x\" )":                               `test.abnf:1: rule a: ")" closes nothing`,
		"a = \"x":                                   "no closing \"",
		"a = \"é\"":                                 "printable ASCII",
		"a = %x100":                                 "over the limit of ff",
		"a = %x42-41":                               "backwards",
		"a = 3*2\"x\"":                              "3*2",
		"a = <words>":                               "prose",
		"a\x00 \x00=\x00":                           "UTF-16",
		"a = \"x\"\na = \"y\"":                      "test.abnf:2: rule a: already defined on line 1",
		"a =/ \"x\"":                                "not defined",
		"@import nothing":                           "no grammar nothing",
		"@begin a":                                  "unknown directive",
		"@start b\na = \"x\"":                       "test.abnf:1: b is not defined",
		"a = {other: \"x\"}":                        "unknown token other; there are key, value",
		"a = {key: {value: \"x\"}}":                 "token value lies inside token key",
		"a = 2{key: \"x\"}":                         "token key can occur twice",
		"a = b *ALPHA\nb = {key: *ALPHA}":           "test.abnf:2: rule b: token key is ambiguous",
		"a = \"x\" - \"x\"":                         "no input matches",
		"a = *ALPHA \"a\" 30ALPHA":                  "limit of 20000 states",
		"a = 9999( 9999\"x\" )":                     "limit of 250000 elements",
		"a = {key: *ALPHA} 12ALPHA":                 "limit of 9 positions",
		doubling.String() + `r60 = ""`:              "too complex",
		chain.String():                              "limit of 100 levels",
		"a = " + strings.Repeat("(", 5000):          "limit of 100 levels",
		"a = \"x\"" + strings.Repeat(" ", 1<<20):    "limit of 1048576 bytes",
		"a = " + strings.Repeat(`"x" / `, 9) + "$b": `found "$"`,
	} {
		_, err := Compile("test.abnf", []byte(abnf), testOptions)
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", abnf, err, want)
		}
	}
}

func TestMinimal(t *testing.T) {
	for abnf, want := range map[string]int{
		`a = *( "a" / "b" ) "abb"`:              4,
		`a = "ax" / "bx" / "cx"`:                3,
		`a = *"a" *"a" *( "aa" )`:               1,
		`a = 9000"a"`:                           9001,
		`a = {key: *ALPHA} "=" {value: *DIGIT}`: 2,
	} {
		if got := len(mustCompile(t, abnf).StateNames); got != want {
			t.Errorf("%s: %d states, want %d", abnf, got, want)
		}
	}
}

// randomRule returns one language as ABNF and as a regular expression.
func randomRule(random *rand.Rand, depth int) (abnf, pattern string) {
	if depth == 0 {
		letter := string(rune('a' + random.IntN(3)))
		return `%s"` + letter + `"`, letter
	}
	a, p := randomRule(random, depth-1)
	b, q := randomRule(random, random.IntN(depth))
	switch random.IntN(5) {
	case 0:
		return "( " + a + " / " + b + " )", "(" + p + "|" + q + ")"
	case 1:
		return "*( " + a + " )", "(" + p + ")*"
	case 2:
		return "1*2[ " + a + " ]", "(" + p + "){0,2}"
	}
	return "( " + a + " " + b + " )", "(" + p + q + ")"
}

func TestAgainstRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	inputs := []string{""}
	for i := 0; len(inputs[i]) < 5; i++ {
		inputs = append(inputs, inputs[i]+"a", inputs[i]+"b", inputs[i]+"c")
	}
	for range 200 {
		kept, keptPattern := randomRule(random, 5)
		excluded, excludedPattern := randomRule(random, 3)
		m := mustCompile(t, `r = "z" / `+kept+" - "+excluded).Machine
		in, out := regexp.MustCompile("^"+keptPattern+"$"), regexp.MustCompile("^"+excludedPattern+"$")
		for _, input := range inputs {
			if got, want := run(m, input) == "|", in.MatchString(input) && !out.MatchString(input); got != want {
				t.Fatalf("%s - %s on %q: got %t", kept, excluded, input, got)
			}
		}
	}
}

func TestDot(t *testing.T) {
	dot := mustCompile(t, `pair = {key: 1*DIGIT} "="`).Dot()
	for _, want := range []string{`0 -> 1 [label="0-9"]`, `1 -> 2 [label="=\ncut 1"]`, `2 [label="2 end", peripheries=2]`} {
		if !strings.Contains(dot, want) {
			t.Errorf("no %s in\n%s", want, dot)
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add("@import pairs\nlist = {key: word} *( \",\" pair - \"a=b\" ) [ %x20 {value: 1*2%d48-57} ] ; comment")
	f.Fuzz(func(t *testing.T, abnf string) {
		a, err := Compile("fuzz.abnf", []byte(abnf), testOptions)
		if cause, ok := errors.AsType[*Error](err); ok == (a != nil) || ok && cause.Line < 1 {
			t.Errorf("automaton %v, error %v", a != nil, err)
		}
	})
}
