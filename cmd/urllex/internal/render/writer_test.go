package render

import (
	"slices"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

// A URL with no room after it cannot be copied by chunks, and so has each field read.
func TestCopiedTokensAreThoseThatAreRead(t *testing.T) {
	urls := slices.Concat(corpus.Dirty(corpus.Pages()).URLs[:1500], corpus.Schemes().URLs[:500],
		[]string{"http://-a/?", "http://a#=b", "x:+1", "http://@a:/", "http://a/b,c;d e", "mailto:?to=a+b"})
	names := []string{"url", "scheme", "user", "host", "port", "valid", "path", "query", "fragment", "detail", "reason"}
	addition, _ := NewAddition(names, "")
	for _, decodes := range []bool{false, true} {
		show := masked.Options{Grammar: urllex.Lenient, Redactor: redact.New(), Decode: decodes, Partial: true}
		template, _ := NewTemplate("{query} <{url}>{host}")
		writers := []*Writer{template.NewWriter(show)}
		for _, name := range Formats {
			f, _ := NewFormat(name, names)
			writers = append(writers, f.NewWriter(show))
		}
		for style := range record.Words + 1 {
			writers = append(writers, addition.NewAdder(&record.Shape{Style: style, Delimiter: '|'}, show).Writer)
		}
		for _, url := range urls {
			copied, read := writeAll(writers, pad(url)), writeAll(writers, slices.Clip([]byte(url)))
			if copied != read {
				t.Fatalf("%q:\ncopied %s\nread   %s", url, copied, read)
			}
		}
	}
}

func writeAll(writers []*Writer, url []byte) string {
	var out []byte
	judging := step.Judge(judge.Grammar{Rules: urllex.Lenient}, true)()
	b := record.NewBatch(func(b *record.Batch) bool {
		judging(b)
		for _, w := range writers {
			w.Begin(b)
			out, _ = w.Append(out, b, 0)
		}
		return true
	})
	b.Begin("file", url, nil)
	b.AddURL(0, len(url), 0, len(url), 1)
	b.Flush()
	return string(out)
}
