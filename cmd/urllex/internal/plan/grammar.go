package plan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/fsm"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/judge"
)

// LoadJudge returns a built-in judge, or compiles the grammar in a file.
func LoadJudge(name string) (judge.Judge, error) { return loadJudge(name, io.Discard) }

// loadJudge also writes a file's grammar to a digest.
func loadJudge(name string, digest io.Writer) (judge.Judge, error) {
	if j, ok := judge.ByName(name); ok {
		return j, nil
	}
	abnf, err := ReadGrammarFile(name)
	if err != nil {
		return nil, err
	}
	_, _ = digest.Write(abnf) // a digest takes all
	g, err := urllex.Compile(escape.Text(name), abnf)
	return judge.Grammar{Rules: g}, suggestHostList(err, abnf)
}

// ReadGrammarFile returns the ABNF in a file.
func ReadGrammarFile(name string) ([]byte, error) {
	if _, err := os.Stat(name); name == input.Stdin || errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%q is no grammar and no file; the grammars are %s", name, strings.Join(judge.Names(), ", "))
	}
	file, err := new(input.Opener).Open(name)
	if err != nil {
		return nil, input.FileError(name, err)
	}
	defer file.Close()
	abnf, err := io.ReadAll(io.LimitReader(file, 2<<20)) // the compiler names its lower limit
	if err != nil {
		return nil, input.FileError(name, err)
	}
	return abnf, nil
}

func (f *Flags) schemeNames() (names []string, err error) {
	for _, typed := range f.Schemes {
		name, err := schemeName("--scheme", typed)
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, nil
}

// schemeName takes "HTTPS", "https:" and "https://" alike.
func schemeName(flag, typed string) (string, error) {
	name := strings.ToLower(strings.TrimRight(strings.TrimSpace(typed), ":/"))
	if u, err := urllex.Parse(urllex.RFC3986, name+"://a"); err != nil || u.Scheme() != name {
		return "", fmt.Errorf("%s: %q is not a scheme", flag, typed)
	}
	return name, nil
}

// defaultScheme returns "" if there is none.
func (f *Flags) defaultScheme() (string, error) {
	if f.DefaultScheme == "" {
		return "", nil
	}
	return schemeName("--default-scheme", f.DefaultScheme)
}

// suggestHostList adds advice to the refusal of a grammar that is too large, if it
// has so many strings that they are likely to be names.
func suggestHostList(err error, abnf []byte) error {
	const manyStrings = 100
	fault, ok := errors.AsType[*fsm.Error](err)
	if !ok || !strings.Contains(fault.Message, "the limit of") || bytes.Count(abnf, []byte(`"`)) < 2*manyStrings {
		return err
	}
	return fmt.Errorf("%w; for a list of host names, use urllex filter --hosts FILE", err)
}
