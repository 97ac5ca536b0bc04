//go:build !purego

// The AVX2 kernel, with four stretches. Read run_amd64.h first.

#include "go_asm.h"
#include "textflag.h"
#include "run_amd64.h"

#define VECTOR     32
#define SLOT_SHIFT 8

// While the text is arranged, all registers are scratch. After that, Y0 to Y7 are
// a group's streams or the current stream.
#define TEMP_A  Y8
#define TEMP_B  Y9
#define NIBBLE  Y15 // 0x0f in each byte
#define LOW     Y10 // to classify: the layer
#define HIGH    Y11
#define PAIRS   Y12 // 0x33 in each byte
#define BITS    Y13 // 0x55
#define CARRIED Y10 // to execute: the carry
#define ONES_IN Y10 // to report: the number of ones in each nibble
#define ZERO    Y11
#define LINES   Y12 // each stretch's lines so far
#define FLAGGED Y13
#define FLAG    Y14 // the bit of FLAGGED for the next word

// The arranged text and its high nibbles lie after the carries.
#define ARRANGED(i) (SLOT(const_maxSlots)+(const_maxInstructions+i)*VECTOR)(SLOTS)
#define HIGHS(i)    ARRANGED(8+i)

// LOAD_PAIR loads 64 bytes of two stretches, one into each half of the vectors.
#define LOAD_PAIR(low, high, xa, xb, xc, xd, ya, yb, yc, yd) \
	STRETCH(low);                   \
	VMOVDQU     UNREAD(0), xa;      \
	VMOVDQU     UNREAD(16), xb;     \
	VMOVDQU     UNREAD(32), xc;     \
	VMOVDQU     UNREAD(48), xd;     \
	STRETCH(high);                  \
	ADDQ        TEXT_AT, AX;        \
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

#define EACH_VECTOR(do) \
do(0, Y0); do(1, Y1); do(2, Y2); do(3, Y3); do(4, Y4); do(5, Y5); do(6, Y6); do(7, Y7)

#define STORE_TEXT(i, text) \
	VMOVDQA text, ARRANGED(i);  \
	VPSRLQ  $4, text, text;     \
	VPAND   NIBBLE, text, text; \
	VMOVDQA text, HIGHS(i)

#define LOAD_LAYER \
	VBROADCASTI128 Layer_Low(LAYER), LOW;  \
	VBROADCASTI128 Layer_High(LAYER), HIGH

// A shuffle ignores bits 4 to 6 of the text, and gives zero beyond ASCII.
#define FIRST_LAYER(i, sets) \
	VPSHUFB ARRANGED(i), LOW, TEMP_A; \
	VPSHUFB HIGHS(i), HIGH, TEMP_B;   \
	VPAND   TEMP_A, TEMP_B, sets

#define NEXT_LAYER(i, sets) \
	FIRST_LAYER(i, TEMP_A); \
	VPOR TEMP_A, sets, sets

// SWAP trades the bits of a outside the mask for those of b inside it.
#define SWAP(a, b, distance, mask) \
	VPSRLQ $distance, a, TEMP_A;      \
	VPXOR  b, TEMP_A, TEMP_A;         \
	VPAND  mask, TEMP_A, TEMP_A;      \
	VPXOR  TEMP_A, b, b;              \
	VPSLLQ $distance, TEMP_A, TEMP_A; \
	VPXOR  TEMP_A, a, a

#define STORE_STREAM(i, stream) VMOVDQA stream, SLOT(i)(OPERAND)

#define IN_SLOT(i) (i*VECTOR)(OPERAND)

#define STEP(i, current) \
	VPADDQ current, current, TEMP_A;   \
	VPOR   CARRIED, TEMP_A, TEMP_A;    \
	VPSRLQ $63, current, CARRIED;      \
	VPAND  IN_SLOT(i), TEMP_A, current

// In the sum, each marker starts a carry that clears the set's bits after it.
#define STAR(i, current) \
	VPOR   IN_SLOT(i), current, TEMP_A; \
	VPADDQ current, TEMP_A, TEMP_A;     \
	VPADDQ CARRIED, TEMP_A, TEMP_A;     \
	VPANDN IN_SLOT(i), TEMP_A, TEMP_A;  \
	VPOR   TEMP_A, current, current;    \
	VPSRLQ $63, current, CARRIED

#define OR(i, current)    VPOR IN_SLOT(i), current, current
#define STORE(i, current) VMOVDQA current, IN_SLOT(i)
#define LOAD(i, current)  VMOVDQA IN_SLOT(i), current
#define AND(i, current)   VPAND IN_SLOT(i), current, current

#define AND_NOT(i, current) \
	VMOVDQA IN_SLOT(i), TEMP_A;      \
	VPANDN  current, TEMP_A, current

// TEMP_A is all ones.
#define LOAD_NOT(i, current) VPXOR IN_SLOT(i), TEMP_A, current

// The slot holds the line feeds.
#define REPORT(i, current) \
	VMOVDQA  IN_SLOT(i), TEMP_A;               \
	VPANDN   TEMP_A, current, current;         \
	VMOVDQU  TEMP_A, (3*i*VECTOR)(NOTES);      \
	VMOVDQU  current, ((3*i+1)*VECTOR)(NOTES); \
	VMOVDQU  LINES, ((3*i+2)*VECTOR)(NOTES);   \
	VPCMPEQQ ZERO, current, current;           \
	VPANDN   FLAG, current, current;           \
	VPOR     current, FLAGGED, FLAGGED;        \
	VPADDQ   FLAG, FLAG, FLAG;                 \
	VPSRLQ   $4, TEMP_A, TEMP_B;               \
	VPAND    NIBBLE, TEMP_A, TEMP_A;           \
	VPAND    NIBBLE, TEMP_B, TEMP_B;           \
	VPSHUFB  TEMP_A, ONES_IN, TEMP_A;          \
	VPSHUFB  TEMP_B, ONES_IN, TEMP_B;          \
	VPADDB   TEMP_A, TEMP_B, TEMP_A;           \
	VPSADBW  ZERO, TEMP_A, TEMP_A;             \
	VPADDQ   TEMP_A, LINES, LINES

DATA nibble<>(SB)/8, $0x0f0f0f0f0f0f0f0f
GLOBL nibble<>(SB), RODATA|NOPTR, $8

DATA pairs<>(SB)/8, $0x3333333333333333
GLOBL pairs<>(SB), RODATA|NOPTR, $8

DATA bits<>(SB)/8, $0x5555555555555555
GLOBL bits<>(SB), RODATA|NOPTR, $8

DATA onesIn<>+0(SB)/8, $0x0302020102010100
DATA onesIn<>+8(SB)/8, $0x0403030203020201
GLOBL onesIn<>(SB), RODATA|NOPTR, $16

// The frame holds maxSlots slots, maxInstructions carries and 16 vectors of text,
// and 64 bytes to align them.
// func runAVX2(p *Program, r *Round, buf *byte)
TEXT ·runAVX2(SB), 0, $27200-24
	MOVQ p+0(FP), PROGRAM
	MOVQ r+8(FP), ROUND
	MOVQ buf+16(FP), TEXT_AT
	ENTER

	FIRST_OF(Program_Code, Instruction__size)
	LEAQ CARRIES, CARRY

firstCarry:
	CMPB         Instruction_Op(ITEM), $const_Star
	JHI          noCarry
	MOVBLZX      Instruction_Carry(ITEM), AX
	VMOVQ        AX, X0
	VPBROADCASTQ X0, Y0
	VMOVDQA      Y0, (CARRY)
	ADDQ         $VECTOR, CARRY

noCarry:
	ADDQ $Instruction__size, ITEM
	CMPQ ITEM, LAST
	JNE  firstCarry

tile:
	FIRST_OF(Program_Groups, Group__size)
	XORL OFFSET, OFFSET

	// Byte 8j+i of stretch s goes to byte j of word s of vector i.
arrange:
	LOAD_PAIR(0, 2, X0, X1, X2, X3, Y0, Y1, Y2, Y3)
	LOAD_PAIR(1, 3, X4, X5, X6, X7, Y4, Y5, Y6, Y7)
	PREFETCH_2_LINES(0)
	RIFFLE_TWICE
	RIFFLE_TWICE
	VPBROADCASTQ nibble<>(SB), NIBBLE
	VPBROADCASTQ pairs<>(SB), PAIRS
	VPBROADCASTQ bits<>(SB), BITS
	EACH_VECTOR(STORE_TEXT)

	MOVQ Program_Groups(PROGRAM), ITEM
	LEAQ (SLOTS)(OFFSET*1), OPERAND

classify:
	MOVQ ITEM, LAYER
	LOAD_LAYER
	EACH_VECTOR(FIRST_LAYER)
	MOVQ Group_Depth(ITEM), AX
	DECQ AX
	JZ   transpose

layer:
	ADDQ $Layer__size, LAYER
	LOAD_LAYER
	EACH_VECTOR(NEXT_LAYER)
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
	EACH_VECTOR(STORE_STREAM)
	ADDQ $SLOT(const_GroupSize), OPERAND
	ADDQ $Group__size, ITEM
	CMPQ ITEM, LAST
	JNE  classify

	PREFETCH_2_LINES(128)
	ADDQ $(8*VECTOR), AHEAD
	ADDQ $const_wordBytes, TEXT_AT
	ADDQ $VECTOR, OFFSET
	CMPQ OFFSET, $SLOT(1)
	JNE  arrange

	FIRST_OF(Program_Code, Instruction__size)
	LEAQ CARRIES, CARRY

execute:
	FIND(Instruction_Slot(ITEM))
	MOVBLZX Instruction_Op(ITEM), AX
	CMPL    AX, $const_Star
	JHI     logic
	VMOVDQA (CARRY), CARRIED
	JEQ     star
	EACH_VECTOR(STEP)
	VMOVDQA CARRIED, (CARRY)
	ADDQ    $VECTOR, CARRY
	NEXT

star:
	EACH_VECTOR(STAR)
	VMOVDQA CARRIED, (CARRY)
	ADDQ    $VECTOR, CARRY
	NEXT

logic:
	CMPL AX, $const_Store
	JEQ  store
	JHI  rarer
	EACH_VECTOR(OR)
	NEXT

store:
	EACH_VECTOR(STORE)
	NEXT

rarer:
	CMPL AX, $const_And
	JEQ  and
	JHI  negated
	EACH_VECTOR(LOAD)
	NEXT

and:
	EACH_VECTOR(AND)
	NEXT

negated:
	CMPL AX, $const_AndNot
	JNE  loadNot
	EACH_VECTOR(AND_NOT)
	NEXT

loadNot:
	VPCMPEQQ TEMP_A, TEMP_A, TEMP_A
	EACH_VECTOR(LOAD_NOT)
	NEXT

report:
	FIND(Program_Ends(PROGRAM))
	VBROADCASTI128 onesIn<>(SB), ONES_IN
	VPXOR          ZERO, ZERO, ZERO
	VMOVDQU        Round_lines(ROUND), LINES
	VMOVDQU        Round_flagged(ROUND), FLAGGED
	VPBROADCASTQ   Round_flag(ROUND), FLAG
	EACH_VECTOR(REPORT)
	VMOVDQU        LINES, Round_lines(ROUND)
	VMOVDQU        FLAGGED, Round_flagged(ROUND)
	TILE_DONE
	JNE            tile

	VZEROUPPER
	RET
