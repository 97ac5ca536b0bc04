package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/plan"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/secret/masked"
)

func (a *app) explainCommand() *cobra.Command {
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
	}
	flags := newFlagSet(cmd)
	flags.addGrammar(urllex.RFC1738.Name())
	flags.addSecrets()
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.explain(&flags.values, args[0]) }
	return cmd
}

func (a *app) explain(flags *plan.Flags, url string) error {
	redactor, err := a.readPolicy(flags)
	if err != nil {
		return err
	}
	chosen, err := plan.LoadJudge(flags.Grammar)
	if err != nil {
		return err
	}
	url = strings.Trim(url, " \t\r\n")
	var diagram string
	step.JudgeOne(chosen, url, func(b *record.Batch) {
		shown := masked.New(masked.Options{Grammar: chosen.Splitter(), Redactor: redactor})
		b.Show(shown, 0)
		a.negativeIf(!b.Verdicts[0].Passed())
		diagram = render.Diagram(shown, &b.Verdicts[0])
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
