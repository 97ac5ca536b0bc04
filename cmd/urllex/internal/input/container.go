package input

// A container is no text, and is not cut. Its format reads it at will, and each block
// only names a part of it.

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync/atomic"
)

// Container is a binary format that is read at any offset.
type Container struct {
	Name, Extension       string
	magic, encryptedMagic string
}

// ContainerNamed returns the container whose extension a file's name has, or nil.
func ContainerNamed(name string) *Container {
	for _, c := range containers {
		if strings.EqualFold(filepath.Ext(name), c.Extension) {
			return c
		}
	}
	return nil
}

func containerOf(head []byte) *Container {
	for _, c := range containers {
		if bytes.HasPrefix(head, []byte(c.magic)) {
			return c
		}
	}
	return nil
}

// refuseCutContainer catches what a writer that died has left, which would pass for an empty text.
func refuseCutContainer(name string, size int64) error {
	if c := ContainerNamed(name); c != nil && size < int64(len(c.magic)) {
		return fmt.Errorf("the %s file is cut short", c.Name)
	}
	return nil
}

func refuseEncryptedContainer(head []byte) error {
	for _, c := range containers {
		if bytes.HasPrefix(head, []byte(c.encryptedMagic)) {
			return fmt.Errorf("this is an encrypted %s file", c.Name)
		}
	}
	return nil
}

func (o *Opener) refuseContainer(t *Text) error {
	switch name := t.container.Name; {
	case !o.TakesContainers:
		return fmt.Errorf("this is a %s file, and no text; check, parse, stats, clean, filter and redact read it with --column", name)
	case t.direct == nil:
		return fmt.Errorf("this is a %s file inside compressed data or an archive; unpack it, as %[1]s is read from its end", name)
	case t.stored == nil:
		return fmt.Errorf("this is a %s file, which is read from its end, and so not from a pipe; save it, and name the file", name)
	}
	return nil
}

// Container returns the file's format, or nil if it is text.
func (f *File) Container() *Container { return f.text.container }

// Stored returns the bytes of a container, which can be read until its last block's turn ends.
func (f *File) Stored() (stored io.ReaderAt, size int64) {
	return countedReaderAt{f.regular, f.text.bytesRead}, f.size
}

type countedReaderAt struct {
	file  io.ReaderAt
	count *atomic.Int64
}

func (r countedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	n, err := r.file.ReadAt(p, offset)
	r.count.Add(int64(n))
	return n, WithoutPath(err)
}

// ReadInParts makes each block a [Block.Part].
func (f *File) ReadInParts(count int) {
	f.isInParts = true
	f.parts = count
}

func (f *File) readPart(c Claim, b *Block) {
	f.awaitTurn(c)
	*b = Block{buf: b.buf, IsPart: c.number < f.parts, Part: c.number, Last: c.number >= f.parts-1}
}
