package streams

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex/gen"
	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/engine/kernel"
)

func compile(t *testing.T, abnf string) *automaton.Machine {
	t.Helper()
	compiled, err := gen.Compile("test", []byte(abnf))
	if err != nil {
		t.Fatal(err)
	}
	return compiled.Machine
}

// leftByModel returns the lines of text that p does not accept, as the proof reads p.
func leftByModel(p *Program, text []byte) (left []Leftover) {
	m, state := newModel(p), p.firstCarries()
	known := map[carries]*moves{}
	var line Leftover
	for i, b := range text {
		if known[state] == nil {
			known[state] = new(m.movesFrom(state))
		}
		next := known[state]
		if b == '\n' {
			line.End = i
			if !next.accepted.has(b) {
				left = append(left, line)
			}
			line = Leftover{Start: i + 1, Index: line.Index + 1}
		}
		state = next.after(b)
	}
	return left
}

// Verdicts are right whether or not a program takes a line, so only this shows that it does.
func TestProgramsTakeWhatListsHold(t *testing.T) {
	plain := []string{"https://www.ex-ample.com/a/B%20c.html?d=e%2F&f", "http://a.example", "https://a.example/\r"}
	web := []string{"https://A.example:8080/a#b", "http://10.1.2.3/a", "http://10.1.2.3:80"}
	servers := []string{"rtsp://admin:p%41ss@10.1.2.3:554/live", "ftp://me@localhost/pub"}
	others := []string{"mailto:first.last@a.example", "file:///etc/hosts", "news:comp.lang.c", "urn:a:b", "s3://a/b"}
	modern := []string{"git+ssh://git@a.example/b", "wss://a.example?b/c", "redis://:pw@cache_1:6379/0"}
	for abnf, want := range map[string]struct{ first, last []string }{
		"@import rfc1738 @start url":             {plain, slices.Concat(web, servers, others)},
		"@import rfc3986 @start URI":             {plain, slices.Concat(web, servers, others, modern)},
		"@import reference @start URI-reference": {append(plain, "/a?b"), slices.Concat(web, servers, others, modern)},
		"@import lenient @start URI":             {append(plain, "https://a.example/é?中=|%"), slices.Concat(web, servers, others, modern)},
		"@import target @start request-target":   {append(plain, "/", "/a/é?b=%"), slices.Concat(web, servers, modern)},
		`@import rfc3986 mine = ( "http" / "https" ) "://" host [ ":" port ] path-abempty query-fragment`: {plain, web},
	} {
		m := compile(t, abnf)
		programs := candidates(m)
		for i := range programs {
			if err := Prove(&programs[i], m); err != nil {
				t.Errorf("%s, program %d: %v", abnf, i, err)
			}
		}
		requireTakes := func(p *Program, lines []string) {
			for _, left := range leftByModel(p, []byte(strings.Join(lines, "\n")+"\n")) {
				t.Errorf("%s: %q is left to the scanner", abnf, lines[left.Index])
			}
		}
		requireTakes(&programs[0], want.first)
		requireTakes(&programs[len(programs)-1], slices.Concat(want.first, want.last))
	}
}

func TestGrammarUnlikeURLsHasNoPrograms(t *testing.T) {
	for _, abnf := range []string{`a = 1*DIGIT`, `a = ""`, `a = "http://" 3000ALPHA`} {
		if programs := Derive(compile(t, abnf)); len(programs) != 0 {
			t.Errorf("%s: %d programs", abnf, len(programs))
		}
	}
}

func TestProofRefusesAnotherGrammarsProgram(t *testing.T) {
	p := candidates(compile(t, "@import rfc3986 @start URI"))[0]
	for _, narrower := range []string{
		`@import rfc1738 @start url`,
		`@import rfc3986 pct-encoded = "%" HEXDIG DIGIT`,
		`@import rfc3986 segment = *20pchar`,
		`@import rfc3986 unreserved = ALPHA / DIGIT / "-" / "." / "_"`,
	} {
		if err := Prove(&p, compile(t, narrower)); err == nil || !strings.Contains(err.Error(), "accepts the last line") {
			t.Errorf("%s: got %v", narrower, err)
		}
	}
}

func TestProofRefusesAWrongProgram(t *testing.T) {
	// This takes blank lines, so that only their own rule can refuse them.
	m := compile(t, `a = *( "a" / SP )`)
	const feed, letter, space, other = 0, 1, 2, 3
	right := func() *Program {
		var g Group
		for bit, members := range []string{"\n", "a", " ", "b"} {
			g.put(bit, []set{setOf(members)})
		}
		return &Program{Groups: []Group{g}, Ends: feed, Code: []Instruction{
			{Op: Load, Slot: feed}, {Op: Step, Slot: letter, Carry: true}, {Op: Star, Slot: letter}, {Op: Step, Slot: feed},
		}}
	}
	if err := Prove(right(), m); err != nil {
		t.Fatal(err)
	}
	for name, spoil := range map[string]func(*Program){
		"another set":       func(p *Program) { p.Code[2].Slot = other },
		"a wider table":     func(p *Program) { p.Groups[0].Layers[0].Low['c'&15] |= 1 << letter },
		"a start anywhere":  func(p *Program) { p.Code[0].Op = LoadNot },
		"an empty line":     func(p *Program) { p.Code[1].Op = Star },
		"a line of spaces":  func(p *Program) { p.Code[1].Slot = space },
		"a stray carry":     func(p *Program) { p.Code[3].Carry = true },
		"other line ends":   func(p *Program) { p.Ends = space },
		"an unwritten slot": func(p *Program) { p.Code[2].Slot = GroupSize },
		"a slot too far":    func(p *Program) { p.Code = append(p.Code, Instruction{Op: Store, Slot: maxSlots}) },
		"no first load":     func(p *Program) { p.Code[0].Op = Or },
		"an unknown op":     func(p *Program) { p.Code[2].Op = LoadNot + 1 },
		"beyond ASCII":      func(p *Program) { p.Groups[0].Layers[0].High[8] = 1 << other },
	} {
		p := right()
		spoil(p)
		if Prove(p, m) == nil {
			t.Errorf("%s: the proof holds", name)
		}
	}
}

// randomProgram uses every operation and, if large is set, all of a kernel's frame.
// Its carries end at a line feed, so it does not matter where a stretch starts.
func randomProgram(random *rand.Rand, large bool) *Program {
	groups, length := 1+random.IntN(2), 2+random.IntN(12)
	if large {
		groups, length = maxSlots/GroupSize, maxInstructions-1
	}
	p := &Program{Groups: make([]Group, groups), Code: []Instruction{{Op: Load, Slot: 1}}}
	for i := range p.Groups {
		g := &p.Groups[i]
		g.Depth = 1 + random.IntN(maxDepth)
		for j := range g.Depth {
			for nibble := range 16 {
				g.Layers[j].Low[nibble] = uint8(random.Uint32() | random.Uint32())
				g.Layers[j].High[1+nibble%7] = uint8(random.Uint32() | random.Uint32())
			}
		}
	}
	for j := range p.Groups[0].Layers {
		for nibble := range 16 {
			p.Groups[0].Layers[j].Low[nibble] &^= 1
			p.Groups[0].Layers[j].High[nibble] &^= 1
		}
	}
	p.Groups[0].put(0, []set{setOf("\n")})

	for len(p.Code) < length {
		in := Instruction{Op: Op(random.IntN(int(LoadNot) + 1)), Slot: Slot(1 + random.IntN(groups*GroupSize-1))}
		if large && len(p.Code) < length-8 {
			in.Op = Star
		}
		p.Code = append(p.Code, in)
		if in.Op == LoadNot {
			p.Code = append(p.Code, Instruction{Op: AndNot, Slot: 0})
		}
	}
	p.Code = append(p.Code[:length:length], Instruction{Op: Step, Slot: 0})
	return p
}

// The proof is about the model, so the kernels must be the model.
func TestKernelsFollowTheModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var text []byte
	for len(text) < 10*MinBytes {
		for range random.IntN(6) {
			text = append(text, bytes.Repeat([]byte{byte(random.IntN(150))}, 1+random.IntN(1+random.IntN(4)*25))...)
		}
		text = append(text, '\n')
	}
	for i := range 40 {
		p := randomProgram(random, i == 0)
		if err := p.checkForm(); err != nil {
			t.Fatal(err)
		}
		all := leftByModel(p, text[i:])
		for _, k := range kernel.Available {
			if !RunsOn(k) {
				continue
			}
			var r Round
			if !r.Run(k, p, text[i:], 0, (1+i%9)*MinBytes) {
				t.Fatalf("%s ran no round", k.Name)
			}
			want := slices.DeleteFunc(slices.Clone(all), func(line Leftover) bool { return line.End >= r.End })
			if got := slices.Collect(r.Leftovers); !slices.Equal(want, got) {
				t.Fatalf("%s, program %+v (-want +got):\n%s", k.Name, p.Code, cmp.Diff(want, got))
			}
			if lines := bytes.Count(text[i:i+r.End], []byte("\n")); r.Lines != lines {
				t.Fatalf("%s: %d lines, want %d", k.Name, r.Lines, lines)
			}
		}
	}
}

func TestNext(t *testing.T) {
	k := kernel.Available[0]
	if !RunsOn(k) {
		t.Skip("this kernel has no streams")
	}
	programs := candidates(compile(t, "@import rfc3986 @start URI"))
	// Each line says how many programs it makes a caller give up.
	for line, want := range map[string]int{
		"http://a.b/c":    0,
		"http://a.b:80/c": 1,
		"ftp://me@a.b/c":  2,
		"mailto:a@b.c":    3,
		"http://[::1]/c":  4,
	} {
		var r Round
		text := bytes.Repeat([]byte(line+"\n"), MinBytes)
		left := programs
		for round := 0; round < 10 && len(left) > 0; round++ {
			r.Run(k, &left[0], text, 0, MinBytes)
			left = r.Next(left, len(slices.Collect(r.Leftovers)), 0)
		}
		if got := len(programs) - len(left); got != want {
			t.Errorf("%s: gave up %d programs, want %d", line, got, want)
		}
	}
}
