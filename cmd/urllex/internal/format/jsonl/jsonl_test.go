package jsonl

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

// jsonMaker writes random JSON in which the same few keys meet often.
type jsonMaker struct {
	*rand.Rand
	// leaves picks the strings and scalars, so that lines may differ in those alone.
	leaves *rand.Rand
}

func (m jsonMaker) oneOf(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m jsonMaker) space() string {
	if m.IntN(100) == 0 {
		return m.oneOf("\t", "\r")
	}
	return m.oneOf("", "", "", " ", "  ")
}

func (m jsonMaker) string() string {
	s := m.oneOf("http://a/", `https:\/\/b.example\/`, " ftp://c", "")
	for range m.IntN(4) {
		s += m.oneOf("x", "é", "\xff", " ", `\/`, `\"`, `\\`, `\n`, `\t`, `\u0026`, `\ud83d\ude00`, `\ud83d`, `\ude00`, "{[,:", strings.Repeat("y", m.IntN(70)))
	}
	return `"` + s + `"`
}

func (m jsonMaker) list(item func() string) string {
	items := make([]string, m.IntN(4))
	for i := range items {
		items[i] = m.space() + item() + m.space()
	}
	return strings.Join(items, ",") + m.space()
}

func (m jsonMaker) object(depth int) string {
	return "{" + m.list(func() string {
		key := m.oneOf("a", "a", "a", "b", "b", "b", "a.b", "ab", "1", "", "other", m.oneOf("c", "a.", `\u0061`, `\"`))
		return `"` + key + `"` + m.space() + ":" + m.space() + m.value(depth+1)
	}) + "}"
}

func (m jsonMaker) value(depth int) string {
	switch kind := m.IntN(10); {
	case kind < 3 && depth < 4:
		return m.object(depth)
	case kind < 5 && depth < 4:
		return "[" + m.list(func() string { return m.value(depth + 1) }) + "]"
	case kind < 8:
		return jsonMaker{Rand: m.leaves}.string()
	}
	return jsonMaker{Rand: m.leaves}.oneOf("null", "true", "false", "0", "-0", "12", "-1.50", "0e0", "1E+5", "2.5e-10", "NaN", "Infinity", "-Infinity")
}

func (m jsonMaker) mutate(line string) string {
	const alphabet = "\"\\{}[],: \t\r\n\x00\x1f\x7f0019.eE+-untf/NI"
	pos := m.IntN(len(line) + 1)
	other := string(alphabet[m.IntN(len(alphabet))])
	after := line[min(pos+1, len(line)):]
	return line[:pos] + m.oneOf("", after, other+after, other+after, other+line[pos:], other+line[pos:])
}

func TestBlocksGiveTheRecordsOfSingleLines(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 2))
	m := jsonMaker{random, random}
	fields := []string{"a", "a.b", "a.b.a", "a.1", "a.1.b", "a.01", "1", "a.", "a..b", "b.a.b"}
	for round := range 240 {
		var data []byte
		field := fields[round%len(fields)]
		for range 400 {
			structure := m
			if round >= 100 { // the lines share a shape
				structure.Rand = rand.New(rand.NewPCG(uint64(round), 0))
			}
			line := structure.space() + structure.object(0) + structure.space()
			if round >= 140 { // which is sure to have the field
				line = fmt.Sprintf(`{"n":%s,%q:%s,"m":%s}`, structure.value(2), field, m.string(), structure.value(0))
			}
			for m.IntN(4) == 0 {
				line = m.mutate(line)
			}
			data = append(data, line+structure.oneOf("\n", "\n", "\r\n")...)
		}
		data = formattest.WithoutLoneCR(data[:len(data)-m.IntN(2)])
		holdToJSONText(t, string(data), field, fields[(round+3)%len(fields)])
		kind := &Format{Options: format.Options{MaxLine: 300, Comment: m.oneOf("", "", `{"b`)}, Field: field}
		fast, plain := kind.newSource(), kind.newSource()
		got, want := formattest.Split(fast, data, false), formattest.Split(plain, data, true)
		if diff := cmp.Diff(want, got); diff != "" || fast.found.WasFound() != plain.found.WasFound() {
			t.Fatalf("round %d, --field %s: -plain +fast\n%.2000s", round, field, diff)
		}
	}
}

func TestJSONLinesAllocateNothing(t *testing.T) {
	const lines = `{"a": {"b": "http://a/"}, "c": [1, true]}` + "\n" + `{"a.b":"http:\/\/a\/?x\u0026y"}` + "\r\n"
	s := (&Format{Options: format.Options{MaxLine: 100}, Field: "a.b"}).newSource()
	b := record.NewBatch(func(*record.Batch) bool { return true })
	testkit.NoAllocs(t, "a block", formattest.Splitter(s, []byte(strings.Repeat(lines, 500)), false, b))
}
