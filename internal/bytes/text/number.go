package text

import (
	"encoding/binary"
	"math/bits"
	"strconv"
)

// AppendNumber appends a number in decimal. It makes up to eight digits at once, each in a byte of one word.
func AppendNumber(dst []byte, n int) []byte {
	if n <= 0 || n >= 1e8 {
		return strconv.AppendInt(dst, int64(n), 10)
	}
	// Each multiplication and shift divides all the parts of a word: by 100, and then by 10.
	fours := uint64(n)/1e4 | uint64(n)%1e4<<32
	hundreds := fours * 10486 >> 20 & 0x7f_0000007f
	twos := (fours-100*hundreds)<<16 | hundreds
	tens := twos * 103 >> 10 & 0x000f_000f_000f_000f
	digits := (twos-10*tens)<<8 | tens
	zeros := bits.TrailingZeros64(digits) / 8
	dst = binary.LittleEndian.AppendUint64(dst, (digits|0x3030303030303030)>>(8*zeros))
	return dst[:len(dst)-zeros]
}
