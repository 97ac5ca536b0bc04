package input

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func TestClosedFilesShareAZstdDecoder(t *testing.T) {
	var decoders zstdDecoders
	var first *zstd.Decoder
	for _, want := range []string{"http://a/\n", "http://b/\n"} {
		decoder, err := decoders.borrow(bytes.NewReader(zstd.EncodeTo(nil, []byte(want))))
		if err != nil {
			t.Fatal(err)
		}
		first = cmp.Or(first, decoder.Decoder)
		got, err := io.ReadAll(decoder)
		if string(got) != want || errors.Join(err, decoder.Close()) != nil || decoder.Decoder != first {
			t.Errorf("got %q, %v; the same decoder: %t", got, err, decoder.Decoder == first)
		}
	}
}
