//go:build !purego

// The AVX2 kernel: four stretches, and 16 vectors in a slot. Read run_amd64.h first.

#include "go_asm.h"
#include "textflag.h"
#include "run_amd64.h"

// While the text is arranged, all registers are scratch. After that:
#define NIBBLE  Y15 // 0x0f in each byte
#define PAIRS   Y14 // 0x33, to classify
#define BITS    Y13 // 0x55, to classify
#define ONES_IN Y14 // the number of ones in each nibble, to report; so are the rest
#define ZERO    Y13
#define LINES   Y12 // each stretch's lines so far
#define FLAGGED Y11
#define FLAG    Y10 // the bit of FLAGGED for the next word

// FLAG is kept here between tiles.
#define SAVED_FLAG (SLOT(const_maxSlots)+32*const_maxInstructions)(SLOTS)

#define EACH_VECTOR(do) \
	do(0); do(32); do(64); do(96); do(128); do(160); do(192); do(224); \
	do(256); do(288); do(320); do(352); do(384); do(416); do(448); do(480)

// LOAD_PAIR loads 64 bytes of two stretches, one into each half of the vectors.
#define LOAD_PAIR(low, high, xa, xb, xc, xd, ya, yb, yc, yd) \
	STRETCH(low);                   \
	VMOVDQU     (AX), xa;           \
	VMOVDQU     16(AX), xb;         \
	VMOVDQU     32(AX), xc;         \
	VMOVDQU     48(AX), xd;         \
	STRETCH(high);                  \
	VINSERTI128 $1, (AX), ya, ya;   \
	VINSERTI128 $1, 16(AX), yb, yb; \
	VINSERTI128 $1, 32(AX), yc, yc; \
	VINSERTI128 $1, 48(AX), yd, yd

#define ZIP(a, b, low, high) \
	VPUNPCKLBW b, a, low; \
	VPUNPCKHBW b, a, high

// RIFFLE_TWICE shuffles the bytes of Y0 to Y7 as one shuffles cards, twice.
#define RIFFLE_TWICE \
	ZIP(Y0, Y4, Y8, Y9);   \
	ZIP(Y1, Y5, Y10, Y11); \
	ZIP(Y2, Y6, Y12, Y13); \
	ZIP(Y3, Y7, Y14, Y15); \
	ZIP(Y8, Y12, Y0, Y1);  \
	ZIP(Y9, Y13, Y2, Y3);  \
	ZIP(Y10, Y14, Y4, Y5); \
	ZIP(Y11, Y15, Y6, Y7)

#define EACH_BYTE(do) \
	do(0, Y0); do(1, Y1); do(2, Y2); do(3, Y3); do(4, Y4); do(5, Y5); do(6, Y6); do(7, Y7)

#define STORE_NIBBLES(i, bytes) \
	VPSRLQ  $4, bytes, Y8;        \
	VPAND   NIBBLE, bytes, bytes; \
	VPAND   NIBBLE, Y8, Y8;       \
	VMOVDQA bytes, LOWS(i);       \
	VMOVDQA Y8, HIGHS(i)

#define LOAD_LAYER(layer) \
	VBROADCASTI128 Layer_Low(layer), Y8; \
	VBROADCASTI128 Layer_High(layer), Y9

#define LOOK_UP(i, sets) \
	VPSHUFB SLOT(i)(IN_A), Y8, Y10;   \
	VPSHUFB SLOT(8+i)(IN_A), Y9, Y11; \
	VPAND   Y10, Y11, sets

#define NEXT_LAYER(i, sets) \
	LOOK_UP(i, Y10); \
	VPOR Y10, sets, sets

// SWAP trades the bits of a outside the mask for those of b inside it.
#define SWAP(a, b, distance, mask) \
	VPSRLQ $distance, a, Y10;   \
	VPXOR  b, Y10, Y10;         \
	VPAND  mask, Y10, Y10;      \
	VPXOR  Y10, b, b;           \
	VPSLLQ $distance, Y10, Y10; \
	VPXOR  Y10, a, a

#define STORE_STREAM(i, stream) VMOVDQA stream, SLOT(i)(OUT)

// In STEP and STAR, Y0 is the carry.
#define STEP(at) \
	VMOVDQA at(IN_A), Y1;     \
	VPAND   at(IN_B), Y1, Y1; \
	VPADDQ  Y1, Y1, Y2;       \
	VPOR    Y0, Y2, Y2;       \
	VPSRLQ  $63, Y1, Y0;      \
	VMOVDQA Y2, at(OUT)

// Adding the set to the markers in it clears each of its bits that they run
// through, and sets the bit after.
#define STAR(at) \
	VMOVDQA at(IN_A), Y1; \
	VMOVDQA at(IN_B), Y2; \
	VPAND   Y1, Y2, Y3;   \
	VPADDQ  Y2, Y3, Y3;   \
	VPADDQ  Y0, Y3, Y3;   \
	VPXOR   Y2, Y3, Y3;   \
	VPOR    Y1, Y3, Y3;   \
	VPAND   Y2, Y3, Y0;   \
	VPSRLQ  $63, Y0, Y0;  \
	VMOVDQA Y3, at(OUT)

#define LOGIC(operation, at) \
	VMOVDQA   at(IN_B), Y1;     \
	operation at(IN_A), Y1, Y1; \
	VMOVDQA   Y1, at(OUT)

#define OR(at)      LOGIC(VPOR, at)
#define AND(at)     LOGIC(VPAND, at)
#define AND_NOT(at) LOGIC(VPANDN, at)

// IN_A is the line feeds, IN_B the markers, and OUT the Round plus DONE.
#define REPORT(at) \
	VMOVDQA  at(IN_A), Y0;                  \
	VMOVDQA  at(IN_B), Y1;                  \
	VPANDN   Y0, Y1, Y1;                    \
	VMOVDQU  Y0, (Round_ends+at)(OUT);      \
	VMOVDQU  Y1, (Round_left+at)(OUT);      \
	VMOVDQU  LINES, (Round_before+at)(OUT); \
	VPCMPEQQ ZERO, Y1, Y1;                  \
	VPANDN   FLAG, Y1, Y1;                  \
	VPOR     Y1, FLAGGED, FLAGGED;          \
	VPADDQ   FLAG, FLAG, FLAG;              \
	VPSRLQ   $4, Y0, Y1;                    \
	VPAND    NIBBLE, Y0, Y0;                \
	VPAND    NIBBLE, Y1, Y1;                \
	VPSHUFB  Y0, ONES_IN, Y0;               \
	VPSHUFB  Y1, ONES_IN, Y1;               \
	VPADDB   Y0, Y1, Y0;                    \
	VPSADBW  ZERO, Y0, Y0;                  \
	VPADDQ   Y0, LINES, LINES

DATA nibble<>(SB)/8, $0x0f0f0f0f0f0f0f0f
GLOBL nibble<>(SB), RODATA|NOPTR, $8

DATA pairs<>(SB)/8, $0x3333333333333333
GLOBL pairs<>(SB), RODATA|NOPTR, $8

DATA bits<>(SB)/8, $0x5555555555555555
GLOBL bits<>(SB), RODATA|NOPTR, $8

DATA one<>(SB)/8, $1
GLOBL one<>(SB), RODATA|NOPTR, $8

DATA onesIn<>+0(SB)/8, $0x0302020102010100
DATA onesIn<>+8(SB)/8, $0x0403030203020201
GLOBL onesIn<>(SB), RODATA|NOPTR, $16

// The frame is maxSlots*slotBytes + maxInstructions*32, 32 for SAVED_FLAG, and
// 64 to align them.
// func runAVX2(p *Program, r *Round, buf *byte)
TEXT ·runAVX2(SB), 0, $47200-24
	MOVQ p+0(FP), PROGRAM
	MOVQ r+8(FP), ROUND
	MOVQ buf+16(FP), TEXT_AT
	ENTER

	VPXOR   ZERO, ZERO, ZERO
	VMOVDQU ZERO, Round_lines(ROUND)
	VMOVDQU ZERO, Round_flagged(ROUND)
	LEAQ    CARRIES, CARRY
	MOVQ    (Program_Code+8)(PROGRAM), AX

clear:
	VMOVDQA      ZERO, (CARRY)
	ADDQ         $32, CARRY
	DECQ         AX
	JNZ          clear
	VPBROADCASTQ one<>(SB), FLAG
	VMOVDQA      FLAG, CARRIES
	VMOVDQA      FLAG, SAVED_FLAG

tile:
	FIND_AHEAD
	XORL OFFSET, OFFSET

	// Byte 8j+i of stretch s goes to byte j of word s of vector i.
arrange:
	LOAD_PAIR(0, 2, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	LOAD_PAIR(1, 3, X4, X5, X6, X7, Y4, Y5, Y6, Y7)
	PREFETCH_2_LINES
	RIFFLE_TWICE
	RIFFLE_TWICE
	VPBROADCASTQ nibble<>(SB), NIBBLE
	EACH_BYTE(STORE_NIBBLES)
	ADDQ         $const_wordBytes, TEXT_AT
	ADDQ         $32, OFFSET
	CMPQ         OFFSET, $const_slotBytes
	JNE          arrange

	VPBROADCASTQ pairs<>(SB), PAIRS
	VPBROADCASTQ bits<>(SB), BITS
	FIRST_OF(Program_Groups, Group__size)
	LEAQ         SLOT(const_FirstSetSlot)(SLOTS), OUT

group:
	MOVQ SLOTS, IN_A
	MOVL $(const_slotBytes/32), OFFSET

classify:
	LOAD_LAYER(ITEM)
	EACH_BYTE(LOOK_UP)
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
	SWAP(Y0, Y1, 1, BITS)
	SWAP(Y2, Y3, 1, BITS)
	SWAP(Y4, Y5, 1, BITS)
	SWAP(Y6, Y7, 1, BITS)
	SWAP(Y0, Y2, 2, PAIRS)
	SWAP(Y1, Y3, 2, PAIRS)
	SWAP(Y4, Y6, 2, PAIRS)
	SWAP(Y5, Y7, 2, PAIRS)
	SWAP(Y0, Y4, 4, NIBBLE)
	SWAP(Y1, Y5, 4, NIBBLE)
	SWAP(Y2, Y6, 4, NIBBLE)
	SWAP(Y3, Y7, 4, NIBBLE)
	EACH_BYTE(STORE_STREAM)
	ADDQ $32, IN_A
	ADDQ $32, OUT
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
	VMOVDQA (CARRY), Y0
	EACH_VECTOR(STEP)
	VMOVDQA Y0, (CARRY)
	NEXT(32)

star:
	VMOVDQA (CARRY), Y0
	EACH_VECTOR(STAR)
	VMOVDQA Y0, (CARRY)
	NEXT(32)

logic:
	CMPL AX, $const_And
	JEQ  and
	JHI  andNot
	EACH_VECTOR(OR)
	NEXT(32)

and:
	EACH_VECTOR(AND)
	NEXT(32)

andNot:
	EACH_VECTOR(AND_NOT)
	NEXT(32)

report:
	STREAM(Program_Ends(PROGRAM), IN_A)
	STREAM(Program_Accepted(PROGRAM), IN_B)
	LEAQ           (ROUND)(DONE*1), OUT
	VBROADCASTI128 onesIn<>(SB), ONES_IN
	VPXOR          ZERO, ZERO, ZERO
	VMOVDQU        Round_lines(ROUND), LINES
	VMOVDQU        Round_flagged(ROUND), FLAGGED
	VMOVDQA        SAVED_FLAG, FLAG
	EACH_VECTOR(REPORT)
	VMOVDQU        LINES, Round_lines(ROUND)
	VMOVDQU        FLAGGED, Round_flagged(ROUND)
	VMOVDQA        FLAG, SAVED_FLAG
	ADDQ           $const_slotBytes, DONE
	MORE_TILES
	JNE            tile

	VZEROUPPER
	RET
