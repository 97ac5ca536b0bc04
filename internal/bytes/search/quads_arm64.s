//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is quads_amd64.s step for step. A window is two vectors.

#define SRC   R0 // the text
#define POS   R1 // the block in hand
#define END   R2 // the first byte that is too late to start a pattern
#define LAST  R3 // the last position at which a window may begin
#define FOUND R4 // the block's candidates
// R5 to R7 and V0 to V7 are scratch.

// V16 to V23 are the misses for the low and the high half at each place.
#define SIGNS   V24
#define NIBBLE  V25 // 0x0f in each byte
#define ALL     V26 // 0xff
#define WEIGHTS V27 // 1, 2, ... 128, twice

// ADD_MISSES adds to out the buckets that each of some bytes rules out, at one
// place. It leaves their low halves in V2.
#define ADD_MISSES(bytes, low, high, out) \
	VAND  NIBBLE.B16, bytes.B16, V2.B16; \
	VUSHR $4, bytes.B16, V3.B16;         \
	VTBL  V3.B16, [high.B16], V3.B16;    \
	VORR  V3.B16, out.B16, out.B16;      \
	VTBL  V2.B16, [low.B16], V3.B16;     \
	VORR  V3.B16, out.B16, out.B16

#define NEXT_PLACE(low, high) \
	ADD  $1, R5;                   \
	VLD1 (R5), [V0.B16, V1.B16];   \
	ADD_MISSES(V0, low, high, V4); \
	ADD_MISSES(V1, low, high, V5)

// FIRST_PLACE starts the misses of some bytes, and marks those that are signs.
#define FIRST_PLACE(bytes, misses, signs) \
	VMOVI $0, misses.B16;                 \
	ADD_MISSES(bytes, V16, V17, misses);  \
	VTBL  V2.B16, [SIGNS.B16], signs.B16; \
	VCMEQ bytes.B16, signs.B16, signs.B16

// WEIGH leaves a weight in misses for each byte that is a sign, or has a bucket left.
#define WEIGH(misses, signs) \
	VEOR   ALL.B16, misses.B16, misses.B16;   \
	VORR   signs.B16, misses.B16, misses.B16; \
	VCMTST ALL.B16, misses.B16, misses.B16;   \
	VAND   WEIGHTS.B16, misses.B16, misses.B16

// CANDIDATES sets a bit in mask for each of the 32 starts from POS and an offset.
#define CANDIDATES(offset, mask) \
	ADD   $offset, POS, R6;       \
	CMP   LAST, R6;               \
	CSEL  HI, LAST, R6, R5;       \
	SUB   R5, R6;                 \
	ADD   SRC, R5;                \
	VLD1  (R5), [V0.B16, V1.B16]; \
	FIRST_PLACE(V0, V4, V6);      \
	FIRST_PLACE(V1, V5, V7);      \
	NEXT_PLACE(V18, V19);         \
	NEXT_PLACE(V20, V21);         \
	NEXT_PLACE(V22, V23);         \
	WEIGH(V4, V6);                \
	WEIGH(V5, V7);                \
	VADDP V5.B16, V4.B16, V4.B16; \
	VADDP V4.B16, V4.B16, V4.B16; \
	VADDP V4.B16, V4.B16, V4.B16; \
	VMOV  V4.S[0], mask;          \
	LSR   R6, mask

// func skipToQuads(src string, from int, quads *Quads) (block int, candidates uint64)
TEXT ·skipToQuads(SB), NOSPLIT, $0-48
	MOVD   src_base+0(FP), SRC
	MOVD   src_len+8(FP), END
	MOVD   from+16(FP), POS
	MOVD   quads+24(FP), R5
	SUB    $const_QuadTail, END
	SUB    $32, END, LAST
	VLD1.P 64(R5), [V16.B16, V17.B16, V18.B16, V19.B16]
	VLD1.P 64(R5), [V20.B16, V21.B16, V22.B16, V23.B16]
	VLD1   (R5), [SIGNS.B16]
	VMOVI  $0x0f, NIBBLE.B16
	VMOVI  $0xff, ALL.B16
	MOVD   $0x8040201008040201, R5
	VDUP   R5, WEIGHTS.D2

step:
	CANDIDATES(0, FOUND)
	CANDIDATES(32, R7)
	ORR  R7<<32, FOUND
	CBNZ FOUND, done
	ADD  $const_QuadBlock, POS
	CMP  END, POS
	BLO  step

done:
	MOVD POS, block+32(FP)
	MOVD FOUND, candidates+40(FP)
	RET
