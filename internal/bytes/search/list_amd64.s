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

// With AVX-512, one instruction lists all bits of a word.
#define LISTED   Z0 // their numbers, a byte each
#define COUNTING Z2 // 0 to 63
#define BASES    Y3 // BASE in each word
#define STEP     Y4 // 64 in each word

DATA counting<>+0(SB)/8, $0x0706050403020100
DATA counting<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA counting<>+16(SB)/8, $0x1716151413121110
DATA counting<>+24(SB)/8, $0x1f1e1d1c1b1a1918
DATA counting<>+32(SB)/8, $0x2726252423222120
DATA counting<>+40(SB)/8, $0x2f2e2d2c2b2a2928
DATA counting<>+48(SB)/8, $0x3736353433323130
DATA counting<>+56(SB)/8, $0x3f3e3d3c3b3a3938
GLOBL counting<>(SB), RODATA|NOPTR, $64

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
	CMPB ·wide(SB), $0
	JNE  wide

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

done:
	SUBQ dst_base+0(FP), OUT
	SHRQ $2, OUT
	MOVQ OUT, ret+56(FP)
	RET

wide:
	VMOVDQU64    counting<>(SB), COUNTING
	VPBROADCASTD BASE, BASES
	MOVL         $64, CX
	VPBROADCASTD CX, STEP

wideWord:
	KMOVQ         (WORDS), K1
	POPCNTQ       (WORDS), CX
	LEAQ          (OUT)(CX*4), NEXT
	VPCOMPRESSB.Z COUNTING, K1, LISTED

wideEight:
	VPMOVZXBD X0, Y1 // the first eight of LISTED
	VPADDD    BASES, Y1, Y1
	VMOVDQU   Y1, (OUT)
	VALIGNQ   $1, LISTED, LISTED, LISTED // brings the next eight down
	ADDQ      $32, OUT
	CMPQ      OUT, NEXT
	JCS       wideEight

	MOVQ   NEXT, OUT
	ADDQ   $8, WORDS
	VPADDD STEP, BASES, BASES
	DECQ   LEFT
	JNZ    wideWord
	VZEROUPPER
	JMP    done
