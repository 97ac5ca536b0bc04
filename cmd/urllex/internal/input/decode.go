package input

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func (t *Text) decode(named encoding.Encoding) error {
	head := t.head()
	if err := refuseOtherFormats(head); err != nil {
		return err
	}
	if bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")) {
		named = unicode.UTF8 // which the byte order mark overrides
	}
	if named == nil {
		return refuseBareUTF16(head)
	}
	t.decoder = &watchedDecoder{Transformer: unicode.BOMOverride(named.NewDecoder())}
	t.wrap(transform.NewReader(t.Reader, t.decoder))
	return nil
}

// Note returns a remark on what was lost in decoding so far, or "".
func (t *Text) Note() string { return t.decoder.note() }

func (d *watchedDecoder) note() string {
	if d == nil || d.replaced == 0 {
		return ""
	}
	return fmt.Sprintf("characters that are not valid in its encoding, and are read as U+FFFD: %d, the first on line %d; check --encoding",
		d.replaced, d.linesBefore+1)
}

// watchedDecoder counts the replacement characters that a decoder writes, as
// that is its only sign of invalid input.
type watchedDecoder struct {
	transform.Transformer
	replaced    int
	linesBefore int // the first replacement
}

func (d *watchedDecoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	written, read, err = d.Transformer.Transform(dst, src, atEOF)
	replacement := []byte(string(utf8.RuneError))
	if d.replaced == 0 {
		before, _, _ := bytes.Cut(dst[:written], replacement)
		d.linesBefore += bytes.Count(before, []byte("\n"))
	}
	d.replaced += bytes.Count(dst[:written], replacement)
	return written, read, err
}
