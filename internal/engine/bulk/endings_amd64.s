//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "lanes_amd64.h"
#include "urls_amd64.h"

// The step of a batch that looks up each URL's ending, for AVX2. batch.go lists all steps.

// The registers are those of lanes_amd64.h and urls_amd64.h, and these.
#define ENDINGS R11
#define STRIDE  R12

// func endURLs(m *automaton.Machine, n *notes, to unsafe.Pointer, stride uintptr) (left uint64)
TEXT ·endURLs(SB), NOSPLIT, $0-40
	MOVQ m+0(FP), MACH
	MOVQ n+8(FP), NOTES
	MOVQ machine_Lanes(MACH), LANE
	MOVQ machine_Endings(MACH), ENDINGS
	MOVQ stride+24(FP), STRIDE
	MOVQ notes_count(NOTES), INDEX
	DECQ INDEX
	MOVQ INDEX, TOK
	IMULQ STRIDE, TOK
	ADDQ to+16(FP), TOK
	XORL WHICH, WHICH

	// The last URL comes first, so that the first one's bit ends up lowest.
url:
	FIND_ENDING
	CMPL         AX, $1
	ADCQ         WHICH, WHICH
	WRITE_ENDING((ENDINGS)(AX*1))
	SUBQ         STRIDE, TOK
	DECQ         INDEX
	JGE          url

	MOVQ WHICH, left+32(FP)
	VZEROUPPER
	RET

// func checkEndings(m *automaton.Machine, n *notes) (left uint64)
TEXT ·checkEndings(SB), NOSPLIT, $0-24
	MOVQ m+0(FP), MACH
	MOVQ n+8(FP), NOTES
	MOVQ machine_Lanes(MACH), LANE
	MOVQ notes_count(NOTES), INDEX
	DECQ INDEX
	XORL WHICH, WHICH

url:
	MOVL OF_URL(notes_entries), AX
	CMPB lane_Endings(LANE)(AX*1), $1 // carries if there is no ending
	ADCQ WHICH, WHICH
	DECQ INDEX
	JGE  url

	MOVQ WHICH, left+16(FP)
	RET
