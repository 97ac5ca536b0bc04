//go:build !purego

#include "textflag.h"

// This is list_amd64.s with shorter steps, as each position takes two instructions more.
// The first lists two, which is enough for the line feeds of a list.

#define OUT   R0 // where this word's positions go
#define NEXT  R1 // where the next word's go
#define WORDS R2 // the next word
#define LEFT  R3 // how many are left
#define BASE  R4 // the position of this word's first bit
#define BITS  R5 // its bits that are not listed yet
// R6 to R8 and V0 are scratch.

// TAKE gives the position of the lowest bit of BITS, and clears it.
#define TAKE(position) \
	RBIT BITS, position;     \
	CLZ  position, position; \
	ADD  BASE, position;     \
	SUB  $1, BITS, R8;       \
	AND  R8, BITS

#define LIST_TWO \
	TAKE(R6); \
	TAKE(R7); \
	STPW.P (R6, R7), 8(OUT)

// func listBits(dst []int32, words []uint64, start int) int
TEXT ·listBits(SB), NOSPLIT, $0-64
	MOVD dst_base+0(FP), OUT
	MOVD words_base+24(FP), WORDS
	MOVD words_len+32(FP), LEFT
	MOVD start+48(FP), BASE

word:
	FMOVD   (WORDS), F0
	MOVD.P  8(WORDS), BITS
	VCNT    V0.B8, V0.B8
	VUADDLV V0.B8, V0
	FMOVD   F0, R6
	ADD     R6<<2, OUT, NEXT
	LIST_TWO
	CBZ BITS, next

four:
	LIST_TWO
	LIST_TWO
	CBNZ BITS, four

next:
	MOVD NEXT, OUT
	ADD  $64, BASE
	SUB  $1, LEFT
	CBNZ LEFT, word

	MOVD dst_base+0(FP), R6
	SUB  R6, OUT
	LSR  $2, OUT
	MOVD OUT, ret+56(FP)
	RET
