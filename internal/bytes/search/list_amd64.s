//go:build !purego

#include "textflag.h"

// A loop over the bits of a word ends at a branch that no CPU can predict. So
// eight positions are written whatever the word holds, and the next word's go
// over those that were too many.

#define OUT   DI // where this word's positions go
#define NEXT  R8 // where the next word's go
#define WORDS SI // the next word
#define LEFT  BX // how many are left
#define BASE  DX // the position of this word's first bit
#define BITS  AX // its bits that are not listed yet
// CX is scratch.

// LIST stores the position of the lowest bit of BITS, and clears it.
#define LIST(index) \
	TZCNTQ BITS, CX;           \
	ADDL   BASE, CX;           \
	MOVL   CX, (4*index)(OUT); \
	BLSRQ  BITS, BITS

// func listBits(dst []int32, words []uint64, start int) int
TEXT ·listBits(SB), NOSPLIT, $0-64
	MOVQ dst_base+0(FP), OUT
	MOVQ words_base+24(FP), WORDS
	MOVQ words_len+32(FP), LEFT
	MOVQ start+48(FP), BASE

word:
	MOVQ    (WORDS), BITS
	POPCNTQ BITS, CX
	LEAQ    (OUT)(CX*4), NEXT

eight:
	LIST(0)
	LIST(1)
	LIST(2)
	LIST(3)
	LIST(4)
	LIST(5)
	LIST(6)
	LIST(7)
	ADDQ $32, OUT
	CMPQ OUT, NEXT
	JCS  eight

	MOVQ NEXT, OUT
	ADDQ $8, WORDS
	ADDQ $64, BASE
	DECQ LEFT
	JNZ  word

	SUBQ dst_base+0(FP), OUT
	SHRQ $2, OUT
	MOVQ OUT, ret+56(FP)
	RET
