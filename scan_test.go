package urllex

import (
	"encoding/json"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/dev/testkit"
	"github.com/urllex/urllex/internal/engine/grammar"
	"github.com/urllex/urllex/internal/engine/kernel"
)

func grammarNamed(tb testing.TB, name string) *Grammar {
	tb.Helper()
	g, ok := GrammarByName(name)
	if !ok {
		tb.Fatalf("no grammar %q", name)
	}
	return g
}

func tokenTexts(t *Tokens, src string) map[string]string {
	texts := map[string]string{}
	for k := Scheme; k <= Fragment; k++ {
		if span, ok := t.Span(k); ok {
			texts[k.String()] = src[span.Start:span.End]
		}
	}
	return texts
}

type goldenRow struct {
	Grammar, Input string
	Valid          bool
	Offset         int
}

func TestGolden(t *testing.T) {
	fields := testkit.Rows[map[string]json.RawMessage](t, "scan.jsonl")
	for i, row := range testkit.Rows[goldenRow](t, "scan.jsonl") {
		want := map[string]string{}
		for k := Scheme; k <= Fragment; k++ {
			var value string
			if json.Unmarshal(fields[i][k.String()], &value) == nil {
				want[k.String()] = value
			}
		}
		for _, g := range onEveryKernel(grammarNamed(t, row.Grammar)) {
			var tokens Tokens
			valid := g.Scan(&tokens, []byte(row.Input))
			switch {
			case valid != row.Valid, !valid && tokens.Offset() != row.Offset:
				t.Errorf("%s: got %t at %d, want %+v", g.Kernel(), valid, tokens.Offset(), row)
			case valid:
				if diff := cmp.Diff(want, tokenTexts(&tokens, row.Input)); diff != "" {
					t.Errorf("%s %+v (-want +got):\n%s", g.Kernel(), row, diff)
				}
			}
		}
	}
}

func TestCorpusCounts(t *testing.T) {
	for file, want := range map[string][3]int{
		"web.txt": {20261, 20543, 20570}, "requests.txt": {2864, 3005, 3033}, "schemes.txt": {2087, 2118, 2197},
	} {
		var got [3]int
		for _, line := range testkit.SharedLines(t, "corpus/"+file) {
			for i, g := range []*Grammar{RFC1738, RFC3986, Lenient} {
				if result := requireKernelsAgree(t, g, line); result.valid {
					got[i]++
				}
			}
		}
		if got != want {
			t.Errorf("%s: %v valid, want %v", file, got, want)
		}
	}
	for _, line := range testkit.SharedLines(t, "corpus/access.log") {
		if target := strings.Fields(line)[6]; !requireKernelsAgree(t, Target, target).valid {
			t.Errorf("target %q is rejected", target)
		}
	}
}

func TestJSONSchemaSuite(t *testing.T) {
	for file, g := range map[string]*Grammar{"uri.json": RFC3986, "uri-reference.json": Reference} {
		var suites []struct {
			Tests []struct {
				Data  json.RawMessage
				Valid bool
			}
		}
		if err := json.Unmarshal(testkit.Shared(t, "conformance/"+file), &suites); err != nil {
			t.Fatal(err)
		}
		for _, suite := range suites {
			for _, test := range suite.Tests {
				var input string
				if test.Data[0] != '"' || json.Unmarshal(test.Data, &input) != nil {
					continue // the suite also has numbers and objects
				}
				if got := requireKernelsAgree(t, g, input).valid; got != test.Valid {
					t.Errorf("%s %q: valid = %t", g.Name(), input, got)
				}
			}
		}
	}
}

func TestTokensAfterFault(t *testing.T) {
	for _, test := range []struct {
		g     *Grammar
		input string
		want  map[string]string
	}{
		{RFC1738, "http://a:81/b?c d", map[string]string{"scheme": "http", "host": "a", "port": "81", "path": "/b"}},
		{RFC1738, "http://a/b^", map[string]string{"scheme": "http", "host": "a"}},
		{RFC1738, "http://a:x", map[string]string{"scheme": "http", "host": "a"}},
		{RFC3986, "http://a:^", map[string]string{"scheme": "http"}}, // a may be a user
		{RFC3986, "http://u:p@[::1]x", map[string]string{"scheme": "http", "user": "u", "password": "p", "host": "[::1]"}},
		{Lenient, "http://u:p@a b", map[string]string{"scheme": "http", "user": "u"}}, // another @ may come
		{RFC3986, "ht<p://a", map[string]string{}},
	} {
		var tokens Tokens
		test.g.ScanString(&tokens, test.input)
		if diff := cmp.Diff(test.want, tokenTexts(&tokens, test.input)); diff != "" {
			t.Errorf("%s %q (-want +got):\n%s", test.g.Name(), test.input, diff)
		}
	}
}

func TestZeroTokens(t *testing.T) {
	var tokens Tokens
	if tokens.Valid() || len(tokenTexts(&tokens, "")) != 0 {
		t.Errorf("the zero Tokens is valid or has tokens")
	}
}

func TestLongInput(t *testing.T) {
	long := "https://example.com/" + strings.Repeat("a", 16<<20)
	if u, err := Parse(RFC1738, long); err != nil || len(u.Path()) != 16<<20+1 {
		t.Errorf("16 MiB: path of %d bytes, error %v", len(u.Path()), err)
	}
	// Put an escape, a delimiter and a fault on each side of where a kernel call ends.
	for n := kernel.MaxVectorBytes - 4; n <= kernel.MaxVectorBytes+2; n++ {
		for _, tail := range []string{"", "%41b", "%4", "%4g", "?b#c", " b"} {
			requireKernelsAgree(t, RFC3986, long[:n]+tail)
		}
	}
}

func TestTooLong(t *testing.T) {
	// The length is all that may be looked at, so the bytes need not exist.
	var first byte
	huge := *(*string)(unsafe.Pointer(&struct {
		data *byte
		len  int
	}{&first, MaxLength + 1}))
	for _, g := range onEveryKernel(RFC1738) {
		if fault, invalid := Diagnose(g, huge); !invalid || fault.Reason != TooLong {
			t.Errorf("%s: got %v", g.Kernel(), fault)
		}
	}
}

func TestNoAllocs(t *testing.T) {
	lines := make([]Line, 8)
	for _, g := range onEveryKernel(RFC1738, Lenient, policy(t)) {
		for _, input := range []string{"", "a:", "https://example.com/a/long/enough/path?q=%41#f", "http://a-/", "ftp://u:p^@h/?token=1", "MAILTO:a", "//://^@"} {
			src := []byte(input)
			buf := []byte(strings.Repeat(input+"\n", 40))
			testkit.NoAllocs(t, input, func() {
				var tokens Tokens
				g.ScanLines(lines, buf)
				_, _ = Diagnose(g, src)
				if g.Scan(&tokens, src) && g.ScanString(&tokens, input) {
					u, _ := Parse(g, src)
					u.Host()
				}
			})
		}
	}
}

func TestDiagnoseLeavesInputOnTheStack(t *testing.T) {
	testkit.NoAllocs(t, "Diagnose", func() {
		var buf [32]byte
		n := copy(buf[:], "ftp://u:p^@h/?token=1")
		_, _ = Diagnose(RFC3986, buf[:n])
	})
}

func TestConcurrentUse(t *testing.T) {
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			host := strings.Repeat("a", 1+10*i)
			for range 2000 {
				if u, err := Parse(RFC3986, "https://"+host+"/b"); err != nil || u.Host() != host {
					t.Errorf("host %q, error %v", u.Host(), err)
					return
				}
			}
		})
	}
	group.Wait()
}

func TestKernelChoice(t *testing.T) {
	names := Kernels()
	want := os.Getenv("URLLEX_TEST_KERNEL") // CI states what each emulated CPU must get
	if want == "" {
		want = strings.ToLower(os.Getenv("URLLEX_KERNEL"))
		if !slices.Contains(names, want) {
			want = names[0]
		}
	}
	if got := RFC1738.Kernel(); got != want || names[len(names)-1] != "generic" {
		t.Errorf("kernel %s of %q, want %s", got, names, want)
	}
	if search.Vector != (want != "generic") {
		t.Errorf("search.Vector = %t with kernel %s", search.Vector, want)
	}
}

func TestWithKernelRunsThatKernel(t *testing.T) {
	// Only the vector kernels read a lane's outcomes, so spoiling those shows which kind ran.
	machine := *RFC1738.parts().Machine
	machine.Lanes = slices.Clone(machine.Lanes)
	for i := range machine.Lanes {
		machine.Lanes[i].Outcomes = [3]automaton.Outcome{}
	}
	spoiled := (*Grammar)(grammar.New("rfc1738", &machine))
	for _, name := range Kernels() {
		g, ok := spoiled.Generic().WithKernel(strings.ToUpper(name))
		if !ok || g.Kernel() != name || g.Name() != "rfc1738" {
			t.Fatalf("%s is listed, but WithKernel does not give it", name)
		}
		for _, input := range []string{"https://a", "https://example.com/a?b", "https://example.com/" + strings.Repeat("a", 99)} {
			var tokens Tokens
			vectorRan := !g.ScanString(&tokens, input)
			if vectorRan != (name != "generic") {
				t.Errorf("%q: a vector kernel ran = %t with kernel %s", input, vectorRan, name)
			}
		}
	}
	for _, name := range []string{"", "unknown", foreignKernel()} {
		if g, ok := RFC1738.WithKernel(name); ok || g != nil {
			t.Errorf("there is a kernel %q", name)
		}
	}
}

// foreignKernel names a real kernel that this CPU cannot run.
func foreignKernel() string {
	if runtime.GOARCH == "arm64" {
		return "avx2"
	}
	return "neon"
}

func TestEnvironmentChoosesKernel(t *testing.T) {
	if os.Getenv("URLLEX_TEST_KERNEL") != "" {
		t.Skip("an emulated test cannot start itself")
	}
	best := Kernels()[0]
	wants := map[string]string{"": best, "unknown": best, foreignKernel(): best}
	for _, name := range Kernels() {
		wants[name] = name
		wants[strings.ToUpper(name)] = name
	}
	for value, want := range wants {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestKernelChoice$")
		child.Env = append(os.Environ(), "URLLEX_KERNEL="+value, "URLLEX_TEST_KERNEL="+want)
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("URLLEX_KERNEL=%s: %v\n%s", value, err, out)
		}
	}
}

// A missing shortcut gives the same answers, only slowly; so check the tables.
func TestRunsTakeEscapes(t *testing.T) {
	for _, g := range Grammars() {
		for _, prefix := range []string{"http://a/b", "http://a/?b", "http://a/#b", "ftp://u:pw"} {
			var step automaton.Step
			for i := range len(prefix) {
				step = g.parts().Machine.Step(step.Row(), prefix[i])
			}
			run := g.parts().Machine.Runs[step.Run()]
			takesEscapes := run.Escape == '%' && automaton.Member(&run.Digits, &run.High, 'F') || automaton.Member(&run.Low, &run.High, '%')
			if step.Run() == 0 || !takesEscapes {
				t.Errorf("%s: escapes after %q leave the vector path", g.Name(), prefix)
			}
		}
	}
}

// The kernels index these by shifts, and take some offsets for granted.
func TestLayoutsMatchAssembly(t *testing.T) {
	got := []uintptr{
		unsafe.Sizeof(automaton.Lane{}), unsafe.Sizeof(automaton.Run{}), unsafe.Sizeof(automaton.Outcome{}),
		unsafe.Sizeof(Grammar{}) - unsafe.Sizeof(grammar.Parts{}), unsafe.Offsetof(automaton.Machine{}.Class), unsafe.Offsetof(Line{}.Tokens),
		unsafe.Offsetof(automaton.LaneSets{}.Digits), unsafe.Offsetof(automaton.Run{}.Escape), uintptr(automaton.NoName),
		unsafe.Sizeof(automaton.Login{}),
		unsafe.Sizeof(automaton.Ending{}), unsafe.Sizeof(Tokens{}), unsafe.Offsetof(Tokens{}.cuts),
		unsafe.Offsetof(Tokens{}.valid) - unsafe.Offsetof(automaton.Ending{}.Valid),
	}
	if unsafe.Sizeof(layout{}) != unsafe.Sizeof(automaton.Layout{}) {
		t.Error("Tokens cannot hold a Layout")
	}
	if diff := cmp.Diff([]uintptr{256, 128, 32, 0, 0, 0, 48, 48, 0, 4, 64, 64, unsafe.Offsetof(automaton.Ending{}.Places), 0}, got); diff != "" {
		t.Error(diff)
	}
}
