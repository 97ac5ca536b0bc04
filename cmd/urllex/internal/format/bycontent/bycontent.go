// Package bycontent picks the formats that need no flag, as a file's content shows them.
package bycontent

import (
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/parquet"
	"github.com/urllex/urllex/cmd/urllex/internal/format/sitemap"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

// Format is a [format.Format] that leaves all other files to the one that the flags name.
type Format struct {
	format.Format
	// Column is that of a Parquet file's URLs.
	Column        string
	TakesSitemaps bool
}

// Open implements [format.Format].
func (c *Format) Open(f *input.File) (format.Source, format.Head, error) {
	switch {
	case f.IsParquet():
		return parquet.Open(f, c.Settings(), c.Column)
	case c.TakesSitemaps && sitemap.Is(f):
		return sitemap.Open(f, c.Settings())
	}
	return c.Format.Open(f)
}
