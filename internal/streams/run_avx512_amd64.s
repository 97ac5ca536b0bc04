//go:build !purego

// The AVX-512 kernel: eight stretches, and eight vectors in a slot. It needs
// only AVX-512 F and BW. Read run_amd64.h first.

#include "go_asm.h"
#include "textflag.h"
#include "run_amd64.h"

// Z0 to Z15 are scratch.
#define NIBBLE  Z16 // 0x0f in each byte
#define PAIRS   Z17 // 0x33
#define BITS    Z18 // 0x55
#define EVENS   Z19 // picks the even dwords of two vectors
#define ODDS    Z20
#define FLIP    Z21 // transposes the 4 by 4 bytes of each 16
#define ONES_IN Z22 // the number of ones in each nibble
#define ZERO    Z23
#define LINES   Z24 // each stretch's lines so far
#define FLAGGED Z25
#define FLAG    Z26 // the bit of FLAGGED for the next word

// Truth tables for VPTERNLOGQ $table, c, b, a, which writes a.
#define A_OR_B_AND_C    $0xf8 // a | b&c
#define C_PICKS_A_OR_B  $0xe4 // a&c | b&^c
#define C_PICKS_B_OR_A  $0xd8 // b&c | a&^c
#define A_XOR_B_OR_C    $0xbe // a^b | c
#define B_AND_A_OR_NOTC $0xc4 // b & (a | ^c)

#define EACH_VECTOR(do) \
	do(0); do(64); do(128); do(192); do(256); do(320); do(384); do(448)

#define LOAD(n, out) \
	STRETCH(n); \
	VMOVDQU64 (AX), out

// UNZIP parts the dwords of a and b: the even ones go to a, the odd ones to odd.
#define UNZIP(a, b, odd) \
	VMOVDQA64 a, odd;      \
	VPERMT2D  b, EVENS, a; \
	VPERMT2D  b, ODDS, odd

#define STORE_NIBBLES(bytes, i) \
	VPSRLQ    $4, bytes, Z15;       \
	VPANDQ    NIBBLE, bytes, bytes; \
	VPANDQ    NIBBLE, Z15, Z15;     \
	VMOVDQA64 bytes, LOWS(i);       \
	VMOVDQA64 Z15, HIGHS(i)

#define LOAD_LAYER(layer) \
	VBROADCASTI32X4 Layer_Low(layer), Z8; \
	VBROADCASTI32X4 Layer_High(layer), Z9

#define LOOK_UP(i) \
	VPSHUFB SLOT(i)(IN_A), Z8, Z10; \
	VPSHUFB SLOT(8+i)(IN_A), Z9, Z11

#define FIRST_LAYER(i, sets) \
	LOOK_UP(i); \
	VPANDQ Z10, Z11, sets

#define NEXT_LAYER(i, sets) \
	LOOK_UP(i); \
	VPTERNLOGQ A_OR_B_AND_C, Z10, Z11, sets

#define EACH_BYTE(do) \
	do(0, Z0); do(1, Z1); do(2, Z2); do(3, Z3); do(4, Z4); do(5, Z5); do(6, Z6); do(7, Z7)

// SWAP trades the bits of a outside the mask for those of b inside it.
#define SWAP(a, b, distance, mask) \
	VPSLLQ     $distance, b, Z10;            \
	VPSRLQ     $distance, a, Z11;            \
	VPTERNLOGQ C_PICKS_A_OR_B, mask, Z10, a; \
	VPTERNLOGQ C_PICKS_B_OR_A, mask, Z11, b

#define STORE_STREAM(i, stream) VMOVDQA64 stream, SLOT(i)(OUT)

// In STEP and STAR, Z0 is the carry.
#define STEP(at) \
	VMOVDQA64 at(IN_A), Z1;     \
	VPANDQ    at(IN_B), Z1, Z1; \
	VPADDQ    Z1, Z1, Z2;       \
	VPORQ     Z0, Z2, Z2;       \
	VPSRLQ    $63, Z1, Z0;      \
	VMOVDQA64 Z2, at(OUT)

// Adding the set to the markers in it flips each bit that they run through.
#define STAR(at) \
	VMOVDQA64  at(IN_A), Z1;                \
	VMOVDQA64  at(IN_B), Z2;                \
	VPANDQ     Z1, Z2, Z3;                  \
	VPADDQ     Z2, Z3, Z4;                  \
	VPADDQ     Z0, Z4, Z4;                  \
	VPTERNLOGQ B_AND_A_OR_NOTC, Z4, Z2, Z3; \
	VPSRLQ     $63, Z3, Z0;                 \
	VPTERNLOGQ A_XOR_B_OR_C, Z1, Z2, Z4;    \
	VMOVDQA64  Z4, at(OUT)

#define LOGIC(operation, at) \
	VMOVDQA64 at(IN_B), Z1;     \
	operation at(IN_A), Z1, Z1; \
	VMOVDQA64 Z1, at(OUT)

#define OR(at)      LOGIC(VPORQ, at)
#define AND(at)     LOGIC(VPANDQ, at)
#define AND_NOT(at) LOGIC(VPANDNQ, at)

// IN_A is the line feeds, IN_B the markers, and OUT the Round plus DONE.
#define REPORT(at) \
	VMOVDQA64 at(IN_A), Z0;                  \
	VMOVDQA64 at(IN_B), Z1;                  \
	VPANDNQ   Z0, Z1, Z1;                    \
	VMOVDQU64 Z0, (Round_ends+at)(OUT);      \
	VMOVDQU64 Z1, (Round_left+at)(OUT);      \
	VMOVDQU64 LINES, (Round_before+at)(OUT); \
	VPTESTMQ  Z1, Z1, K1;                    \
	VPORQ     FLAG, FLAGGED, K1, FLAGGED;    \
	VPADDQ    FLAG, FLAG, FLAG;              \
	VPSRLQ    $4, Z0, Z1;                    \
	VPANDQ    NIBBLE, Z0, Z0;                \
	VPANDQ    NIBBLE, Z1, Z1;                \
	VPSHUFB   Z0, ONES_IN, Z0;               \
	VPSHUFB   Z1, ONES_IN, Z1;               \
	VPADDB    Z0, Z1, Z0;                    \
	VPSADBW   ZERO, Z0, Z0;                  \
	VPADDQ    Z0, LINES, LINES

#define BROADCAST(word, out) \
	MOVQ         $word, AX; \
	VPBROADCASTQ AX, out

DATA evens<>+0(SB)/8, $0x0e0c0a0806040200
DATA evens<>+8(SB)/8, $0x1e1c1a1816141210
GLOBL evens<>(SB), RODATA|NOPTR, $16

DATA odds<>+0(SB)/8, $0x0f0d0b0907050301
DATA odds<>+8(SB)/8, $0x1f1d1b1917151311
GLOBL odds<>(SB), RODATA|NOPTR, $16

DATA flip<>+0(SB)/8, $0x0d0905010c080400
DATA flip<>+8(SB)/8, $0x0f0b07030e0a0602
GLOBL flip<>(SB), RODATA|NOPTR, $16

DATA onesIn<>+0(SB)/8, $0x0302020102010100
DATA onesIn<>+8(SB)/8, $0x0403030203020201
GLOBL onesIn<>(SB), RODATA|NOPTR, $16

// The frame is maxSlots*slotBytes + maxInstructions*64, and 64 to align them.
// func runAVX512(p *Program, r *Round, buf *byte)
TEXT ·runAVX512(SB), 0, $53312-24
	MOVQ p+0(FP), PROGRAM
	MOVQ r+8(FP), ROUND
	MOVQ buf+16(FP), TEXT_AT
	ENTER

	BROADCAST(0x0f0f0f0f0f0f0f0f, NIBBLE)
	BROADCAST(0x3333333333333333, PAIRS)
	BROADCAST(0x5555555555555555, BITS)
	BROADCAST(1, FLAG)
	VPMOVZXBD       evens<>(SB), EVENS
	VPMOVZXBD       odds<>(SB), ODDS
	VBROADCASTI32X4 flip<>(SB), FLIP
	VBROADCASTI32X4 onesIn<>(SB), ONES_IN
	VPXORQ          ZERO, ZERO, ZERO
	VMOVDQA64       ZERO, LINES
	VMOVDQA64       ZERO, FLAGGED

	LEAQ CARRIES, CARRY
	MOVQ (Program_Code+8)(PROGRAM), AX

clear:
	VMOVDQA64 ZERO, (CARRY)
	ADDQ      $64, CARRY
	DECQ      AX
	JNZ       clear
	VMOVDQA64 FLAG, CARRIES

tile:
	FIND_AHEAD
	XORL OFFSET, OFFSET

	// Byte 8j+i of stretch s goes to byte j of word s of vector i.
arrange:
	LOAD(0, Z0)
	LOAD(1, Z1)
	LOAD(2, Z2)
	LOAD(3, Z3)
	LOAD(4, Z4)
	LOAD(5, Z5)
	LOAD(6, Z6)
	LOAD(7, Z7)
	PREFETCH_2_LINES

	// Part the bytes by bit 2 of i: Z0, Z2, Z4 and Z6 get i = 0 to 3.
	UNZIP(Z0, Z1, Z8)
	UNZIP(Z2, Z3, Z9)
	UNZIP(Z4, Z5, Z10)
	UNZIP(Z6, Z7, Z11)

	// Give each dword one i.
	VPSHUFB FLIP, Z0, Z0
	VPSHUFB FLIP, Z2, Z2
	VPSHUFB FLIP, Z4, Z4
	VPSHUFB FLIP, Z6, Z6
	VPSHUFB FLIP, Z8, Z8
	VPSHUFB FLIP, Z9, Z9
	VPSHUFB FLIP, Z10, Z10
	VPSHUFB FLIP, Z11, Z11

	// Part them by bit 0 of i, and then by bit 1.
	UNZIP(Z0, Z2, Z1)
	UNZIP(Z4, Z6, Z5)
	UNZIP(Z8, Z9, Z12)
	UNZIP(Z10, Z11, Z13)
	UNZIP(Z0, Z4, Z2)
	UNZIP(Z1, Z5, Z3)
	UNZIP(Z8, Z10, Z6)
	UNZIP(Z12, Z13, Z7)

	STORE_NIBBLES(Z0, 0)
	STORE_NIBBLES(Z1, 1)
	STORE_NIBBLES(Z2, 2)
	STORE_NIBBLES(Z3, 3)
	STORE_NIBBLES(Z8, 4)
	STORE_NIBBLES(Z12, 5)
	STORE_NIBBLES(Z6, 6)
	STORE_NIBBLES(Z7, 7)
	ADDQ $const_wordBytes, TEXT_AT
	ADDQ $64, OFFSET
	CMPQ OFFSET, $const_slotBytes
	JNE  arrange

	FIRST_OF(Program_Groups, Group__size)
	LEAQ SLOT(const_FirstSetSlot)(SLOTS), OUT

group:
	MOVQ SLOTS, IN_A
	MOVL $(const_slotBytes/64), OFFSET

classify:
	PREFETCH_2_LINES
	LOAD_LAYER(ITEM)
	EACH_BYTE(FIRST_LAYER)
	MOVQ ITEM, IN_B
	MOVQ Group_Depth(ITEM), AX
	DECQ AX
	JZ   transpose

layer:
	ADDQ $Layer__size, IN_B
	LOAD_LAYER(IN_B)
	EACH_BYTE(NEXT_LAYER)
	DECQ AX
	JNZ  layer

	// Bit k of each byte of vector i goes to bit i of that byte of vector k.
transpose:
	SWAP(Z0, Z1, 1, BITS)
	SWAP(Z2, Z3, 1, BITS)
	SWAP(Z4, Z5, 1, BITS)
	SWAP(Z6, Z7, 1, BITS)
	SWAP(Z0, Z2, 2, PAIRS)
	SWAP(Z1, Z3, 2, PAIRS)
	SWAP(Z4, Z6, 2, PAIRS)
	SWAP(Z5, Z7, 2, PAIRS)
	SWAP(Z0, Z4, 4, NIBBLE)
	SWAP(Z1, Z5, 4, NIBBLE)
	SWAP(Z2, Z6, 4, NIBBLE)
	SWAP(Z3, Z7, 4, NIBBLE)
	EACH_BYTE(STORE_STREAM)
	ADDQ $64, IN_A
	ADDQ $64, OUT
	DECL OFFSET
	JNZ  classify

	ADDQ $SLOT(const_GroupSize-1), OUT
	ADDQ $Group__size, ITEM
	CMPQ ITEM, LAST
	JNE  group

	FIRST_OF(Program_Code, Instruction__size)
	LEAQ CARRIES, CARRY

execute:
	PREFETCH_2_LINES
	DISPATCH
	VMOVDQA64 (CARRY), Z0
	EACH_VECTOR(STEP)
	VMOVDQA64 Z0, (CARRY)
	NEXT(64)

star:
	VMOVDQA64 (CARRY), Z0
	EACH_VECTOR(STAR)
	VMOVDQA64 Z0, (CARRY)
	NEXT(64)

logic:
	CMPL AX, $const_And
	JEQ  and
	JHI  andNot
	EACH_VECTOR(OR)
	NEXT(64)

and:
	EACH_VECTOR(AND)
	NEXT(64)

andNot:
	EACH_VECTOR(AND_NOT)
	NEXT(64)

report:
	STREAM(Program_Ends(PROGRAM), IN_A)
	STREAM(Program_Accepted(PROGRAM), IN_B)
	LEAQ (ROUND)(DONE*1), OUT
	EACH_VECTOR(REPORT)
	ADDQ $const_slotBytes, DONE
	MORE_TILES
	JNE  tile

	VMOVDQU64 LINES, Round_lines(ROUND)
	VMOVDQU64 FLAGGED, Round_flagged(ROUND)
	VZEROUPPER
	RET
