package table

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/formattest"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/dev/testkit"
)

// tableMaker writes random rows for a source.
type tableMaker struct {
	*rand.Rand
	source *source
	// oneOddIn is how rare a damaged row is.
	oneOddIn int
}

func newTableMaker(round int) tableMaker {
	m := tableMaker{Rand: rand.New(rand.NewPCG(14, uint64(round)))}
	m.oneOddIn = 2 << m.IntN(8)
	s := &source{quoting: Quotes(round % 4), Options: format.Options{MaxLine: 100 << m.IntN(10), Comment: m.oneOf("", "", "#")}}
	s.delimiter = m.oneOf(",", ",", ";", "\t", " ", "|", "\n", "\xa7")[0]
	s.width = 1 + m.IntN(5)
	if s.delimiter == noDelimiter {
		s.width = 1
	}
	s.column = m.IntN(s.width)
	m.source = s
	return m
}

func (m tableMaker) oneOf(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m tableMaker) delimiter() string { return string([]byte{m.source.delimiter}) }

func (m tableMaker) cell() string {
	value := m.oneOf("http://a/", "http://a/", " ftp://b ", "#", "é", "") + strings.Repeat("y", m.IntN(2)*m.IntN(70))
	if m.IntN(2000) == 0 {
		value += strings.Repeat("z", 20_000)
	}
	if m.IntN(3) > 0 {
		return value
	}
	for range m.IntN(3) {
		value += m.oneOf(`""`, m.delimiter(), " ", "x", "\r", m.oneOf(`\\`, `\"`, "x", "y", "z"))
	}
	return `"` + value + `"`
}

func (m tableMaker) table(rows int) (data []byte) {
	for range rows {
		cells := make([]string, m.source.width)
		if m.IntN(m.oneOddIn) == 0 {
			cells = make([]string, m.IntN(m.source.width+3))
		}
		for i := range cells {
			cells[i] = m.cell()
		}
		row := strings.Join(cells, m.delimiter()) + m.oneOf("\n", "\n", "\r\n")
		for m.IntN(m.oneOddIn) == 0 && row != "" {
			pos := m.IntN(len(row))
			if quote := strings.IndexByte(row[pos:], '"'); quote >= 0 && m.IntN(2) == 0 {
				pos += quote + m.IntN(2)
			}
			other := m.oneOf(`"`, `"`, `""`, m.delimiter(), m.delimiter()+`"`, "\n", "\r", "\r\n", " ", "\t", "")
			row = row[:pos] + other + row[min(pos+m.IntN(2), len(row)):]
		}
		data = append(data, row...)
	}
	return data
}

func TestFastTableReaderGivesThePlainOnesRecords(t *testing.T) {
	for round := range 300 {
		m := newTableMaker(round)
		s := m.source
		data := m.table(250)
		data = formattest.WithoutLoneCR(data[:len(data)-m.IntN(2)])
		got := append(formattest.Split(s, data, false), fmt.Sprint(s.Finish()))
		s.wideRows.Count, s.swallowingRows.Count, s.backslashedRows.Count = 0, 0, 0
		want := append(formattest.Split(s, data, true), fmt.Sprint(s.Finish()))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("round %d, %+v: -plain +fast\n%.2000s", round, s.layout, diff)
		}
	}
}

func TestCutFromTheEndIsTheCutFromTheStart(t *testing.T) {
	for round := range 300 {
		m := newTableMaker(round)
		data := formattest.WithoutLoneCR(m.table(60))
		for end := range data {
			if data[end] != '\n' {
				continue
			}
			lines := data[:end+1]
			if got, want := m.source.Cut(lines, false), m.source.cutFrom(lines, 0); got != want {
				t.Fatalf("round %d: the cut of %d bytes is at %d, want %d", round, len(lines), got, want)
			}
		}
	}
}

func TestTablesAllocateNothing(t *testing.T) {
	const rows = "1,http://a/,\"b,c\"\n2,\"http://a/\"\"\",\"d\ne\"\r\n3\n"
	s := &source{Options: format.Options{MaxLine: 100}, quoting: LikelyQuotes, layout: layout{delimiter: ',', column: 1, width: 3}}
	b := record.NewBatch(func(*record.Batch) bool { return true })
	testkit.NoAllocs(t, "a block", formattest.Splitter(s, []byte(strings.Repeat(rows, 500)), false, b))
}
