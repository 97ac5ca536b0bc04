//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_arm64.h"
#include "batch_arm64.h"

// The last step of a batch, for NEON. It is runs_amd64.s step for step.

// The registers are those of kernel_arm64.h and batch_arm64.h, and these.
#define STEPS     R8 // the table
#define RUNS_LEFT R9 // how many more runs the URL may enter
#define AFTER     R14 // the position after a step
#define OWING     R2 // the run's byte that owes two digits
#define INVALID   R24 // the results
#define LEFT      R25

#define RUN_HIGH   V23 // the sets of the run
#define RUN_LOW    V24
#define RUN_DIGITS V25
#define RUN_OWING  V26

// NEXT_STEP loads the byte at POS into R12, and its step from ROW into R11.
#define NEXT_STEP \
	MOVBU (SRC)(POS), R12;                           \
	MOVBU (MACH)(R12), R11; /* machine_Class is 0 */ \
	ADD   ROW, R11;                                  \
	MOVWU (STEPS)(R11<<2), R11

// RUN_MEMBERS weighs those of 16 bytes that may stand in the run. It takes which
// of them are Owing, and which of the 16 before.
#define RUN_MEMBERS(bytes, owingBefore, owing) \
	VCMEQ RUN_OWING.B16, bytes.B16, owing.B16;     \
	VEXT  $15, owing.B16, owingBefore.B16, V8.B16; \
	VEXT  $14, owing.B16, owingBefore.B16, V9.B16; \
	VORR  V9.B16, V8.B16, V8.B16;                  \
	NIBBLES(RUN_HIGH, bytes, V12, V13);            \
	VTBL  V12.B16, [RUN_LOW.B16], bytes.B16;       \
	VTBL  V12.B16, [RUN_DIGITS.B16], V12.B16;      \
	VBIT  V8.B16, V12.B16, bytes.B16;              \
	VAND  V13.B16, bytes.B16, bytes.B16;           \
	EQUALS(V13, bytes, bytes)

// RUN_STOPS sets a bit in R11 for each of the 64 bytes from POS that may not. V7
// carries Owing from one call to the next.
#define RUN_STOPS \
	ADD  POS, SRC, R15;                           \
	VLD1 (R15), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	RUN_MEMBERS(V0, V7, V4);                      \
	RUN_MEMBERS(V1, V4, V5);                      \
	RUN_MEMBERS(V2, V5, V6);                      \
	RUN_MEMBERS(V3, V6, V7);                      \
	FOLD64(V0, V1, V2, V3, R11);                  \
	MVN  R11, R11

// OUTCOME points R11 at one of the two outcomes that the last entry of ROW names.
#define OUTCOME(half) \
	MOVWU machine_Stride(MACH), R11;   \
	ADD   ROW, R11;                    \
	ADD   R11<<2, STEPS, R11;          \
	MOVHU half(R11), R11;              \
	MOVD  machine_Outcomes(MACH), R12; \
	ADD   R11<<5, R12, R11 // outcome__size

#define AT_END   -4
#define AT_FAULT -2

#define NOTE_BIT(word) \
	MOVD $1, R11;           \
	LSL  INDEX_OF_URL, R11; \
	ORR  R11, word

// func followRuns(rules *Grammar, b *batch, which uint64) (invalid, left uint64)
TEXT ·followRuns(SB), NOSPLIT, $0-40
	LOAD_BATCH
	FIRST_ENDINGS
	CONSTANTS
	MOVD which+16(FP), WHICH
	MOVD machine_Steps(MACH), STEPS
	MOVD ZR, INVALID
	MOVD ZR, LEFT

next:
	TAKE_URL(done)
	LOAD_TOK
	ADD   $Tokens_cuts, TOK, CUTS
	ADD   INDEX_OF_URL<<2, URL, R11
	MOVBU (batch_places+const_stopPlace)(R11), POS
	FIND_ENDING
	MOVD  machine_Endings(MACH), R12
	ADD   R12, R11
	MOVWU ending_Stay(R11), R13
	CBZ   R13, leave
	LSR   $const_rowShift, R13, ROW
	MOVD  $const_runsInBatch, RUNS_LEFT

	// The state's own run takes an escape. Any other stop needs a step first.
	NEXT_STEP
	MOVBU SETS(sets_Escape), R15
	CMP   R12, R15
	CSEL  EQ, R13, R11, R11
	CINC  NE, POS, AFTER

	// R11 is the step at POS.
stepped:
	ANDS $const_cutMask, R11, R12
	BEQ  atFault
	MOVW POS, (CUTS)(R12<<2)
	MOVD AFTER, POS
	LSR  $const_rowShift, R11, ROW
	ANDS $const_runMask, R11
	BEQ  leave
	CMP  $2, POS                   // the test at a run's end reads the two bytes before it
	BLO  leave

	MOVD  machine_Runs(MACH), R12
	ADD   R11<<3, R12, R11          // run__size is 8 << RunShift
	FMOVQ run_High(R11), F23
	FMOVQ run_LowOrEscape(R11), F24
	FMOVQ run_Digits(R11), F25
	FMOVQ run_Owing(R11), F26
	MOVBU run_Owing(R11), OWING
	VEOR  V7.B16, V7.B16, V7.B16

pair:
	ADD $64, POS, AFTER
	CMP LEN, AFTER
	BLO longRun
	RUN_STOPS

stopped:
	TRAILING_ZEROS(R11)
	ADD  R11, POS
	CMP  LEN, POS
	CSEL HI, LEN, POS, POS

	// A run that ends inside an escape is rare enough for a single scan.
	ADD   POS, SRC, R15
	MOVBU -1(R15), R11
	MOVBU -2(R15), R12
	CMP   R11, OWING
	CCMP  NE, R12, OWING, $4
	BEQ   leave
	CMP   LEN, POS
	BLO   step
	OUTCOME(AT_END)
	FINISH(0, POS)
	CBNZ  R11, next          // it is valid
	B     rejected

longRun:
	RUN_STOPS
	ADD  $const_batchAhead, R15
	PRFM 64(R15), PLDL1KEEP
	CBNZ R11, stopped
	MOVD AFTER, POS
	B    pair

step:
	SUBS $1, RUNS_LEFT
	BEQ  leave
	NEXT_STEP
	ADD  $1, POS, AFTER
	B    stepped

atFault:
	OUTCOME(AT_FAULT)
	FINISH(0, POS)

rejected:
	NOTE_BIT(INVALID)
	B next

leave:
	NOTE_BIT(LEFT)
	B next

done:
	MOVD INVALID, invalid+24(FP)
	MOVD LEFT, left+32(FP)
	RET
