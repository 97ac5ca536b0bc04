// Package prose reads free text, in which URLs may stand anywhere. None spans two lines.
package prose

import (
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/textfile"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
)

// Options returns those for free text. A line over their limit is read as a stream.
func Options() format.Options { return format.Options{MaxLine: 1 << 20, IsFreeText: true} }

// freeText is the part of a [format.Source] that both formats share.
type freeText struct{ format.ByLF }

func (freeText) Writing(in *format.Input) (format.Writing, error) {
	return textfile.Writing(in, func() *record.Shape { return nil })
}

func (freeText) Finish() (notes []string, err error) { return nil, nil }

// Whole is a [format.Format] that gives each block as one record, with all of it as its value.
type Whole struct{ format.Options }

// Open implements [format.Format].
func (*Whole) Open(*input.File) (format.Source, format.Head, error) {
	return whole{}, format.Head{}, nil
}

type whole struct {
	freeText
	format.PlainSyntax
}

func (w whole) Reader(*input.Block, format.Reader) format.Reader { return w }

func (whole) Split(block *input.Block, b *record.Batch) {
	row := b.Add(record.Other, 0, len(block.Data), block.FirstLine)
	b.Flags[row] = record.Irregular
}
