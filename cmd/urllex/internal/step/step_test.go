package step

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/secret/masked"
	"github.com/urllex/urllex/redact"
)

var entries = []string{
	"https://a.example/", "HTTP://B.example:80/x/../y?utm=1#top", "https://c.example/?token=abc&sig=def", "http://u:80#x@h/",
	"no link", "", " https://a.example/spaced ", "hxxp://d[.]example", "ftp://u:pw@e.example/", "f.example/bare",
}

// notesOn returns all that some steps note for rows that pick from the entries, as a dictionary or as plain values.
func notesOn(picks []int, hasDictionary bool, steps ...Step) (notes []string) {
	var text []byte
	var spans []record.Span
	for _, entry := range entries {
		spans = append(spans, record.Span{Start: int32(len(text)), End: int32(len(text) + len(entry))})
		text = append(text, entry...)
	}
	apply := OncePerEntry(steps...)()
	b := record.NewBatch(func(b *record.Batch) bool {
		apply(b)
		edits := b.Edits
		for _, row := range b.Selected {
			var edited []byte
			edited, edits = b.AppendEdited(nil, row, edits)
			notes = append(notes, describe(b, row)+fmt.Sprintf(" edited %q", edited))
		}
		return true
	})
	b.Begin("file", nil, format.PlainSyntax{})
	b.SetColumn(text)
	if hasDictionary {
		var d record.Dictionary
		d.Reset(text, len(entries))
		b.SetDictionary(&d)
	}
	for i, pick := range picks {
		start, end := int(spans[pick].Start), int(spans[pick].End)
		row := b.AddURL(start, end, start, end, i+1)
		b.Entries[row] = int32(pick)
		b.SetCell(row, 0, end-start)
	}
	b.Flush()
	return notes
}

func describe(b *record.Batch, row record.Row) string {
	kind := b.Kinds[row]
	note := fmt.Sprintf("%+v: kind %d, flags %b, %q", b.Origins[row], kind, b.Flags[row], b.URL(row))
	switch {
	case kind == record.URL:
		for token := range urllex.Fragment + 1 {
			note += fmt.Sprint(b.Tokens[row].Span(token))
		}
	case kind.IsRejected():
		note += fmt.Sprint(b.Verdicts[row].Reason, b.FaultCol(row))
	}
	if b.Flags[row]&record.HasKnown != 0 {
		note += fmt.Sprint(b.Known[row])
	}
	for _, secret := range b.Secrets {
		if secret.Row == row {
			note += fmt.Sprintf(" %+v", secret)
		}
	}
	for i := range b.Added.Columns {
		note += fmt.Sprintf(" %v %q", b.Added.Columns[i].Has(row), b.Added.Value(i, row))
	}
	return note
}

func TestRowsOfADictionaryGetWhatPlainRowsGet(t *testing.T) {
	random := rand.New(rand.NewPCG(28, 2))
	picks := make([]int, 3*record.Capacity+7)
	for i := range picks {
		picks[i] = random.IntN(1 + i*len(entries)/len(picks)) // so that each batch meets new entries
	}
	browser := judge.Browser{}
	show := masked.Options{Grammar: browser.Splitter(), Redactor: redact.New()}
	for name, steps := range map[string][]Step{
		"clean":  {Refang, DefaultScheme(browser, "https"), Judge(browser, true), (&Editor{DropFragment: true}).Step},
		"filter": {Judge(browser, true), (&Filter{Judge: browser, Schemes: []string{"https"}}).Step},
		"append": {Judge(browser, true), AddURLFields(field.MustLookup("host", "url", "valid", "reason", "query:token"), show)},
		"redact": {FindSecrets(show.Redactor, true, -1), Mask(show.Redactor)},
	} {
		if diff := cmp.Diff(notesOn(picks, false, steps...), notesOn(picks, true, steps...)); diff != "" {
			t.Errorf("%s (-plain +dictionary):\n%.2000s", name, diff)
		}
	}
}

func TestStepsSeeEachEntryOnce(t *testing.T) {
	var seen []string
	watch := shared(func(b *record.Batch) {
		for _, row := range b.Selected {
			seen = append(seen, string(b.Raw(row)))
		}
	})
	notesOn(slices.Repeat([]int{2, 0, 2}, 1000), true, watch)
	if want := []string{entries[2], entries[0]}; !slices.Equal(seen, want) {
		t.Errorf("the step saw %.200q, want %q", seen, want)
	}
}

func TestFates(t *testing.T) {
	const main, invalid, dropped = record.ToMain, record.ToInvalid, record.ToDropped
	for _, c := range []struct {
		fates Fates
		kind  record.Kind
		flags record.Flags
		want  record.Fate
	}{
		{KeepValid, record.URL, 0, main},
		{KeepValid, record.Empty, 0, 0},
		{KeepValid, record.Directive, 0, main | invalid | dropped},
		{KeepSelected, record.Empty, 0, main},
		{KeepSelected, record.URL, record.FilteredOut, dropped},
		{KeepSelected, record.Empty, record.FilteredOut | record.Unwritten, 0},
		{KeepRewritten, record.URL, 0, main | record.Rewritten},
		{KeepRewritten, record.Broken, 0, invalid},
		{KeepAll, record.Invalid, 0, main | invalid},
		{KeepAll, record.Unwanted, 0, 0},
		{KeepAll, record.Remnant, 0, 0},
	} {
		var got record.Fate
		b := record.NewBatch(func(b *record.Batch) bool {
			c.fates.Step()(b)
			got = b.Fates[0]
			return true
		})
		b.Flags[b.Add(c.kind, 0, 0, 1)] = c.flags
		b.Flush()
		if got != c.want {
			t.Errorf("kind %d with flags %b has the fate %b, want %b", c.kind, c.flags, got, c.want)
		}
	}
}
