//go:build !purego

#include "textflag.h"

#define SRC  R0 // the text
#define POS  R1 // where the next quarter starts
#define LAST R2 // the last position at which a load may start
#define SETS R3 // the halves of the next set
#define OUT  R4 // the next mask
// R5, R6, V20 to V23 and V25 are scratch. V0 to V3 are the four quarters, as
// indexes into LOW, and V4 to V7 their high nibbles.

#define WEIGHTS V16 // 1, 2, ... 128, twice
#define COUNT   V17 // 0, 1, ... 15
#define LOW     V18 // the halves of a set
#define HIGH    V19
#define INDEX   V24 // 0x8f in each byte: a high byte then misses the table

// QUARTER loads the next 16 bytes. Near the end it loads the last 16, and slides
// them down, which fills up with NUL.
#define QUARTER(bytes, high) \
	CMP   LAST, POS;                       \
	CSEL  GT, LAST, POS, R5;               \
	SUB   R5, POS, R6;                     \
	ADD   SRC, R5;                         \
	VLD1  (R5), [bytes.B16];               \
	VDUP  R6, V20.B16;                     \
	VADD  COUNT.B16, V20.B16, V20.B16;     \
	VTBL  V20.B16, [bytes.B16], bytes.B16; \
	VUSHR $4, bytes.B16, high.B16;         \
	VAND  INDEX.B16, bytes.B16, bytes.B16; \
	ADD   $16, POS

// MEMBERS sets each byte of out to its weight if it is in the set, and else to 0.
#define MEMBERS(bytes, high, out) \
	VTBL  high.B16, [HIGH.B16], V25.B16; \
	VTBL  bytes.B16, [LOW.B16], out.B16; \
	VAND  V25.B16, out.B16, out.B16;     \
	VCMEQ V25.B16, out.B16, out.B16;     \
	VAND  WEIGHTS.B16, out.B16, out.B16

#define CLASS \
	VLD1.P 32(SETS), [LOW.B16, HIGH.B16]; \
	MEMBERS(V0, V4, V20);                 \
	MEMBERS(V1, V5, V21);                 \
	MEMBERS(V2, V6, V22);                 \
	MEMBERS(V3, V7, V23);                 \
	VADDP  V21.B16, V20.B16, V20.B16;     \
	VADDP  V23.B16, V22.B16, V22.B16;     \
	VADDP  V22.B16, V20.B16, V20.B16;     \
	VADDP  V20.B16, V20.B16, V20.B16;     \
	VMOV   V20.D[0], R5;                  \
	MOVD.P R5, 8(OUT)

// func classMasks(masks *Masks, src string, from int, classes *Classes)
TEXT ·classMasks(SB), NOSPLIT, $0-40
	MOVD  masks+0(FP), OUT
	MOVD  src_base+8(FP), SRC
	MOVD  src_len+16(FP), LAST
	MOVD  from+24(FP), POS
	MOVD  classes+32(FP), SETS
	SUB   $16, LAST
	VMOVQ $0x8040201008040201, $0x8040201008040201, WEIGHTS
	VMOVQ $0x0706050403020100, $0x0f0e0d0c0b0a0908, COUNT
	VMOVI $0x8f, INDEX.B16

	QUARTER(V0, V4)
	QUARTER(V1, V5)
	QUARTER(V2, V6)
	QUARTER(V3, V7)

	CLASS
	CLASS
	CLASS
	CLASS
	CLASS
	RET
