package source

// What to tell a user whose file is JSON or XML, but whose flags do not fit it.

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/jsondoc"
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

// refuseJSON is given the first line of a list, or the start of it.
func refuseJSON(f *input.File, first []byte) error {
	if !startsJSON(first) {
		return nil
	}
	if first[0] == '{' && jsondoc.IsValid(first) {
		return errors.New("this looks like JSON Lines; name the URL's field with --field" + orPlain + suggestFields(jsondoc.URLPaths(first)))
	}
	if !jsondoc.IsValid(first) {
		first = f.Head(maxHead)
	}
	return errors.New("this looks like one JSON document; " + documentAdvice(first))
}

// withJSONAdvice is for the error of a table that may be none.
func withJSONAdvice(err error, f *input.File) error {
	if first := string(f.Head(1)); first != "{" && first != "[" {
		return err
	}
	head := f.Head(maxHead)
	if !startsJSON(head) {
		return err
	}
	return fmt.Errorf("%w; this looks like JSON, so give --field in place of --column%s", err, suggestFields(jsondoc.URLPaths(head)))
}

func startsJSON(first []byte) bool {
	return string(first) == "{" || startOfObject.Match(first) || startOfArray.Match(first)
}

// xmlHead is how far into a file a sitemap's root must start.
const xmlHead = 8 << 10

var (
	startOfXML  = regexp.MustCompile(`^\s*<(\?xml|!--|(\w+:)?(urlset|sitemapindex)\b)`)
	sitemapRoot = regexp.MustCompile(`<(\w+:)?(urlset|sitemapindex)\b`)
)

// refuseSitemap is for the formats that have one URL a record. It waits for more
// than a line only if that starts as XML does.
func refuseSitemap(f *input.File) error {
	head := f.Head(1)
	for len(head) < xmlHead && len(bytes.TrimSpace(head)) == 0 && len(f.HeadFrom(len(head))) > 0 {
		head = f.Head(len(head) + 1)
	}
	if !bytes.HasSuffix(head, []byte("<")) {
		return nil
	}
	_, _ = f.HeadLineWithin(len(head), xmlHead) // the line may be all of the file
	if !startOfXML.Match(f.HeadFrom(0)) || !sitemapRoot.Match(f.Head(xmlHead)) {
		return nil
	}
	return fmt.Errorf("this is a sitemap; to list its URLs, less those of its XML namespaces, run: "+
		"urllex find %s | grep -v -e /schemas/sitemap -e //www.w3.org/ | urllex check", input.ShellWord(f.Name()))
}
