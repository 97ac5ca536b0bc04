package parquetfile

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

var (
	urls   = []string{"x://0.", "x://1.", "x://2.", "x://3.", "x://4.", "x://5."}
	levels = []string{"low", "mid", "high", "unused"}
)

func enumField(key string, members []string) arrowField {
	listed := ""
	for _, member := range members {
		listed += fmt.Sprintf("%d;%s", len(member), member)
	}
	return arrowField{indexType: arrowInteger(8, false), isOrdered: true, metadata: metadata{newPair(key, listed)}}
}

// randomShape picks one of the ways in which writers store a column of these values.
func randomShape(random *rand.Rand, name string, isInList bool, values []string) shape {
	s := shape{name: name, isRequired: random.IntN(2) == 0, isInList: isInList, dictionary: values}
	switch random.IntN(7) {
	case 0:
		s.dictionary = nil
	case 1, 2:
		s.arrow = arrowField{indexType: arrowInteger(8, true), isOrdered: random.IntN(2) == 0}
	case 3:
		s.arrow = enumField(enumKey, values)
	case 4:
		s.arrow, s.dictionary = enumField(olderEnumKey, values), nil
	}
	return s
}

func randomCell(random *rand.Rand, s *shape, values []string) cell {
	if !s.isRequired && random.IntN(4) == 0 {
		return nil
	}
	c := make(cell, 1)
	if s.isInList {
		c = make(cell, random.IntN(3))
	}
	for i := range c {
		c[i] = values[random.IntN(len(values))]
	}
	return c
}

// trial is a random job on random files, with the cells that its output must have.
type trial struct {
	job
	inputs [][]byte
	want   map[string][]cell
}

func newTrial(seed uint64) *trial {
	random := rand.New(rand.NewPCG(seed, 0))
	t := &trial{want: map[string][]cell{}, job: job{newValues: map[string]string{}}}
	for range random.IntN(3) {
		t.newValues[urls[random.IntN(3)]] = []string{"x://masked", urls[5]}[random.IntN(2)]
	}
	var isKept []bool
	if random.IntN(4) > 0 {
		t.keeps = func(row int) bool { return isKept[row] }
	}
	isInList, share := random.IntN(2) == 0, random.Float64()
	for range 1 + random.IntN(3) {
		shapes := []shape{randomShape(random, "url", isInList, urls), randomShape(random, "other", !isInList, urls), randomShape(random, "level", false, levels)}
		random.Shuffle(len(shapes), func(i, j int) { shapes[i], shapes[j] = shapes[j], shapes[i] })
		cells := map[string][]cell{}
		for range 1 + random.IntN(9) {
			kept := t.keeps == nil || random.Float64() < share
			isKept = append(isKept, kept)
			for _, s := range shapes {
				c := randomCell(random, &s, map[string][]string{"url": urls, "other": urls[3:], "level": levels[:3]}[s.name])
				cells[s.name] = append(cells[s.name], c)
				if kept {
					t.want[s.name] = append(t.want[s.name], t.changed(c))
				}
			}
		}
		var m metadata
		for _, value := range slices.Concat(cells["url"]...) {
			m = append(m, newPair(fmt.Sprint("sample", len(m)), `["`+value+`"]`))
		}
		t.inputs = append(t.inputs, makeFile(shapes, cells, 1+random.IntN(7), m))
	}
	return t
}

func (t *trial) changed(c cell) cell {
	c = slices.Clone(c)
	for i := range c {
		if value, ok := t.newValues[c[i]]; ok {
			c[i] = value
		}
	}
	return c
}

const trials = 400

func TestNoDroppedOrChangedValueIsLeft(t *testing.T) {
	for seed := range uint64(trials) {
		trial := newTrial(seed)
		out := trial.mustRun(t, trial.inputs...)
		kept := slices.Concat(slices.Concat(trial.want["url"], trial.want["other"])...)
		for _, url := range urls {
			if holds(t, out, url) != slices.Contains(kept, url) {
				t.Fatalf("seed %d: the output is wrong about %s, as its rows have %q", seed, url, kept)
			}
		}
	}
}

func TestEachRowKeepsItsValues(t *testing.T) {
	for seed := range uint64(trials) {
		trial := newTrial(seed)
		f := open(t, trial.mustRun(t, trial.inputs...))
		got, err := readAll(f)
		if diff := cmp.Diff(trial.want, got); diff != "" || err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, diff)
		}
		for _, c := range f.Columns {
			members := c.arrow.enumMembers()
			for group := range f.Groups() {
				cells, _ := readCells(f, group, c)
				values := slices.Concat(cells...)
				if members != nil && slices.ContainsFunc(values, func(value string) bool { return !slices.Contains(members, value) }) {
					t.Fatalf("seed %d: the Enum %q lacks one of %q", seed, members, values)
				}
				s := f.footer.RowGroups[group].Columns[c.index].Facts.Statistics.V
				if len(values) > 0 && (s.Min.V != slices.Min(values) || s.Max.V != slices.Max(values)) {
					t.Fatalf("seed %d: the bounds of %q are %q and %q", seed, values, s.Min.V, s.Max.V)
				}
			}
			if c.Name == "level" && members != nil && !slices.Equal(members, levels) {
				t.Fatalf("seed %d: the levels are %q", seed, members)
			}
		}
	}
}

// Damage to a checksummed page, or to a size or count in any header, must be refused unless it changes no value.
func TestDamageIsNotPassedOn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, stored := range readSamples(t) {
		f, refused := open(t, stored), 0
		want, _ := readAll(f)
		for range 300 {
			column, group := f.Columns[random.IntN(len(f.Columns))], random.IntN(f.Groups())
			chunk, err := f.ReadChunk(group, column, nil)
			if err != nil {
				t.Fatal(err)
			}
			var p Pages
			var page []byte
			var header pageHeader
			start := 0
			for p.Reset(&chunk); len(p.rest) > 0 && (page == nil || random.IntN(2) == 0); {
				start = len(chunk.Data) - len(p.rest)
				header, page, _ = p.nextPage()
			}
			at := start + random.IntN(6) // the type, and the sizes
			if header.Checksum.Valid && len(page) > 0 && random.IntN(2) == 0 {
				at = len(chunk.Data) - len(p.rest) - 1 - random.IntN(len(page))
			}
			facts := f.footer.RowGroups[group].Columns[column.index].Facts
			damaged := slices.Clone(stored)
			damaged[int(facts.DataOffset-chunk.about.DataOffset)+at] ^= 1 << random.IntN(8)
			out, err := new(job).run(open(t, damaged))
			if err != nil {
				refused++
				if !strings.Contains(err.Error(), column.Name) {
					t.Fatalf("%v does not name %s", err, column.Name)
				}
			} else if got, err := readAll(open(t, out)); err != nil || !cmp.Equal(got, want) {
				t.Fatalf("damage to byte %d of %s was passed on: %v", at, column.Name, err)
			}
		}
		if refused < 250 {
			t.Errorf("only %d files were refused", refused)
		}
	}
}

func TestWrongCountsAreRefused(t *testing.T) {
	stored := makeFile([]shape{{name: "text"}}, map[string][]cell{"text": {{"a"}, {"b"}}}, 2, nil)
	const twoValues, oneValue = "\x2c\x15\x04", "\x2c\x15\x02"
	if _, err := new(job).run(open(t, bytes.Replace(stored, []byte(twoValues), []byte(oneValue), 1))); err == nil {
		t.Error("a page that lacks a value was copied")
	}
}

// describeRows returns the levels and values of each row, in all columns.
func describeRows(t *testing.T, f *File) (rows []string) {
	t.Helper()
	rows = make([]string, f.footer.Rows)
	for _, c := range f.Columns {
		row := -1
		for group := range f.Groups() {
			err := walkEntries(f, group, c, func(p *Page, entry int, value []byte) {
				if p.StartsRow(entry) {
					row++
				} else {
					rows[row] += fmt.Sprint(" r", p.repetition[entry])
				}
				rows[row] += fmt.Sprintf(" %q", value)
				if value == nil {
					rows[row] += fmt.Sprint(" d", p.definition[entry])
				}
			})
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	return rows
}

func TestRowsOfOtherWritersKeepTheirValues(t *testing.T) {
	for _, stored := range readSamples(t) {
		for _, keeps := range []func(int) bool{func(int) bool { return true }, func(row int) bool { return row%3 == 1 }, func(row int) bool { return row == 9 }} {
			var want []string
			for row, described := range describeRows(t, open(t, stored)) {
				if keeps(row) {
					want = append(want, described)
				}
			}
			j := job{keeps: keeps}
			if diff := cmp.Diff(want, describeRows(t, open(t, j.mustRun(t, stored))), cmpopts.EquateEmpty()); diff != "" {
				t.Error(diff)
			}
		}
	}
}

func TestPageStatisticsAreNotCopied(t *testing.T) {
	f := open(t, makeFile([]shape{{name: "text"}}, map[string][]cell{"text": {{"a"}}}, 1, nil))
	chunk, _ := f.ReadChunk(0, f.Columns[0], nil)
	plain := slices.Clone(chunk.Data)
	const end, statistics = "\x15\x06\x00\x00", "\x15\x06\x1c\x58\x06SECRET\x00\x00\x00"
	chunk.Data = bytes.Replace(chunk.Data, []byte(end), []byte(statistics), 1)
	if bytes.Equal(chunk.Data, plain) {
		t.Fatal("the header has no statistics")
	}
	chunk.dropPageStatistics()
	if !bytes.Equal(chunk.Data, plain) || chunk.about.StoredSize != int64(len(plain)) {
		t.Errorf("got %q, want %q", chunk.Data, plain)
	}
}

func FuzzFile(f *testing.F) {
	for _, stored := range readSamples(f) {
		f.Add(stored)
	}
	for seed := range uint64(8) {
		f.Add(newTrial(seed).inputs[0])
	}
	f.Add(fileWithMetadata(newPair(pandasKey, namedRange), newPair(huggingFaceKey, features), newPair(geoKey, geo), newPair(sparkSchemaKey, sparkSchema)))
	other := open(f, newTrial(0).inputs[0])
	f.Fuzz(func(t *testing.T, stored []byte) {
		file, err := Open(bytes.NewReader(stored), int64(len(stored)))
		// A few bytes can stand for millions of entries, which would only take time.
		if err != nil || slices.ContainsFunc(file.footer.RowGroups, func(g rowGroup) bool {
			return g.Rows > 1000 || slices.ContainsFunc(g.Columns, func(c columnChunk) bool { return c.Facts.Values > 1e4 || c.Facts.Size > 1e6 })
		}) {
			return
		}
		for _, c := range file.Columns {
			file.Remnants(0, c)
			if file.Groups() > 0 && !c.IsInList() && c.Kind() != Other {
				if chunk, err := file.ReadChunk(0, c, nil); err == nil {
					_, _ = new(Pages).AppendCells(nil, &chunk)
				}
			}
		}
		j := job{keeps: func(row int) bool { return row%4 > 0 }, newValues: map[string]string{urls[0]: "new"}, added: []*Column{NewColumn("host", Text)}}
		for _, files := range [][]*File{{file}, {other, file}} {
			out, err := j.run(files...)
			if err != nil {
				continue
			}
			if _, err := new(job).run(open(t, out)); err != nil {
				t.Errorf("the output cannot be copied: %v", err)
			}
		}
	})
}
