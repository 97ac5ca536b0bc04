package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/weblog"
	"github.com/urllex/urllex/cmd/urllex/internal/format/wrapped"
	"github.com/urllex/urllex/internal/format/envelope"
	"github.com/urllex/urllex/internal/format/logformat"
)

// logOptions holds what logs need.
type logOptions struct {
	log, envelope string
	mixed         bool
	// isGiven reports whether a flag was on the command line.
	isGiven func(flag string) bool
	// takesGrammar is false for a subcommand whose grammar is not the user's to choose.
	takesGrammar bool
	// logScheme is the --default-scheme of a subcommand that applies that itself.
	logScheme string
}

func (o *logOptions) addLog(cmd *cobra.Command) {
	names := logformat.Names()
	cmd.Flags().StringVar(&o.log, "log", "",
		"read an access log of this `format`: "+strings.Join(names, ", ")+", or an nginx log_format or Apache LogFormat string")
	cmd.Flags().StringVar(&o.envelope, "envelope", "", "unwrap the lines of a container's log, of this `kind`: "+strings.Join(envelope.Names, " or "))
	cmd.Flags().BoolVar(&o.mixed, "mixed", false, "with --log or --field, expect other lines too, and skip them; redact reads them as text")
	complete(cmd, "envelope", envelope.Names...)
	o.isGiven = cmd.Flags().Changed
	complete(cmd, "log", names...)
}

// readsLog is also true for an empty --log, which is refused and not ignored.
func (o *logOptions) readsLog() bool { return o.isGiven != nil && o.isGiven("log") }

// defaultToTarget picks the grammar for requests, unless the user has picked one.
func (o *options) defaultToTarget() {
	if (o.readsLog() || o.hostColumn != "") && o.takesGrammar && !o.isGiven("grammar") {
		o.grammar = urllex.Target.Name()
	}
}

func (a *app) logFormat(o *options, shared format.Options) (format.Format, error) {
	if o.log == "" {
		return nil, errors.New("--log is empty; put a format with $ in single quotes")
	}
	for _, flag := range []string{"column", "plain", "header"} {
		if o.isGiven(flag) {
			return nil, fmt.Errorf("--log cannot go with --%s; --field picks a log's field, and --skip-rows skips lines", flag)
		}
	}
	if o.isGiven("field") && o.field.value == "" {
		return nil, errors.New("--field is empty")
	}
	a.noteReplaced("--field", o.field)
	scheme, err := schemeName("--default-scheme", cmp.Or(o.defaultScheme, o.logScheme, "http"))
	if err != nil {
		return nil, err
	}
	layout, err := logformat.New(o.log, logformat.Choice{Field: o.field.value, Scheme: scheme})
	if err != nil {
		return nil, fmt.Errorf("--log: %w", err)
	}
	return &weblog.Format{Options: shared, Layout: layout, Field: o.field.value}, nil
}

// refuseOddLines catches the formats with which --mixed or --envelope cannot go.
func (o *options) refuseOddLines() error {
	namesArray := !o.readsLog() && strings.Contains(o.field.value, "[]")
	switch {
	case o.isGiven("envelope") && o.envelope == "":
		return errors.New("--envelope is empty")
	case o.envelope != "" && (o.column.value != "" || o.header || namesArray):
		return errors.New("--envelope needs a record on each line, so it cannot go with --column, --header, or a --field with []")
	case o.mixed && (o.column.value != "" || namesArray || !o.hasCells() && o.envelope == ""):
		return errors.New("--mixed needs --log, --envelope, or a --field with no []")
	}
	return nil
}

// wrap puts the --envelope around a format.
func (o *options) wrap(inner format.Format) (format.Format, error) {
	kind := slices.Index(envelope.Names, strings.ToLower(o.envelope))
	settings := inner.Settings()
	switch {
	case kind < 0:
		return nil, fmt.Errorf("--envelope: %q is not %s", o.envelope, strings.Join(envelope.Names, " or "))
	case settings.MaxLine < wrapped.LeastMaxLine:
		return nil, errors.New("--envelope needs a --max-line of at least 128KiB, to hold a piece of a split line")
	}
	outer := &wrapped.Format{Inner: inner, Envelope: envelope.Kind(kind), SkipRows: settings.SkipRows}
	settings.SkipRows = 0
	return outer, nil
}

// readsTargets reports whether the URLs are a server's requests. A default scheme
// would make a host of their "//a/b".
func (o *options) readsTargets(kind format.Format) bool {
	if outer, isWrapped := kind.(*wrapped.Format); isWrapped {
		kind = outer.Inner
	}
	log, isLog := kind.(*weblog.Format)
	return isLog && log.Layout.ReadsTarget() || o.hostColumn != ""
}
