package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/input"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/render"
	"github.com/urllex/urllex/redact"
)

// options holds the flags that subcommands share. Each adds the groups it needs.
type options struct {
	grammar, encoding string

	column, delimiter, field, maxLine string
	plain                             bool
	jobs                              uint8

	schemes       []string
	ranges        bool
	defaultScheme string

	showSecrets bool
	secretKeys  []string

	format, template  string
	fields            []string
	decode, normalize bool
}

func complete(cmd *cobra.Command, flag string, choices ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

func grammarNames() (names []string) {
	for _, g := range urllex.Grammars() {
		names = append(names, g.Name())
	}
	return names
}

func completeGrammar(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(grammarNames(), func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveDefault
}

func (o *options) addGrammar(cmd *cobra.Command, standard *urllex.Grammar) {
	cmd.Flags().StringVarP(&o.grammar, "grammar", "g", standard.Name(), "the `rules`: "+strings.Join(grammarNames(), ", ")+", or an .abnf file")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("grammar", completeGrammar))
}

func (o *options) addEncoding(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.encoding, "encoding", "", "the `name` of the input's encoding, such as gbk, if it is not UTF-8 and has no byte order mark")
	complete(cmd, "encoding", "utf-8", "utf-16le", "utf-16be", "gbk", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252")
}

func (o *options) addInput(cmd *cobra.Command) {
	o.addEncoding(cmd)
	flags := cmd.Flags()
	flags.StringVar(&o.column, "column", "", "read CSV or TSV, with the URL in the column of this `name or number`")
	flags.StringVar(&o.delimiter, "delimiter", "", "the `character` between columns, or tab (default: found out)")
	flags.StringVar(&o.field, "field", "", "read JSON Lines, with the URL at this `path`, such as request.url")
	flags.BoolVar(&o.plain, "plain", false, "read one URL a line, even if the file looks like a table or JSON")
	flags.StringVar(&o.maxLine, "max-line", "1MiB", "reject a line over this `size`")
	cmd.MarkFlagsMutuallyExclusive("column", "field", "plain")
}

func (o *options) addSchemes(cmd *cobra.Command, usage string) {
	cmd.Flags().StringSliceVar(&o.schemes, "scheme", nil, usage)
	complete(cmd, "scheme", "http", "https", "ftp", "file", "mailto", "news", "telnet", "rtsp", "rtspu")
}

// addList adds all that a subcommand needs to judge lists of URLs.
func (o *options) addList(cmd *cobra.Command) {
	o.addGrammar(cmd, urllex.RFC1738)
	o.addInput(cmd)
	o.addSchemes(cmd, "reject URLs with other `schemes` than these, such as http,https")
	o.addSecrets(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&o.ranges, "ranges", false, "reject ports over 65535 and IPv4 numbers over 255")
	flags.StringVar(&o.defaultScheme, "default-scheme", "", "give this `scheme` to bare URLs such as example.com/a")
	o.addJobs(cmd)
}

func (o *options) addJobs(cmd *cobra.Command) {
	cmd.Flags().Uint8VarP(&o.jobs, "jobs", "j", 0, "the `number` of cores to use, up to 255 (default: all)")
}

func (o *options) addSecretKeys(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&o.secretKeys, "secret-key", nil, "also hide the values of these query `keys`")
}

func (o *options) addSecrets(cmd *cobra.Command) {
	o.addSecretKeys(cmd)
	cmd.Flags().BoolVar(&o.showSecrets, "show-secrets", false, "do not hide passwords and secret query values")
}

func (o *options) addFormat(cmd *cobra.Command, standard string) {
	flags := cmd.Flags()
	flags.StringVar(&o.format, "format", standard, "the output `format`: "+strings.Join(render.Formats, ", "))
	flags.StringSliceVar(&o.fields, "fields", nil, "the `fields` to print: "+strings.Join(render.FieldNames(), ", "))
	flags.StringVar(&o.template, "template", "", "print each URL by this `text`, such as '{host} {query:id}'")
	flags.BoolVar(&o.decode, "decode", false, "decode %HH in the tokens, and + in the query")
	flags.BoolVar(&o.normalize, "normalize", false, "normalize valid URLs (RFC 3986 section 6.2.2), and drop default ports")
	cmd.MarkFlagsMutuallyExclusive("template", "format")
	cmd.MarkFlagsMutuallyExclusive("template", "fields")
	complete(cmd, "format", render.Formats...)
	complete(cmd, "fields", render.FieldNames()...)
}

func loadGrammar(name string) (*urllex.Grammar, error) {
	for _, g := range urllex.Grammars() {
		if strings.EqualFold(g.Name(), name) {
			return g, nil
		}
	}
	abnf, err := readGrammarFile(name)
	if err != nil {
		return nil, err
	}
	return urllex.Compile(render.Text(name), abnf)
}

func readGrammarFile(name string) ([]byte, error) {
	if _, err := os.Stat(name); name == input.Stdin || errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%q is no grammar and no file; the grammars are %s", name, strings.Join(grammarNames(), ", "))
	}
	file, err := new(input.Opener).Open(name)
	if err != nil {
		return nil, fileError(name, err)
	}
	defer file.Close()
	abnf, err := io.ReadAll(io.LimitReader(file, 2<<20)) // the compiler names its lower limit
	if err != nil {
		return nil, fileError(name, err)
	}
	return abnf, nil
}

func (o *options) judge() (j judge.Judge, err error) {
	j.Ranges = o.ranges
	for _, name := range o.schemes {
		if name, err = schemeName("--scheme", name); err != nil {
			return j, err
		}
		j.Schemes = append(j.Schemes, name)
	}
	if o.defaultScheme != "" {
		if j.DefaultScheme, err = schemeName("--default-scheme", o.defaultScheme); err != nil {
			return j, err
		}
	}
	j.Grammar, err = loadGrammar(o.grammar)
	return j, err
}

// schemeName takes "HTTPS", "https:" and "https://" alike.
func schemeName(flag, typed string) (string, error) {
	name := strings.ToLower(strings.TrimRight(strings.TrimSpace(typed), ":/"))
	if u, err := urllex.Parse(urllex.RFC3986, name+"://a"); err != nil || u.Scheme() != name {
		return "", fmt.Errorf("%s: %q is not a scheme", flag, typed)
	}
	return name, nil
}

func (o *options) view(g *urllex.Grammar) render.View {
	v := render.View{Grammar: g, Decode: o.decode, Normalize: o.normalize}
	if !o.showSecrets {
		v.Redactor = redact.New(o.secretKeys...)
	}
	return v
}

func (o *options) outputFormat() (*render.Format, error) {
	if o.template != "" {
		return render.NewTemplate(o.template)
	}
	return render.NewFormat(cmp.Or(o.format, "jsonl"), o.fields)
}

func (o *options) opener(stdin io.Reader) (*input.Opener, error) {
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

func (o *options) files(stdin io.Reader, names []string) (*input.Files, error) {
	format := input.Format{Column: o.column, Field: o.field, Plain: o.plain}
	size, err := humanize.ParseBytes(o.maxLine)
	if err != nil || size < 1 || size > urllex.MaxLength {
		return nil, fmt.Errorf("--max-line: %q is not a size from 1 to 1GiB", o.maxLine)
	}
	format.MaxLine = int(size)
	switch d := o.delimiter; {
	case d == "":
	case o.column == "":
		return nil, errors.New("--delimiter needs --column")
	case d == `\t` || strings.EqualFold(d, "tab"):
		format.Delimiter = '\t'
	case len(d) != 1 || d[0] >= utf8.RuneSelf || strings.ContainsAny(d, "\"\r\n"):
		return nil, fmt.Errorf("--delimiter: %q is not tab or one ASCII character other than a quote", d)
	default:
		format.Delimiter = d[0]
	}
	opener, err := o.opener(stdin)
	return &input.Files{Opener: opener, Format: format, Names: orStdin(names)}, err
}

func orStdin(names []string) []string {
	if len(names) == 0 {
		return []string{input.Stdin}
	}
	return names
}
