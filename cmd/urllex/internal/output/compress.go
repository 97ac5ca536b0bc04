package output

// gzip and zstd both let whole streams follow each other in a file. So the text is cut into
// pieces, which are compressed on all cores. A piece ends with a record, unless that is very
// long, and so a file that is left incomplete can still be read.

import (
	"bytes"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

// pieceSize is large enough that the cuts cost little room.
const pieceSize = 1 << 20

// compressionFor goes by an output's name.
func compressionFor(name string) (input.Compression, error) {
	switch extension := strings.ToLower(filepath.Ext(name)); extension {
	case ".gz":
		return input.Gzip, nil
	case ".zst":
		return input.Zstd, nil
	case ".bz2", ".xz", ".zip":
		return input.Uncompressed, fmt.Errorf("%s files can be read, but not written; end the name in .gz or .zst", extension)
	}
	return input.Uncompressed, nil
}

type compressor struct {
	appendCompressed func(dst, text []byte) []byte
	// next is being filled, and started has the pieces before it that are not yet stored.
	next           *piece
	started, spare []*piece
	hasStarted     bool
}

type piece struct {
	text, compressed []byte
	isUnfinished     bool
	done             sync.WaitGroup
}

func newCompressor(compression input.Compression) *compressor {
	switch compression {
	case input.Uncompressed:
		return nil
	case input.Gzip:
		return &compressor{appendCompressed: appendGzip, next: &piece{}}
	default:
		return &compressor{appendCompressed: appendZstd, next: &piece{}}
	}
}

var gzipWriters = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func appendGzip(dst, text []byte) []byte {
	w := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(w)
	compressed := bytes.NewBuffer(dst)
	w.Reset(compressed)
	_, _ = w.Write(text) // a buffer takes all
	_ = w.Close()
	return compressed.Bytes()
}

var zstdEncoder = sync.OnceValue(func() *zstd.Encoder {
	encoder, _ := zstd.NewWriter(nil, zstd.WithZeroFrames(true), zstd.WithWindowSize(pieceSize)) // these are valid
	return encoder
})

func appendZstd(dst, text []byte) []byte { return zstdEncoder().EncodeAll(text, dst) }

func (c *compressor) write(file *File, records []byte, unfinished int) error {
	whole := max(len(records)-unfinished, 0)
	c.next.text = append(c.next.text, records[:whole]...)
	if len(c.next.text) >= pieceSize || unfinished > 0 && len(c.next.text) > 0 {
		c.start()
	}
	if unfinished > 0 {
		c.next.text = append(c.next.text, records[whole:]...)
		c.next.isUnfinished = true
		c.start()
	}
	return c.storeAllBut(file, 2*runtime.GOMAXPROCS(0))
}

func (c *compressor) start() {
	p := c.next
	p.done.Go(func() { p.compressed = c.appendCompressed(p.compressed[:0], p.text) })
	c.started = append(c.started, p)
	c.hasStarted = true
	c.next = &piece{}
	if last := len(c.spare) - 1; last >= 0 {
		c.next.text = c.spare[last].text[:0]
		c.next.compressed = c.spare[last].compressed
		c.spare = c.spare[:last]
	}
}

func (c *compressor) storeAllBut(file *File, newest int) error {
	for len(c.started) > newest {
		p := c.started[0]
		p.done.Wait()
		unfinished := 0
		if p.isUnfinished {
			unfinished = len(p.compressed)
		}
		if err := file.store(p.compressed, unfinished); err != nil {
			c.started = nil // or a later piece could follow the gap
			c.next.text = nil
			return err
		}
		c.started = c.started[1:]
		c.spare = append(c.spare, p)
	}
	return nil
}

// flush gives even an empty text its stream, as an empty file is no valid one.
func (c *compressor) flush(file *File) error {
	if len(c.next.text) > 0 || !c.hasStarted {
		c.start()
	}
	return c.storeAllBut(file, 0)
}
