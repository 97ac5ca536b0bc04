//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_amd64.h"

// The table walk of the AVX2 kernel (see scan_amd64.s). It takes a step for each
// byte, and skips the runs that it meets 30 bytes at a time.

// The registers are those of kernel_amd64.h, and these.
#define STEPS R12 // the table
#define RUNAT R13 // the position from which the walk may enter a run again

#define RUN_HIGH   Y5 // the sets of the run
#define RUN_LOW    Y6
#define RUN_DIGITS Y7
#define RUN_ESCAPE Y14

// RUN_MASK sets a bit in AX for each byte of a window that is in the run, or
// starts an escape that the window holds whole.
#define RUN_MASK(at) \
	WINDOW((SRC)(at*1), RUN_HIGH, Y0, Y1); \
	MEMBERS(RUN_DIGITS, Y0, Y1, R14);      \
	EQUALS(RUN_ESCAPE, Y0, AX);            \
	SHRL $1, R14;                          \
	ANDL R14, AX;                          \
	SHRL $1, R14;                          \
	ANDL R14, AX;                          \
	MEMBERS(RUN_LOW, Y0, Y1, R14);         \
	ORL  R14, AX

// walkTable scans on from POS and ROW, and leaves the state in which it stops in
// ROW. It starts with a run, if AX has the index of ROW's. It ends with
// VZEROUPPER, so an entry point can jump to it.
TEXT ·walkTable(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ machine_Steps(MACH), STEPS
	LEAQ -const_runCredit(POS), RUNAT
	SHLL $const_runShift, AX
	JNZ  enterRun

step:
	CMPQ    POS, LEN
	JAE     atEnd
	MOVBLZX (SRC)(POS*1), AX
	MOVBLZX machine_Class(MACH)(AX*1), AX
	LEAQ    (STEPS)(AX*4), AX
	MOVL    (AX)(ROW*4), AX
	TESTL   AX, AX
	JZ      atFault
	MOVL    AX, ROW
	SHRL    $const_rowShift, ROW
	MOVL    AX, CX
	ANDL    $const_cutMask, CX
	CMPL    CX, $const_endCut
	JNE     store                         // a store at each step can make loads wait for its address

stored:
	INCL POS
	CMPQ POS, RUNAT
	JLT  step
	ANDL $const_runMask, AX
	JZ   step

enterRun:
	ADDQ           $const_runSpacing, RUNAT
	MOVQ           machine_Runs(MACH), CX
	LEAQ           (CX)(AX*8), AX             // run__size is 8 << RunShift
	VBROADCASTI128 run_High(AX), RUN_HIGH
	VBROADCASTI128 run_Low(AX), RUN_LOW
	VBROADCASTI128 run_Digits(AX), RUN_DIGITS
	VPBROADCASTB   run_Escape(AX), RUN_ESCAPE
	CMPQ           POS, LAST
	JHI            lastWindow

skip:
	// Only 30 bytes of a window count, so an escape that starts in them ends in
	// it too. Its digits are members, so the next window may start on one.
	FETCH_AHEAD(64)
	RUN_MASK(POS)
	NOTL  AX
	TESTL $(1<<30-1), AX
	JNZ   stopped
	ADDQ  $30, POS
	CMPQ  POS, LAST
	JLS   skip

lastWindow:
	RUN_MASK(LAST)
	MOVL  POS, CX
	SUBL  LAST, CX
	SHRXQ CX, AX, AX
	NOTL  AX

stopped:
	TZCNTL AX, AX
	ADDL   AX, POS
	JMP    step

store:
	MOVL POS, CUT(CX)
	JMP  stored

atEnd:
	// The last entry of the row holds the indexes of its two outcomes.
	MOVL    machine_Stride(MACH), AX
	ADDL    ROW, AX
	MOVWLZX -4(STEPS)(AX*4), AX
	JMP     finish

atFault:
	MOVL    machine_Stride(MACH), AX
	ADDL    ROW, AX
	MOVWLZX -2(STEPS)(AX*4), AX

finish:
	SHLL $5, AX                     // outcome__size
	ADDQ machine_Outcomes(MACH), AX
	FINISH(0, POS)
	VZEROUPPER
	RET

// func resume(rules *Grammar, t *Tokens, src string, pos int, row uint32) uint32
TEXT ·resume(SB), NOSPLIT, $0-52
	MOVQ           rules+0(FP), MACH
	MOVQ           t+8(FP), TOK
	MOVQ           src_base+16(FP), SRC
	MOVQ           src_len+24(FP), LEN
	MOVQ           pos+32(FP), POS
	MOVL           row+40(FP), ROW
	LEAQ           -32(LEN), LAST
	VBROADCASTI128 nibble<>(SB), NIBBLE
	XORL           AX, AX
	CALL           ·walkTable(SB)
	MOVL           ROW, ret+48(FP)
	RET
