package main

// The manual's examples and links.

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const repository = "../../"

// pages returns the text of each page by its path.
func pages(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(repository + "docs/*.md")
	texts := map[string]string{}
	for _, path := range append(paths, repository+"README.md", repository+"CONTRIBUTING.md", repository+"otel/urllexprocessor/README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

var codeBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// quickBench keeps the manual's benchmarks short.
const quickBench = `urllex() {
	if [ "$1" = bench ] && [ "$2" != compare ]; then set -- "$@" --rounds 1 --check-size 1 --grammar rfc3986; fi
	command urllex "$@"
}
`

func TestExamplesInTheManual(t *testing.T) {
	goExamples, err := os.ReadFile(repository + "docs/example_test.go")
	if err != nil {
		t.Fatal(err)
	}
	unindented := strings.ReplaceAll(string(goExamples), "\n\t", "\n")
	for path, text := range pages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "testdata"), os.DirFS(repository+"testdata")); err != nil {
				t.Fatal(err)
			}
			for _, block := range codeBlock.FindAllStringSubmatch(text, -1) {
				switch language, code := block[1], block[2]; {
				case language == "console":
					runSession(t, dir, code)
				case language == "go" && strings.Contains(unindented, code):
				case language == "yaml" && strings.Contains(path, "urllexprocessor"): // which has a test for them
				case language == "sh" && !regexp.MustCompile(`(?m)(^|\| )urllex `).MatchString(code): // these install, build and test
				default:
					t.Errorf("no test runs this %s block:\n%s", language, code)
				}
			}
		})
	}
}

// runSession runs each line that starts with "$ ", and expects the lines after it, of which "..." stands for any.
func runSession(t *testing.T, dir, session string) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the examples are for a Unix shell")
	}
	for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(session, -1)[1:] {
		line, want, _ := strings.Cut(step, "\n")
		cmd := exec.CommandContext(t.Context(), "sh", "-c", quickBench+line)
		cmd.Dir = dir
		got, _ := cmd.CombinedOutput()
		pattern := strings.ReplaceAll(regexp.QuoteMeta("\n"+want), "\n\\.\\.\\.\n", "\n(.*\n)+")
		if cmd.ProcessState.ExitCode() > 1 || !regexp.MustCompile(`\A`+pattern+`\z`).MatchString("\n"+string(got)) {
			t.Errorf("%s\ngave status %d, and\n%s\nwant\n%s", line, cmd.ProcessState.ExitCode(), got, want)
		}
	}
}

func TestLinksInTheManual(t *testing.T) {
	link, code := regexp.MustCompile(`\]\(([^):#]*)(#[\w-]+)?\)`), regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	heading, punctuation := regexp.MustCompile(`(?m)^#+ (.*)$`), regexp.MustCompile(`[^\w -]`)
	for path, text := range pages(t) {
		for _, found := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target := path
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(path), found[1])
			}
			_, err := os.Stat(target)
			page, _ := os.ReadFile(target) // it may be a folder
			hasAnchor := slices.ContainsFunc(heading.FindAllSubmatch(page, -1), func(h [][]byte) bool {
				return found[2] == "#"+strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(string(h[1])), ""), " ", "-")
			})
			if err != nil || found[2] != "" && !hasAnchor {
				t.Errorf("%s: the link to %s%s leads nowhere", path, found[1], found[2])
			}
		}
	}
}
