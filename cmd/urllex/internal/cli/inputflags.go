package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl"
	"github.com/urllex/urllex/cmd/urllex/internal/format/list"
	"github.com/urllex/urllex/cmd/urllex/internal/format/table"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

// inputOptions holds the flags that say how files are read.
type inputOptions struct {
	logOptions
	recordOptions
	encoding, delimiter, maxLine, comment string
	column, field                         lastValue
	plain, header, noHeader, recursive    bool
	noQuotes, refang                      bool
	skipRows                              uint32
	include                               []string
}

// lastValue is a string flag that knows if it was given more than once.
type lastValue struct {
	value    string
	replaced bool
}

func (v *lastValue) String() string { return v.value }
func (v *lastValue) Type() string   { return "string" }

func (v *lastValue) Set(value string) error {
	v.replaced = v.replaced || v.value != "" && v.value != value
	v.value = value
	return nil
}

// addFiles adds the flags of every subcommand that takes files.
func (o *inputOptions) addFiles(cmd *cobra.Command) {
	cmd.Flags().BoolVarP(&o.recursive, "recursive", "r", false, "read the files under each directory, in sorted order; with no FILE, under this one")
	cmd.Flags().StringSliceVar(&o.include, "include", nil, "under -r, or in a zip archive, read only the files whose name matches a `glob`, such as '*.parquet'")
	cmd.Flags().StringVar(&o.encoding, "encoding", "", "the `name` of the input's encoding, such as gbk, if it is not UTF-8 and has no byte order mark")
	complete(cmd, "encoding", "utf-8", "utf-16le", "utf-16be", "gbk", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252")
}

func (o *inputOptions) addInput(cmd *cobra.Command) {
	o.addRows(cmd, "reject a line over this `size`")
	o.addWhere(cmd)
	o.addRefang(cmd)
	cmd.Flags().BoolVar(&o.plain, "plain", false, "read one URL a line, even if the file looks like a table, JSON or a sitemap")
	cmd.MarkFlagsMutuallyExclusive("column", "field", "plain")
}

func (o *inputOptions) addRefang(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.refang, "refang", false, "restore links such as hxxp://bad[.]example before they are read")
}

// addRows adds the flags for tables and JSON Lines.
func (o *inputOptions) addRows(cmd *cobra.Command, maxLineUsage string) {
	o.addFiles(cmd)
	o.addLog(cmd)
	o.addHostColumn(cmd)
	flags := cmd.Flags()
	flags.Var(&o.column, "column", "read CSV, TSV or Parquet, with the URL in the column of this `name or number`; dots name a nested one")
	flags.StringVar(&o.delimiter, "delimiter", "", "the `character` between columns, or tab (default: found out)")
	flags.BoolVar(&o.noQuotes, "no-quotes", false, "in a table, take a quote for text like any other, as many TSV files need")
	flags.Var(&o.field, "field", "read JSON, with the URL at this `path`, such as request.url or 'log.entries[].request.url'; with --log, the field to read, such as referer")
	flags.BoolVar(&o.header, "header", false, "the first row is a header")
	flags.BoolVar(&o.noHeader, "no-header", false, "there is no header: the first row is data")
	flags.Uint32Var(&o.skipRows, "skip-rows", 0, "skip this `number` of lines at the top of each file")
	flags.StringVar(&o.comment, "comment", "", "skip the lines that start with this `prefix`, such as '#'")
	flags.StringVar(&o.maxLine, "max-line", "1MiB", maxLineUsage)
	cmd.MarkFlagsMutuallyExclusive("header", "no-header")
	cmd.MarkFlagsMutuallyExclusive("header", "field")
}

func (o *inputOptions) opener(stdin *os.File) (*input.Opener, error) {
	opener := &input.Opener{Stdin: stdin}
	if o.encoding == "" {
		return opener, nil
	}
	found, err := htmlindex.Get(o.encoding)
	if err != nil || found == encoding.Replacement {
		return nil, fmt.Errorf("there is no encoding %q; try gbk, big5, shift_jis, utf-16le or windows-1252", o.encoding)
	}
	if found != unicode.UTF8 { // whose decoder would replace the bytes that are not UTF-8
		opener.Encoding = found
	}
	return opener, nil
}

// inputFormat returns the kind of file that the flags name.
func (a *app) inputFormat(o *options) (format.Format, error) {
	if err := o.refuseOddLines(); err != nil {
		return nil, err
	}
	inner, err := a.innerFormat(o)
	if err != nil || o.envelope == "" {
		return inner, err
	}
	return o.wrap(inner)
}

// innerFormat is that of the records, less any envelope.
func (a *app) innerFormat(o *options) (format.Format, error) {
	shared, err := o.formatOptions()
	if err != nil {
		return nil, err
	}
	delimiter, err := o.delimiterByte()
	if err != nil {
		return nil, err
	}
	switch {
	case o.noQuotes && o.column.value == "":
		return nil, errors.New("--no-quotes needs --column")
	case o.readsLog():
		return a.logFormat(o, shared)
	case o.column.value != "":
		a.noteReplaced("--column", o.column)
		return &table.Format{Options: shared, Column: o.column.value, Delimiter: delimiter, NoQuotes: o.noQuotes}, nil
	case o.field.value != "":
		a.noteReplaced("--field", o.field)
		return &jsonl.Format{Options: shared, Field: o.field.value}, nil
	}
	return &list.Format{Options: shared, Plain: o.plain || o.mixed}, nil
}

func (a *app) noteReplaced(flag string, v lastValue) {
	if v.replaced {
		a.remark(fmt.Sprintf("%s is given more than once; only the last, %q, is read", flag, v.value))
	}
}

func (o *inputOptions) formatOptions() (format.Options, error) {
	shared := format.Options{Mixed: o.mixed, SkipRows: int(min(o.skipRows, 1<<30)), Comment: strings.TrimLeft(o.comment, " \t")}
	size, err := humanize.ParseBytes(o.maxLine)
	if err != nil || size < 1 || size > urllex.MaxLength {
		return shared, fmt.Errorf("--max-line: %q is not a size from 1 to 1GiB", o.maxLine)
	}
	shared.MaxLine = int(size)
	if o.header {
		shared.Header = format.HasHeader
	} else if o.noHeader {
		shared.Header = format.NoHeader
	}
	return shared, nil
}

func (o *inputOptions) delimiterByte() (byte, error) {
	switch d := o.delimiter; {
	case d == "":
		return 0, nil
	case o.column.value == "":
		return 0, errors.New("--delimiter needs --column")
	case d == `\t` || strings.EqualFold(d, "tab"):
		return '\t', nil
	case len(d) != 1 || d[0] >= utf8.RuneSelf || strings.ContainsAny(d, "\"\r\n"):
		return 0, fmt.Errorf("--delimiter: %q is not tab or one ASCII character other than a quote", d)
	}
	return o.delimiter[0], nil
}
