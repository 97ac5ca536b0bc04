// Command mksuffix renews the Public Suffix List in internal/host/suffix. "make suffixes"
// runs it. The go command fetches the list's own repository, at its latest commit.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/net/idna"

	"github.com/urllex/urllex/internal/host/suffix"
)

const (
	source = "github.com/publicsuffix/list"
	target = "internal/host/suffix"
)

func main() {
	if err := renew(); err != nil {
		log.SetFlags(0)
		log.Fatal("mksuffix: ", err)
	}
}

func renew() error {
	latest, err := askGo("list", "-m", "-json", source+"@latest")
	if err != nil {
		return err
	}
	fetched, err := askGo("mod", "download", "-json", source+"@"+latest.Version)
	if err != nil {
		return err
	}
	list, err := os.ReadFile(filepath.Join(fetched.Dir, "public_suffix_list.dat"))
	if err != nil {
		return err
	}
	rules, err := condense(string(list), latest)
	if err != nil {
		return err
	}
	index, err := suffix.BuildIndex(rules)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(target, "rules.txt"), []byte(rules), 0o666),
		os.WriteFile(filepath.Join(target, "index.bin"), index, 0o666))
}

// module is what the go command says of one.
type module struct {
	Version, Dir string
	Time         time.Time
}

func askGo(args ...string) (m module, err error) {
	cmd := exec.CommandContext(context.Background(), "go", args...)
	cmd.Dir = os.TempDir() // outside this module, whose go.sum must not change
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return m, fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, out)
	}
	err = json.Unmarshal(out, &m)
	return m, err
}

// condense keeps the list's licence, and its rules in xn-- form.
func condense(list string, from module) (string, error) {
	licence, _, _ := strings.Cut(list, "\n\n")
	if !strings.Contains(licence, "Mozilla Public") || !strings.Contains(list, suffix.PrivateHeading) {
		return "", errors.New("the list's licence or its sections have changed")
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n\n// The Public Suffix List, written by gen/mksuffix. DO NOT EDIT.\n", licence)
	fmt.Fprintf(&out, "// Source: %s %s\n// Date: %s\n\n", source, from.Version, from.Time.UTC().Format(time.RFC3339))
	for line := range strings.Lines(list) {
		line = strings.TrimSpace(line)
		if line == suffix.PrivateHeading {
			fmt.Fprintln(&out, line)
		}
		if line == "" || strings.HasPrefix(line, "//") {
			continue
		}
		name := strings.TrimLeft(line, "!*.")
		ascii, err := idna.ToASCII(name)
		if err != nil {
			return "", fmt.Errorf("the rule %q: %w", line, err)
		}
		fmt.Fprintln(&out, strings.TrimSuffix(line, name)+ascii)
	}
	return out.String(), nil
}
