package input

import (
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// zstdDecoders keeps the decoders of closed files. Each sets a whole window aside, however
// small its file is, and a new one for each file would outrun the garbage collector.
type zstdDecoders struct {
	mu    sync.Mutex
	spare []*zstd.Decoder
}

// borrowedDecoder goes back when it is closed.
type borrowedDecoder struct {
	*zstd.Decoder
	owner *zstdDecoders
}

func (d *zstdDecoders) borrow(src io.Reader) (borrowedDecoder, error) {
	decoder := d.takeSpare()
	if decoder != nil {
		return borrowedDecoder{decoder, d}, decoder.Reset(src)
	}
	decoder, err := zstd.NewReader(src, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
	return borrowedDecoder{decoder, d}, err
}

func (d *zstdDecoders) takeSpare() *zstd.Decoder {
	d.mu.Lock()
	defer d.mu.Unlock()
	last := len(d.spare) - 1
	if last < 0 {
		return nil
	}
	decoder := d.spare[last]
	d.spare = d.spare[:last]
	return decoder
}

func (b borrowedDecoder) Close() error {
	err := b.Reset(nil)
	b.owner.mu.Lock()
	defer b.owner.mu.Unlock()
	b.owner.spare = append(b.owner.spare, b.Decoder)
	return err
}
