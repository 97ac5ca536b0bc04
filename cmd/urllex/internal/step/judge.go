package step

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/secret/masked"
)

// Judge gives each URL its tokens, and rewrites or rejects it as a judge does. Unless it
// explains, the rejects have no reasons.
func Judge(j judge.Judge, explains bool) Step {
	return func() func(*record.Batch) {
		return (&judging{scanner: j.NewScanner(), explains: explains}).apply
	}
}

// Explain is the last part of [Judge], for records that have their tokens already.
func Explain(j judge.Judge) Step {
	return func() func(*record.Batch) {
		return (&judging{scanner: j.NewScanner(), explains: true}).rejectInvalid
	}
}

type judging struct {
	scanner  judge.Scanner
	explains bool
}

func (j *judging) apply(b *record.Batch) {
	scanned := b.Text // which may move as it grows
	judged := j.scanner.ScanColumn(b.Tokens[:b.Len], scanned, b.Starts[:b.Len], b.Ends[:b.Len])
	j.rejectInvalid(b)
	if judged == nil {
		return
	}
	for _, row := range b.Selected {
		// A URL that is left alone is the same memory.
		href := judged[row]
		if len(href) > 0 && b.Kinds[row] == record.URL && &href[0] != &scanned[b.Starts[row]] {
			setHref(b, row, href)
		}
	}
}

func (j *judging) rejectInvalid(b *record.Batch) {
	for _, row := range b.Selected {
		switch kind, tokens := b.Kinds[row], &b.Tokens[row]; {
		case kind == record.URL && tokens.Valid():
		case kind == record.URL && j.explains:
			b.Kinds[row] = record.Invalid
			j.scanner.Explain(&b.Verdicts[row], tokens, b.URL(row))
		case kind == record.URL:
			b.Reject(row, record.Undiagnosed, tokens.Offset(), "")
		case kind == record.Broken: // a grammar may take the empty text
			*tokens = urllex.Tokens{}
		}
	}
}

// setHref gives a record the URL that a browser has made of its own, whose tokens it has.
func setHref(b *record.Batch, row record.Row, href []byte) {
	b.SetKnown(row, masked.AppendLostSecrets(b.Known[row][:0], text.View(b.URL(row)), text.View(href), &b.Tokens[row]))
	b.SetURL(row, text.View(href))
	b.Flags[row] |= record.Escaped
}

// JudgeOne passes a batch to use, whose first record is a URL that comes from no file.
func JudgeOne(j judge.Judge, url string, use func(b *record.Batch)) {
	apply := Judge(j, true)()
	b := record.NewBatch(func(b *record.Batch) (more bool) {
		apply(b)
		use(b)
		return false
	})
	b.Begin("", []byte(url), nil)
	b.AddURL(0, len(url), 0, len(url), 1)
	b.Flush()
}
