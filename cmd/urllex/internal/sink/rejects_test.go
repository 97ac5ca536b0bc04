package sink

import (
	"io"
	"testing"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/testkit"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

func TestARejectAllocatesNothing(t *testing.T) {
	g := judge.Grammar{Rules: urllex.RFC1738}
	show := masked.Options{Grammar: g.Rules, Redactor: redact.New("session")}
	policy := step.NewPolicy([]string{"https"}, true)
	format, err := render.NewFormat("jsonl", []string{"line", "url", "reason", "message"})
	if err != nil {
		t.Fatal(err)
	}
	steps := []func(*record.Batch){step.Judge(g, true)(), policy.Step()}
	parts := []Part{
		(&Tally{Judge: g, Policy: policy, HasReasons: true}).NewPart(),
		(&Rejects{To: io.Discard, Show: show}).NewPart(),
		(&Print{To: io.Discard, Format: format, Show: show}).NewPart(),
	}
	urls := [][]byte{[]byte("https://h/?session=a^b"), []byte("https://h:99999/"), []byte("ftp://u:p^@h/"), []byte("https://h/\xff")}
	for _, url := range corpus.Dirty(corpus.Web()).URLs[:record.Capacity-len(urls)] {
		urls = append(urls, []byte(url))
	}
	b := record.NewBatch(func(b *record.Batch) bool {
		for _, each := range steps {
			each(b)
		}
		for _, part := range parts {
			part.Add(b)
			if err := part.Deliver(); err != nil {
				t.Fatal(err)
			}
		}
		return true
	})
	testkit.NoAllocs(t, "a batch", func() {
		for i, url := range urls {
			b.SetCell(b.AddCopy(record.URL, url, 1000+i), 0, len(url))
		}
		b.Flush()
	})
}
