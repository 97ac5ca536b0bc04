package cli

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var update = flag.Bool("update", false, "write docs/reference.md")

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../../../docs/reference.md"
	want := reference(new(app).rootCommand())
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("docs/reference.md is stale (%v); run make reference", err)
	}
}

const referenceHead = `# Commands and flags

<!-- make reference writes this page from the command. -->

Exit status 2 always means that the job failed. For a shell's completion, run ` + "`urllex completion --help`" + `.

| Command | Job | Exit status 1 |
|---|---|---|
`

var negativeStatus = regexp.MustCompile(`Exit status: .*1 (if [^,]*),`)

// reference lists each flag once, with all the commands in which it means the same.
func reference(root *cobra.Command) string {
	page := referenceHead
	takers := map[string][]string{}
	for _, cmd := range withSubcommands(root)[1:] {
		name := strings.TrimPrefix(cmd.CommandPath(), "urllex ")
		status := ""
		if found := negativeStatus.FindStringSubmatch(cmd.Long); found != nil {
			status = found[1]
		}
		page += fmt.Sprintf("| `%s` | %s | %s |\n", strings.ReplaceAll(strings.Replace(cmd.Use, cmd.Name(), name, 1), "|", `\|`), cmd.Short, status)
		cmd.Flags().VisitAll(func(f *pflag.Flag) { takers[describe(f)] = append(takers[describe(f)], name) })
	}
	page += "\n## Flags\n\n`urllex COMMAND --help` lists those of one command.\n\n"
	for _, line := range slices.Sorted(maps.Keys(takers)) {
		page += line + ". *" + strings.Join(takers[line], ", ") + "*\n"
	}
	return page
}

func withSubcommands(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, sub := range cmd.Commands() {
		all = append(all, withSubcommands(sub)...)
	}
	return all
}

func describe(f *pflag.Flag) string {
	value, usage := pflag.UnquoteUsage(f)
	line := "- `" + strings.TrimSpace("--"+f.Name+" "+strings.ToUpper(value)) + "`"
	if f.Shorthand != "" {
		line += ", `-" + f.Shorthand + "`"
	}
	line += ": " + strings.NewReplacer("*", `\*`, "$", `\$`).Replace(usage)
	if !slices.Contains([]string{"", "false", "0", "[]"}, f.DefValue) {
		line += " (default `" + f.DefValue + "`)"
	}
	return line
}
