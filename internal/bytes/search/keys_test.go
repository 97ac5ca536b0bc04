package search

import (
	"math/bits"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/dev/testkit"
)

// mayBeCleared states the rule of [Keys.Next] again, for a candidate at a position.
func mayBeCleared(src string, pos int) bool {
	before := strings.TrimRightFunc(src[:pos], func(r rune) bool { return r > '~' || r == '_' || text.IsAlphanumeric(byte(r)) })
	key := src[len(before):pos]
	isEscaped := strings.HasPrefix(strings.ToUpper(src[pos:]), "%3D")
	if src[pos] != '=' && !isEscaped || strings.HasSuffix(before, `\`) {
		return false
	}
	if strings.HasSuffix(before, "%") && (!isEscaped || !startsWithOpener.MatchString(key)) {
		return false
	}
	letters := strings.NewReplacer("_", "", "é", "").Replace(strings.ToLower(key))
	return !strings.Contains(letters, "token") && !strings.Contains(letters, "sid")
}

var startsWithOpener = regexp.MustCompile(`^(26|3[A-Fa-f])`)

func TestKeysClearOnlyHarmlessOnes(t *testing.T) {
	page, random := testkit.Guarded(t), rand.New(rand.NewPCG(1, 2))
	q, k := NewQuads("=%", nil), NewKeys([]string{"token", "s_id"}, "_")
	pieces := []string{"=", "=", "&", "&", "%3D", "%3d", "%26", "%3F", "%25", "%", `\`, "to", "Ken", "TOKEN", "s", "id", "_", "é", "3", "page", strings.Repeat("_", 40)}
	cleared := 0
	for round := range 3000 {
		length := round % 300
		for _, buf := range [][]byte{page[:length], page[len(page)-length:]} {
			for filled := 0; filled < length; {
				filled += copy(buf[filled:], pieces[random.IntN(len(pieces))])
			}
			src, from := text.View(buf), random.IntN(length+1)*random.IntN(2)
			left := allCandidates(q, src, from, false)
			for block, found := k.Next(q, src, from, Vector); found != 0; block, found = k.Next(q, src, block+QuadBlock, Vector) {
				for ; found != 0; found &= found - 1 {
					i, isCandidate := slices.BinarySearch(left, block+bits.TrailingZeros64(found))
					if !isCandidate {
						t.Fatalf("%q from %d: the block at %d has a candidate too many", src, from, block)
					}
					left = slices.Delete(left, i, i+1)
				}
			}
			cleared += len(left)
			if i := slices.IndexFunc(left, func(pos int) bool { return !mayBeCleared(src, pos) }); i >= 0 {
				t.Fatalf("%q from %d: the candidate at %d was cleared", src, from, left[i])
			}
		}
	}
	if Vector && wide && cleared < 5000 {
		t.Errorf("only %d keys were cleared", cleared)
	}
}
