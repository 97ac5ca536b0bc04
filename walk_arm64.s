//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_arm64.h"

// The table walk of the NEON kernel. It is walk_amd64.s step for step.

// The registers are those of kernel_arm64.h, and these.
#define STEPS R8 // the table
#define RUNAT R9 // the position from which the walk may enter a run again

#define RUN_HIGH   V23 // the sets of the run
#define RUN_LOW    V24
#define RUN_DIGITS V25
#define RUN_ESCAPE V26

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

// walkTable scans on from POS and ROW, and leaves the state in which it stops in
// ROW. It starts with a run, if R11 has the index of ROW's.
TEXT ·walkTable(SB), NOSPLIT|NOFRAME, $0-0
	MOVD machine_Steps(MACH), STEPS
	SUB  $const_runCredit, POS, RUNAT
	LSL  $const_runShift, R11
	CBNZ R11, enterRun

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

enterRun:
	ADD  $const_runSpacing, RUNAT
	MOVD machine_Runs(MACH), R12
	ADD  R11<<3, R12, R11         // run__size is 8 << RunShift

	// A run's three sets and its escape byte lie side by side too.
	VLD1.P 48(R11), [RUN_HIGH.B16, RUN_LOW.B16, RUN_DIGITS.B16]
	VLD1R  (R11), [RUN_ESCAPE.B16]
	CMP    LAST, POS
	BHI    lastWindow

skip:
	// Only 30 bytes of a window count, so an escape that starts in them ends in
	// it too. Its digits are members, so the next window may start on one.
	RUN_MASK(POS)
	FETCH_AHEAD(R15)    // where the window starts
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
	MOVD  ZR, R11
	CALL  ·walkTable(SB)
	MOVW  ROW, ret+48(FP)
	RET
