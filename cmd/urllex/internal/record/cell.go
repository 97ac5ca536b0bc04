package record

import (
	"bytes"

	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/bytes/text"
)

// Cell is where a row or an object holds its URL, so that another can take its place.
type Cell struct {
	// Start and End lie in the record's Raw, inside any quotes. They take in the
	// blanks around the URL.
	Start, End int32
	Quoting    Quoting
	// Delimiter is what would end an unquoted cell.
	Delimiter byte
}

// Quoting is how a cell is written.
type Quoting uint8

// The ways.
const (
	// NoCell is for a line of a list.
	NoCell Quoting = iota
	Unquoted
	Quoted
	JSONString
)

// AppendRewritten appends the record with its URL as it is now. That is all of a
// list's line. A row or an object keeps the rest as written. The result ends a line.
func (r *Record) AppendRewritten(dst []byte) []byte {
	if r.Cell.Quoting == NoCell {
		return append(append(dst, r.URL...), '\n')
	}
	before, written, after := r.Raw[:r.Cell.Start], r.Raw[r.Cell.Start:r.Cell.End], r.Raw[r.Cell.End:]
	dst = append(dst, before...)
	switch {
	case r.Cell.Quoting == JSONString: // AppendJSON writes both quotes
		dst = escape.AppendJSON(dst[:len(dst)-1], text.View(r.URL))
		after = after[1:]
	case r.Cell.Quoting == Quoted:
		dst = appendQuotesDoubled(dst, r.URL)
	case bytes.Equal(r.URL, written):
		dst = append(dst, r.URL...)
	default:
		dst = AppendCell(dst, r.URL, r.Cell.Delimiter)
	}
	dst = append(dst, after...)
	if !bytes.HasSuffix(after, []byte("\n")) {
		dst = append(dst, '\n')
	}
	return dst
}

// AppendCell appends a value of one line, in quotes if it holds the delimiter or a quote.
func AppendCell(dst, value []byte, delimiter byte) []byte {
	if bytes.IndexByte(value, delimiter) < 0 && bytes.IndexByte(value, '"') < 0 {
		return append(dst, value...)
	}
	dst = appendQuotesDoubled(append(dst, '"'), value)
	return append(dst, '"')
}

func appendQuotesDoubled(dst, value []byte) []byte {
	for {
		before, after, found := bytes.Cut(value, []byte(`"`))
		dst = append(dst, before...)
		if !found {
			return dst
		}
		dst = append(dst, `""`...)
		value = after
	}
}
