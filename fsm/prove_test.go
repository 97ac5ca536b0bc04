package fsm

import (
	"slices"
	"testing"

	"github.com/urllex/urllex/internal/automaton"
)

// provesAll checks every stage of the lane that a prefix enters.
func provesAll(m *automaton.Machine, lane *automaton.Lane) bool {
	p := newProver(m)
	user, password := lane.Logins[0], lane.Logins[1]
	return p.provesPrefix(lane) && p.provesName(lane) && p.provesRuns(lane) &&
		(lane.NeedsName || p.provesEmptyName(lane)) &&
		p.provesPort(lane, lane.Port.Cut, lane.PortLength, &m.Lanes[lane.Port.Lane]) &&
		p.provesUser(lane, user.Turn.Cut, &m.Lanes[user.Turn.Lane]) &&
		p.provesPassword(lane, password.UserCut, password.Turn.Cut, &m.Lanes[password.Turn.Lane])
}

func TestProofRejectsWrongLanes(t *testing.T) {
	const abnf = `a = {kind: "kkkk"} ":" [ {user: 1*login} [ ":" {password: *login} ] "@" ]
		{key: word *( "." word )} [ ":" 1*3DIGIT ]
		[ {value: "/" *( ALPHA / "/" / SP )} ]
		login = ALPHA / DIGIT / "." / "-"
		word = ALPHA *( [ "-" ] ALPHA )`
	a, err := Compile("test.abnf", []byte(abnf), Options{
		Tokens: []string{"kind", "user", "password", "key", "value"}, Prefixes: []string{"kkkk:"}, Dot: '.', Dash: '-', Colon: ':', At: '@',
	})
	if err != nil {
		t.Fatal(err)
	}
	entry := a.Machine.LaneByKey[automaton.LaneKey('k', ':')]
	if !provesAll(a.Machine, &a.Machine.Lanes[entry]) {
		t.Fatal("the lane as it was built is not proved")
	}
	admit := func(set *automaton.Nibbles, b byte) { set[b&15] |= 1 << (b >> 4) }
	for name, spoil := range map[string]func(*automaton.LaneSets, *automaton.Lane){
		"wider name":         func(s *automaton.LaneSets, _ *automaton.Lane) { admit(&s.Name, '_') },
		"wider run":          func(s *automaton.LaneSets, _ *automaton.Lane) { admit(&s.First, '0') },
		"wider login":        func(s *automaton.LaneSets, _ *automaton.Lane) { admit(&s.Login, '_') },
		"wider number":       func(s *automaton.LaneSets, _ *automaton.Lane) { s.Number['o'&15] = 'o' },
		"high byte":          func(s *automaton.LaneSets, _ *automaton.Lane) { s.High = highNibbles(true) },
		"false escape":       func(s *automaton.LaneSets, _ *automaton.Lane) { s.Escape, s.Digits = '%', s.First },
		"wrong prefix":       func(_ *automaton.LaneSets, l *automaton.Lane) { l.Prefix++ },
		"wrong cut":          func(_ *automaton.LaneSets, l *automaton.Lane) { l.FirstCut++ },
		"wrong run":          func(_ *automaton.LaneSets, l *automaton.Lane) { l.FirstRun++ },
		"wrong outcome":      func(_ *automaton.LaneSets, l *automaton.Lane) { l.Outcomes[0].Valid = false },
		"missing name":       func(_ *automaton.LaneSets, l *automaton.Lane) { l.Name = automaton.NoName },
		"name with no rules": func(_ *automaton.LaneSets, l *automaton.Lane) { l.Name = automaton.PlainName },
		"longer port":        func(_ *automaton.LaneSets, l *automaton.Lane) { l.PortLength++ },
		"wrong port cut":     func(_ *automaton.LaneSets, l *automaton.Lane) { l.Port.Cut++ },
		"wrong turn":         func(_ *automaton.LaneSets, l *automaton.Lane) { l.Logins[0].Turn.Lane = l.Port.Lane },
		"wrong password cut": func(_ *automaton.LaneSets, l *automaton.Lane) { l.Logins[1].UserCut++ },
		"empty name":         func(_ *automaton.LaneSets, l *automaton.Lane) { l.NeedsName = false },
		"empty user":         func(_ *automaton.LaneSets, l *automaton.Lane) { l.NeedsUser = false },
	} {
		m := *a.Machine
		m.Lanes = slices.Clone(m.Lanes)
		spoil(&m.Sets, &m.Lanes[entry])
		if provesAll(&m, &m.Lanes[entry]) {
			t.Errorf("a lane with a %s was proved", name)
		}
	}
}

func TestProofRejectsWrongTails(t *testing.T) {
	const abnf = `a = {kind: "kkkk"} ":" {key: 1*ALPHA} [ {value: "/" *( char / "/" )} [ "?" {rest: *( char / "=" )} ] ]
		char = ALPHA / DIGIT / "%" 2DIGIT`
	a, err := Compile("test.abnf", []byte(abnf), Options{
		Tokens: []string{"kind", "key", "value", "rest"}, Prefixes: []string{"kkkk:"}, Dot: '.', Dash: '-', Colon: ':', At: '@',
	})
	if err != nil {
		t.Fatal(err)
	}
	hasSecondEnding := func(m automaton.Machine) bool {
		p := newProver(&m)
		first, ok := p.ending(&m.Lanes[m.LaneByKey[automaton.LaneKey('k', ':')]], automaton.InRun|automaton.OpensRun)
		_, goesOn := p.afterSecondOpener(first)
		return ok && goesOn
	}
	if !hasSecondEnding(*a.Machine) {
		t.Fatal("the tails as they were built are not proved")
	}
	admit := func(set *automaton.Nibbles, b byte) { set[b&15] |= 1 << (b >> 4) }
	for name, spoil := range map[string]func(*automaton.LaneSets){
		"a wider first tail":  func(s *automaton.LaneSets) { admit(&s.Tails[0], '=') },
		"a wider second tail": func(s *automaton.LaneSets) { admit(&s.Tails[1], '/') },
		"wider digits":        func(s *automaton.LaneSets) { admit(&s.Digits, 'a') },
		"no escapes":          func(s *automaton.LaneSets) { s.Owing = 0 },
		"another escape":      func(s *automaton.LaneSets) { s.Owing = '$' },
		"another opener":      func(s *automaton.LaneSets) { s.SecondOpener = '#' },
	} {
		m := *a.Machine
		spoil(&m.Sets)
		if hasSecondEnding(m) {
			t.Errorf("sets with %s were proved", name)
		}
	}
}

// Signs that confused two kinds of byte would give a name the wrong shape.
func TestNoEndingsWithoutExactSigns(t *testing.T) {
	const abnf = `a = {kind: "kkkk"} "=" {key: 1*( ALPHA / DIGIT / "." / "-" )} [ {value: "/" *( ALPHA / DIGIT / "/" )} ]`
	// A small set cannot hold both '"' and '2', and '/' is the opener.
	for colon, wantsEndings := range map[byte]bool{':': true, '"': false, '/': false} {
		a, err := Compile("test.abnf", []byte(abnf), Options{
			Tokens: []string{"kind", "key", "value"}, Prefixes: []string{"kkkk="}, Dot: '.', Dash: '-', Colon: colon, At: '@',
		})
		if err != nil {
			t.Fatal(err)
		}
		if hasEndings := len(a.Machine.Endings) > 1; hasEndings != wantsEndings {
			t.Errorf("with the colon %q: %d endings", colon, len(a.Machine.Endings)-1)
		}
	}
}
