// Package detect picks the formats that need no flag, as a file's content or name shows them.
package detect

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/parquet"
	"github.com/urllex/urllex/cmd/urllex/internal/format/sitemap"
	"github.com/urllex/urllex/cmd/urllex/internal/format/weblog"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/internal/format/logformat"
)

// ByContent is a [format.Format] that leaves all other files to the one that the flags name.
type ByContent struct {
	format.Format
	// Columns are those of a Parquet file's URLs.
	Columns       []string
	TakesSitemaps bool
	// TakesZeek reads Zeek's log by its columns, since one of them holds passwords.
	TakesZeek bool
}

// Open implements [format.Format].
func (c *ByContent) Open(f *input.File) (format.Source, format.Head, error) {
	switch {
	case f.Container() == input.Parquet:
		return parquet.Open(f, c.Settings(), c.Columns)
	case c.TakesSitemaps && sitemap.Is(f):
		return sitemap.Open(f, c.Settings())
	case c.TakesZeek && isZeek(f):
		return openZeek(f, *c.Settings())
	}
	return c.Format.Open(f)
}

// isZeek reads no further than the lines that may stand above a log's rows: directives, blank ones, and the title of head or tail.
func isZeek(f *input.File) bool {
	head := format.HeadLines{File: f}
	for range format.MaxHeadRows {
		trimmed, ok := head.Next(&format.Options{}) // the blocks report any error
		line := string(trimmed)
		switch names, isFields := strings.CutPrefix(line, "#fields\t"); {
		case strings.HasPrefix(line, "#separator "):
			return true
		case isFields:
			return slices.Contains(strings.Split(names, "\t"), "password")
		case !ok || !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "==> "):
			return false
		}
	}
	return false
}

func openZeek(f *input.File, options format.Options) (format.Source, format.Head, error) {
	layout, err := logformat.New("zeek", logformat.Choice{})
	if err != nil {
		return nil, format.Head{}, err
	}
	options.IsFreeText, options.Mixed = false, true
	return (&weblog.Format{Options: options, Layout: layout}).Open(f)
}

// IsNamedAsTable reports whether a file is, compressed or not.
func IsNamedAsTable(name string) bool {
	name = strings.ToLower(name)
	if extension := filepath.Ext(name); slices.Contains([]string{".gz", ".zst", ".bz2", ".xz"}, extension) {
		name = strings.TrimSuffix(name, extension)
	}
	return filepath.Ext(name) == ".csv" || filepath.Ext(name) == ".tsv"
}
