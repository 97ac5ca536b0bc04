package input

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"
)

// maxZstdWindow is the zstd command's own limit. A decoder holds a whole window.
const maxZstdWindow = 128 << 20

// maxXZDictionary is twice what xz -9 uses. A decoder holds a whole dictionary.
const maxXZDictionary = 128 << 20

const gzipMagic = "\x1f\x8b"

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte(gzipMagic)) }

// isZstd also knows the skippable frame with which pzstd starts.
func isZstd(head []byte) bool {
	isSkippable := len(head) >= 4 && head[0]&0xf0 == 0x50 && string(head[1:4]) == "\x2a\x4d\x18"
	return isSkippable || bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd"))
}

// isBzip2 goes by the mark of the first block, or of the end, as text may start with "BZh".
func isBzip2(head []byte) bool {
	const block, end = "1AY&SY", "\x17\x72\x45\x38\x50\x90"
	if len(head) < len("BZh9"+block) || string(head[:3]) != "BZh" {
		return false
	}
	mark := string(head[4:10])
	return mark == block || mark == end
}

func isXZ(head []byte) bool { return bytes.HasPrefix(head, []byte("\xfd7zXZ")) }

// Compression is a way in which a whole file is compressed.
type Compression uint8

// The compressions.
const (
	Uncompressed Compression = iota
	Gzip
	Zstd
	Bzip2
	XZ
)

func compressionOf(head []byte) Compression {
	switch {
	case isGzip(head):
		return Gzip
	case isZstd(head):
		return Zstd
	case isBzip2(head):
		return Bzip2
	case isXZ(head):
		return XZ
	}
	return Uncompressed
}

func (t *Text) decompress(decoders *zstdDecoders) error {
	switch compressionOf(t.head()) {
	case Gzip:
		member, err := gzip.NewReader(t.Reader)
		if err != nil {
			return damaged("gzip", err)
		}
		member.Multistream(false)
		t.wrap(&archiveReader{src: &gzipMembers{t.Reader, member}, format: "gzip"})
	case Zstd:
		r, err := decoders.borrow(t.Reader)
		if err != nil {
			return err
		}
		t.closers = append(t.closers, r)
		t.wrap(&archiveReader{src: r, format: "zstd"})
	case Bzip2:
		t.wrap(&archiveReader{src: bzip2.NewReader(t.Reader), format: "bzip2"})
	case XZ:
		file := &xzFile{Reader: t.Reader}
		r, err := xz.ReaderConfig{DictCap: maxXZDictionary}.NewReader(file)
		if err != nil {
			return damaged("xz", err)
		}
		t.wrap(&archiveReader{src: &xzStreams{file, r}, format: "xz"})
	default:
		return nil
	}
	if compressionOf(t.head()) != Uncompressed {
		return errors.New("this is compressed twice; decompress it once first")
	}
	return nil
}

// gzipMembers reads one member after another. Like the gzip command, it passes
// over the zeros with which tapes and some archivers fill their last block.
type gzipMembers struct {
	file   *bufio.Reader
	member *gzip.Reader
}

func (g *gzipMembers) Read(p []byte) (int, error) {
	for {
		n, err := g.member.Read(p)
		if !errors.Is(err, io.EOF) {
			return n, err
		}
		if n > 0 {
			return n, nil // the next member may be a long time coming
		}
		if err := g.nextMember(); err != nil {
			return 0, err
		}
	}
}

func (g *gzipMembers) nextMember() error {
	for {
		next, err := g.file.Peek(1)
		if err != nil {
			return err
		}
		if next[0] == gzipMagic[0] {
			break
		}
		if next[0] != 0 {
			return errors.New("other data follows its end")
		}
		_, _ = g.file.Discard(1) // it is in the buffer
	}
	err := g.member.Reset(g.file)
	g.member.Multistream(false)
	return err
}

// xzFile keeps the last bytes that were read, less the zeros that may pad a stream.
type xzFile struct {
	*bufio.Reader
	last [2]byte
}

func (f *xzFile) Read(p []byte) (int, error) {
	n, err := io.ReadFull(f.Reader, p) // the library asks for no more than it needs
	read := bytes.TrimRight(p[:n], "\x00")
	for _, b := range read[max(len(read)-len(f.last), 0):] {
		f.last = [2]byte{f.last[1], b}
	}
	return n, err
}

// xzStreams checks that the file ends as a stream does. The library takes one
// that is cut at the header of a block for whole.
type xzStreams struct {
	file    *xzFile
	streams *xz.Reader
}

func (x *xzStreams) Read(p []byte) (int, error) {
	n, err := x.streams.Read(p)
	if errors.Is(err, io.EOF) && string(x.file.last[:]) != "YZ" {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// archiveReader words a decompressor's first error, and repeats it.
type archiveReader struct {
	src    io.Reader
	format string
	err    error
}

func (r *archiveReader) Read(p []byte) (int, error) {
	if r.err != nil {
		return 0, r.err
	}
	n, err := r.src.Read(p)
	r.err = err
	if err != nil && err != io.EOF {
		r.err = damaged(r.format, err)
	}
	return n, r.err
}

func damaged(format string, err error) error {
	_, isLargeDictionary := errors.AsType[*lzma.ErrDictSize](err)
	switch {
	case errors.Is(err, errTruncated):
		return err
	case isLargeDictionary:
		return errors.New("the xz dictionary is over the limit of 128 MiB; pipe the file through xz -dc")
	case err.Error() == "xz: unsupported filter count": // the library has no value for it
		return errors.New("the xz data has a filter other than LZMA2; pipe the file through xz -dc")
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return fmt.Errorf("the %s data is cut short", format)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return errors.New("the zstd window is over the limit of 128 MiB; pipe the file through zstd -dc --long=31")
	}
	return fmt.Errorf("the %s data is corrupt: %w", format, err)
}
