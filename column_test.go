package urllex

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/testkit"
	"github.com/urllex/urllex/internal/engine/bulk"
	"github.com/urllex/urllex/internal/engine/kernel"
)

// cells are URLs in one buffer.
type cells struct {
	buf          []byte
	starts, ends []int32
}

// columnOf puts a gap after each URL, and enough after the last for a batch to take it.
func columnOf(urls []string, gap string) (c cells) {
	for _, url := range urls {
		c.starts = append(c.starts, int32(len(c.buf)))
		c.buf = append(c.buf, url...)
		c.ends = append(c.ends, int32(len(c.buf)))
		c.buf = append(c.buf, gap...)
	}
	c.buf = append(c.buf, strings.Repeat("a", bulk.Slack)...)
	return c
}

func allColumns(rows int) *Columns {
	out := &Columns{Valid: make([]bool, rows), Offset: make([]int, rows), Tokens: slices.Repeat([]Tokens{staleTokens}, rows)}
	for k := range out.Spans {
		out.Spans[k], out.Present[k] = make([]Span, rows), make([]bool, rows)
	}
	return out
}

// requireColumnAgrees holds ScanColumn to the portable single scan, on every kernel
// that this machine has. Each call has one batch, so that the steps never pause.
func requireColumnAgrees(tb testing.TB, g *Grammar, c cells) {
	tb.Helper()
	out := Columns{Tokens: make([]Tokens, bulk.Size)}
	for _, g := range onEveryKernel(g) {
		for row := 0; row < len(c.starts); row += bulk.Size {
			next := min(row+bulk.Size, len(c.starts))
			valid := g.ScanColumn(&out, c.buf, c.starts[row:next], c.ends[row:next])
			for i := row; i < next; i++ {
				var want Tokens
				url := text.View(c.buf[c.starts[i]:c.ends[i]])
				scanGeneric(g, &want, url)
				if got := resultOf(&out.Tokens[i-row]); got != resultOf(&want) {
					tb.Fatalf("%s on %s: %.400q:\ngot  %+v\nwant %+v", g.Name(), g.Kernel(), url, got, resultOf(&want))
				}
				valid -= int(bit(want.valid))
			}
			if valid != 0 {
				tb.Fatalf("%s on %s: the count of valid URLs is off by %d", g.Name(), g.Kernel(), valid)
			}
		}
	}
}

func TestScanColumnFillsEachColumn(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 22))
	urls := slices.Clone(corpus.Shapes()[len(corpus.Shapes())-1].Corpus().URLs[:300])
	for range 300 {
		urls = append(urls, randomURL(random))
	}
	c := columnOf(append(urls, "http://a/"+strings.Repeat("b", 2*kernel.MaxVectorBytes)), "")
	random.Shuffle(len(c.starts), func(i, j int) {
		c.starts[i], c.starts[j] = c.starts[j], c.starts[i]
		c.ends[i], c.ends[j] = c.ends[j], c.ends[i]
	})
	for _, g := range onEveryKernel(Grammars()...) {
		for _, rows := range []int{0, 1, 63, 64, 65, len(c.starts)} {
			with, without := allColumns(rows), allColumns(rows)
			without.Tokens = nil
			for _, out := range []*Columns{with, without} {
				valid := g.ScanColumn(out, c.buf, c.starts[:rows], c.ends[:rows])
				for i := range rows {
					url := c.buf[c.starts[i]:c.ends[i]]
					want := requireKernelsAgree(t, g, string(url))
					if got := rowOf(out, i, int(c.starts[i])); got != want || resultOf(&with.Tokens[i]) != want {
						t.Fatalf("%s on %s: %.200q:\ngot  %+v\nwant %+v", g.Name(), g.Kernel(), url, got, want)
					}
					valid -= int(bit(want.valid))
				}
				if valid != 0 {
					t.Fatalf("%s on %s: the count of valid URLs is off by %d", g.Name(), g.Kernel(), valid)
				}
			}
		}
	}
}

// rowOf reads one row of the plain columns, for a URL at start.
func rowOf(out *Columns, row, start int) result {
	r := result{valid: out.Valid[row], offset: out.Offset[row]}
	for k := range out.Spans {
		r.spans[k], r.present[k] = out.Spans[k][row], out.Present[k][row]
		if r.present[k] {
			r.spans[k] = Span{r.spans[k].Start - start, r.spans[k].End - start}
		}
	}
	return r
}

// What follows a URL must not count, though it could go on with it.
var gaps = []string{"", "\n", "a", "/", "41", "@b/", ":80/", "%"}

// Each length up to 300, with a fault at each position. The oracle sees a sample, as it is cubic.
func TestScanColumnWithAFaultEverywhere(t *testing.T) {
	for _, g := range Grammars() {
		t.Run(g.Name(), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(23, 24))
			for _, shape := range shapes {
				long := shape + strings.Repeat([]string{"x%41", "x", "xxxxxxxxxxx?"}[random.IntN(3)], 300)
				var urls []string
				for length := range 301 {
					urls = append(urls, long[:length])
					for pos := range length {
						if !testing.Short() || random.IntN(16) == 0 {
							fault := "%?#/.-:@1^\x00\n\x80"[random.IntN(13):][:1]
							urls = append(urls, long[:pos]+fault+long[pos+1:length])
						}
					}
				}
				requireColumnAgrees(t, g, columnOf(urls, gaps[random.IntN(len(gaps))]))
				for range 5 {
					requireOracleAgrees(t, g, urls[random.IntN(len(urls)/8)])
				}
			}
		})
	}
}

// Long tails fill the sweep's list of blocks, overflow it, and end at each place in a block.
func TestScanColumnOnLongTails(t *testing.T) {
	random := rand.New(rand.NewPCG(25, 26))
	var urls []string
	for range 3000 {
		length := random.IntN(2 << random.IntN(14))
		url := []byte("http://a.b/" + []string{"?", "", "%20", "p?q"}[random.IntN(4)] + strings.Repeat("x%41=", length/5+1)[:length])
		for range random.IntN(3) {
			url[len(url)-1-random.IntN(min(len(url), 1<<random.IntN(14)))] = "%?#/^\x00\x7f\x80"[random.IntN(8)]
		}
		urls = append(urls, string(url))
	}
	for i, g := range append(Grammars(), oddGrammars(t)...) {
		requireColumnAgrees(t, g, columnOf(urls, gaps[i%len(gaps)]))
	}
}

// An escape in a tail's last bytes must borrow no digit from the next tail, and owe it none.
func TestScanColumnOnEscapesAtTheEndOfABlock(t *testing.T) {
	var urls []string
	for length := 58; length < 132; length++ {
		for _, end := range []string{"%", "%4", "%41", "%%", "%4%"} {
			for _, next := range []string{"", "x", "41", "%41"} {
				urls = append(urls, "http://a.b/?"+strings.Repeat("q", length)+end, "http://a.b/?"+next)
			}
		}
	}
	for _, g := range Grammars() {
		for _, gap := range gaps {
			requireColumnAgrees(t, g, columnOf(urls, gap))
		}
	}
}

// No other byte may pass for an escape that is not ASCII.
func TestScanColumnOnOtherEscapes(t *testing.T) {
	for _, escape := range []string{"%x80", "%xFF", `"^"`} {
		var urls []string
		for b := range 256 {
			text := string([]byte{byte(b)})
			urls = append(urls, "http://a/"+text+"41", "http://a/?"+text+"41", "http://a/"+text+"4", "http://a/"+text+"?%")
		}
		requireColumnAgrees(t, mustCompile(t, escape, "@import rfc3986\npct-encoded = "+escape+" HEXDIG HEXDIG"), columnOf(urls, ""))
	}
}

// Every short head, as the shapes are told apart by arithmetic on its masks.
func TestScanColumnOnAllShortHeads(t *testing.T) {
	heads, longest := []string{""}, 5
	if testing.Short() {
		longest = 4
	}
	for i := 0; len(heads[i]) < longest; i++ {
		for _, b := range "a1.-:@/?" {
			heads = append(heads, heads[i]+string(b))
		}
	}
	var urls []string
	for _, before := range []string{
		"http://", "ftp://u:p@", "s3://", "file://", "mailto:", "/", "ws://1.2.", "rtsp://a:123",
		"https://" + strings.Repeat("b", 27), "ftp://" + strings.Repeat("u", 28),
	} {
		for _, head := range heads {
			urls = append(urls, before+head)
		}
	}
	for i, g := range append(Grammars(), oddGrammars(t)...) {
		requireColumnAgrees(t, g, columnOf(urls, gaps[i%len(gaps)]))
	}
}

func TestScanColumnOnEveryTransition(t *testing.T) {
	for _, g := range append(Grammars(), oddGrammars(t)...) {
		var urls []string
		tour := newTour(g)
		for _, row := range tour.rows {
			for _, b := range tour.classes {
				urls = append(urls, tour.through(row, b))
			}
		}
		requireColumnAgrees(t, g, columnOf(urls, ""))
	}
}

func TestScanColumnUnderRandomGrammars(t *testing.T) {
	random := rand.New(rand.NewPCG(25, 26))
	var urls []string
	for range 4000 {
		urls = append(urls, randomShortURL(random))
	}
	withEndings := 0
	grammars := randomGrammars(random, 40)
	for i, g := range grammars {
		withEndings += int(bit(len(g.parts().Machine.Endings) > 1))
		requireColumnAgrees(t, g, columnOf(urls, gaps[i%len(gaps)]))
	}
	if withEndings < len(grammars)/2 {
		t.Errorf("only %d of %d grammars have endings", withEndings, len(grammars))
	}
}

func TestScanColumnBetweenGuardPages(t *testing.T) {
	page := testkit.Guarded(t)
	word := strings.Repeat("s", 22) + "://" + strings.Repeat("u", 31) + "@"
	for _, shape := range append([]string{word, "/%41", "%41"}, shapes...) {
		long := shape + strings.Repeat("x%41", 200)
		for _, size := range []int{0, 1, bulk.Slack - 1, bulk.Slack, bulk.Slack + len(word), 300 + bulk.Slack} {
			// URLs of each length at the buffer's start, and at each distance from its end.
			var c cells
			for n := range min(size, 300) + 1 {
				c.starts = append(c.starts, 0, int32(size-n))
				c.ends = append(c.ends, int32(n), int32(size))
			}
			for _, buf := range [][]byte{page[:size], page[len(page)-size:]} {
				copy(buf, long)
				c.buf = buf
				for _, g := range []*Grammar{RFC1738, RFC3986, Target} {
					requireColumnAgrees(t, g, c)
				}
			}
		}
	}
}

func TestScanColumnRefusesBadArguments(t *testing.T) {
	buf := testkit.Guarded(t)[:1000]
	good := columnOf(slices.Repeat([]string{"http://a/"}, 70), "")
	copy(buf, good.buf)
	for _, g := range onEveryKernel(RFC3986) {
		for _, bad := range [][2]int32{
			{-1, 5}, {5, 4}, {0, 1001}, {1001, 1001}, {-5, -1}, {math.MinInt32, 5}, {5, math.MaxInt32}, {math.MaxInt32, math.MinInt32},
		} {
			for _, row := range []int{0, 63, 69} {
				starts, ends := slices.Clone(good.starts), slices.Clone(good.ends)
				starts[row], ends[row] = bad[0], bad[1]
				want := fmt.Sprintf("URL %d is buf[%d:%d], and buf has 1000 bytes", row, bad[0], bad[1])
				requirePanic(t, want, func() { g.ScanColumn(&Columns{}, buf, starts, ends) })
			}
		}
		requirePanic(t, "70 starts, but 69 ends", func() { g.ScanColumn(&Columns{}, buf, good.starts, good.ends[1:]) })
		requirePanic(t, "nil Columns", func() { g.ScanColumn(nil, buf, good.starts, good.ends) })
		requirePanic(t, "the column Valid has 0 rows for 70 URLs", func() { g.ScanColumn(&Columns{Valid: []bool{}}, buf, good.starts, good.ends) })
		requirePanic(t, "the column Spans[host] has 69 rows", func() {
			g.ScanColumn(&Columns{Spans: [8][]Span{Host: make([]Span, 69)}}, buf, good.starts, good.ends)
		})
	}
}

func requirePanic(t *testing.T, want string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
			t.Errorf("the panic is %q, want %q in it", got, want)
		}
	}()
	f()
}

func TestBulkCallsAllocateNothing(t *testing.T) {
	list := strings.Repeat("https://u:p@a.example/b?c\nhttp://[::1]/ \n", 100)
	c := columnOf(strings.Fields(list), "")
	out := allColumns(len(c.starts))
	for _, g := range onEveryKernel(RFC3986) {
		testkit.NoAllocs(t, "all columns", func() { g.ScanColumn(out, c.buf, c.starts, c.ends) })
		// Nothing that a caller keeps on its stack may have to move to the heap.
		testkit.NoAllocs(t, "on the stack", func() {
			var buf [1000]byte
			var valid [2]bool
			var lines [20]Line
			var invalid [20]InvalidLine
			copy(buf[:], list)
			g.ScanColumn(&Columns{Valid: valid[:]}, buf[:], []int32{0, 26}, []int32{25, 39})
			g.ScanLines(lines[:], buf[:])
			g.CheckLines(invalid[:], buf[:])
		})
	}
}
