//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_amd64.h"
#include "batch_amd64.h"

// The last step of a batch: from a URL's stop on, take one step of the
// table and then the whole run that it leads to, and so on. batch.go lists all steps.

// The registers are those of kernel_amd64.h and batch_amd64.h, and these.
#define STEPS     R12 // the table
#define RUNS_LEFT R9 // how many more runs the URL may enter

#define RUN_HIGH   Y5 // the sets of the run
#define RUN_LOW    Y6
#define RUN_DIGITS Y7
#define RUN_OWING  Y9
#define ZERO       Y10

#define WIDE_HIGH   Z5 // the same sets, in a wide batch
#define WIDE_LOW    Z6
#define WIDE_DIGITS Z7
#define WIDE_OWING  Z9
#define NOT_OWED    K1 // the bytes that need not be an escape's digits

// NEXT_STEP loads the byte at POS into CX, and its step from ROW into AX.
#define NEXT_STEP \
	MOVBLZX (SRC)(POS*1), CX;              \
	MOVBLZX machine_Class(MACH)(CX*1), AX; \
	ADDL    ROW, AX;                       \
	MOVL    (STEPS)(AX*4), AX

// RUN_MASK sets a bit in mask for each byte of a window that may stand in the run.
#define RUN_MASK(offset, mask) \
	WINDOW(offset(SRC)(POS*1), RUN_HIGH, Y0, Y1);     \
	VPCMPEQB  (offset-1)(SRC)(POS*1), RUN_OWING, Y2; \
	VPCMPEQB  (offset-2)(SRC)(POS*1), RUN_OWING, Y3; \
	VPOR      Y2, Y3, Y2;                             \
	VPSHUFB   Y0, RUN_LOW, Y3;                        \
	VPSHUFB   Y0, RUN_DIGITS, Y0;                     \
	VPBLENDVB Y2, Y0, Y3, Y0;                         \
	VPANDN    Y1, Y0, Y0;                             \
	EQUALS(ZERO, Y0, mask)

// RUN_STOPS sets a bit in AX for each of the 64 bytes from POS that may not.
#define RUN_STOPS \
	RUN_MASK(0, AX);  \
	RUN_MASK(32, CX); \
	SHLQ $32, CX;     \
	ORQ  CX, AX;      \
	XORQ $-1, AX

#define DIFFERS $4 // a condition of VPCMPB

// WIDE_RUN_STOPS looks all bytes up as digits, and those that need be none again in the run.
#define WIDE_RUN_STOPS \
	VMOVDQU64 (SRC)(POS*1), Z0;                                        \
	WIDE_WANTED(WIDE_HIGH, Z0, Z1);                                    \
	VPCMPB    DIFFERS, -1(SRC)(POS*1), WIDE_OWING, NOT_OWED;           \
	VPCMPB    DIFFERS, -2(SRC)(POS*1), WIDE_OWING, NOT_OWED, NOT_OWED; \
	VPSHUFB   Z0, WIDE_DIGITS, Z2;                                     \
	VPSHUFB   Z0, WIDE_LOW, NOT_OWED, Z2;                              \
	VPANDND   Z1, Z2, Z2;                                              \
	VPTESTMB  Z2, Z2, K2;                                              \
	KMOVQ     K2, AX;                                                  \
	TESTQ     AX, AX

// PASS_RUN moves POS on by 64 bytes at a time, and goes to stopped with the last
// stops in AX. It defines the first two labels. The branch on the length comes first,
// as a wrong guess then shows soonest.
#define PASS_RUN(FIND_STOPS, longRun, lastBytes, stopped) \
	LEAL       64(POS), AX;                       \
	CMPL       AX, LEN;                           \
	JAE        lastBytes;                         \
longRun:                                          \
	PREFETCHT0 (const_batchAhead+64)(SRC)(POS*1); \
	FIND_STOPS;                                   \
	JNZ        stopped;                           \
	ADDL       $64, POS;                          \
	LEAL       64(POS), AX;                       \
	CMPL       AX, LEN;                           \
	JB         longRun;                           \
lastBytes:                                        \
	FIND_STOPS

// OUTCOME points AX at one of the two outcomes that the last entry of ROW names.
#define OUTCOME(half) \
	ADDL    machine_Stride(MACH), ROW;  \
	MOVWLZX half(STEPS)(ROW*4), AX;     \
	SHLL    $5, AX; /* outcome__size */ \
	ADDQ    machine_Outcomes(MACH), AX

#define AT_END   -4
#define AT_FAULT -2

#define NOTE_BIT(word) \
	MOVQ word, AX;  \
	BTSQ INDEX, AX; \
	MOVQ AX, word

// func followRuns(rules *Grammar, b *batch, which uint64) (invalid, left uint64)
TEXT ·followRuns(SB), NOSPLIT, $0-40
	MOVQ           rules+0(FP), MACH
	MOVQ           b+8(FP), BATCH
	MOVQ           which+16(FP), WHICH
	MOVQ           $0, invalid+24(FP)
	MOVQ           $0, left+32(FP)
	MOVQ           machine_Steps(MACH), STEPS
	VBROADCASTI128 nibble<>(SB), NIBBLE
	VPXOR          ZERO, ZERO, ZERO

next:
	TAKE_URL(done)
	LOAD_TOK
	MOVL    OF_URL(batch_lengths), LEN
	MOVBLZX PLACE(const_stopPlace), POS
	MOVQ    machine_Lanes(MACH), LANE
	FIND_ENDING
	ADDQ    machine_Endings(MACH), AX
	MOVL    ending_Stay(AX), R13
	MOVL    R13, ROW
	SHRL    $const_rowShift, ROW
	JZ      leave
	MOVL    $const_runsInBatch, RUNS_LEFT

	// The state's own run takes an escape. Any other stop needs a step first.
	NEXT_STEP
	CMPB    CX, SETS(sets_Escape)
	CMOVLEQ R13, AX
	LEAL    1(POS), R13
	CMOVLEQ POS, R13

	// AX is the step at POS, and R13 the position after it.
stepped:
	MOVL AX, CX
	ANDL $const_cutMask, CX
	JZ   atFault
	MOVL POS, CUT(CX)
	MOVL R13, POS
	MOVL AX, ROW
	SHRL $const_rowShift, ROW
	ANDL $const_runMask, AX
	JZ   leave
	CMPL POS, $2 // a run's test reads the two bytes before it
	JB   leave

	MOVQ machine_Runs(MACH), R13
	LEAQ (R13)(AX*8), R13 // run__size is 8 << RunShift
	CMPB batch_wide(BATCH), $0
	JNE  wideRun

	VBROADCASTI128 run_High(R13), RUN_HIGH
	VBROADCASTI128 run_LowOrEscape(R13), RUN_LOW
	VBROADCASTI128 run_Digits(R13), RUN_DIGITS
	VMOVDQU        run_Owing(R13), RUN_OWING
	PASS_RUN(RUN_STOPS, longRun, lastBytes, stopped)

stopped:
	TZCNTQ  AX, AX
	ADDL    AX, POS
	CMPL    POS, LEN
	CMOVLHI LEN, POS

	// A run that ends inside an escape is rare enough for a single scan.
	MOVBLZX run_Owing(R13), AX
	CMPB    AX, -1(SRC)(POS*1)
	JEQ     leave
	CMPB    AX, -2(SRC)(POS*1)
	JEQ     leave
	CMPL    POS, LEN
	JB      step
	OUTCOME(AT_END)
	CMPB    outcome_Valid(AX), $0
	JEQ     reject
	VMOVDQU outcome_Layout(AX), X0
	VMOVDQU X0, Tokens_layout(TOK)
	MOVL    POS, END_CUT
	JMP     next

wideRun:
	VBROADCASTI32X4 run_High(R13), WIDE_HIGH
	VBROADCASTI32X4 run_LowOrEscape(R13), WIDE_LOW
	VBROADCASTI32X4 run_Digits(R13), WIDE_DIGITS
	VBROADCASTI32X4 run_Owing(R13), WIDE_OWING
	PASS_RUN(WIDE_RUN_STOPS, longWideRun, lastWideBytes, stopped)
	JMP             stopped

step:
	DECL RUNS_LEFT
	JZ   leave
	NEXT_STEP
	LEAL 1(POS), R13
	JMP  stepped

atFault:
	OUTCOME(AT_FAULT)

reject:
	FINISH(0, POS)
	NOTE_BIT(invalid+24(FP))
	JMP next

leave:
	NOTE_BIT(left+32(FP))
	JMP next

done:
	VZEROUPPER
	RET
