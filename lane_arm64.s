//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_arm64.h"

// The lanes of the NEON kernel. It is lane_amd64.s step for step, with the same
// labels, and that file explains the method.

// The registers are those of kernel_arm64.h, and these.
#define START   R19 // where the name starts
#define OVERLAP R20 // the bytes of its window before that
#define KIND    R21 // lane_Name

// PAIR loads the windows at R11 and R12, and leaves there the shifts that JOIN needs.
#define PAIR \
	WINDOW(R11, HIGH);            \
	ADD  R12, SRC, R15;           \
	VLD1 (R15), [V2.B16, V3.B16]; \
	NIBBLES(HIGH, V2, V14, V6);   \
	NIBBLES(HIGH, V3, V15, V7);   \
	SUB  R11, R12;                \
	SUB  R11, POS, R11

// JOIN folds V8 to V11, the weighed bytes of a pair, into one mask from POS.
#define JOIN(mask) \
	FOLD64(V8, V9, V10, V11, mask); \
	LSR   $32, mask, R15;           \
	LSL   R12, R15;                 \
	MOVWU mask, mask;               \
	ORR   R15, mask;                \
	LSR   R11, mask

#define PAIR_MEMBERS(set, mask) \
	MEMBERS(set, V12, V4, V8);  \
	MEMBERS(set, V13, V5, V9);  \
	MEMBERS(set, V14, V6, V10); \
	MEMBERS(set, V15, V7, V11); \
	JOIN(mask)

#define PAIR_EQUALS(other, mask) \
	EQUALS(other, V0, V8);  \
	EQUALS(other, V1, V9);  \
	EQUALS(other, V2, V10); \
	EQUALS(other, V3, V11); \
	JOIN(mask)

// LAST_PAIR aims R11 and R12 at the last 63 bytes.
#define LAST_PAIR \
	SUBS $31, LAST, R11;   \
	CSEL LO, ZR, R11, R11; \
	MOVD LAST, R12

// NEXT_PAIR aims them at the 64 bytes from POS, if there are that many.
#define NEXT_PAIR \
	LAST_PAIR;              \
	ADD  $32, POS, R13;     \
	CMP  R11, POS;          \
	CSEL LO, POS, R11, R11; \
	CSEL LO, R13, R12, R12

// OPENS_RUN sets the zero flag if the input ends at POS, or the first run opens
// there. R14 gets the number of runs opened.
#define OPENS_RUN \
	MOVWU lane_FirstByte(LANE), R11; \
	CMP   LEN, POS;                  \
	CSEL  LO, POS, ZR, R12;          \
	CSET  LO, R14;                   \
	MOVBU (SRC)(R12), R12;           \
	CCMP  LO, R11, R12, $4           // at the end, the flags are set to "equal"

// CHECK_NAME jumps to good if the name in the window fits the lane's kind.
#define CHECK_NAME(good, numeric) \
	CMP $const_plainName, KIND;            \
	BEQ good;                              \
	LOAD_LABEL_SETS;                       \
	WINDOW_SEPARATORS;                     \
	LSR OVERLAP, R8;                       \
	LSR OVERLAP, R9;                       \
	CHECK_LABELS(START, numeric, badName); \
	B   good

// CHECK_NUMBERS is the rest of CHECK_NAME, for a name that ends in a number.
#define CHECK_NUMBERS(good) \
	WINDOW_NUMBERS(R11);    \
	LSR OVERLAP, R11;       \
	CHECK_NUMERIC(badName); \
	B   good

// TURN stores POS in the cut of a turn, and moves to the lane NEXT.
#define TURN(offset, base) \
	MOVBU (offset+turn_Cut)(base), R14; \
	MOVW  POS, (CUTS)(R14<<2);          \
	LANE_AT(NEXT, LANE)

// followLane scans from POS, where the name of LANE starts. R11 is where its
// window may start, at most eight bytes before.
TEXT ·followLane(SB), NOSPLIT|NOFRAME, $0-0
	MOVBU lane_Name(LANE), KIND
	CBZ   KIND, nameless

name:
	// R7 has the bytes that stop the name.
	CLAMP(R11, R11)
	WINDOW(R11, HIGH)
	MOVD POS, START
	SUB  R11, POS, OVERLAP
	WINDOW_MEMBERS(NAME, R7)
	LSR  OVERLAP, R7
	MVN  R7, R7
	CHECK_EMPTY(afterName)
	RBIT R7, R11
	CLZ  R11, R11
	ADD  R11, POS
	OPENS_RUN
	BNE  afterName
	CHECK_NAME(opened, numericThenRuns)

numericThenRuns:
	CHECK_NUMBERS(opened)

nameless:
	MOVD $1, R14

opened:
	MOVBU lane_FirstCut(LANE), R11
	MOVW  POS, (CUTS)(R11<<2)

	// The last 63 bytes can be tested before the name's end is known. The length
	// alone gives away most longer input, and sooner.
	CMP $95, LEN
	BHI nextPair
	LAST_PAIR
	CMP R11, POS
	BLO nextPair

runs:
	// R7 gets the bytes that stop the first run, R8 those that stop the second.
	PAIR
	PAIR_MEMBERS(FIRST, R7)
	MVN   R7, R7
	CBZ   R7, longFirst
	SUB   $1, R7, R9
	AND   R7, R9, R8
	MOVBU SETS(sets_NotInSecond), R13
	CBZ   R13, stops
	PAIR_EQUALS(NOT_SECOND, R13)
	EOR   R7, R9
	BIC   R9, R13
	ORR   R13, R8

stops:
	TRAILING_ZEROS(R7)
	ADD POS, R7

	// The input ends with the first run, or the second opens and reaches the end.
	ADD   $lane_SecondByte, LANE, R11
	ADD   R7, SRC, R12
	CMP   LEN, R7
	CSEL  LO, R12, R11, R12
	CINC  LO, R14, R14
	MOVBU (R11), R11
	MOVBU (R12), R12
	CMP   R12, R11
	BNE   leaveInFirst
	MOVBU lane_SecondCut(LANE), R11
	MOVW  R7, (CUTS)(R11<<2)
	RBIT  R8, R11
	CLZ   R11, R11
	ADD   R11, POS
	CMP   LEN, POS
	BLO   leaveInSecond

	ADD R14<<5, LANE, R11 // outcome__size
	FINISH(lane_Outcomes, LEN)
	RET

longFirst:
	ADD $64, POS

nextPair:
	NEXT_PAIR
	B runs

afterName:
	// The name is empty, or no run opens after it. It may have been a user.
	LOAD_SET(sets_At, V2)
	WINDOW_EQUALS(V2, R8)
	LSR  OVERLAP, R8
	CBNZ R8, login

noLogin:
	SUBS START, POS, R11
	BEQ  leaveAtName
	ADD  OVERLAP, R11
	CMP  $32, R11
	BEQ  longName
	CHECK_NAME(port, numericThenPort)

numericThenPort:
	CHECK_NUMBERS(port)

port:
	IS_COLON(POS, leaveAfterName)
	NEEDS_TURN(lane_Port, LANE, leaveAfterName)
	ADD  $1, POS, R8
	CLAMP(R8, R11)
	SUB  R11, R8, OVERLAP
	NUMBERS_AT(R11, R7)
	LSR  OVERLAP, R7
	MVN  R7, R7
	PORT_LENGTH(leaveAfterName)
	MOVD LANE, R9
	MOVD POS, START
	TURN(lane_Port, LANE)
	ADD  R7, R8, POS
	OPENS_RUN
	BEQ  opened
	MOVD R9, LANE         // the walk takes the port again
	MOVD START, POS
	B    leaveAfterName

login:
	// R9 gets the bytes that stop a user or password, up to the first At in R8.
	// There may be one or two. Their count picks the turn, with no branch.
	LOAD_SET(sets_Login, V2)
	WINDOW_MEMBERS(V2, R9)
	LSR   OVERLAP, R9
	SUB   $1, R8, R11
	EOR   R8, R11
	BIC   R9, R11, R9
	MOVBU lane_NeedsUser(LANE), R11
	TST   R11, R9
	BNE   noLogin
	SUB   $1, R9, R11
	AND   R9, R11
	SUB   $1, R11, R12
	TST   R11, R12
	BNE   noLogin
	CMP   $0, R11
	CSET  NE, R11
	ADD   R11<<2, LANE, R14         // login__size
	ADD   $lane_Logins, R14
	TRAILING_ZEROS(R9)
	ADD   START, R9
	MOVBU (SRC)(R9), R12
	MOVBU login_UserEnd(R14), R13
	CMP   R12, R13
	BNE   noLogin
	NEEDS_TURN(login_Turn, R14, noLogin)
	MOVBU login_UserCut(R14), R11
	MOVW  R9, (CUTS)(R11<<2)
	TRAILING_ZEROS(R8)
	ADD   R8, START, POS
	TURN(login_Turn, R14)
	ADD   $1, POS
	MOVD  POS, R11
	MOVBU lane_Name(LANE), KIND
	B     name

longName:
	// The name filled its window, so take a pair. A numeric one is left to the walk.
	MOVD START, POS
	NEXT_PAIR
	PAIR
	PAIR_MEMBERS(NAME, R7)
	MVN  R7, R7
	CBZ  R7, leaveAtName        // it is over MaxName
	CMP  $const_plainName, KIND
	BEQ  longEnough
	LOAD_LABEL_SETS
	PAIR_EQUALS(DOT, R8)
	PAIR_EQUALS(DASH, R9)
	CHECK_LABELS(START, leaveAtName, leaveAtName)

longEnough:
	TRAILING_ZEROS(R7)
	ADD R7, POS
	OPENS_RUN
	BEQ opened
	B   port

badName:
	MOVD START, POS

leaveAtName:
	MOVWU lane_Rows(LANE), ROW
	WALK

leaveAfterName:
	MOVWU (lane_Rows+4)(LANE), ROW
	WALK

leaveInFirst:
	MOVD  R7, POS
	MOVWU (lane_Rows+8)(LANE), ROW
	MOVBU lane_FirstRun(LANE), R11
	B     leaveAtStop

leaveInSecond:
	MOVWU (lane_Rows+12)(LANE), ROW
	MOVBU lane_SecondRun(LANE), R11
	CBZ   R8, goOn                  // it is longer than the pair

leaveAtStop:
	// The walk's run takes escapes. Any other stop needs a step first.
	MOVBU (SRC)(POS), R12
	MOVBU SETS(sets_Escape), R13
	CMP   R12, R13
	CSEL  EQ, R11, ZR, R11

goOn:
	JMP ·walkTable(SB)
