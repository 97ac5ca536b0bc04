package step

import (
	"bytes"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/refang"
	"github.com/urllex/urllex/internal/bytes/text"
)

// Refang is the [Step] that restores links such as hxxp://a[.]example.
func Refang() func(*record.Batch) {
	var restored []byte
	return func(b *record.Batch) {
		for _, row := range b.Selected {
			url := b.URL(row)
			if b.Kinds[row] != record.URL || !refang.MayChange(text.View(url)) {
				continue
			}
			restored = slices.Grow(restored[:0], len(url))[:len(url)]
			length, _, _ := new(refang.Transformer).Transform(restored, url, true) // it never grows
			if !bytes.Equal(restored[:length], url) {
				b.SetURL(row, text.View(restored[:length]))
				b.Flags[row] |= record.Escaped
			}
		}
	}
}
