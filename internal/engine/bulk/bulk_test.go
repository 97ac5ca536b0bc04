package bulk

import (
	"math/bits"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/urllex/urllex/internal/automaton"
	"github.com/urllex/urllex/internal/engine/kernel"
	"github.com/urllex/urllex/tables"
)

// The root's tests hold the answers to the single scan's. Those are right either
// way, so only this shows that the steps settle what they should.
func TestStepsSettleCommonShapes(t *testing.T) {
	both := []string{
		"https://www.ex-ample.com/a/b%20c?d=e%2F#f", "http://a.b", "http://192.0.2.1:8080/a?b", "file:///etc/hosts", "file://a/b",
		"rtsp://admin:hunter2@camera.example.org:554/a", "ftp://me@a.b", "mailto:a.b@c.example?subject=x",
		"https://a.b/" + strings.Repeat("p", 500) + "?" + strings.Repeat("%41", 500), "http://a.b/c d",
		"https://a.b/?" + strings.Repeat("q", 30_000), "https://a.b/?",
	}
	for machine, urls := range map[*automaton.Machine][]string{
		&tables.RFC1738:   both,
		&tables.RFC3986:   append([]string{"git+ssh://git@a.b:22/c", "redis://:pw@a:6379", "https://a_b?c", "news:comp.lang.go"}, both...),
		&tables.Lenient:   append([]string{"https://bücher.example/ä|?{}"}, both...),
		&tables.Reference: both,
		&tables.Target:    {"/a?b", "/", "/a%20b#c", "http://a.b/c"},
	} {
		var buf string
		var starts, ends Offsets
		for i, url := range append(urls[:len(urls):len(urls)], "http://[::1]/") {
			starts[i], ends[i] = int32(len(buf)), int32(len(buf+url))
			buf += url
		}
		for _, k := range kernel.Available {
			engine := NewEngine(machine, k)
			b := Batch{Engine: &engine}
			var tokens [Size][64]byte
			_, left := b.Scan(buf+strings.Repeat("a", Slack), &starts, &ends, len(urls)+1, unsafe.Pointer(&tokens), 64)
			want := FirstBits(len(urls) + 1)
			if b.hasSteps {
				want = 1 << len(urls)
			}
			if left != want {
				t.Errorf("%s leaves %b, first %s", k.Name, left, buf[starts[bits.TrailingZeros64(left)]:])
			}
		}
	}
}

// has looks a byte up in the first or the second set of a pair, as the wide steps do.
func (p *setPair) has(set int, b byte) bool { return p[b%64]>>(3*set+int(min(b/64, 2)))&1 == 0 }

// The proofs are about the lanes' own sets, so the wide steps' copies must equal those for every byte.
func TestWideSetsAreTheLanes(t *testing.T) {
	for _, m := range []*automaton.Machine{&tables.RFC1738, &tables.RFC3986, &tables.Lenient} {
		for _, owing := range []byte{m.Sets.Owing, 0, '$', 0x80, 0xff} {
			sets := m.Sets
			sets.Owing = owing
			var w wideSets
			w.fill(&sets)
			for i := range 256 {
				b := byte(i)
				in := func(low *automaton.Nibbles) bool { return automaton.Member(low, &sets.High, b) }
				isOwing := b == owing && b != 0 && b < 0x80
				got := []bool{w.firstAndName.has(0, b), w.firstAndName.has(1, b), w.signs.has(0, b), w.signs.has(1, b)}
				want := []bool{in(&sets.First), in(&sets.Name), sets.Signs[0].Has(b), sets.Signs[1].Has(b)}
				for tail := range w.tails {
					got = append(got, w.tails[tail].has(0, b), w.tails[tail].has(1, b))
					want = append(want, in(&sets.Tails[tail]) && !isOwing, in(&sets.Digits) || isOwing)
				}
				if !slices.Equal(got, want) {
					t.Fatalf("with Owing %#x, the byte %#x is in the sets %v, want %v", owing, b, got, want)
				}
			}
		}
	}
}
