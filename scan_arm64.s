//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_arm64.h"

// The NEON kernel. It is scan_amd64.s step for step, with the same labels, and
// that file explains the method.

// The registers are those of kernel_arm64.h, and these.
#define LAST  R2 // the last position at which a window may start
#define ROW   R7 // the walk's state
#define STEPS R8 // the walk's table
#define RUNAT R9 // the position from which the walk may enter a run again

#define RUN_HIGH   V23 // the sets of the walk's run
#define RUN_LOW    V24
#define RUN_DIGITS V25
#define RUN_ESCAPE V26

// CLAMP sets at to the lesser of from and LAST.
#define CLAMP(from, at) \
	CMP  LAST, from; \
	CSEL HI, LAST, from, at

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

// func scan(rules *Grammar, t *Tokens, src string)
TEXT ·scan(SB), NOSPLIT|NOFRAME, $0-32
	MOVD rules+0(FP), MACH
	MOVD t+8(FP), TOK
	MOVD src_base+16(FP), SRC
	MOVD src_len+24(FP), LEN
	MOVD Grammar_vectorLimit(MACH), R11
	CMP  R11, LEN
	BHS  pastLimit
	LOAD_SETS
	SUBS $32, LEN, LAST
	BLO  short
	PICK_LANE(noLane)
	JMP  followLane<>(SB)

short:
	CBZ   LEN, noLane
	MOVBU (SRC), R11
	MOVBU (MACH)(R11), R11         // machine_Class is 0
	MOVD  machine_Steps(MACH), R12
	MOVWU (R12)(R11<<2), R11
	CBZ   R11, noLane              // the walk stops at once, and needs no copy
	JMP   scanShort<>(SB)

noLane:
	JMP walkFromStart<>(SB)

pastLimit:
	JMP ·scanPastLimit(SB)

// func scanInPlace(rules *Grammar, t *Tokens, line string)
TEXT ·scanInPlace(SB), NOSPLIT|NOFRAME, $0-32
	MOVD rules+0(FP), MACH
	MOVD t+8(FP), TOK
	MOVD line_base+16(FP), SRC
	MOVD line_len+24(FP), LEN
	SUBS $32, LEN, LAST
	CSEL LO, ZR, LAST, LAST
	LOAD_SETS
	PICK_LANE(noLane)
	JMP  followLane<>(SB)

noLane:
	JMP walkFromStart<>(SB)

// QUARTER loads the eight bytes at an offset, with NUL for those past the end.
#define QUARTER(offset, word) \
	MOVD $offset, R11;       \
	SUBS LAST, R11, R15;     \
	CSEL GT, LAST, R11, R11; \
	CSEL GT, R15, ZR, R15;   \
	MOVD (SRC)(R11), word;   \
	LSL  $3, R15;            \
	LSR  R15, word;          \
	CMP  $64, R15;           \
	CSEL LO, word, ZR, word

// scanShort scans input of under 32 bytes as one window, padded with NUL.
TEXT scanShort<>(SB), NOSPLIT, $48-0
	SUBS $8, LEN, LAST
	BLO  under8
	MOVD (SRC), R7
	QUARTER(8, R8)
	QUARTER(16, R9)
	QUARTER(24, R10)

padded:
	ADD  $16, RSP, SRC
	STP  (R7, R8), (SRC)
	STP  (R9, R10), 16(SRC)
	MOVD ZR, LAST
	PICK_LANE(noLane)
	CALL followLane<>(SB)
	RET

noLane:
	CALL walkFromStart<>(SB)
	RET

under8:
	MOVD ZR, R7
	MOVD ZR, R8
	MOVD ZR, R9
	MOVD ZR, R10
	MOVD LEN, R11

prepend:
	CBZ   R11, padded
	SUB   $1, R11
	MOVBU (SRC)(R11), R12
	ORR   R7<<8, R12, R7
	B     prepend

// followLane scans what follows the prefix, after PICK_LANE and LOAD_SETS.
TEXT followLane<>(SB), NOSPLIT|NOFRAME, $0-0
	ADD   $Tokens_cuts, TOK, CUTS
	LDP   lane_Cuts(LANE), (R11, R12)
	STP   (R11, R12), (CUTS)
	MOVWU lane_NameStart(LANE), POS
	MOVBU lane_Name(LANE), R9
	CBZ   R9, named

	// Most names end within one window. R12 is the window's overlap, and R7 has
	// the bytes that stop the name.
	MOVWU SETS(sets_NameWindow), R11
	CLAMP(R11, R11)
	WINDOW(R11, HIGH)
	SUB   R11, POS, R12
	WINDOW_MEMBERS(NAME, R7)
	MVNW  R7, R7
	LSR   R12, R7
	CBZ   R7, longName
	CMP   $const_plainName, R9
	BEQ   plain
	LOAD_LABEL_SETS
	WINDOW_SEPARATORS
	LSR   R12, R8
	LSR   R12, R9

labels:
	CHECK_LABELS(leaveAtName)

plain:
	TBNZ $0, R7, leaveAtName
	TRAILING_ZEROS(R7)
	ADD  R7, POS

named:
	// The input ends here, or the first run opens. At the end the lane's byte
	// is compared with itself, which saves a branch on whether there is a run.
	ADD   $lane_FirstByte, LANE, R11
	ADD   POS, SRC, R12
	CMP   LEN, POS
	CSEL  LO, R12, R11, R12
	CSET  LO, R14                    // the number of runs opened
	MOVBU (R11), R11
	MOVBU (R12), R12
	CMP   R12, R11
	BNE   leaveAfterName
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

second:
	RBIT R8, R11
	CLZ  R11, R11
	ADD  R11, POS
	CMP  LEN, POS
	BLO  longSecond

	ADD R14<<5, LANE, R11 // outcome__size
	FINISH(lane_Outcomes, LEN)
	RET

longName:
	// Take up to 63 bytes. The walk goes on with a name that is longer still.
	NEXT_PAIR
	PAIR
	PAIR_MEMBERS(NAME, R7)
	MVN R7, R7
	ORR $(1<<63), R7
	CMP $const_plainName, R9
	BEQ plain
	LOAD_LABEL_SETS
	PAIR_EQUALS(DOT, R8)
	PAIR_EQUALS(DASH, R9)
	B   labels

longFirst:
	ADD $64, POS

nextPair:
	NEXT_PAIR
	B runs

longSecond:
	CBNZ R8, leaveInSecond

secondPair:
	NEXT_PAIR
	PAIR
	PAIR_MEMBERS(FIRST, R7)
	PAIR_EQUALS(NOT_SECOND, R8)
	ORN  R7, R8
	CBNZ R8, second
	ADD  $64, POS
	B    secondPair

leaveAtName:
	MOVWU lane_Rows(LANE), ROW
	JMP   walk<>(SB)

leaveAfterName:
	MOVWU (lane_Rows+4)(LANE), ROW
	JMP   walk<>(SB)

leaveInFirst:
	MOVD  R7, POS
	MOVWU (lane_Rows+8)(LANE), ROW
	JMP   walk<>(SB)

leaveInSecond:
	MOVWU (lane_Rows+12)(LANE), ROW
	JMP   walk<>(SB)

TEXT walkFromStart<>(SB), NOSPLIT|NOFRAME, $0-0
	ADD  $Tokens_cuts, TOK, CUTS
	MOVD ZR, POS
	MOVD ZR, ROW
	JMP  walk<>(SB)

// RUN_MASK sets a bit in R11 for each byte of a window that is in the run, or
// starts an escape that the window holds whole.
#define RUN_MASK(at) \
	WINDOW(at, RUN_HIGH);              \
	MEMBERS(RUN_LOW, V12, V4, V8);     \
	MEMBERS(RUN_LOW, V13, V5, V9);     \
	MEMBERS(RUN_DIGITS, V12, V4, V10); \
	MEMBERS(RUN_DIGITS, V13, V5, V11); \
	FOLD64(V8, V9, V10, V11, R11);     \
	EQUALS(RUN_ESCAPE, V0, V0);        \
	EQUALS(RUN_ESCAPE, V1, V1);        \
	FOLD32(V0, V1, R12);               \
	AND  R11>>33, R12;                 \
	AND  R11>>34, R12;                 \
	ORRW R12, R11

// walk scans on from POS and ROW, and leaves the state in which it stops in ROW.
TEXT walk<>(SB), NOSPLIT|NOFRAME, $0-0
	MOVD machine_Steps(MACH), STEPS
	SUB  $const_runCredit, POS, RUNAT

step:
	CMP   LEN, POS
	BHS   atEnd
	MOVBU (SRC)(POS), R11
	MOVBU (MACH)(R11), R11          // machine_Class is 0
	ADD   R11<<2, STEPS, R11
	MOVWU (R11)(ROW<<2), R11
	CBZ   R11, atFault
	LSR   $const_rowShift, R11, ROW
	AND   $const_cutMask, R11, R12
	CMP   $const_endCut, R12
	BNE   store

stored:
	ADD  $1, POS
	CMP  RUNAT, POS
	BLT  step
	ANDS $const_runMask, R11
	BEQ  step

	ADD  $const_runSpacing, RUNAT
	MOVD machine_Runs(MACH), R12
	ADD  R11<<2, R12, R11         // run__size is 4 << RunShift

	// A run's three sets and its escape byte lie side by side too.
	VLD1.P 48(R11), [RUN_HIGH.B16, RUN_LOW.B16, RUN_DIGITS.B16]
	VLD1R  (R11), [RUN_ESCAPE.B16]
	CMP    LAST, POS
	BHI    lastWindow

skip:
	// Only 30 bytes of a window count, so an escape that starts in them ends in
	// it too. Its digits are members, so the next window may start on one.
	RUN_MASK(POS)
	MVN R11, R11
	TST $(1<<30-1), R11
	BNE stopped
	ADD $30, POS
	CMP LAST, POS
	BLS skip

lastWindow:
	RUN_MASK(LAST)
	SUB LAST, POS, R12
	LSR R12, R11
	MVN R11, R11

stopped:
	TRAILING_ZEROS(R11)
	ADD R11, POS
	B   step

store:
	MOVW POS, (CUTS)(R12<<2)
	B    stored

atEnd:
	// The last entry of the row holds the indexes of its two outcomes.
	SUB $4, STEPS
	B   finish

atFault:
	SUB $2, STEPS

finish:
	MOVWU machine_Stride(MACH), R11
	ADD   ROW, R11
	ADD   R11<<2, STEPS, R11
	MOVHU (R11), R11
	MOVD  machine_Outcomes(MACH), R12
	ADD   R11<<5, R12, R11            // outcome__size
	FINISH(0, POS)
	RET

// func resume(rules *Grammar, t *Tokens, src string, pos int, row uint32) uint32
TEXT ·resume(SB), NOSPLIT, $0-52
	MOVD  rules+0(FP), MACH
	MOVD  t+8(FP), TOK
	MOVD  src_base+16(FP), SRC
	MOVD  src_len+24(FP), LEN
	MOVD  pos+32(FP), POS
	MOVWU row+40(FP), ROW
	SUB   $32, LEN, LAST
	ADD   $Tokens_cuts, TOK, CUTS
	CONSTANTS
	CALL  walk<>(SB)
	MOVW  ROW, ret+48(FP)
	RET
