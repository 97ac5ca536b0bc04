package plan

// Which format the flags name, and how much of each file's text the job needs.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/detect"
	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl"
	"github.com/urllex/urllex/cmd/urllex/internal/format/list"
	"github.com/urllex/urllex/cmd/urllex/internal/format/prose"
	"github.com/urllex/urllex/cmd/urllex/internal/format/table"
	"github.com/urllex/urllex/cmd/urllex/internal/format/weblog"
	"github.com/urllex/urllex/cmd/urllex/internal/format/wrapped"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/envelope"
	"github.com/urllex/urllex/internal/format/logformat"
	"github.com/urllex/urllex/redact"
)

func (p *planner) planFormat(layout *logformat.Layout) error {
	options, err := p.formatOptions()
	if err != nil {
		return err
	}
	if p.Command == Redact && !p.hasCells() && p.Envelope == "" {
		p.FormatOf = textOrTable(options, p.OnlyCheck)
		return nil
	}
	columns := p.Columns
	if p.Command != Redact && columns != nil {
		p.noteReplaced("--column", columns)
		columns = slices.DeleteFunc([]string{p.column()}, func(name string) bool { return name == "" })
	}
	p.noteReplaced("--field", p.Field)
	skipRows := options.SkipRows
	if p.Envelope != "" {
		options.SkipRows = 0 // it counts the outer lines
	}
	named, err := p.namedFormat(options, layout, columns)
	switch {
	case err != nil:
		return err
	case p.Envelope != "":
		named, err = p.wrap(named, layout, skipRows)
	default:
		named = p.watch(named, layout)
	}
	takesZeek := p.Command == Redact && slices.Contains(columns, format.AllColumns) && p.Delimiter == ""
	takesSitemaps := !p.Plain && !p.Mixed && layout == nil && p.Envelope == ""
	p.FormatOf = always(&detect.ByContent{Format: named, Columns: columns, TakesSitemaps: takesSitemaps, TakesZeek: takesZeek})
	return err
}

func always(kind format.Format) func(string) format.Format {
	return func(string) format.Format { return kind }
}

// textOrTable is for redact with no flag for a format. It takes every column of a table.
func textOrTable(options format.Options, showsLines bool) func(name string) format.Format {
	all := []string{format.AllColumns}
	free := prose.Options()
	free.Need = options.Need
	free.Remnants = options.Remnants
	free.OnlyClues = options.OnlyClues
	free.Unnumbered = !showsLines
	free.IsOneOfSeveral = options.IsOneOfSeveral
	lines := &list.Format{Options: free, Plain: true}
	lines.Mixed = true
	anyText := wrapped.Lines(&prose.Whole{Options: free}, "", lines)
	return func(name string) format.Format {
		if detect.IsNamedAsTable(name) {
			return &detect.ByContent{Format: &table.Format{Options: options, Column: all[0]}, Columns: all, TakesZeek: true}
		}
		return &detect.ByContent{Format: anyText, Columns: all, TakesZeek: true}
	}
}

func (p *planner) noteReplaced(flag string, values []string) {
	if slices.ContainsFunc(values, func(value string) bool { return value != "" && value != last(values) }) {
		p.Remark(fmt.Sprintf("%s is given more than once; only the last, %q, is read", flag, last(values)))
	}
}

// namedFormat is that of the records, less any envelope.
func (p *planner) namedFormat(options format.Options, layout *logformat.Layout, columns []string) (format.Format, error) {
	switch {
	case layout != nil:
		return &weblog.Format{Options: options, Layout: layout, Field: p.field()}, nil
	case len(columns) > 0:
		delimiter, err := p.delimiter()
		return &table.Format{Options: options, Column: columns[0], MoreColumns: columns[1:], Delimiter: delimiter, Quotes: p.quotes()}, err
	case p.field() != "":
		return &jsonl.Format{Options: options, Field: p.field()}, nil
	}
	lines := &list.Format{Options: options, Plain: p.Plain || p.Mixed || p.Command == Redact}
	if p.Command == Check && p.Envelope == "" && p.DefaultScheme == "" && !p.Refang && p.Policy.AllowsAll() {
		lines.PassesOver = p.Judge.Subset()
	}
	return lines, nil
}

func (p *planner) wrap(inner format.Format, layout *logformat.Layout, skipRows int) (format.Format, error) {
	kind, ok := envelope.Named(p.Envelope)
	if !ok {
		return nil, fmt.Errorf("--envelope: %q is not %s", p.Envelope, strings.Join(envelope.Names, " or "))
	}
	outer := wrapped.New(inner, kind, skipRows)
	outer.ReadsMessages = p.readsMessages(layout)
	return outer, nil
}

// readsMessages is false for redact, to which a line end may be the end of a secret.
func (p *planner) readsMessages(layout *logformat.Layout) bool {
	return layout != nil && layout.Name == logformat.Anywhere && p.Command != Redact
}

// watch is for a job with no --envelope, whose format might read the pieces of a container's lines as whole ones.
func (p *planner) watch(named format.Format, layout *logformat.Layout) format.Format {
	switch field := p.field(); {
	case layout != nil && layout.Name == "": // the user's own format may name the envelope's fields
		return wrapped.Refusing(named, "")
	case layout != nil:
		return wrapped.Joining(named, p.readsMessages(layout))
	case field == "" || p.column() != "" || p.namesArray():
		return named
	case !envelope.IsUsualPath(field) && p.Mixed && p.Command == Redact:
		return wrapped.Joining(named, false)
	case !envelope.IsUsualPath(field):
		return named
	case len(p.cells) > 0 || p.Added != nil:
		return wrapped.Refusing(named, field)
	}
	lines := &list.Format{Options: *named.Settings(), Plain: true}
	lines.SkipRows, lines.Header = 0, format.NoHeader
	return wrapped.Lines(named, p.field(), lines)
}

// logLayout returns nil if the job reads no log.
func (p *planner) logLayout() (*logformat.Layout, error) {
	if !p.ReadsLog() {
		return nil, nil
	}
	scheme, err := p.defaultScheme()
	if err != nil {
		return nil, err
	}
	layout, err := logformat.New(p.Log, logformat.Choice{Field: p.field(), Scheme: scheme})
	if err != nil {
		return nil, fmt.Errorf("--log: %w", err)
	}
	return layout, nil
}

// maxLine leaves room for a dataset that holds a whole book beside a URL.
func (p *planner) maxLine() string {
	switch {
	case p.Has("max-line"):
		return p.MaxLine
	case p.hasCells() && !p.ReadsLog():
		return "64MiB"
	}
	return "1MiB"
}

func (p *planner) formatOptions() (format.Options, error) {
	size, err := humanize.ParseBytes(p.maxLine())
	if err != nil || size < 1 || size > urllex.MaxLength {
		return format.Options{}, fmt.Errorf("--max-line: %q is not a size from 1 to 1GiB", p.MaxLine)
	}
	options := format.Options{
		MaxLine: int(size), SkipRows: int(min(p.SkipRows, 1<<30)), Comment: strings.TrimLeft(p.Comment, " \t"), Mixed: p.Mixed,
		Cells: p.cells, Need: p.need(), Remnants: p.OnlyCheck, Unnumbered: !p.showsPlaces(), IsOneOfSeveral: len(p.Inputs.Entries) > 1,
		OnlyClues: p.Command == Redact && p.Envelope == "" && p.Redactor != nil && *p.Redactor == redact.Redactor{},
	}
	if p.Header {
		options.Header = format.HasHeader
	} else if p.NoHeader {
		options.Header = format.NoHeader
	}
	return options, nil
}

func (p *planner) need() format.Need {
	switch {
	case p.Command == Redact:
		return format.EveryByte
	case p.Added != nil:
		return format.RoomForCells
	case p.Command == Clean, p.Command == Filter, p.splitsRecords():
		return format.Records
	}
	return format.OnlyURLs
}

// showsPlaces reports whether an output or a note may name a line or a column.
func (p *planner) showsPlaces() bool {
	return p.PrintsRejects || p.Added != nil || p.Command == Filter || p.Command == Redact || p.shows("line", "col", "message")
}

func (p *planner) quotes() table.Quotes {
	switch {
	case p.NoQuotes:
		return table.NoQuotes
	case p.Quotes == "double":
		return table.DoubledQuotes
	case p.Quotes == "backslash":
		return table.BackslashedQuotes
	}
	return table.LikelyQuotes
}

// delimiter returns 0 if it is to be found out.
func (p *planner) delimiter() (byte, error) {
	switch d := p.Delimiter; {
	case d == "":
		return 0, nil
	case d == `\t` || strings.EqualFold(d, "tab"):
		return '\t', nil
	case len(d) != 1 || d[0] >= utf8.RuneSelf || strings.ContainsAny(d, "\"\r\n"):
		return 0, fmt.Errorf("--delimiter: %q is not tab or one ASCII character other than a quote", d)
	case p.Command == Redact && (text.IsAlphanumeric(d[0]) || d == "-" && p.Hash):
		return 0, fmt.Errorf("--delimiter: %q could be part of a mask", d)
	}
	return p.Delimiter[0], nil
}

// encoding returns nil for UTF-8, whose decoder would replace the bytes that are not.
func (p *planner) encoding() (encoding.Encoding, error) {
	found, err := htmlindex.Get(cmp.Or(p.Encoding, "utf-8"))
	switch {
	case err != nil || found == encoding.Replacement:
		return nil, fmt.Errorf("there is no encoding %q; try gbk, big5, shift_jis, utf-16le or windows-1252", p.Encoding)
	case found == unicode.UTF8:
		return nil, nil
	}
	return found, nil
}

// planFind has a format that must scan each URL to find it, so no step judges.
func (p *planner) planFind() error {
	schemes, err := p.schemeNames()
	if err != nil {
		return err
	}
	links := &prose.Links{Options: prose.Options(), Grammar: p.Judge.Subset(), Invalid: p.InvalidOnly}
	links.Unnumbered = p.Count || !p.LineNumbers && !p.shows("line", "col")
	if p.Has("default-scheme") {
		links.DefaultScheme, err = schemeName("--default-scheme", p.DefaultScheme)
	}
	if schemes != nil {
		p.Steps = append(p.Steps, step.KeepSchemes(schemes))
	}
	if !p.Count {
		links.Redactor = p.Redactor
	}
	if !p.Count && p.InvalidOnly {
		p.Steps = append(p.Steps, step.Explain(p.Judge))
	}
	p.FormatOf = always(wrapped.Mending(links))
	return err
}
