package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/weblog"
	"github.com/urllex/urllex/internal/format/logformat"
)

// logOptions holds what --log needs.
type logOptions struct {
	log string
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
	o.isGiven = cmd.Flags().Changed
	complete(cmd, "log", names...)
}

// readsLog is also true for an empty --log, which is refused and not ignored.
func (o *logOptions) readsLog() bool { return o.isGiven != nil && o.isGiven("log") }

// defaultToTarget picks the grammar for requests, unless the user has picked one.
func (o *options) defaultToTarget() {
	if o.readsLog() && o.takesGrammar && !o.isGiven("grammar") {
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

// readsTargets reports whether the URLs are a log's requests. A default scheme
// would make a host of their "//a/b".
func readsTargets(kind format.Format) bool {
	log, ok := kind.(*weblog.Format)
	return ok && log.Layout.ReadsTarget()
}
