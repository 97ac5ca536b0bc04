package unescape

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/dev/testkit"
)

func decodePlainly(s string, plus byte) string {
	var out []byte
	for s != "" {
		b, width := text.FirstDecoded(s)
		if s[0] == '+' {
			b = plus
		}
		out = append(out, b)
		s = s[width:]
	}
	return string(out)
}

func check(t *testing.T, room []byte, s string) {
	t.Helper()
	for _, plus := range []byte("+ ") {
		want := decodePlainly(s, plus)
		fast := string(Append(room, s, plus))
		portable := string(appendEscaped(room, s, plus, false))
		if fast != want || portable != want {
			t.Fatalf("%q: got %q, and %q with no kernel; want %q", s, fast, portable, want)
		}
	}
}

func TestEveryPairAfterAPercent(t *testing.T) {
	room := make([]byte, 0, 100)
	for pair := range 1 << 16 {
		escape := string([]byte{'%', byte(pair >> 8), byte(pair)})
		check(t, room, "%"+strings.Repeat("-", pair%31)+escape+strings.Repeat("+", 34))
	}
}

// Both the text and the room touch a guard page, at one end or the other.
func TestRandomTextBetweenGuards(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"%", "%41", "%2b", "%25", "%e", "%FF", "+", "a", "7", "G", "\xe4", "some-text"}
	in, out := testkit.Guarded(t), testkit.Guarded(t)
	for round := range 20_000 {
		var made []byte
		for range random.IntN(80) {
			made = append(made, pieces[random.IntN(len(pieces))]...)
		}
		at := round % 2 * (len(in) - len(made))
		copy(in[at:], made)
		check(t, out[at:at:at+len(made)], text.View(in[at:at+len(made)]))
	}
}

func TestEscapesAcrossCallsOfTheKernel(t *testing.T) {
	for _, lead := range []string{"%", "%%", "%%%"} {
		s := lead + strings.Repeat("%41", longestForKernel)
		check(t, make([]byte, 0, len(s)), s)
	}
}

func TestRoomForTheResultIsEnough(t *testing.T) {
	s, room := strings.Repeat("%41", 50), make([]byte, 0, 50)
	testkit.NoAllocs(t, "Append", func() { Append(room, s, '+') })
}

func TestSpareRoomIsNotTouched(t *testing.T) {
	buf := []byte(strings.Repeat("-", 200))
	Append(buf[:0], strings.Repeat("%41", 50), '+')
	if want := strings.Repeat("A", 50) + strings.Repeat("-", 150); string(buf) != want {
		t.Errorf("got %s", buf)
	}
}

// Short text is copied before it is known to have nothing to decode.
func TestShortTextWritesNothingPastItsResult(t *testing.T) {
	for length := range longestByWords + 3 {
		for pos := range length + 1 {
			for insert, decoded := range map[string]string{"": "", "+": " ", "%41": "A", "%": "%", "*$": "*$"} {
				letters := strings.Repeat("z", length)
				room := []byte(strings.Repeat("-", 60))
				want := "-" + letters[:pos] + decoded + letters[pos:]
				got := Append(room[:1], letters[:pos]+insert+letters[pos:], ' ')
				if string(got) != want || strings.Trim(string(room[len(got):]), "-") != "" {
					t.Fatalf("got %q in %q, want %q", got, room, want)
				}
			}
		}
	}
}
