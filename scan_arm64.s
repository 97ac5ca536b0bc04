//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_arm64.h"

// The NEON kernel. It is scan_amd64.s step for step, with the same labels, and
// that file explains the method.

// The registers are those of kernel_arm64.h.

// func scan(rules *Grammar, t *Tokens, src string)
TEXT ·scan(SB), NOSPLIT|NOFRAME, $0-32
	MOVD rules+0(FP), MACH
	MOVD t+8(FP), TOK
	MOVD src_base+16(FP), SRC
	MOVD src_len+24(FP), LEN
	MOVD Grammar_vectorLimit(MACH), R11
	CMP  R11, LEN
	BHS  pastLimit
	FETCH_AHEAD(SRC)
	LOAD_SETS
	SUBS $32, LEN, LAST
	BLO  short
	PICK_LANE(noLane)
	ENTER_LANE
	JMP  ·followLane(SB)

short:
	CBZ LEN, stopsAtOnce
	FIRST_STEP
	CBZ ROW, stopsAtOnce // the walk needs no copy for that
	JMP scanShort<>(SB)

noLane:
	FIRST_STEP
	CBZ ROW, stopsAtOnce
	JMP ·findLane(SB)

stopsAtOnce:
	WALK_FROM_START

pastLimit:
	JMP ·scanPastLimit(SB)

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
	ENTER_LANE
	CALL ·followLane(SB)
	RET

noLane:
	CALL ·findLane(SB)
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

// findLane looks further, after LOAD_SETS, for input that PICK_LANE did not place.
TEXT ·findLane(SB), NOSPLIT|NOFRAME, $0-0
sameKey:
	NEXT_LANE(sameKey, word)
	ENTER_LANE
	JMP ·followLane(SB)

word:
	ADD   $Tokens_cuts, TOK, CUTS
	MATCH_WORD(noWord, noSeparator)
	MOVBU OF_WORD(word_Turn+turn_Cut), R11
	MOVW  POS, (CUTS)(R11<<2)
	MOVWU lane_NameStart(LANE), R11
	ADD   R11, POS
	MOVD  POS, R11
	JMP   ·followLane(SB)

noSeparator:
	LSR $const_rowShift, ROW
	WALK

noWord:
	WALK_FROM_START
