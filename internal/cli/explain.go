package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"
	"github.com/spf13/cobra"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/render"
)

func (a *app) explainCommand() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "explain URL",
		Short: "Show the tokens of one URL, or what is wrong with it",
		Long: "Label the tokens of a URL or point at its fault, and give the verdict of every grammar.\n\n" +
			"Exit status: 0 if it is valid under --grammar, 1 if not, 2 if the job failed.",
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
	o.addGrammar(cmd, urllex.RFC1738)
	o.addSecrets(cmd)
	return cmd
}

func (a *app) explain(o *options, url string) error {
	chosen, err := loadGrammar(o.grammar)
	if err != nil {
		return err
	}
	v := o.view(chosen)
	settle := func(g *urllex.Grammar) *judge.Item {
		it := &judge.Item{URL: []byte(strings.Trim(url, " \t\r\n"))}
		g.Scan(&it.Tokens, it.URL)
		(&judge.Judge{Grammar: g}).Settle(it)
		v.Set(it)
		return it
	}
	it := settle(chosen)
	a.negativeIf(it.Reason != "")
	out := diagram(it, &v) + "\n"

	grammars := urllex.Grammars()
	if !slices.Contains(grammars, chosen) {
		grammars = append(grammars, chosen)
	}
	width := max(len(urllex.Reference.Name()), uniseg.StringWidth(chosen.Name()))
	for _, g := range grammars {
		verdict := color.GreenString("valid")
		if it := settle(g); it.Reason != "" {
			verdict = fmt.Sprintf("%s at offset %d: %s", color.RedString("invalid"), it.Offset, it.Reason)
		}
		out += fmt.Sprintf("%-*s  %s\n", width, g.Name(), verdict)
	}
	return a.print(out)
}

// diagram draws the URL with a line under it for each token, or for the fault.
func diagram(it *judge.Item, v *render.View) string {
	width := func(from, to int) int { return uniseg.StringWidth(render.Text(string(v.Show(it.URL[from:to])))) }
	// What lies inside a secret is marked at the start of its mask.
	column := func(offset int) int {
		for offset > 0 && offset < len(it.URL) && v.Hides(it.URL[offset:offset+1]) && v.Hides(it.URL[offset-1:offset]) {
			offset--
		}
		return width(0, offset)
	}
	out := render.Text(string(v.Show(it.URL))) + "\n"
	if it.Reason != "" {
		return out + strings.Repeat(" ", column(it.Offset)) + color.RedString("^ %s", render.Text(v.Message())) + "\n"
	}
	for k := urllex.Scheme; k <= urllex.Fragment; k++ {
		span, present := it.Tokens.Span(k)
		if !present {
			continue
		}
		mark, label := strings.Repeat("~", width(span.Start, span.End)), k.String()
		if mark == "" {
			mark, label = "^", label+" (empty)"
		}
		out += strings.Repeat(" ", column(span.Start)) + color.CyanString(mark) + " " + label + "\n"
	}
	return out
}
