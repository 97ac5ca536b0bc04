package jsonl

import (
	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl/jsondoc"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/format/cell"
)

// inPlace makes a record of each string at the path, and of the text between them. So
// together they are the documents as written.
type inPlace struct{ *documents }

func (p inPlace) Text(written []byte) { p.batch.AddCopy(record.Other, written, 0) }

func (p inPlace) Value(v jsondoc.Value) {
	row := p.batch.AddCopy(record.URL, v.Written, v.Place.Line)
	p.setString(p.batch, row, cell.Span{End: len(v.Written)})
}

func (inPlace) Begin(jsondoc.Place) {}
func (inPlace) End()                {}
func (inPlace) NoRecord()           {}
func (inPlace) stop()               {}
