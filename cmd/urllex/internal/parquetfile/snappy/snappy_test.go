package snappy

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"testing"

	"github.com/klauspost/compress/s2"

	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/testkit"
)

const longestTestText = 200 << 10

// randomBlock has elements of each kind and size, which no one encoder would write.
func randomBlock(random *rand.Rand, size int) []byte {
	var elements []byte
	length := 0
	for length < size {
		kind, count := random.IntN(4), 1+random.IntN(64)
		offset := 1 + random.IntN(max(min(length, 1<<random.IntN(18)), 1))
		switch {
		case kind == literal || length == 0:
			count = 1 + random.IntN(1<<random.IntN(10))
			elements = appendLiteralTag(elements, count, random.IntN(5))
			for range count {
				elements = append(elements, byte(random.Uint32()))
			}
		case kind == copyWith1 && offset < 1<<11:
			count = 4 + count%8
			elements = append(elements, byte(offset>>8<<5|(count-4)<<2|copyWith1), byte(offset))
		case kind == copyWith2 && offset < 1<<16:
			elements = binary.LittleEndian.AppendUint16(append(elements, byte((count-1)<<2|copyWith2)), uint16(offset))
		default:
			elements = binary.LittleEndian.AppendUint32(append(elements, byte((count-1)<<2|copyWith4)), uint32(offset))
		}
		length += count
	}
	return append(binary.AppendUvarint(nil, uint64(length)), elements...)
}

func appendLiteralTag(dst []byte, length, operandSize int) []byte {
	switch {
	case operandSize == 0 && length <= longestInTag:
		return append(dst, byte(length-1)<<2)
	case length > 256:
		operandSize = max(operandSize, 2)
	default:
		operandSize = max(operandSize, 1)
	}
	dst = append(dst, byte(longestInTag-1+operandSize)<<2)
	return append(dst, binary.LittleEndian.AppendUint32(nil, uint32(length-1))[:operandSize]...)
}

// holdToLibrary decodes a block into text by uneven steps. It reports whether the block is sound.
func holdToLibrary(t *testing.T, text, block []byte) bool {
	t.Helper()
	want, wantErr := s2.Decode(nil, block)
	clear(text)
	var d Decoder
	d.Reset(text, block)
	for most := len(text); most > 0; most = most * 2 / 3 {
		ready := len(text) - d.FillBut(most)
		if ready < len(text)-most || wantErr == nil && !bytes.Equal(text[:ready], want[:ready]) {
			t.Fatalf("all but %d of %d bytes were asked for, and the %d that are ready are too few or wrong", most, len(text), ready)
		}
	}
	if err := d.Finish(); (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(text, want) {
		t.Fatalf("a block of %d bytes: got another text or the error %v, want %v", len(block), err, wantErr)
	}
	return wantErr == nil
}

func TestDecoderAgreesWithTheLibraryAndStaysInBounds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	texts, blocks := testkit.GuardedBytes(t, longestTestText+1024), testkit.GuardedBytes(t, 4*longestTestText)
	refused := 0
	for round := range 1500 {
		block := randomBlock(random, random.IntN(longestTestText>>random.IntN(10)))
		length, start := binary.Uvarint(block)
		isDamaged := round%3 > 0 && len(block) > start
		if isDamaged && round%3 == 1 {
			block[start+random.IntN(len(block)-start)] = byte(random.Uint32())
		} else if isDamaged {
			block = block[:start+random.IntN(len(block)-start)]
		}
		text, guarded := texts[:length], blocks[:len(block)]
		if round%2 == 0 {
			text, guarded = texts[len(texts)-len(text):], blocks[len(blocks)-len(block):]
		}
		copy(guarded, block)
		if !holdToLibrary(t, text, guarded) {
			refused++
			if !isDamaged {
				t.Fatal("a sound block was refused")
			}
		}
	}
	if refused < 500 {
		t.Errorf("only %d damaged blocks were refused", refused)
	}
}

// The library would hide a kernel that refuses sound blocks, as it then takes over.
func TestKernelTakesSoundBlocks(t *testing.T) {
	if !hasKernel {
		t.Skip("this CPU or build has no kernel")
	}
	urls := []byte(corpus.Web().Text[:longestTestText])
	for _, block := range [][]byte{s2.EncodeSnappy(nil, urls), randomBlock(rand.New(rand.NewPCG(1, 2)), longestTestText)} {
		want, _ := s2.Decode(nil, block)
		text, written := make([]byte, len(want)), 0
		_, read := binary.Uvarint(block)
		for read < len(block) {
			if written < len(text)-margin && read < len(block)-margin {
				written, read = decodeElements(&text[0], &block[0], written, read, len(text)-margin, len(block)-margin)
			}
			var ok bool
			written, read, ok = decodeElement(text, block, written, read)
			if !ok {
				t.Fatal("an element was refused")
			}
		}
		if !bytes.Equal(text, want) {
			t.Error("the text is wrong")
		}
	}
}

func TestBlockOfAnotherLengthIsRefused(t *testing.T) {
	for _, block := range [][]byte{nil, {0x80}, s2.EncodeSnappy(nil, []byte("abc")), s2.EncodeSnappy(nil, []byte("abcde"))} {
		var d Decoder
		d.Reset(make([]byte, 4), block)
		if d.Finish() == nil {
			t.Errorf("%q filled four bytes", block)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	f.Add(randomBlock(rand.New(rand.NewPCG(1, 2)), 4000))
	f.Fuzz(func(t *testing.T, block []byte) {
		if length, err := s2.DecodedLen(block); err == nil && length <= longestTestText {
			holdToLibrary(t, make([]byte, length), block)
		}
	})
}
