package render

import (
	"slices"
	"strings"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

func TestJoinedValuesAreThoseThatAreEncodedOneByOne(t *testing.T) {
	urls := slices.Concat(corpus.Dirty(corpus.Pages()).URLs[:1500], corpus.Schemes().URLs[:500],
		[]string{"http://-a/?", "http://a#=b", "x:+1", "http://@a:/", "http://a/b,c;d e", "mailto:?to=a+b", "http://a/" + strings.Repeat(`"`, 5000)})
	names := []string{"url", "scheme", "user", "host", "port", "valid", "line", "path", "query", "fragment", "detail", "reason", "registered_domain"}
	fields := field.MustLookup(names...)
	for _, decodes := range []bool{false, true} {
		show := masked.Options{Grammar: urllex.Lenient, Redactor: redact.New(), Decode: decodes, Partial: true}
		formats := []*Format{}
		for _, name := range Formats {
			f, _ := NewFormat(name, names)
			formats = append(formats, f)
		}
		template, _ := NewTemplate("{" + strings.Join(names, "} and then, after a long text, {") + "}.")
		subject, table := field.NewSubject(show, fields), new(field.Table)
		for _, f := range append(formats, template) {
			w := f.NewWriter(show)
			eachBatch(urls, func(b *record.Batch) {
				b.ReadPlaces(subject, table, fields, b.ReadFields(subject, table, fields, record.Judged))
				for _, row := range w.Begin(b, record.Judged) {
					if got, want := string(w.Append(nil, row)), oneByOne(f, table, row); got != want {
						t.Fatalf("%q:\n got %swant %s", b.URL(row), got, want)
					}
				}
			})
		}
	}
}

func oneByOne(f *Format, table *field.Table, row record.Row) string {
	e := newEncoder(&f.style)
	var line []byte
	for i, c := range f.columns {
		switch value := string(table.Value(i, row)); {
		case !table.Columns[i].Has(row) && f.style.omitsAbsent:
		case !table.Columns[i].Has(row):
			line = append(line, c.before...)
		case f.style.notation == asJSON && c.Type != field.TextType:
			line = append(line, c.before+value...)
		case f.style.notation == asJSON:
			line = escape.AppendJSON(append(line, c.before...), value)
		default:
			line = e.appendText(append(line, c.before...), value)
		}
	}
	if f.style.notation == asJSON {
		return "{" + string(line[1:]) + "}\n"
	}
	return string(line) + f.end
}

func eachBatch(urls []string, use func(*record.Batch)) {
	judging := step.Judge(judge.Grammar{Rules: urllex.Lenient}, true)()
	b := record.NewBatch(func(b *record.Batch) bool {
		judging(b)
		use(b)
		return true
	})
	b.Begin("file", nil, nil)
	for i, url := range urls {
		b.SetCell(b.AddCopy(record.URL, []byte(url), i+1), 0, len(url))
	}
	b.Flush()
}
