package step

// The steps that give each record its added values. The fields of the URL come apart from
// those of the record's place, as only they are the same for all rows of a dictionary's entry.

import (
	"slices"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/secret/masked"
)

// AddURLFields sets the added values that come from a record's URL and verdict.
func AddURLFields(fields []field.Field, show masked.Options) Step {
	return func() func(*record.Batch) {
		s := field.NewSubject(show, fields)
		return func(b *record.Batch) {
			b.ReadFields(s, &b.Added, fields, record.Judged)
			s.EachMasked(&b.Added, func(row record.Row) { b.Flags[row] |= record.AddsMask })
		}
	}
}

// AddPlaceFields sets the other added values: a record's file, its line and its other cells.
// It comes after [AddURLFields].
func AddPlaceFields(fields []field.Field, show masked.Options) Step {
	if !slices.ContainsFunc(fields, func(f field.Field) bool { return f.Origin == field.OfPlace }) {
		return shared(func(*record.Batch) {})
	}
	return func() func(*record.Batch) {
		s := field.NewSubject(show, fields)
		var rows []record.Row
		return func(b *record.Batch) {
			rows = slices.DeleteFunc(append(rows[:0], b.Selected...), func(row record.Row) bool { return !b.Kinds[row].IsCounted() })
			b.ReadPlaces(s, &b.Added, fields, rows)
		}
	}
}

// TakeLenientParts gives each URL that the lenient grammar accepts the tokens of that grammar, and leaves
// its verdict alone. A reject gets them only if it meets the policy, and was rejected by its grammar.
func TakeLenientParts(policy *Policy) Step {
	lenient := judge.Grammar{Rules: urllex.Lenient}
	return func() func(*record.Batch) {
		tokens := new(urllex.Tokens)
		return func(b *record.Batch) {
			for _, row := range b.Selected {
				kind := b.Kinds[row]
				if _, hasHost := b.Tokens[row].Span(urllex.Host); kind == record.URL && hasHost && b.Text[b.Starts[row]] == 'h' {
					continue // all grammars give a web URL the same tokens
				}
				if kind == record.URL && hasOtherParts(b, row, tokens) ||
					kind == record.Invalid && !b.Tokens[row].Valid() && policy.WouldPass(lenient, tokens, b.URL(row)) {
					b.Tokens[row] = *tokens
					b.Flags[row] |= record.Lenient
				}
			}
		}
	}
}

// hasOtherParts leaves alone the target example.com:443, which would be a URL of the scheme example.com.
func hasOtherParts(b *record.Batch, row record.Row, tokens *urllex.Tokens) bool {
	_, hasScheme := b.Tokens[row].Span(urllex.Scheme)
	return hasScheme && urllex.Lenient.Scan(tokens, b.URL(row))
}
