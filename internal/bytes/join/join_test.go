package join

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/dev/testkit"
	"github.com/urllex/urllex/internal/engine/kernel"
)

func encode(dst []byte, column int, row uint8, value string) []byte {
	return fmt.Appendf(dst, "<%d %d %q>", column, row, value)
}

func plainLine(columns []Column, src []byte, row uint8, opener byte, end string) string {
	line := ""
	for i, c := range columns {
		value := string(src[c.Spans[row].Start:c.Spans[row].End])
		if c.Test == Always || c.Test == IfOdd && (value == "" || value[0] == '-' || strings.ContainsAny(value, ",é")) {
			value = string(encode(nil, i, row, value))
		}
		switch {
		case c.Spans[row].End == 0:
			line += c.IfAbsent
		case c.IsQuoted:
			line += c.Before + value + `"`
		default:
			line += c.Before + value
		}
	}
	if opener != 0 {
		line = string(opener) + line[min(len(line), 1):]
	}
	return line + end
}

func TestKernelsJoinAsPlainCodeDoesBetweenGuardPages(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	src, room := testkit.Guarded(t), testkit.Guarded(t)
	copy(src, strings.Repeat("a", len(src)))
	for range 40 {
		src[random.IntN(len(src))] = ",-"[random.IntN(2)]
	}
	copy(src[len(src)/2:], "é")
	fixed := func() string { return strings.Repeat("x", []int{0, 0, 1, 9, leadBytes, leadBytes + 1}[random.IntN(6)]) }
	plain := search.NewSet(func(b byte) bool { return b != ',' && b < 0x80 })
	for range 300 {
		columns := make([]Column, random.IntN(5))
		for i := range columns {
			columns[i] = Column{new([Rows]Span), fixed(), fixed(), random.IntN(2) == 0, Test(random.IntN(7) % 4 % 3)}
			for row := range Rows {
				end := []int{0, len(src), 1 + random.IntN(len(src)), 1 + random.IntN(len(src))}[random.IntN(4)]
				start := max(end-[]int{0, 1, 32, 33, 64, 65, random.IntN(200)}[random.IntN(7)], 0)
				if end > 0 && !splitsCharacter(src, start) && !splitsCharacter(src, end) {
					columns[i].Spans[row] = Span{start, end}
				}
			}
		}
		var rows []uint8
		for _, row := range random.Perm(Rows)[:random.IntN(60)] {
			rows = append(rows, uint8(row))
		}
		end, opener := fixed(), "\x00{"[random.IntN(2)]
		for _, k := range kernel.Available {
			j := New(plain, func(b byte) bool { return b == '-' })
			j.kernel, j.Opener, j.Encode = k, opener, encode
			j.Use(columns, end)
			got, want := j.Append(append(room[random.IntN(len(room)):][:0], '>'), src, rows), ">"
			for _, row := range rows {
				want += plainLine(columns, src, row, opener, end)
				if j.Ends[row] != len(want) {
					t.Fatalf("%s: row %d ends at %d, want %d", k.Name, row, j.Ends[row], len(want))
				}
			}
			if string(got) != want {
				t.Fatalf("%s:\n got %s\nwant %s", k.Name, got, want)
			}
		}
	}
}

func splitsCharacter(src []byte, at int) bool { return at == len(src)/2+1 }
