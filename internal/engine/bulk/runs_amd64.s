//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "lanes_amd64.h"
#include "urls_amd64.h"
#include "runs_amd64.h"

// The last step of a batch, for the few URLs whose tail has a stop, such as a '#' or a fault. From there on
// it takes one step of the table, then the whole run that this leads to, and so on. batch.go lists all steps.

// The registers are those of the three headers, and these.
#define STEPS      R12 // the table
#define STEPS_LEFT R9 // how many more the URL may take
#define RUN        R13 // *run

#define CUT(index) (ending_Places)(TOK)(index*4)
#define END_CUT    (ending_Places+4*const_endCut)(TOK)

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

// func followRuns(m *automaton.Machine, n *notes, buf string, to unsafe.Pointer, stride uintptr, which uint64) (invalid, left uint64)
TEXT ·followRuns(SB), NOSPLIT, $0-72
	MOVQ           m+0(FP), MACH
	MOVQ           n+8(FP), NOTES
	MOVQ           which+48(FP), WHICH
	MOVQ           $0, invalid+56(FP)
	MOVQ           $0, left+64(FP)
	MOVQ           machine_Steps(MACH), STEPS
	VBROADCASTI128 nibble<>(SB), NIBBLE
	VPXOR          ZERO, ZERO, ZERO

next:
	TAKE_URL(done)
	MOVQ    INDEX, TOK
	IMULQ   stride+40(FP), TOK
	ADDQ    to+32(FP), TOK
	MOVL    OF_URL(notes_lengths), LEN
	MOVL    OF_URL(notes_stops), POS
	MOVQ    machine_Lanes(MACH), LANE
	FIND_ENDING
	ADDQ    machine_Endings(MACH), AX
	WRITE_ENDING((AX))
	MOVWLZX ending_State(AX), ROW
	TESTL   ROW, ROW
	JZ      leave
	IMULL   machine_Stride(MACH), ROW
	MOVL    $const_stepsInBatch, STEPS_LEFT
	CMPL    POS, $2 // a run's test reads the two bytes before it
	JB      leave
	MOVBLZX SETS(sets_Owing), AX
	JMP     checkEscape

step:
	DECL    STEPS_LEFT
	JS      leave
	MOVBLZX (SRC)(POS*1), CX
	MOVBLZX machine_Class(MACH)(CX*1), AX
	ADDL    ROW, AX
	MOVL    (STEPS)(AX*4), AX
	MOVL    AX, CX
	ANDL    $const_cutMask, CX
	JZ      atFault
	MOVL    POS, CUT(CX)
	INCL    POS
	MOVL    AX, ROW
	SHRL    $const_rowShift, ROW
	ANDL    $const_runMask, AX
	JZ      between

	MOVQ           machine_Runs(MACH), RUN
	LEAQ           (RUN)(AX*8), RUN // run__size is 8 << RunShift
	VBROADCASTI128 run_High(RUN), RUN_HIGH
	VBROADCASTI128 run_LowOrEscape(RUN), RUN_LOW
	VBROADCASTI128 run_Digits(RUN), RUN_DIGITS
	VMOVDQU        run_Owing(RUN), RUN_OWING

	// The branch on the length comes first, as a wrong guess then shows soonest.
longRun:
	LEAL       64(POS), AX
	CMPL       AX, LEN
	JAE        lastBytes
	PREFETCHT0 (const_fetchAhead+64)(SRC)(POS*1)
	RUN_STOPS((SRC)(POS*1))
	JNZ        stopped
	ADDL       $64, POS
	JMP        longRun

lastBytes:
	RUN_STOPS((SRC)(POS*1))

stopped:
	TZCNTQ  AX, AX
	ADDL    AX, POS
	CMPL    POS, LEN
	CMOVLHI LEN, POS
	MOVBLZX run_Owing(RUN), AX

	// A run that ends inside an escape is rare enough for a single scan.
checkEscape:
	CMPB AX, -1(SRC)(POS*1)
	JEQ  leave
	CMPB AX, -2(SRC)(POS*1)
	JEQ  leave

between:
	CMPL    POS, LEN
	JB      step
	OUTCOME(AT_END)
	CMPB    outcome_Valid(AX), $0
	JEQ     reject
	VMOVDQU outcome_Layout(AX), X0
	VMOVDQU X0, ending_Layout(TOK)
	MOVL    POS, END_CUT
	JMP     next

atFault:
	OUTCOME(AT_FAULT)

reject:
	VMOVDQU outcome_Layout(AX), X0
	VMOVDQU X0, ending_Layout(TOK)
	MOVB    $0, ending_Valid(TOK)
	MOVL    POS, END_CUT
	NOTE_BIT(invalid+56(FP))
	JMP     next

leave:
	NOTE_BIT(left+64(FP))
	JMP next

done:
	VZEROUPPER
	RET
