//go:build !purego

// The AVX-512 kernel, with eight stretches. It needs only AVX-512 F and BW. Read
// run_amd64.h first.

#include "go_asm.h"
#include "textflag.h"
#include "run_amd64.h"

#define VECTOR     64
#define SLOT_SHIFT 9

// Z0 to Z7 are a group's streams or the current stream. To classify, Z8 to Z15
// are the text and Z16 to Z23 its high nibbles.
#define CARRIED Z8 // to execute: the carry
#define ONES_IN Z16 // to report: the number of ones in each nibble
#define ZERO    Z17
#define LINES   Z18 // each stretch's lines so far
#define FLAGGED Z19
#define FLAG    Z20 // the bit of FLAGGED for the next word
#define EVENS   Z24 // to arrange: picks the even dwords of two vectors
#define ODDS    Z25
#define FLIP    Z26 // transposes the 4 by 4 bytes of each 16
#define LOW     Z24 // to classify: the layer
#define HIGH    Z25
#define TEMP_A  Z27
#define TEMP_B  Z28
#define NIBBLE  Z29 // 0x0f in each byte
#define PAIRS   Z30 // 0x33
#define BITS    Z31 // 0x55

// Truth tables for VPTERNLOGQ $table, c, b, a, which writes a.
#define A_OR_B_AND_C     $0xf8 // a | b&c
#define A_OR_B_AND_NOT_C $0xf4 // a | b&^c
#define A_OR_B_WITHIN_C  $0xa8 // (a|b) & c
#define C_PICKS_A_OR_B   $0xe4 // a&c | b&^c
#define C_PICKS_B_OR_A   $0xd8 // b&c | a&^c
#define A_AND_NOT_C      $0x50
#define NOT_C            $0x55

#define LOAD_TEXT(n, out) \
	STRETCH(n);                \
	VMOVDQU64  UNREAD(0), out; \
	PREFETCHT0 UNREAD(192)

// UNZIP parts the dwords of a and b: the even ones go to a, the odd ones to odd.
#define UNZIP(a, b, odd) \
	VMOVDQA64 a, odd;      \
	VPERMT2D  b, EVENS, a; \
	VPERMT2D  b, ODDS, odd

#define EACH_BYTE(do) \
	do(Z8, Z16, Z0); do(Z9, Z17, Z1); do(Z10, Z18, Z2); do(Z11, Z19, Z3);  \
	do(Z12, Z20, Z4); do(Z13, Z21, Z5); do(Z14, Z22, Z6); do(Z15, Z23, Z7)

#define HIGH_NIBBLES(text, high, sets) \
	VPSRLQ $4, text, high;    \
	VPANDQ NIBBLE, high, high

#define LOAD_LAYER \
	VBROADCASTI32X4 Layer_Low(LAYER), LOW;  \
	VBROADCASTI32X4 Layer_High(LAYER), HIGH

// A shuffle ignores bits 4 to 6 of the text, and gives zero beyond ASCII.
#define LOOK_UP(text, high) \
	VPSHUFB text, LOW, TEMP_A; \
	VPSHUFB high, HIGH, TEMP_B

#define FIRST_LAYER(text, high, sets) \
	LOOK_UP(text, high);        \
	VPANDQ TEMP_A, TEMP_B, sets

#define NEXT_LAYER(text, high, sets) \
	LOOK_UP(text, high);                          \
	VPTERNLOGQ A_OR_B_AND_C, TEMP_A, TEMP_B, sets

// SWAP trades the bits of a outside the mask for those of b inside it.
#define SWAP(a, b, distance, mask) \
	VPSLLQ     $distance, b, TEMP_A;            \
	VPSRLQ     $distance, a, TEMP_B;            \
	VPTERNLOGQ C_PICKS_A_OR_B, mask, TEMP_A, a; \
	VPTERNLOGQ C_PICKS_B_OR_A, mask, TEMP_B, b

#define EACH_VECTOR(do) \
do(0, Z0); do(1, Z1); do(2, Z2); do(3, Z3); do(4, Z4); do(5, Z5); do(6, Z6); do(7, Z7)

#define STORE_STREAM(i, stream) VMOVDQA64 stream, SLOT(i)(OPERAND)

#define IN_SLOT(i) (i*VECTOR)(OPERAND)

#define STEP(i, current, carryIn, carryOut) \
	VPSRLQ     $63, current, carryOut;                       \
	VPADDQ     current, current, current;                    \
	VPTERNLOGQ A_OR_B_WITHIN_C, IN_SLOT(i), carryIn, current

#define TWO_STEPS(i, a, b) \
	STEP(i, a, CARRIED, TEMP_A);    \
	STEP((i+1), b, TEMP_A, CARRIED)

// In the sum, each marker starts a carry that clears the set's bits after it.
#define STAR(i, current) \
	VMOVDQA64  IN_SLOT(i), TEMP_A;                        \
	VPORQ      TEMP_A, current, TEMP_B;                   \
	VPADDQ     current, TEMP_B, TEMP_B;                   \
	VPADDQ     CARRIED, TEMP_B, TEMP_B;                   \
	VPTERNLOGQ A_OR_B_AND_NOT_C, TEMP_B, TEMP_A, current; \
	VPSRLQ     $63, current, CARRIED

#define OR(i, current)       VPORQ IN_SLOT(i), current, current
#define STORE(i, current)    VMOVDQA64 current, IN_SLOT(i)
#define LOAD(i, current)     VMOVDQA64 IN_SLOT(i), current
#define AND(i, current)      VPANDQ IN_SLOT(i), current, current
#define AND_NOT(i, current)  VPTERNLOGQ A_AND_NOT_C, IN_SLOT(i), current, current
#define LOAD_NOT(i, current) VPTERNLOGQ NOT_C, IN_SLOT(i), current, current

// The slot holds the line feeds.
#define REPORT(i, current) \
	VMOVDQA64 IN_SLOT(i), TEMP_A;               \
	VPANDNQ   TEMP_A, current, current;         \
	VMOVDQU64 TEMP_A, (3*i*VECTOR)(NOTES);      \
	VMOVDQU64 current, ((3*i+1)*VECTOR)(NOTES); \
	VMOVDQU64 LINES, ((3*i+2)*VECTOR)(NOTES);   \
	VPTESTMQ  current, current, K1;             \
	VPORQ     FLAG, FLAGGED, K1, FLAGGED;       \
	VPADDQ    FLAG, FLAG, FLAG;                 \
	VPSRLQ    $4, TEMP_A, TEMP_B;               \
	VPANDQ    NIBBLE, TEMP_A, TEMP_A;           \
	VPANDQ    NIBBLE, TEMP_B, TEMP_B;           \
	VPSHUFB   TEMP_A, ONES_IN, TEMP_A;          \
	VPSHUFB   TEMP_B, ONES_IN, TEMP_B;          \
	VPADDB    TEMP_A, TEMP_B, TEMP_A;           \
	VPSADBW   ZERO, TEMP_A, TEMP_A;             \
	VPADDQ    TEMP_A, LINES, LINES

#define BROADCAST(word, out) \
	MOVQ         $word, AX; \
	VPBROADCASTQ AX, out

DATA evens<>+0(SB)/8, $0x0000000200000000
DATA evens<>+8(SB)/8, $0x0000000600000004
DATA evens<>+16(SB)/8, $0x0000000a00000008
DATA evens<>+24(SB)/8, $0x0000000e0000000c
DATA evens<>+32(SB)/8, $0x0000001200000010
DATA evens<>+40(SB)/8, $0x0000001600000014
DATA evens<>+48(SB)/8, $0x0000001a00000018
DATA evens<>+56(SB)/8, $0x0000001e0000001c
GLOBL evens<>(SB), RODATA|NOPTR, $64

DATA odds<>+0(SB)/8, $0x0000000300000001
DATA odds<>+8(SB)/8, $0x0000000700000005
DATA odds<>+16(SB)/8, $0x0000000b00000009
DATA odds<>+24(SB)/8, $0x0000000f0000000d
DATA odds<>+32(SB)/8, $0x0000001300000011
DATA odds<>+40(SB)/8, $0x0000001700000015
DATA odds<>+48(SB)/8, $0x0000001b00000019
DATA odds<>+56(SB)/8, $0x0000001f0000001d
GLOBL odds<>(SB), RODATA|NOPTR, $64

DATA flip<>+0(SB)/8, $0x0d0905010c080400
DATA flip<>+8(SB)/8, $0x0f0b07030e0a0602
GLOBL flip<>(SB), RODATA|NOPTR, $16

DATA onesIn<>+0(SB)/8, $0x0302020102010100
DATA onesIn<>+8(SB)/8, $0x0403030203020201
GLOBL onesIn<>(SB), RODATA|NOPTR, $16

// The frame holds maxSlots slots and maxInstructions carries, and 64 bytes to align them.
// func runAVX512(p *Program, r *Round, buf *byte)
TEXT ·runAVX512(SB), 0, $53312-24
	MOVQ p+0(FP), PROGRAM
	MOVQ r+8(FP), ROUND
	MOVQ buf+16(FP), TEXT_AT
	ENTER

	BROADCAST(0x0f0f0f0f0f0f0f0f, NIBBLE)
	BROADCAST(0x3333333333333333, PAIRS)
	BROADCAST(0x5555555555555555, BITS)
	VBROADCASTI32X4 flip<>(SB), FLIP

	FIRST_OF(Program_Code, Instruction__size)
	LEAQ CARRIES, CARRY

firstCarry:
	CMPB         Instruction_Op(ITEM), $const_Star
	JHI          noCarry
	MOVBLZX      Instruction_Carry(ITEM), AX
	VMOVQ        AX, X0
	VPBROADCASTQ X0, Z0
	VMOVDQA64    Z0, (CARRY)
	ADDQ         $VECTOR, CARRY

noCarry:
	ADDQ $Instruction__size, ITEM
	CMPQ ITEM, LAST
	JNE  firstCarry

tile:
	FIRST_OF(Program_Groups, Group__size)
	XORL OFFSET, OFFSET

	// Byte 8j+i of stretch s goes to byte j of word s of vector i, which is Z8+i.
arrange:
	LOAD_TEXT(0, Z8)
	LOAD_TEXT(1, Z0)
	LOAD_TEXT(2, Z1)
	LOAD_TEXT(3, Z2)
	LOAD_TEXT(4, Z3)
	LOAD_TEXT(5, Z4)
	LOAD_TEXT(6, Z5)
	LOAD_TEXT(7, Z6)
	VMOVDQU64 evens<>(SB), EVENS
	VMOVDQU64 odds<>(SB), ODDS
	PREFETCH_2_LINES(0)

	// Part the bytes by bit 2 of i.
	UNZIP(Z8, Z0, Z12)
	UNZIP(Z1, Z2, Z16)
	UNZIP(Z3, Z4, Z17)
	UNZIP(Z5, Z6, Z18)

	// Give each dword one i.
	VPSHUFB FLIP, Z8, Z8
	VPSHUFB FLIP, Z1, Z1
	VPSHUFB FLIP, Z3, Z3
	VPSHUFB FLIP, Z5, Z5
	VPSHUFB FLIP, Z12, Z12
	VPSHUFB FLIP, Z16, Z16
	VPSHUFB FLIP, Z17, Z17
	VPSHUFB FLIP, Z18, Z18
	PREFETCH_2_LINES(128)

	// Part them by bit 0 of i, and then by bit 1.
	UNZIP(Z8, Z1, Z9)
	UNZIP(Z3, Z5, Z0)
	UNZIP(Z12, Z16, Z13)
	UNZIP(Z17, Z18, Z2)
	UNZIP(Z8, Z3, Z10)
	UNZIP(Z9, Z0, Z11)
	UNZIP(Z12, Z17, Z14)
	UNZIP(Z13, Z2, Z15)
	EACH_BYTE(HIGH_NIBBLES)
	PREFETCH_2_LINES(256)

	MOVQ Program_Groups(PROGRAM), ITEM
	LEAQ (SLOTS)(OFFSET*1), OPERAND

classify:
	MOVQ ITEM, LAYER
	LOAD_LAYER
	EACH_BYTE(FIRST_LAYER)
	MOVQ Group_Depth(ITEM), AX
	DECQ AX
	JZ   transpose

layer:
	ADDQ $Layer__size, LAYER
	LOAD_LAYER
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
	EACH_VECTOR(STORE_STREAM)
	ADDQ $SLOT(const_GroupSize), OPERAND
	ADDQ $Group__size, ITEM
	CMPQ ITEM, LAST
	JNE  classify

	PREFETCH_2_LINES(384)
	ADDQ $(8*VECTOR), AHEAD
	ADDQ $const_wordBytes, TEXT_AT
	ADDQ $VECTOR, OFFSET
	CMPQ OFFSET, $SLOT(1)
	JNE  arrange

	FIRST_OF(Program_Code, Instruction__size)
	LEAQ CARRIES, CARRY

execute:
	FIND(Instruction_Slot(ITEM))
	MOVBLZX   Instruction_Op(ITEM), AX
	CMPL      AX, $const_Star
	JHI       logic
	VMOVDQA64 (CARRY), CARRIED
	JEQ       star
	TWO_STEPS(0, Z0, Z1)
	TWO_STEPS(2, Z2, Z3)
	TWO_STEPS(4, Z4, Z5)
	TWO_STEPS(6, Z6, Z7)
	VMOVDQA64 CARRIED, (CARRY)
	ADDQ      $VECTOR, CARRY
	NEXT

star:
	EACH_VECTOR(STAR)
	VMOVDQA64 CARRIED, (CARRY)
	ADDQ      $VECTOR, CARRY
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
	EACH_VECTOR(LOAD_NOT)
	NEXT

report:
	FIND(Program_Ends(PROGRAM))
	VBROADCASTI32X4 onesIn<>(SB), ONES_IN
	VPXORQ          ZERO, ZERO, ZERO
	VMOVDQU64       Round_lines(ROUND), LINES
	VMOVDQU64       Round_flagged(ROUND), FLAGGED
	VPBROADCASTQ    Round_flag(ROUND), FLAG
	EACH_VECTOR(REPORT)
	VMOVDQU64       LINES, Round_lines(ROUND)
	VMOVDQU64       FLAGGED, Round_flagged(ROUND)
	TILE_DONE
	JNE             tile

	VZEROUPPER
	RET
