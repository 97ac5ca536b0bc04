package jsonl

// What to tell a user whose file is JSON, but whose flags do not fit it.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/format/jsonl/jsondoc"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/internal/format/jsonline"
)

// suggestFields returns the end of a message, or "" for no paths.
func suggestFields(paths []string) string {
	const most = 3
	if len(paths) == 0 {
		return ""
	}
	var words []string
	for _, path := range paths[:min(len(paths), most)] {
		words = append(words, input.ShellWord(path))
	}
	return "; URLs are at --field " + strings.Join(words, " or ")
}

// arrayPaths returns the paths to URLs that only a walk through documents can follow.
func arrayPaths(head []byte) []string {
	return slices.DeleteFunc(jsondoc.URLPaths(head), func(path string) bool { return !strings.Contains(path, jsondoc.Each) })
}

// documentAdvice is for a document that was given no path with [].
func documentAdvice(head []byte) string {
	const form = "give --field a path with [] for each element of an array"
	if paths := arrayPaths(head); len(paths) > 0 {
		return form + suggestFields(paths)
	}
	return form + ", such as 'log.entries[].request.url', or use urllex find"
}

var (
	startOfObject = regexp.MustCompile(`^\{\s*"`)
	startOfArray  = regexp.MustCompile(`^\[\s*("|\{\s*("|$)|\[\s*["{]|$)`)
)

// RefuseAsList is given the first line of a list, or the start of it.
func RefuseAsList(f *input.File, first []byte) error {
	if !Starts(first) {
		return nil
	}
	isValid := new(jsonline.Reader).Read(string(first), "")
	if first[0] == '{' && isValid {
		return errors.New("this looks like JSON Lines; name the URL's field with --field" + format.OrPlain + suggestFields(jsondoc.URLPaths(first)))
	}
	if !isValid {
		first = f.Head(format.MaxHead)
	}
	return errors.New("this looks like one JSON document; " + documentAdvice(first))
}

// AdviseOnTable is for the error of a table that may be none.
func AdviseOnTable(err error, f *input.File) error {
	if first := string(f.Head(1)); first != "{" && first != "[" {
		return err
	}
	head := f.Head(format.MaxHead)
	if !Starts(head) {
		return err
	}
	return fmt.Errorf("%w; this looks like JSON, so give --field in place of --column%s", err, suggestFields(jsondoc.URLPaths(head)))
}

// Starts reports whether a first line starts as JSON does.
func Starts(first []byte) bool {
	return string(first) == "{" || startOfObject.Match(first) || startOfArray.Match(first)
}
