//go:build !purego

// The NEON kernel: two stretches, and 32 vectors in a slot. round.go explains
// stretches and tiles, and movesFrom in prove.go defines the instructions.
//
// For each tile, it does four things:
//
//	arrange   load the text, and store its nibbles in the first 16 slots
//	classify  turn those into eight streams for each group
//	execute   run the instructions
//	report    note the line feeds and the unaccepted lines in the Round

#include "go_asm.h"
#include "textflag.h"

// R0 and R1 are scratch.
#define PROGRAM R2  // *Program
#define ROUND   R3  // *Round
#define TEXT_0  R4  // the unread text of each stretch
#define TEXT_1  R5
#define SLOTS   R6  // the slots, on the stack
#define CARRIES R7  // a vector for each instruction, after the slots
#define CARRY   R8  // the instruction's: the top bit of each word counts
#define ITEM    R9  // the group or instruction
#define ITEMS   R10 // how many are left
#define OUT     R11 // the stream that is written
#define IN_A    R12 // the streams that are read
#define IN_B    R13
#define COUNT   R14 // the turns left in a loop over a slot
#define TILES   R15 // the tiles left
#define ENDS    R19 // where the Round's streams go on
#define LEFT    R20
#define BEFORE  R21

// V0 to V23 are scratch.
#define NIBBLE  V24 // 0x0f in each byte
#define PAIRS   V25 // 0x33
#define BITS    V26 // 0x55
#define LINES   V27 // each stretch's lines so far
#define FLAGGED V28
#define FLAG    V29 // the bit of FLAGGED for the next word

#define SLOT(n) ((n)*const_slotBytes)

// STREAM turns the number of a slot into its address.
#define STREAM(number, address) \
	MOVBU number, address; \
	ADD   address<<const_slotShift, SLOTS, address

// UNZIP parts the bytes of a and b into the even and the odd ones.
#define UNZIP(a, b, even, odd) \
	VUZP1 b.B16, a.B16, even.B16; \
	VUZP2 b.B16, a.B16, odd.B16

// STORE_NIBBLES appends the low nibbles of four vectors to OUT, and then the high.
#define STORE_NIBBLES(a, b, c, d) \
	VAND   NIBBLE.B16, a.B16, V0.B16;                 \
	VAND   NIBBLE.B16, b.B16, V1.B16;                 \
	VAND   NIBBLE.B16, c.B16, V2.B16;                 \
	VAND   NIBBLE.B16, d.B16, V3.B16;                 \
	VUSHR  $4, a.B16, V4.B16;                         \
	VUSHR  $4, b.B16, V5.B16;                         \
	VUSHR  $4, c.B16, V6.B16;                         \
	VUSHR  $4, d.B16, V7.B16;                         \
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(OUT); \
	VST1.P [V4.B16, V5.B16, V6.B16, V7.B16], 64(OUT)

// The low nibbles of vectors 0 to 3 are in V8 to V11, and their high ones in V12
// to V15. Those of vectors 4 to 7 follow.
#define EACH_BYTE(do) \
	do(V8, V12, V0); do(V9, V13, V1); do(V10, V14, V2); do(V11, V15, V3); \
	do(V16, V20, V4); do(V17, V21, V5); do(V18, V22, V6); do(V19, V23, V7)

#define LOAD_NIBBLES \
	VLD1.P 64(R1), [V8.B16, V9.B16, V10.B16, V11.B16];   \
	VLD1.P 64(R1), [V12.B16, V13.B16, V14.B16, V15.B16]; \
	VLD1.P 64(R1), [V16.B16, V17.B16, V18.B16, V19.B16]; \
	VLD1.P 64(R1), [V20.B16, V21.B16, V22.B16, V23.B16]

// V30 and V31 hold the layer.
#define LOOK_UP(low, high) \
	VTBL low.B16, [V30.B16], low.B16; \
	VTBL high.B16, [V31.B16], high.B16

#define FIRST_LAYER(low, high, sets) \
	LOOK_UP(low, high); \
	VAND low.B16, high.B16, sets.B16

#define NEXT_LAYER(low, high, sets) \
	LOOK_UP(low, high);               \
	VAND low.B16, high.B16, low.B16; \
	VORR low.B16, sets.B16, sets.B16

// SWAP trades the bits of a outside the mask for those of b inside it.
#define SWAP(a, b, distance, mask) \
	VSHL  $distance, b.B16, V8.B16; \
	VUSHR $distance, a.B16, V9.B16; \
	VBIF  mask.B16, V8.B16, a.B16;  \
	VBIT  mask.B16, V9.B16, b.B16

#define SWAP_NIBBLES(a, b) \
	VMOV a.B16, V8.B16;    \
	VSLI $4, b.B16, a.B16; \
	VSRI $4, V8.B16, b.B16

// FOUR_VECTORS does one turn of an instruction's loop. Each vector's macro gets
// its A, its B, where to put its result, and the B of the vector before. It
// leaves its carry in its own B.
#define FOUR_VECTORS(do) \
	VLD1.P 64(IN_A), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	VLD1.P 64(IN_B), [V4.B16, V5.B16, V6.B16, V7.B16]; \
	do(V0, V4, V16, V11);                              \
	do(V1, V5, V17, V4);                               \
	do(V2, V6, V18, V5);                               \
	do(V3, V7, V19, V6);                               \
	VST1.P [V16.B16, V17.B16, V18.B16, V19.B16], 64(OUT)

#define FOUR_MORE(do) \
	VLD1.P 64(IN_A), [V0.B16, V1.B16, V2.B16, V3.B16];   \
	VLD1.P 64(IN_B), [V8.B16, V9.B16, V10.B16, V11.B16]; \
	do(V0, V8, V16, V7);                                 \
	do(V1, V9, V17, V8);                                 \
	do(V2, V10, V18, V9);                                \
	do(V3, V11, V19, V10);                               \
	VST1.P [V16.B16, V17.B16, V18.B16, V19.B16], 64(OUT)

// EACH_VECTOR runs an instruction over its slots. V11 is the carry.
#define EACH_VECTOR(do) \
	FOUR_VECTORS(do); FOUR_MORE(do); FOUR_VECTORS(do); FOUR_MORE(do); \
	FOUR_VECTORS(do); FOUR_MORE(do); FOUR_VECTORS(do); FOUR_MORE(do)

#define STEP(a, b, out, carry) \
	VAND a.B16, b.B16, b.B16; \
	VADD b.D2, b.D2, out.D2;  \
	VSRI $63, carry.D2, out.D2

// Adding the set to the markers in it clears each of its bits that they run
// through, and sets the bit after.
#define STAR(a, b, out, carry) \
	VAND  a.B16, b.B16, out.B16;   \
	VADD  b.D2, out.D2, out.D2;    \
	VUSRA $63, carry.D2, out.D2;   \
	VEOR  b.B16, out.B16, out.B16; \
	VORR  a.B16, out.B16, out.B16; \
	VAND  out.B16, b.B16, b.B16

#define EITHER(a, b, out, carry)  VORR a.B16, b.B16, out.B16
#define BOTH(a, b, out, carry) VAND a.B16, b.B16, out.B16

// The assembler has no BIC for vectors.
#define ONLY_A(a, b, out, carry) \
	VAND a.B16, b.B16, out.B16; \
	VEOR a.B16, out.B16, out.B16

// REPORT turns the markers into the line feeds that have none. The multiples of
// 256 that the sums of the bytes' counts leave in a word are shifted out.
#define REPORT(ends, markers, before) \
	VAND   ends.B16, markers.B16, markers.B16; \
	VEOR   ends.B16, markers.B16, markers.B16; \
	VCMTST markers.D2, markers.D2, V16.D2;     \
	VBIT   FLAG.B16, V16.B16, FLAGGED.B16;     \
	VADD   FLAG.D2, FLAG.D2, FLAG.D2;          \
	VMOV   LINES.B16, before.B16;              \
	VCNT   ends.B16, V16.B16;                  \
	VUSRA  $32, V16.D2, V16.D2;                \
	VUSRA  $16, V16.D2, V16.D2;                \
	VUSRA  $8, V16.D2, V16.D2;                 \
	VSHL   $56, V16.D2, V16.D2;                \
	VUSRA  $56, V16.D2, LINES.D2

// The frame is maxSlots*slotBytes + maxInstructions*16, and 80 to align them.
// func runNEON(p *Program, r *Round, buf *byte)
TEXT ·runNEON(SB), 0, $44112-24
	MOVD p+0(FP), PROGRAM
	MOVD r+8(FP), ROUND
	MOVD buf+16(FP), R0
	LDP  Round_starts(ROUND), (TEXT_0, TEXT_1)
	ADD  R0, TEXT_0
	ADD  R0, TEXT_1
	MOVD Round_tiles(ROUND), TILES
	ADD  $Round_ends, ROUND, ENDS
	ADD  $Round_left, ROUND, LEFT
	ADD  $Round_before, ROUND, BEFORE
	ADD  $(8+63), RSP, SLOTS // the link register lies at RSP
	AND  $-64, SLOTS
	ADD  $SLOT(const_maxSlots), SLOTS, CARRIES

	VMOVI $0x0f, NIBBLE.B16
	VMOVI $0x33, PAIRS.B16
	VMOVI $0x55, BITS.B16
	VMOVI $0, LINES.B16
	VMOVI $0, FLAGGED.B16
	MOVD  $1, R0
	VDUP  R0, FLAG.D2

	MOVD CARRIES, CARRY
	MOVD (Program_Code+8)(PROGRAM), ITEMS

clear:
	STP.P (ZR, ZR), 16(CARRY)
	SUBS  $1, ITEMS
	BNE   clear
	MOVD  $-1, R0
	STP   (R0, R0), (CARRIES)

tile:
	MOVD SLOTS, OUT
	MOVD $(const_slotBytes/16), COUNT

	// Byte 8j+i of stretch s goes to byte j of word s of vector i.
arrange:
	VLD4.P 64(TEXT_0), [V16.B16, V17.B16, V18.B16, V19.B16]
	VLD4.P 64(TEXT_1), [V20.B16, V21.B16, V22.B16, V23.B16]
	UNZIP(V16, V20, V8, V12)
	UNZIP(V17, V21, V9, V13)
	UNZIP(V18, V22, V10, V14)
	UNZIP(V19, V23, V11, V15)
	STORE_NIBBLES(V8, V9, V10, V11)
	STORE_NIBBLES(V12, V13, V14, V15)
	SUBS   $1, COUNT
	BNE    arrange

	LDP Program_Groups(PROGRAM), (ITEM, ITEMS)

group:
	MOVD SLOTS, IN_A
	MOVD $(const_slotBytes/16), COUNT

classify:
	MOVD   ITEM, IN_B
	MOVD   Group_Depth(ITEM), R0
	VLD1.P 32(IN_B), [V30.B16, V31.B16]
	MOVD   IN_A, R1
	LOAD_NIBBLES
	EACH_BYTE(FIRST_LAYER)
	SUBS   $1, R0
	BEQ    transpose

layer:
	VLD1.P 32(IN_B), [V30.B16, V31.B16]
	MOVD   IN_A, R1
	LOAD_NIBBLES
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
	FMOVQ F0, SLOT(0)(OUT)
	FMOVQ F1, SLOT(1)(OUT)
	FMOVQ F2, SLOT(2)(OUT)
	FMOVQ F3, SLOT(3)(OUT)
	FMOVQ F4, SLOT(4)(OUT)
	FMOVQ F5, SLOT(5)(OUT)
	FMOVQ F6, SLOT(6)(OUT)
	FMOVQ F7, SLOT(7)(OUT)
	MOVD  R1, IN_A
	ADD   $16, OUT
	SUBS  $1, COUNT
	BNE   classify

	ADD  $SLOT(const_GroupSize-1), OUT
	ADD  $Group__size, ITEM
	SUBS $1, ITEMS
	BNE  group

	LDP  Program_Code(PROGRAM), (ITEM, ITEMS)
	MOVD CARRIES, CARRY

execute:
	STREAM(Instruction_Out(ITEM), OUT)
	STREAM(Instruction_A(ITEM), IN_A)
	STREAM(Instruction_B(ITEM), IN_B)
	VLD1  (CARRY), [V11.B16]
	MOVBU Instruction_Op(ITEM), R0
	CMP   $const_Star, R0
	BEQ   star
	BHI   logic
	EACH_VECTOR(STEP)
	B     next

star:
	EACH_VECTOR(STAR)
	B next

logic:
	CMP $const_And, R0
	BEQ and
	BHI andNot
	EACH_VECTOR(EITHER)
	B   next

and:
	EACH_VECTOR(BOTH)
	B next

andNot:
	EACH_VECTOR(ONLY_A)

next:
	VST1.P [V11.B16], 16(CARRY)
	ADD    $Instruction__size, ITEM
	SUBS   $1, ITEMS
	BNE    execute

	STREAM(Program_Ends(PROGRAM), IN_A)
	STREAM(Program_Accepted(PROGRAM), IN_B)
	MOVD $(const_slotBytes/64), COUNT

report:
	VLD1.P 64(IN_A), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1.P 64(IN_B), [V4.B16, V5.B16, V6.B16, V7.B16]
	REPORT(V0, V4, V8)
	REPORT(V1, V5, V9)
	REPORT(V2, V6, V10)
	REPORT(V3, V7, V11)
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(ENDS)
	VST1.P [V4.B16, V5.B16, V6.B16, V7.B16], 64(LEFT)
	VST1.P [V8.B16, V9.B16, V10.B16, V11.B16], 64(BEFORE)
	SUBS   $1, COUNT
	BNE    report

	SUBS $1, TILES
	BNE  tile

	ADD  $Round_lines, ROUND, R0
	VST1 [LINES.B16], (R0)
	ADD  $Round_flagged, ROUND, R0
	VST1 [FLAGGED.B16], (R0)
	RET
