//go:build !purego

#include "textflag.h"

// This is kernel_amd64.s with a window of 16 bytes, and a table for the digits.

#define SRC      R0 // the window
#define OUT      R1 // where the next byte goes
#define LAST     R2 // the last address at which a window may start
#define KEPT     R3 // a bit for each byte of the window that stays
#define OWED     R4 // a bit for each digit that lies in the next window
#define PACKINGS R5
#define COUNTS   R6
// R7 and V0 to V4 are scratch.

// V16 to V19 hold the table digits.
#define WEIGHTS V20 // 1, 2, ... 128, twice
// Each of these holds one value in all its bytes.
#define PERCENT    V21
#define PLUS       V22
#define PLUS_MEANS V23
#define DIGIT_0    V24

// digits has an entry for each byte from '0' to 'o': 0x80 and its value if it is a hex digit, and else 0.
DATA digits<>+0(SB)/8, $0x8786858483828180
DATA digits<>+8(SB)/8, $0x0000000000008988
DATA digits<>+16(SB)/8, $0x008f8e8d8c8b8a00
DATA digits<>+48(SB)/8, $0x008f8e8d8c8b8a00
GLOBL digits<>(SB), RODATA|NOPTR, $64

// UNHEX looks up the bytes at an offset from the window. One outside the table gives 0.
#define UNHEX(offset, out) \
	ADD  $offset, SRC, R7;              \
	VLD1 (R7), [out.B16];               \
	VSUB DIGIT_0.B16, out.B16, out.B16; \
	VTBL out.B16, [V16.B16, V17.B16, V18.B16, V19.B16], out.B16

// PACK writes those of the low eight bytes of a register that stay, by the bits of KEPT from first on.
#define PACK(bytes, first) \
	UBFX  $first, KEPT, $8, R7;      \
	FMOVD (PACKINGS)(R7<<3), F3;     \
	VTBL  V3.B8, [bytes.B16], V3.B8; \
	FMOVD F3, (OUT);                 \
	MOVBU (COUNTS)(R7), R7;          \
	ADD   R7, OUT

// func decodeWindows(dst *byte, src string, plus byte) (written, read int)
TEXT ·decodeWindows(SB), NOSPLIT, $0-48
	MOVD  dst+0(FP), OUT
	MOVD  src_base+8(FP), SRC
	MOVD  src_len+16(FP), LAST
	ADD   SRC, LAST
	SUB   $18, LAST
	MOVD  $·packings(SB), PACKINGS
	MOVD  $·bitCounts(SB), COUNTS
	MOVD  $0, OWED
	MOVD  $digits<>(SB), R7
	VLD1  (R7), [V16.B16, V17.B16, V18.B16, V19.B16]
	MOVD  $0x8040201008040201, R7
	VDUP  R7, WEIGHTS.D2
	MOVBU plus+24(FP), R7
	VDUP  R7, PLUS_MEANS.B16
	VMOVI $'%', PERCENT.B16
	VMOVI $'+', PLUS.B16
	VMOVI $'0', DIGIT_0.B16

window:
	VLD1 (SRC), [V0.B16]
	UNHEX(1, V1)
	UNHEX(2, V2)

	// V4 marks each '%' that has two digits after it.
	VCMTST V1.B16, V2.B16, V3.B16
	VCMEQ  PERCENT.B16, V0.B16, V4.B16
	VAND   V3.B16, V4.B16, V4.B16

	// V2 gets the escapes' values, and V0 the window with all replaced.
	VSLI  $4, V1.B16, V2.B16
	VCMEQ PLUS.B16, V0.B16, V3.B16
	VBIT  V3.B16, PLUS_MEANS.B16, V0.B16
	VBIT  V4.B16, V2.B16, V0.B16

	// Escapes never overlap, so six times their mask is the mask of their digits.
	VAND  WEIGHTS.B16, V4.B16, V4.B16
	VADDP V4.B16, V4.B16, V4.B16
	VADDP V4.B16, V4.B16, V4.B16
	VADDP V4.B16, V4.B16, V4.B16
	VMOV  V4.H[0], R7
	ADD   R7<<1, R7
	ADD   R7<<1, OWED
	MVN   OWED, KEPT
	LSR   $16, OWED

	VEXT $8, V0.B16, V0.B16, V1.B16
	PACK(V0, 0)
	PACK(V1, 8)

	ADD $16, SRC
	CMP LAST, SRC
	BLS window

	MOVBU (COUNTS)(OWED), OWED
	ADD   OWED, SRC
	MOVD  src_base+8(FP), R7
	SUB   R7, SRC
	MOVD  dst+0(FP), R7
	SUB   R7, OUT
	MOVD  OUT, written+32(FP)
	MOVD  SRC, read+40(FP)
	RET
