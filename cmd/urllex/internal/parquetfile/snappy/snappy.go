// Package snappy decodes Snappy's blocks, which is the largest cost of reading Parquet.
//
// A block is its length, and then elements. An element starts with a tag, and is a literal
// or a copy of earlier text. In URLs both are a few bytes long and come in no order, so a decoder
// that branches on the kind mostly waits for missed branches. The kernel here takes both alike:
// it picks a source with a conditional move, and always copies 64 bytes from there.
package snappy

import (
	"encoding/binary"

	"github.com/klauspost/compress/s2"
)

// The kinds of element, which are the low two bits of a tag.
const (
	literal = iota
	copyWith1
	copyWith2
	copyWith4
)

const (
	// longestInTag is the longest literal whose length is in its tag.
	longestInTag = 60
	// margin is more than the kernel reads or writes from the start of an element.
	margin = 384
	// stretch is how much the kernel writes in one call. It fits a core's cache. And as assembly cannot
	// be preempted, the garbage collector would spin on another core for as long as a whole page takes.
	stretch = 64 << 10
)

// Decoder decodes a block a stretch at a time. Its zero value has nothing to decode.
type Decoder struct {
	text, block   []byte
	written, read int
	err           error
}

// Reset starts on a block that is to fill text.
func (d *Decoder) Reset(text, block []byte) {
	length, read := binary.Uvarint(block)
	*d = Decoder{text: text, block: block, read: read}
	switch {
	case read <= 0, length != uint64(len(text)):
		d.end(s2.ErrCorrupt)
	case !hasKernel, read > binary.MaxVarintLen32:
		d.decodePortably()
	}
}

// FillBut fills the text but for at most its last so many bytes, and returns how many it has left.
// If the block is corrupt, it leaves none, the text holds anything, and [Decoder.Finish] says so.
func (d *Decoder) FillBut(most int) (left int) {
	for len(d.text)-d.written > max(most, 0) {
		writeLimit, readLimit := min(d.written+stretch, len(d.text)-margin), len(d.block)-margin
		if d.written < writeLimit && d.read < readLimit {
			d.written, d.read = decodeElements(&d.text[0], &d.block[0], d.written, d.read, writeLimit, readLimit)
		}
		var ok bool
		d.written, d.read, ok = decodeElement(d.text, d.block, d.written, d.read)
		if !ok {
			d.decodePortably()
		}
	}
	return len(d.text) - d.written
}

// Finish fills the rest of the text, and returns an error if the block is corrupt.
func (d *Decoder) Finish() error {
	d.FillBut(0)
	if d.read < len(d.block) {
		d.decodePortably()
	}
	return d.err
}

// decodePortably starts anew. It has the last word on any block that the kernel refuses.
func (d *Decoder) decodePortably() {
	_, err := s2.Decode(d.text, d.block)
	d.end(err)
}

func (d *Decoder) end(err error) {
	d.written = len(d.text)
	d.read = len(d.block)
	d.err = err
}

// decodeElement takes one that the kernel has left: near an end, very long, or corrupt.
func decodeElement(text, block []byte, written, read int) (nowWritten, nowRead int, ok bool) {
	if read == len(block) {
		return 0, 0, false
	}
	tag := block[read]
	shape := shapes[tag]
	start := read + 1 + operandSize(tag)
	if start > len(block) {
		return 0, 0, false
	}
	var padded [8]byte
	copy(padded[:], block[read+1:start])
	operand, length := binary.LittleEndian.Uint64(padded[:]), uint64(shape.length)
	room := uint64(len(text) - written)
	if tag&3 == literal {
		length += operand
		if length > min(room, uint64(len(block)-start)) {
			return 0, 0, false
		}
		end := start + int(length)
		return written + copy(text[written:], block[start:end]), end, true
	}
	offset := operand + uint64(shape.offsetBase)
	if length > room || offset == 0 || offset > uint64(written) {
		return 0, 0, false
	}
	from, end := written-int(offset), written+int(length)
	for written < end {
		written += copy(text[written:end], text[from:written])
	}
	return end, start, true
}

func operandSize(tag byte) int {
	if tag&3 == literal {
		return max(int(tag>>2)+1-longestInTag, 0)
	}
	return 1 << (tag&3 - 1)
}

// shape is what a tag says of its element. The operand follows the tag, and adds to a
// literal's length or to a copy's offset. The kernel relies on a shape's size of eight bytes.
type shape struct {
	// offsetMask picks the operand of a copy from the four bytes after the tag.
	offsetMask uint32
	offsetBase uint16
	length     uint8
	// isRare is set if the kernel must branch to find the element's end.
	isRare bool
}

var shapes = func() (all [256]shape) {
	for tag := range all {
		length := uint8(tag>>2 + 1)
		switch kind := tag & 3; {
		case kind == literal && length <= longestInTag:
			all[tag] = shape{length: length}
		case kind == literal:
			all[tag] = shape{length: 1, isRare: true}
		case kind == copyWith1:
			all[tag] = shape{offsetMask: 0xff, offsetBase: uint16(tag >> 5 << 8), length: uint8(tag>>2&7 + 4)}
		case kind == copyWith2:
			all[tag] = shape{offsetMask: 0xffff, length: length}
		case kind == copyWith4:
			all[tag] = shape{offsetMask: 0xffffffff, length: length, isRare: true}
		}
	}
	return all
}()
