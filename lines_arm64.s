//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_arm64.h"

// The NEON batch kernels. They are lines_amd64.s step for step, with the same
// labels, and that file explains the method.

// The registers are those of kernel_arm64.h, and these.
#define STOP  R19 // the next stop
#define BATCH R20

#define ESCAPE    V23 // findStops: in each byte
#define LINE_FEED V24
#define ENOUGH    R21 // the stop after those wanted
#define CARRY     R22 // 1 if a second run goes on from the block before
#define TOP_BIT   R23
// LAST is the last position at which a block may start.

#define BUF       R2 // followLanes: the buffer
#define START     R21 // the line's start in it
#define STOPS_END R22
#define COUNT     R23 // the lines filled
#define MAX_COUNT R24

// BLOCK loads two windows from R15.
#define BLOCK \
	VLD1 (R15), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	NIBBLES(HIGH, V0, V12, V4);                   \
	NIBBLES(HIGH, V1, V13, V5);                   \
	NIBBLES(HIGH, V2, V14, V6);                   \
	NIBBLES(HIGH, V3, V15, V7)

#define BLOCK_MEMBERS(set, mask) \
	MEMBERS(set, V12, V4, V8);     \
	MEMBERS(set, V13, V5, V9);     \
	MEMBERS(set, V14, V6, V10);    \
	MEMBERS(set, V15, V7, V11);    \
	FOLD64(V8, V9, V10, V11, mask)

// BARRIERS weighs the bytes that are NotInSecond or a line feed.
#define BARRIERS(bytes, out) \
	VCMEQ NOT_SECOND.B16, bytes.B16, out.B16; \
	VCMEQ LINE_FEED.B16, bytes.B16, V4.B16;   \
	VORR  V4.B16, out.B16, out.B16;           \
	VAND  WEIGHTS.B16, out.B16, out.B16

// NOTE_STOP stores the position of the highest bit of R7, and clears it.
#define NOTE_STOP(index) \
	CLZ  R7, R12;              \
	LSR  R12, TOP_BIT, R13;    \
	ADD  POS, R12;             \
	MOVD R12, (8*index)(STOP); \
	BIC  R13, R7

// func findStops(rules *Grammar, b *batch, buf string, start, wanted int) int
TEXT ·findStops(SB), NOSPLIT, $0-56
	MOVD  rules+0(FP), MACH
	MOVD  b+8(FP), BATCH
	MOVD  buf_base+16(FP), SRC
	MOVD  buf_len+24(FP), LAST
	MOVD  start+32(FP), POS
	MOVD  wanted+40(FP), ENOUGH
	MOVD  BATCH, STOP                 // a batch starts with its stops
	SUB   $64, LAST
	ADD   ENOUGH<<3, STOP, ENOUGH
	MOVD  ZR, CARRY
	MOVD  $(1<<63), TOP_BIT
	LOAD_SETS
	MOVBU SETS(sets_Escape), R11
	VDUP  R11, ESCAPE.B16
	VMOVI $'\n', LINE_FEED.B16
	MOVBU SETS(sets_NotInSecond), R14

block:
	ADD   POS, SRC, R15
	FETCH_AHEAD(R15)
	BLOCK
	BLOCK_MEMBERS(FIRST, R7)
	VCMEQ ESCAPE.B16, V0.B16, V8.B16
	VCMEQ ESCAPE.B16, V1.B16, V9.B16
	VCMEQ ESCAPE.B16, V2.B16, V10.B16
	VCMEQ ESCAPE.B16, V3.B16, V11.B16
	VORR  V9.B16, V8.B16, V8.B16
	VORR  V11.B16, V10.B16, V10.B16
	VORR  V10.B16, V8.B16, V8.B16
	VADDP V8.B16, V8.B16, V8.B16
	VMOV  V8.D[0], R11
	CBNZ  R11, escapes

members:
	MVN  R7, R7
	CBZ  R14, note
	BARRIERS(V0, V8)
	BARRIERS(V1, V9)
	BARRIERS(V2, V10)
	BARRIERS(V3, V11)
	FOLD64(V8, V9, V10, V11, R11)
	BIC  R11, R7, R12
	MVN  R11, R13
	CMP  $1, CARRY
	ADCS R13, R12
	CSET HS, CARRY
	AND  R11, R12
	ORR  R12, R7

note:
	FMOVD   R7, F8
	VCNT    V8.B8, V8.B8
	VUADDLV V8.B8, V8
	VMOV    V8.H[0], R12
	ADD     R12<<3, STOP, R9
	RBIT    R7, R7
	NOTE_STOP(0)
	NOTE_STOP(1)
	NOTE_STOP(2)
	CBNZ    R7, more

nextBlock:
	MOVD R9, STOP
	ADD  $64, POS
	CMP  ENOUGH, STOP
	BHS  done
	CMP  LAST, POS
	BLE  block

done:
	SUB  BATCH, STOP
	LSR  $3, STOP
	MOVD STOP, ret+48(FP)
	RET

more:
	NOTE_STOP(3)
	NOTE_STOP(4)
	NOTE_STOP(5)
	ADD  $24, STOP
	CBNZ R7, more
	B    nextBlock

escapes:
	EQUALS(ESCAPE, V0, V8)
	EQUALS(ESCAPE, V1, V9)
	EQUALS(ESCAPE, V2, V10)
	EQUALS(ESCAPE, V3, V11)
	FOLD64(V8, V9, V10, V11, R11)
	WINDOW_MEMBERS(DIGITS, R9)
	ADD  $2, R15
	BLOCK
	BLOCK_MEMBERS(DIGITS, R12)
	LSR  $1, R9
	ORR  R12<<1, R9
	AND  R9, R11
	AND  R12, R11
	ORR  R11, R7
	SUB  $2, R15
	VLD1 (R15), [V0.B16, V1.B16, V2.B16, V3.B16]
	B    members

// func followLanes(rules *Grammar, b *batch, buf *byte, start, stops int, lines []Line) (count, next int)
TEXT ·followLanes(SB), NOSPLIT, $0-80
	MOVD rules+0(FP), MACH
	MOVD b+8(FP), BATCH
	MOVD buf+16(FP), BUF
	MOVD start+24(FP), START
	MOVD stops+32(FP), STOPS_END
	MOVD lines_base+40(FP), TOK        // a Line starts with its Tokens
	MOVD lines_len+48(FP), MAX_COUNT
	MOVD BATCH, STOP
	ADD  STOPS_END<<3, STOP, STOPS_END
	MOVD ZR, COUNT
	LOAD_SETS
	LOAD_LABEL_SETS

line:
	ADD START, BUF, SRC
	PICK_LANE(stray)

	// R7 is the first stop, and R14 counts the runs opened.
	MOVD  (STOP), R7
	MOVBU (BUF)(R7), R11
	CMP   $' ', R11
	CSET  HI, R14
	ADD   R14<<3, STOP
	MOVBU lane_SecondByte(LANE), R12
	CSEL  HI, R11, R12, R11
	CMP   R12, R11
	BNE   stray
	MOVD  (STOP), LEN
	MOVBU (BUF)(LEN), R11
	CMP   $'\n', R11
	BNE   notLineFeed

ended:
	STP   (START, LEN), Line_Span(TOK)
	SUB   START, LEN
	SUB   START, R7
	PASS_PREFIX
	MOVBU lane_SecondCut(LANE), R11
	MOVW  R7, (CUTS)(R11<<2)

	MOVBU lane_Name(LANE), R9
	CBZ   R9, named
	WINDOW(POS, HIGH)
	WINDOW_MEMBERS(NAME, R7)
	MVN   R7, R7
	CMP   $const_plainName, R9
	BEQ   plain
	WINDOW_SEPARATORS
	CHECK_LABELS(POS, numeric, stray)

plain:
	CHECK_EMPTY(stray)
	TRAILING_ZEROS(R7)
	ADD R7, POS

named:
	MOVWU lane_FirstByte(LANE), R11
	MOVBU (SRC)(POS), R12
	CMP   LEN, POS
	CSEL  LO, R12, R11, R12
	CINC  LO, R14, R14
	CMP   R12, R11
	BNE   port
	MOVBU lane_FirstCut(LANE), R11
	MOVW  POS, (CUTS)(R11<<2)
	ADD   R14<<5, LANE, R11         // outcome__size
	FINISH(lane_Outcomes, LEN)

nextLine:
	MOVD.P 8(STOP), START
	ADD    $1, START
	ADD    $Line__size, TOK
	ADD    $1, COUNT
	CMP    STOPS_END, STOP
	BHS    done
	CMP    MAX_COUNT, COUNT
	BLO    line

done:
	MOVD COUNT, count+64(FP)
	MOVD START, next+72(FP)
	RET

numeric:
	WINDOW_NUMBERS(R11)
	CHECK_NUMERIC(stray)
	B plain

port:
	// The lane in R8 takes over, if its second run opens as this one's does.
	IS_COLON(POS, stray)
	MOVWU lane_NameStart(LANE), R11
	CMP   R11, POS
	BEQ   stray
	NEEDS_TURN(lane_Port, LANE, stray)
	LANE_AT(NEXT, R8)
	MOVBU lane_SecondByte(LANE), R11
	MOVBU lane_SecondByte(R8), R12
	CMP   R11, R12
	BNE   stray
	ADD   $1, POS, R9
	NUMBERS_AT(R9, R7)
	MVN   R7, R7
	PORT_LENGTH(stray)

	// The first stop moves to that lane's cut.
	MOVBU lane_SecondCut(LANE), R11
	MOVWU (CUTS)(R11<<2), R13
	PREFIX_CUTS
	MOVBU (lane_Port+turn_Cut)(LANE), R11
	MOVW  POS, (CUTS)(R11<<2)
	MOVD  R8, LANE
	MOVBU lane_SecondCut(LANE), R11
	MOVW  R13, (CUTS)(R11<<2)
	ADD   R7, R9, POS
	SUB   $1, R14
	B     named

notLineFeed:
	MOVHU (BUF)(LEN), R11
	CMP   $0x0a0d, R11    // CR LF
	BNE   stray
	ADD   $8, STOP
	B     ended

pastStop:
	ADD $8, STOP

stray:
	MOVD  (STOP), LEN
	MOVBU (BUF)(LEN), R11
	CMP   $'\n', R11
	BNE   pastStop
	STP   (START, LEN), Line_Span(TOK)
	MOVD  batch_strayCount(BATCH), R11
	ADD   R11, BATCH, R12
	MOVB  COUNT, batch_strays(R12)
	ADD   $1, R11
	MOVD  R11, batch_strayCount(BATCH)
	B     nextLine
