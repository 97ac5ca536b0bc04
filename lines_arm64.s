//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_arm64.h"

// The search for line feeds, for NEON. It follows lines_amd64.s.

// SRC and POS are those of kernel_arm64.h. LAST is the last position at which a
// block may start.
#define LINES   R19 // *lineBatch
#define OUT     R20 // where this block's feeds go
#define NEXT_OUT R21 // where the next block's go
#define ENOUGH  R22 // the place after those wanted
#define MASK    R23 // the block's feeds that are not listed yet, the first in the top bit
#define TOP_BIT R24

#define LINE_FEED V23 // in each byte

// LIST stores the position of the highest bit of MASK, and clears it.
#define LIST(index) \
	CLZ  MASK, R12;           \
	LSR  R12, TOP_BIT, R13;   \
	ADD  POS, R12;            \
	MOVW R12, (4*index)(OUT); \
	BIC  R13, MASK

// func findFeeds(l *lineBatch, src string, wanted int) int
TEXT ·findFeeds(SB), NOSPLIT, $0-40
	MOVD  l+0(FP), LINES
	MOVD  src_base+8(FP), SRC
	MOVD  src_len+16(FP), LAST
	MOVD  wanted+24(FP), ENOUGH
	ADD   $lineBatch_ends, LINES, OUT
	ADD   ENOUGH<<2, OUT, ENOUGH
	SUB   $(2*const_feedBlock), LAST
	MOVD  ZR, POS
	MOVD  $(1<<63), TOP_BIT
	VMOVI $'\n', LINE_FEED.B16
	CONSTANTS

block:
	FETCH_AHEAD(SRC)
	VLD1.P  64(SRC), [V0.B16, V1.B16, V2.B16, V3.B16]
	EQUALS(LINE_FEED, V0, V0)
	EQUALS(LINE_FEED, V1, V1)
	EQUALS(LINE_FEED, V2, V2)
	EQUALS(LINE_FEED, V3, V3)
	FOLD64(V0, V1, V2, V3, MASK)
	VCNT    V0.B8, V0.B8
	VUADDLV V0.B8, V0
	VMOV    V0.H[0], R12
	ADD     R12<<2, OUT, NEXT_OUT
	RBIT    MASK, MASK

two:
	LIST(0)
	LIST(1)
	CBNZ MASK, more

	MOVD NEXT_OUT, OUT
	ADD  $const_feedBlock, POS
	CMP  ENOUGH, OUT
	BHS  listed
	CMP  LAST, POS
	BLE  block

listed:
	ADD  $lineBatch_ends, LINES, R11
	SUB  R11, OUT
	LSR  $2, OUT
	MOVD OUT, ret+32(FP)

	// Each line but the first starts one byte after the last one's end.
	ADD    $lineBatch_starts, LINES, R12
	MOVW.P ZR, 4(R12)
	VMOVI  $0xff, V1.B16
	MOVD   $const_batchSize, R13

starts:
	VLD1.P 16(R11), [V0.S4]
	VSUB   V1.S4, V0.S4, V0.S4
	VST1.P [V0.S4], 16(R12)
	SUBS   $4, R13
	BNE    starts
	RET

more:
	ADD $8, OUT
	B   two
