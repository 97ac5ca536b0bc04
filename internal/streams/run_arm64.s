//go:build !purego

// The NEON kernel, with two stretches. round.go explains stretches and tiles, and
// movesFrom in prove.go defines the instructions. A tile is 16 vectors.
//
// For each tile, it does four things:
//
//	arrange   load 64 bytes of each stretch, and sort them into eight vectors
//	classify  turn those into one vector of each group's streams; both, 16 times
//	execute   run the instructions
//	report    note the line feeds and the unaccepted lines in the Round

#include "go_asm.h"
#include "textflag.h"

#define VECTOR     16
#define SLOT_SHIFT 8
#define SLOT(n)    ((n)<<SLOT_SHIFT)

// R0 is scratch.
#define PROGRAM R2 // *Program
#define ROUND   R3 // *Round
#define TEXT_0  R4 // the unread text of each stretch
#define TEXT_1  R5
#define SLOTS   R6 // the slots, on the stack
#define CARRIES R7 // a vector for each Step and Star, after the slots
#define CARRY   R8 // the next one's: the top bit of each word counts
#define ITEM    R9 // the group or instruction
#define ITEMS   R10 // how many are left
#define OPERAND R11 // the slot that is read or written
#define LAYER   R12 // *Layer
#define OFFSET  R13 // of a vector in its slot
#define WORDS   R14 // the words of both stretches that are still to do
#define NOTES   R15 // where the Round's notes go on

// To classify, V0 to V7 are a group's streams, V8 to V15 the text's low nibbles
// and V16 to V23 its high ones. To execute, V0 to V15 are the current stream, and
// V16 to V19 a part of the slot.
#define TEMP_A  V24
#define TEMP_B  V25
#define LOW     V26 // to classify: the layer
#define HIGH    V27
#define CARRIED V26 // to execute: the carry
#define LINES   V26 // to report: each stretch's lines so far
#define FLAGGED V27
#define FLAG    V28 // the bit of FLAGGED for the next word
#define NIBBLE  V29 // 0x0f in each byte
#define PAIRS   V30 // 0x33
#define BITS    V31 // 0x55

// FIND points OPERAND at a slot.
#define FIND(slot) \
	MOVBU slot, OPERAND;                      \
	ADD   OPERAND<<SLOT_SHIFT, SLOTS, OPERAND

// UNZIP parts the bytes of a and b into the even and the odd ones.
#define UNZIP(a, b, even, odd) \
	VUZP1 b.B16, a.B16, even.B16; \
	VUZP2 b.B16, a.B16, odd.B16

#define EACH_BYTE(do) \
	do(V8, V16, V0); do(V9, V17, V1); do(V10, V18, V2); do(V11, V19, V3);  \
	do(V12, V20, V4); do(V13, V21, V5); do(V14, V22, V6); do(V15, V23, V7)

#define SPLIT_NIBBLES(low, high, sets) \
	VUSHR $4, low.B16, high.B16;       \
	VAND  NIBBLE.B16, low.B16, low.B16

#define FIRST_LAYER(low, high, sets) \
	VTBL low.B16, [LOW.B16], TEMP_A.B16;   \
	VTBL high.B16, [HIGH.B16], TEMP_B.B16; \
	VAND TEMP_A.B16, TEMP_B.B16, sets.B16

#define NEXT_LAYER(low, high, sets) \
	FIRST_LAYER(low, high, TEMP_A);     \
	VORR TEMP_A.B16, sets.B16, sets.B16

// SWAP trades the bits of a outside the mask for those of b inside it.
#define SWAP(a, b, distance, mask) \
	VSHL  $distance, b.B16, TEMP_A.B16; \
	VUSHR $distance, a.B16, TEMP_B.B16; \
	VBIF  mask.B16, TEMP_A.B16, a.B16;  \
	VBIT  mask.B16, TEMP_B.B16, b.B16

#define SWAP_NIBBLES(a, b) \
	VMOV a.B16, TEMP_A.B16;    \
	VSLI $4, b.B16, a.B16;     \
	VSRI $4, TEMP_A.B16, b.B16

// EACH_VECTOR gives a macro each vector of the current stream, that of the slot,
// and the current stream's vector before.
#define EACH_VECTOR(do) \
	FOUR_VECTORS(do, CARRIED, V0, V1, V2, V3); \
	FOUR_VECTORS(do, V3, V4, V5, V6, V7);      \
	FOUR_VECTORS(do, V7, V8, V9, V10, V11);    \
	FOUR_VECTORS(do, V11, V12, V13, V14, V15)

#define FOUR_VECTORS(do, previous, a, b, c, d) \
	VLD1.P 64(OPERAND), [V16.B16, V17.B16, V18.B16, V19.B16];         \
	do(a, V16, previous); do(b, V17, a); do(c, V18, b); do(d, V19, c)

// STEP goes from the last vector to the first, as each needs the one before as it was.
#define FOUR_STEPS(at, previous, a, b, c, d) \
	FLDPQ at(OPERAND), (F16, F17);                                            \
	FLDPQ (at+32)(OPERAND), (F18, F19);                                       \
	STEP(d, V19, c); STEP(c, V18, b); STEP(b, V17, a); STEP(a, V16, previous)

#define STEP(current, slot, previous) \
	VADD current.D2, current.D2, current.D2; \
	VSRI $63, previous.D2, current.D2;       \
	VAND slot.B16, current.B16, current.B16

// In the sum, each marker starts a carry that clears the set's bits after it.
#define STAR(current, slot, previous) \
	VORR  current.B16, slot.B16, TEMP_A.B16;  \
	VADD  current.D2, TEMP_A.D2, TEMP_B.D2;   \
	VUSRA $63, previous.D2, TEMP_B.D2;        \
	VBIF  TEMP_B.B16, TEMP_A.B16, current.B16

#define EITHER(current, slot, previous) VORR slot.B16, current.B16, current.B16
#define BOTH(current, slot, previous)   VAND slot.B16, current.B16, current.B16

// The assembler has no BIC or NOT for vectors. TEMP_A is all zeros for the first
// of these, and all ones for the second.
#define WITHOUT(current, slot, previous)  VBIT slot.B16, TEMP_A.B16, current.B16
#define OPPOSITE(current, slot, previous) VEOR slot.B16, TEMP_A.B16, current.B16

// The slot holds the line feeds. Their number is summed in the lowest byte of a word.
#define REPORT(current, slot, previous) \
	VAND   slot.B16, current.B16, current.B16; \
	VEOR   slot.B16, current.B16, current.B16; \
	VST1.P [slot.B16], VECTOR(NOTES);          \
	VST1.P [current.B16], VECTOR(NOTES);       \
	VST1.P [LINES.B16], VECTOR(NOTES);         \
	VCMTST current.D2, current.D2, TEMP_A.D2;  \
	VBIT   FLAG.B16, TEMP_A.B16, FLAGGED.B16;  \
	VADD   FLAG.D2, FLAG.D2, FLAG.D2;          \
	VCNT   slot.B16, TEMP_A.B16;               \
	VUSRA  $32, TEMP_A.D2, TEMP_A.D2;          \
	VUSRA  $16, TEMP_A.D2, TEMP_A.D2;          \
	VUSRA  $8, TEMP_A.D2, TEMP_A.D2;           \
	VSHL   $56, TEMP_A.D2, TEMP_A.D2;          \
	VUSRA  $56, TEMP_A.D2, LINES.D2

// The frame holds maxSlots slots and maxInstructions carries, and 80 bytes to align them.
// func runNEON(p *Program, r *Round, buf *byte)
TEXT ·runNEON(SB), 0, $21584-24
	MOVD p+0(FP), PROGRAM
	MOVD r+8(FP), ROUND
	MOVD buf+16(FP), R0
	LDP  Round_starts(ROUND), (TEXT_0, TEXT_1)
	ADD  R0, TEXT_0
	ADD  R0, TEXT_1
	MOVD Round_words(ROUND), WORDS
	MOVD Round_aligned(ROUND), R0
	ADD  $Round_notes, ROUND, NOTES
	ADD  R0<<3, NOTES
	ADD  $(8+63), RSP, SLOTS                   // the link register lies at RSP
	AND  $-64, SLOTS
	ADD  $SLOT(const_maxSlots), SLOTS, CARRIES

	VMOVI $0x0f, NIBBLE.B16
	VMOVI $0x33, PAIRS.B16
	VMOVI $0x55, BITS.B16
	MOVD  Round_flag(ROUND), R0
	VDUP  R0, FLAG.D2

	LDP  Program_Code(PROGRAM), (ITEM, ITEMS)
	MOVD CARRIES, CARRY

firstCarry:
	MOVBU Instruction_Op(ITEM), R0
	CMP   $const_Star, R0
	BHI   noCarry
	MOVBU Instruction_Carry(ITEM), R0
	LSL   $63, R0
	STP.P (R0, R0), VECTOR(CARRY)

noCarry:
	ADD  $Instruction__size, ITEM
	SUBS $1, ITEMS
	BNE  firstCarry

tile:
	MOVD ZR, OFFSET

	// Byte 8j+i of stretch s goes to byte j of word s of vector i, which is V8+i.
arrange:
	VLD4.P 64(TEXT_0), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD4.P 64(TEXT_1), [V4.B16, V5.B16, V6.B16, V7.B16]
	UNZIP(V0, V4, V8, V12)
	UNZIP(V1, V5, V9, V13)
	UNZIP(V2, V6, V10, V14)
	UNZIP(V3, V7, V11, V15)
	EACH_BYTE(SPLIT_NIBBLES)
	LDP    Program_Groups(PROGRAM), (ITEM, ITEMS)
	ADD    OFFSET, SLOTS, OPERAND

classify:
	MOVD   ITEM, LAYER
	MOVD   Group_Depth(ITEM), R0
	VLD1.P Layer__size(LAYER), [LOW.B16, HIGH.B16]
	EACH_BYTE(FIRST_LAYER)
	SUBS   $1, R0
	BEQ    transpose

layer:
	VLD1.P Layer__size(LAYER), [LOW.B16, HIGH.B16]
	EACH_BYTE(NEXT_LAYER)
	SUBS   $1, R0
	BNE    layer

	// Bit k of each byte of vector i goes to bit i of that byte of vector k.
transpose:
	SWAP(V0, V1, 1, BITS)
	SWAP(V2, V3, 1, BITS)
	SWAP(V4, V5, 1, BITS)
	SWAP(V6, V7, 1, BITS)
	SWAP(V0, V2, 2, PAIRS)
	SWAP(V1, V3, 2, PAIRS)
	SWAP(V4, V6, 2, PAIRS)
	SWAP(V5, V7, 2, PAIRS)
	SWAP_NIBBLES(V0, V4)
	SWAP_NIBBLES(V1, V5)
	SWAP_NIBBLES(V2, V6)
	SWAP_NIBBLES(V3, V7)
	FMOVQ F0, SLOT(0)(OPERAND)
	FMOVQ F1, SLOT(1)(OPERAND)
	FMOVQ F2, SLOT(2)(OPERAND)
	FMOVQ F3, SLOT(3)(OPERAND)
	FMOVQ F4, SLOT(4)(OPERAND)
	FMOVQ F5, SLOT(5)(OPERAND)
	FMOVQ F6, SLOT(6)(OPERAND)
	FMOVQ F7, SLOT(7)(OPERAND)
	ADD   $SLOT(const_GroupSize), OPERAND
	ADD   $Group__size, ITEM
	SUBS  $1, ITEMS
	BNE   classify

	ADD $VECTOR, OFFSET
	CMP $SLOT(1), OFFSET
	BNE arrange

	LDP  Program_Code(PROGRAM), (ITEM, ITEMS)
	MOVD CARRIES, CARRY

execute:
	FIND(Instruction_Slot(ITEM))
	MOVBU  Instruction_Op(ITEM), R0
	CMP    $const_Star, R0
	BHI    logic
	VLD1   (CARRY), [CARRIED.B16]
	BEQ    star
	VST1.P [V15.B16], VECTOR(CARRY)
	FOUR_STEPS(192, V11, V12, V13, V14, V15)
	FOUR_STEPS(128, V7, V8, V9, V10, V11)
	FOUR_STEPS(64, V3, V4, V5, V6, V7)
	FOUR_STEPS(0, CARRIED, V0, V1, V2, V3)
	B      next

star:
	EACH_VECTOR(STAR)
	VST1.P [V15.B16], VECTOR(CARRY)
	B      next

logic:
	CMP $const_Store, R0
	BEQ store
	BHI rarer
	EACH_VECTOR(EITHER)
	B   next

store:
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(OPERAND)
	VST1.P [V4.B16, V5.B16, V6.B16, V7.B16], 64(OPERAND)
	VST1.P [V8.B16, V9.B16, V10.B16, V11.B16], 64(OPERAND)
	VST1.P [V12.B16, V13.B16, V14.B16, V15.B16], 64(OPERAND)
	B      next

rarer:
	CMP    $const_And, R0
	BEQ    and
	BHI    negated
	VLD1.P 64(OPERAND), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1.P 64(OPERAND), [V4.B16, V5.B16, V6.B16, V7.B16]
	VLD1.P 64(OPERAND), [V8.B16, V9.B16, V10.B16, V11.B16]
	VLD1.P 64(OPERAND), [V12.B16, V13.B16, V14.B16, V15.B16]
	B      next

and:
	EACH_VECTOR(BOTH)
	B next

negated:
	CMP   $const_AndNot, R0
	BNE   loadNot
	VMOVI $0, TEMP_A.B16
	EACH_VECTOR(WITHOUT)
	B     next

loadNot:
	VMOVI $0xff, TEMP_A.B16
	EACH_VECTOR(OPPOSITE)

next:
	ADD  $Instruction__size, ITEM
	SUBS $1, ITEMS
	BNE  execute

	FIND(Program_Ends(PROGRAM))
	FMOVQ Round_lines(ROUND), F26   // LINES
	FMOVQ Round_flagged(ROUND), F27 // FLAGGED
	EACH_VECTOR(REPORT)
	FMOVQ F26, Round_lines(ROUND)
	FMOVQ F27, Round_flagged(ROUND)
	SUBS  $(SLOT(1)/8), WORDS
	BNE   tile
	RET
