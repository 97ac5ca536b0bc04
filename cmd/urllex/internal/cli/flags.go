package cli

// The groups of flags that subcommands share.

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/plan"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/format/envelope"
	"github.com/urllex/urllex/internal/format/logformat"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/schemes"
)

// flagSet declares the flags of one subcommand, and holds their values.
type flagSet struct {
	*pflag.FlagSet
	cmd    *cobra.Command
	values plan.Flags
}

func newFlagSet(cmd *cobra.Command) *flagSet {
	return &flagSet{FlagSet: cmd.Flags(), cmd: cmd, values: plan.Flags{Command: plan.Command(cmd.Name())}}
}

// typed returns the command line, once it has been parsed.
func (s *flagSet) typed(files []string) plan.Flags {
	flags := s.values
	flags.Files = files
	flags.Given = map[string][]string{}
	s.Visit(func(flag *pflag.Flag) {
		flags.Given[flag.Name] = []string{flag.Value.String()}
		if list, isList := flag.Value.(pflag.SliceValue); isList {
			flags.Given[flag.Name] = list.GetSlice()
		}
	})
	return flags
}

func complete(cmd *cobra.Command, flag string, choices ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

func completeGrammar(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(judge.Names(), func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveDefault
}

func (s *flagSet) addGrammar(standard string) {
	s.StringVarP(&s.values.Grammar, "grammar", "g", standard, "the `rules`: "+strings.Join(judge.Names(), ", ")+", or an .abnf file")
	cobra.CheckErr(s.cmd.RegisterFlagCompletionFunc("grammar", completeGrammar))
}

func (s *flagSet) addSchemes(usage string) {
	s.StringSliceVar(&s.values.Schemes, "scheme", nil, usage)
	var names []string
	for _, known := range schemes.All {
		names = append(names, known.Name)
	}
	complete(s.cmd, "scheme", names...)
}

func (s *flagSet) addDefaultScheme() {
	s.StringVar(&s.values.DefaultScheme, "default-scheme", "", "give this `scheme` to bare URLs such as example.com/a")
}

// addList adds all that a subcommand needs to judge lists of URLs.
func (s *flagSet) addList() {
	s.addGrammar(urllex.RFC1738.Name())
	s.addInput()
	s.addSchemes("reject URLs with other `schemes` than these, such as http,https")
	s.BoolVar(&s.values.Ranges, "ranges", false, "reject ports over 65535 and IPv4 numbers over 255")
	s.addDefaultScheme()
	s.addJobs()
	s.addSecrets()
}

// addJobs adds the flags of every subcommand that runs a job.
func (s *flagSet) addJobs() {
	s.Bool(exitZero, false, "exit with 0 in place of 1, so that only a job that failed does not")
	s.Uint8VarP(&s.values.Jobs, "jobs", "j", 0, "the `number` of cores to use, up to 255 (default: all)")
}

// addFiles adds the flags of every subcommand that takes files.
func (s *flagSet) addFiles() {
	v := &s.values
	s.BoolVarP(&v.Recursive, "recursive", "r", false, "read the files under each directory, in sorted order; with no FILE, under this one")
	s.StringSliceVar(&v.Include, "include", nil, "under -r, or in a zip archive, read only the files whose name matches a `glob`, such as '*.parquet'")
	s.StringVar(&v.Encoding, "encoding", "", "the `name` of the input's encoding, such as gbk, if it is not UTF-8 and has no byte order mark")
	complete(s.cmd, "encoding", "utf-8", "utf-16le", "utf-16be", "gbk", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252")
}

// addInput adds the flags of a subcommand that takes each record for one URL.
func (s *flagSet) addInput() {
	s.addRows("read CSV, TSV or Parquet, with the URL in the column of this `name or number`; dots name a nested one", "reject a line over this `size`")
	s.StringArrayVar(&s.values.Where, "where", nil, "keep only the records whose cell meets a `test`, such as 'status=5*', 'method!=GET' or 'status>=500'")
	s.addRefang()
	s.BoolVar(&s.values.Plain, "plain", false, "read one URL a line, even if the file looks like a table, JSON or a sitemap")
	s.cmd.MarkFlagsMutuallyExclusive("column", "field", "plain")
}

func (s *flagSet) addRefang() {
	s.BoolVar(&s.values.Refang, "refang", false, "restore links such as hxxp://bad[.]example before they are read")
}

// addRows adds the flags for tables, JSON Lines and logs.
func (s *flagSet) addRows(columnUsage, maxLineUsage string) {
	v := &s.values
	s.addFiles()
	s.addLog()
	s.StringVar(&v.HostColumn, "host-column", "", "join each path to the host in the column or field of this `name`")
	s.StringArrayVar(&v.Columns, "column", nil, columnUsage)
	s.StringVar(&v.Delimiter, "delimiter", "", "the `character` between columns, or tab (default: found out)")
	s.BoolVar(&v.NoQuotes, "no-quotes", false, "in a table, take a quote for text like any other, as many TSV files need")
	s.StringVar(&v.Quotes, "quotes", "", "say that a table's quotes are real, and the `way` in which a cell holds one: double, or backslash as Spark writes")
	complete(s.cmd, "quotes", "double", "backslash")
	s.StringArrayVar(&v.Field, "field", nil, "read JSON, with the URL at this `path`, such as request.url or 'log.entries[].request.url'; with --log, the field to read, such as referer")
	s.BoolVar(&v.Header, "header", false, "the first row is a header")
	s.BoolVar(&v.NoHeader, "no-header", false, "there is no header: the first row is data")
	s.Uint32Var(&v.SkipRows, "skip-rows", 0, "skip this `number` of lines at the top of each file")
	s.StringVar(&v.Comment, "comment", "", "skip the lines that start with this `prefix`, such as '#'")
	s.StringVar(&v.MaxLine, "max-line", "", maxLineUsage+" (default: 64MiB in a table or JSON, else 1MiB)")
	s.cmd.MarkFlagsMutuallyExclusive("header", "no-header")
	s.cmd.MarkFlagsMutuallyExclusive("header", "field")
}

func (s *flagSet) addLog() {
	v, names := &s.values, logformat.Names()
	s.StringVar(&v.Log, "log", "", "read an access log of this `format`: "+strings.Join(names, ", ")+", or an nginx log_format or Apache LogFormat string")
	s.StringVar(&v.Envelope, "envelope", "", "unwrap the lines of a container's or a log shipper's file, of this `kind`: "+strings.Join(envelope.Names, ", "))
	s.BoolVar(&v.Mixed, "mixed", false, "with --log or --field, expect other lines too, and skip them; redact reads them as text")
	complete(s.cmd, "envelope", envelope.Names...)
	complete(s.cmd, "log", names...)
}

// addFields adds the flags of a subcommand that prints fields.
func (s *flagSet) addFields(standard string) {
	v := &s.values
	s.StringVar(&v.Format, "format", standard, "the output `format`: "+strings.Join(render.Formats, ", "))
	s.StringSliceVar(&v.Fields, "fields", nil, "the `fields` to print: "+strings.Join(field.Names(), ", "))
	s.StringVar(&v.Template, "template", "", "print each URL by this `text`, such as '{host} {query:id}'")
	s.BoolVar(&v.Decode, "decode", false, "decode %HH in the tokens, and + in the query")
	s.BoolVar(&v.Normalize, "normalize", false, "normalize valid URLs (RFC 3986 section 6.2), and drop default ports")
	s.addRawCells()
	s.addDerived()
	s.cmd.MarkFlagsMutuallyExclusive("template", "format")
	s.cmd.MarkFlagsMutuallyExclusive("template", "fields")
	complete(s.cmd, "format", render.Formats...)
	complete(s.cmd, "fields", field.Names()...)
}

func (s *flagSet) addRawCells() {
	s.BoolVar(&s.values.RawCells, "raw-cells", false, "put no ' before a cell that a spreadsheet would run, such as -a.example")
}

// addDerived adds the flags that say how domains and routes are derived.
func (s *flagSet) addDerived() {
	v := &s.values
	s.BoolVar(&v.ICANNOnly, "icann-only", false, "ignore private suffixes, so that the domain of a.b.pages.dev is pages.dev")
	s.StringArrayVar(&v.Routes, "route", nil, "a `pattern` such as /users/{name}, as in Go's ServeMux, to try before a route is guessed")
	s.StringArrayVar(&v.RouteFiles, "routes", nil, "a `file` of such patterns, one a line")
}

// addPolicy adds the flags that say what is hidden, and how.
func (s *flagSet) addPolicy() {
	v := &s.values
	s.StringSliceVar(&v.SecretKeys, "secret-key", nil, "also hide the values of these query `keys`, such as 'session,x-*'")
	s.StringSliceVar(&v.PublicKeys, "public-key", nil, "do not take these query `keys` for secret")
	s.StringSliceVar(&v.KeepOnly, "keep-only", nil, "hide the values of all query `keys` but these; '' hides all")
	s.StringArrayVar(&v.SecretPaths, "secret-path", nil, "also hide a part of the path, by a `pattern` such as '/reset/{secret}'")
	s.BoolVar(&v.HideUser, "hide-user", false, "hide users as well as passwords")
	s.BoolVar(&v.Hash, "hash", false, "add a keyed hash to each mask; the key is in --hash-key-file or $"+plan.HashKeyVariable)
	s.StringVar(&v.HashKeyFile, "hash-key-file", "", "the `file` that holds the key of --hash")
}

// addSecrets is addPolicy for a subcommand that can also show secrets.
func (s *flagSet) addSecrets() {
	s.addPolicy()
	s.BoolVar(&s.values.ShowSecrets, "show-secrets", false, "hide no secrets")
}

func (s *flagSet) addInvalid() {
	s.StringVar(&s.values.Invalid, "invalid", "", "write the invalid records to this `file`, secrets and all")
}

func (s *flagSet) addOutDir() {
	s.StringVar(&s.values.OutDir, "out-dir", "", "write the records of each input to a file of its own, in this `directory`; --invalid DIR/ and --dropped DIR/ then do the same")
	s.BoolVar(&s.values.Resume, "resume", false, "keep the files in --out-dir that this job has made of the same inputs, and make only the others")
	cobra.CheckErr(s.cmd.MarkFlagDirname("out-dir"))
}

func (s *flagSet) addQuiet() {
	s.BoolVarP(&s.values.Quiet, "quiet", "q", false, "print no rejects, and no summary unless --summary asks for one")
}

func (s *flagSet) addSummary(standard, usage string) {
	s.StringVar(&s.values.Summary, "summary", standard, usage)
	complete(s.cmd, "summary", plan.SummaryText, plan.SummaryJSON, plan.SummaryNone)
}

const summaryUsage = "the summary's `format`: text, json or none"
