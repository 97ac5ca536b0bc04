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
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

func TestARejectAllocatesNothing(t *testing.T) {
	g := urllex.RFC1738
	show := masked.Options{Grammar: g, Redactor: redact.New("session")}
	policy := step.NewPolicy(g, []string{"https"}, true)
	format, err := render.NewFormat("jsonl", []string{"line", "url", "reason", "message"})
	if err != nil {
		t.Fatal(err)
	}
	steps := []step.Step{step.Diagnose(g), policy.Apply}
	parts := []Part{
		(&Tally{Grammar: g, Policy: policy}).NewPart(),
		(&Rejects{To: io.Discard, Show: show}).NewPart(),
		(&Print{To: io.Discard, Format: format, Show: show}).NewPart(),
	}
	urls := [][]byte{[]byte("https://h/?session=a^b"), []byte("https://h:99999/"), []byte("ftp://u:p^@h/"), []byte("https://h/\xff")}
	for _, url := range corpus.Dirty(corpus.Web()).URLs[:record.Capacity-len(urls)] {
		urls = append(urls, []byte(url))
	}
	b := record.NewBatch()
	testkit.NoAllocs(t, "a batch", func() {
		b.Reset()
		for i, url := range urls {
			g.Scan(&b.Add(url, url, 1000+i, 1).Tokens, url)
		}
		for _, each := range steps {
			each(b)
		}
		for _, part := range parts {
			part.Add(b)
			if err := part.Deliver(Place{}); err != nil {
				t.Fatal(err)
			}
		}
	})
}
