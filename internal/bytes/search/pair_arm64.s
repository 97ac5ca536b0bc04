//go:build !purego

#include "textflag.h"

// This is pair_amd64.s step for step. A window is two vectors.

#define SRC  R0 // the text
#define POS  R1 // the next byte
#define END  R2 // the last byte, at which no pair starts
#define LAST R3 // the last position at which a window may start
// R4 and V0 to V4 are scratch.

#define FOUND     V7 // marks the pairs of this step
#define FIRST     V16 // in each byte
#define SECOND    V17
#define OR_SECOND V18

#define ADD_STARTS(bytes, next) \
	VCMEQ FIRST.B16, bytes.B16, bytes.B16;   \
	VCMEQ SECOND.B16, next.B16, V4.B16;      \
	VCMEQ OR_SECOND.B16, next.B16, next.B16; \
	VORR  V4.B16, next.B16, next.B16;        \
	VAND  next.B16, bytes.B16, bytes.B16;    \
	VORR  bytes.B16, FOUND.B16, FOUND.B16

// STARTS adds to FOUND each byte of a window at which a pair starts.
#define STARTS(offset) \
	ADD  $offset, POS, R4;       \
	CMP  LAST, R4;               \
	CSEL HI, LAST, R4, R4;       \
	ADD  SRC, R4;                \
	VLD1 (R4), [V0.B16, V1.B16]; \
	ADD  $1, R4;                 \
	VLD1 (R4), [V2.B16, V3.B16]; \
	ADD_STARTS(V0, V2);          \
	ADD_STARTS(V1, V3)

#define SPLAT(from, vector) \
	MOVBU from, R4;      \
	VDUP  R4, vector.B16

// func skipToPair(src string, from int, first, second, orSecond byte) int
TEXT ·skipToPair(SB), NOSPLIT, $0-40
	MOVD  src_base+0(FP), SRC
	MOVD  src_len+8(FP), END
	MOVD  from+16(FP), POS
	SUB   $1, END
	SUB   $32, END, LAST
	SPLAT(first+24(FP), FIRST)
	SPLAT(second+25(FP), SECOND)
	SPLAT(orSecond+26(FP), OR_SECOND)
	VMOVI $0, FOUND.B16

step:
	STARTS(0)
	STARTS(32)
	VADDP FOUND.B16, FOUND.B16, V0.B16
	VMOV  V0.D[0], R4
	CBNZ  R4, done
	ADD   $64, POS
	CMP   END, POS
	BLO   step
	MOVD  END, POS

done:
	MOVD POS, ret+32(FP)
	RET
