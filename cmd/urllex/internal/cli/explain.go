package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/secret/masked"
)

func (a *app) explainCommand() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "explain URL",
		Short: "Show the tokens of one URL, or what is wrong with it",
		Long: "Label the tokens of a URL or point at its fault, and give the verdict of every grammar.\n\n" +
			"Exit status: 0 if it is valid under --grammar, 1 if it is invalid, 2 if the job failed.",
		Example: `  urllex explain 'https://example.com/~user/'
  urllex explain --grammar target '/search?q=go'`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("explain takes one URL, in quotes, but got %d arguments", len(args))
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(_ *cobra.Command, args []string) error { return a.explain(&o, args[0]) },
	}
	o.addGrammar(cmd, urllex.RFC1738.Name())
	a.addSecrets(cmd, &o.secretOptions)
	return cmd
}

func (a *app) explain(o *options, url string) error {
	chosen, err := loadJudge(o.grammar)
	if err != nil {
		return err
	}
	url = strings.Trim(url, " \t\r\n")
	var diagram string
	step.JudgeOne(chosen, url, func(b *record.Batch) {
		subject := field.Subject{URL: masked.New(o.show(chosen))}
		b.ShowAlone(&subject, 0)
		a.negativeIf(!subject.Verdict.Passed())
		diagram = render.Diagram(&subject)
	})

	judges := judge.BuiltIn()
	if !slices.Contains(judges, chosen) {
		judges = append(judges, chosen)
	}
	verdicts := make([]field.Verdict, len(judges))
	for i, j := range judges {
		step.JudgeOne(j, url, func(b *record.Batch) { verdicts[i] = b.Verdicts[0] })
	}
	return a.print(diagram + "\n" + render.Verdicts(judges, verdicts))
}
