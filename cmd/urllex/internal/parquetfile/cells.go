package parquetfile

import (
	"encoding/binary"
	"math"
	"strconv"
)

// AppendCells appends the value of each row as text, or "" for NULL. The chunk's
// column must be in no list, and of another kind than [Other].
func (p *Pages) AppendCells(cells []string, c *Chunk) ([]string, error) {
	kind := c.Column.Kind()
	var dictionary, own []string
	for p.Reset(c); p.Next(); {
		texts := dictionary
		if !p.IsIndexed {
			own = appendTexts(own[:0], p.Values, kind)
			texts = own
		} else if dictionary == nil {
			dictionary = appendTexts(nil, p.Values, kind)
			texts = dictionary
		}
		nth := 0
		for entry := range p.Entries {
			cell := ""
			if p.HasValue(entry) {
				cell = texts[p.Index(nth)]
				nth++
			}
			cells = append(cells, cell)
		}
	}
	return cells, p.Err
}

func appendTexts(texts []string, v *Values, kind Kind) []string {
	if kind != Text {
		for i := range v.Count {
			texts = append(texts, textOf(v.At(i), kind))
		}
		return texts
	}
	all := string(v.Text)
	for i := range v.Count {
		texts = append(texts, all[v.Starts[i]:v.Ends[i]])
	}
	return texts
}

func textOf(value []byte, kind Kind) string {
	var padded [8]byte
	copy(padded[:], value)
	word := binary.LittleEndian.Uint64(padded[:])
	switch isShort := len(value) == 4; {
	case kind == Boolean:
		return strconv.FormatBool(word != 0)
	case kind == Unsigned:
		return strconv.FormatUint(word, 10)
	case kind == Real && isShort:
		return strconv.FormatFloat(float64(math.Float32frombits(uint32(word))), 'f', -1, 32)
	case kind == Real:
		return strconv.FormatFloat(math.Float64frombits(word), 'f', -1, 64)
	case isShort:
		return strconv.Itoa(int(int32(word)))
	}
	return strconv.FormatInt(int64(word), 10)
}
