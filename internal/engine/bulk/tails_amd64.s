//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "lanes_amd64.h"
#include "urls_amd64.h"
#include "runs_amd64.h"

// The step that passes each URL's tail, for AVX2. batch.go lists all steps.

// The registers are those of the three headers, and these. POS and LEN hold addresses here.
#define REST    R11 // how many bytes lie between the stop and the end, less those that are done
#define STOPPED DI // a bit for each URL
#define ENTRY   R13 // the URL's entry

// func passTails(m *automaton.Machine, n *notes, buf string, which uint64) (stopped uint64)
TEXT ·passTails(SB), NOSPLIT, $0-48
	MOVQ           m+0(FP), MACH
	MOVQ           n+8(FP), NOTES
	MOVQ           which+32(FP), WHICH
	XORL           STOPPED, STOPPED
	VBROADCASTI128 nibble<>(SB), NIBBLE
	VBROADCASTI128 SETS(sets_High), RUN_HIGH
	VBROADCASTI128 SETS(sets_Digits), RUN_DIGITS
	VPBROADCASTB   SETS(sets_Owing), RUN_OWING
	VPXOR          ZERO, ZERO, ZERO
	MOVBLZX        SETS(sets_Owing), R9
	MOVBLZX        SETS(sets_SecondOpener), R12

next:
	TAKE_URL(done)
	MOVL    OF_URL(notes_lengths), LEN
	MOVBLZX PLACE(const_stopPlace), POS
	MOVL    LEN, REST
	SUBL    POS, REST
	ADDQ    SRC, POS
	ADDQ    SRC, LEN

	// A stop that opens the second run is passed, and picks the second of the Tails.
	XORL           CX, CX
	CMPB           R12, (POS)
	SETEQ          CX
	ADDQ           CX, POS
	SHLL           $4, CX
	VBROADCASTI128 (machine_Sets+sets_Tails)(MACH)(CX*1), RUN_LOW
	MOVL           OF_URL(notes_entries), ENTRY
	LEAL           (ENTRY)(CX*2), ENTRY // InSecondRun is 32
	MOVL           ENTRY, OF_URL(notes_entries)
	TESTB          $(const_inRun|const_inSecondRun), ENTRY
	JZ             noted
	LEAQ           2(SRC), AX // a run's test reads the two bytes before it
	CMPQ           POS, AX
	JB             noted

	// This branch does not wait for the stop's byte, so a wrong guess shows early.
	SUBL $64, REST
	JLE  lastBytes

longTail:
	PREFETCHT0 (const_fetchAhead+64)(POS)
	RUN_STOPS((POS))
	JNZ        stopped
	ADDQ       $64, POS
	SUBL       $64, REST
	JG         longTail

	// A tail that ends inside an escape counts as stopped at its end.
lastBytes:
	RUN_STOPS((POS))
	MOVL  LEN, CX
	SUBL  POS, CX
	BZHIQ CX, AX, AX
	JNZ   stopped
	MOVQ  LEN, POS
	CMPB  R9, -1(POS)
	JEQ   noted
	CMPB  R9, -2(POS)
	JNE   next
	JMP   noted

stopped:
	TZCNTQ AX, AX
	ADDQ   AX, POS

noted:
	SUBQ SRC, POS
	MOVL POS, OF_URL(notes_stops)
	BTSQ INDEX, STOPPED
	JMP  next

done:
	MOVQ STOPPED, stopped+40(FP)
	VZEROUPPER
	RET
