//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The NEON kernel. It is scan_amd64.s step for step, with the same labels, and
// that file explains the method. A window is two vectors here. NEON cannot move
// a bit of each byte to a register, so a test leaves a weight of 1, 2, ... 128
// in each byte that passes, and pairwise adds fold the weights into a mask.

#define SRC   R0  // the input, or a padded copy of it
#define LEN   R1  // its length
#define LAST  R2  // the last position at which a window may start
#define TOK   R3  // *Tokens
#define MACH  R4  // *Grammar, which starts with its machine
#define LANE  R5  // *lane
#define POS   R6  // the next byte
#define ROW   R7  // the walk's state
#define STEPS R8  // the walk's table
#define RUNAT R9  // the position from which the walk may enter a run again
#define CUTS  R10 // the tokens' cuts
// R11 to R15 are scratch; scanLines keeps R19 to R23.

#define INDEX   V16 // 0x8f in each byte: a high byte then misses the table
#define WEIGHTS V17
#define HIGH    V18 // the high half of the sets in use
#define SET1    V19 // low halves
#define SET2    V20
#define BYTE1   V21 // one byte, in all positions
#define BYTE2   V22
#define NEWLINE V23
// V0 to V15 are scratch.

#define CONSTANTS \
	VMOVI $0x8f, INDEX.B16;         \
	MOVD  $0x8040201008040201, R11; \
	VDUP  R11, WEIGHTS.D2

// LOAD fills a vector from a field, and SPLAT with one byte from a field.
#define LOAD(field, base, vector) \
	ADD  $field, base, R15; \
	VLD1 (R15), [vector.B16]

#define SPLAT(field, base, vector) \
	ADD   $field, base, R15; \
	VLD1R (R15), [vector.B16]

// CLAMP sets at to the lesser of from and LAST.
#define CLAMP(from, at) \
	CMP  LAST, from; \
	CSEL HI, LAST, from, at

#define WINDOW(at, left, right) \
	ADD  at, SRC, R15; \
	VLD1 (R15), [left.B16, right.B16]

// NIBBLES turns bytes into table indexes, and gives the bits that HIGH asks of each.
#define NIBBLES(bytes, wanted) \
	VUSHR $4, bytes.B16, wanted.B16;          \
	VTBL  wanted.B16, [HIGH.B16], wanted.B16; \
	VAND  INDEX.B16, bytes.B16, bytes.B16

// MEMBERS weighs the bytes that are in the set; EQUALS those equal to other.
#define MEMBERS(set, indexes, wanted, out) \
	VTBL  indexes.B16, [set.B16], out.B16; \
	VAND  wanted.B16, out.B16, out.B16;    \
	EQUALS(wanted, out, out)

#define EQUALS(other, bytes, out) \
	VCMEQ other.B16, bytes.B16, out.B16; \
	VAND  WEIGHTS.B16, out.B16, out.B16

// FOLD32 and FOLD64 turn two or four weighed vectors into a mask.
#define FOLD32(a, b, mask) \
	VADDP b.B16, a.B16, a.B16; \
	VADDP a.B16, a.B16, a.B16; \
	VADDP a.B16, a.B16, a.B16; \
	VMOV  a.S[0], mask

#define FOLD64(a, b, c, d, mask) \
	VADDP b.B16, a.B16, a.B16; \
	VADDP d.B16, c.B16, c.B16; \
	VADDP c.B16, a.B16, a.B16; \
	VADDP a.B16, a.B16, a.B16; \
	VMOV  a.D[0], mask

// RUN_MASK tests the windows in V0 to V3 against a set. The second starts R12
// bytes after the first, which starts R11 bytes before POS.
#define RUN_MASK(set, mask) \
	MEMBERS(set, V0, V4, V8);       \
	MEMBERS(set, V1, V5, V9);       \
	MEMBERS(set, V2, V6, V10);      \
	MEMBERS(set, V3, V7, V11);      \
	FOLD64(V8, V9, V10, V11, mask); \
	LSR   $32, mask, R15;           \
	LSL   R12, R15;                 \
	MOVWU mask, mask;               \
	ORR   R15, mask;                \
	LSR   R11, mask

#define TRAILING_ZEROS(mask) \
	RBIT mask, mask; \
	CLZ  mask, mask

// FINISH copies the outcome at R11 and where the scan stopped to the tokens.
#define FINISH(offset, stop) \
	LDP   (offset+outcome_Layout)(R11), (R12, R13); \
	STP   (R12, R13), Tokens_layout(TOK);           \
	MOVBU (offset+outcome_Valid)(R11), R11;         \
	MOVB  R11, Tokens_valid(TOK);                   \
	MOVW  stop, (4*const_endCut)(CUTS)

// func scan(rules *Grammar, t *Tokens, src string)
TEXT ·scan(SB), NOSPLIT|NOFRAME, $0-32
	MOVD rules+0(FP), MACH
	MOVD t+8(FP), TOK
	MOVD src_base+16(FP), SRC
	MOVD src_len+24(FP), LEN
	MOVD Grammar_vectorLimit(MACH), R11
	CMP  R11, LEN
	BHS  pastLimit
	CONSTANTS
	SUBS $32, LEN, LAST
	BLO  short
	JMP  followLane<>(SB)

short:
	JMP scanShort<>(SB)

pastLimit:
	JMP ·scanPastLimit(SB)

// QUARTER loads the eight bytes at an offset, with NUL for those past the end.
#define QUARTER(offset, word) \
	MOVD $offset, R11;        \
	SUBS LAST, R11, R15;      \
	CSEL GT, LAST, R11, R11;  \
	CSEL GT, R15, ZR, R15;    \
	MOVD (SRC)(R11), word;    \
	LSL  $3, R15;             \
	LSR  R15, word;           \
	CMP  $64, R15;            \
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
	CALL followLane<>(SB)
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

// followLane scans SRC from its start. It needs SRC, LEN, LAST, TOK, MACH and CONSTANTS.
TEXT followLane<>(SB), NOSPLIT|NOFRAME, $0-0
	// Two bytes choose the lane, and eight confirm it.
	ADD   $Tokens_cuts, TOK, CUTS
	MOVBU (SRC), R11
	MOVBU 4(SRC), R12
	ADD   R11<<1, MACH, R11
	ADD   R12<<1, MACH, R12
	MOVHU machine_LanesByFirst(R11), R11
	MOVHU machine_LanesByFifth(R12), R12
	AND   R12, R11
	TRAILING_ZEROS(R11)
	MOVD  machine_Lanes(MACH), LANE
	ADD   R11<<8, LANE                   // lane__size
	MOVD  (SRC), R11
	MOVD  lane_PrefixMask(LANE), R12
	MOVD  lane_Prefix(LANE), R13
	AND   R12, R11
	CMP   R13, R11
	BNE   noLane
	LDP   lane_Cuts(LANE), (R11, R12)
	STP   (R11, R12), (CUTS)

	// The name, as far as one window holds it. R12 is the window's overlap, and
	// R7 the name's length.
	MOVWU lane_NameStart(LANE), POS
	LOAD(lane_High, LANE, HIGH)
	LOAD(lane_Name, LANE, SET1)
	CLAMP(POS, R11)
	WINDOW(R11, V0, V1)
	SUB   R11, POS, R12
	NIBBLES(V0, V4)
	NIBBLES(V1, V5)
	MEMBERS(SET1, V0, V4, V8)
	MEMBERS(SET1, V1, V5, V9)
	FOLD32(V8, V9, R7)
	LSR   R12, R7
	MVN   R7, R7
	TRAILING_ZEROS(R7)
	MOVWU lane_MinName(LANE), R13
	CMP   R13, R7
	BLO   leaveAtName
	MOVBU lane_Dotted(LANE), R13
	CBZ   R13, named

	// Labels start after a dot and end on one. None may start where one ends,
	// start on a dash, or end after a dash.
	WINDOW(R11, V0, V1)
	SPLAT(lane_Dot, LANE, BYTE1)
	SPLAT(lane_Dash, LANE, BYTE2)
	EQUALS(BYTE1, V0, V8)
	EQUALS(BYTE1, V1, V9)
	EQUALS(BYTE2, V0, V10)
	EQUALS(BYTE2, V1, V11)
	FOLD64(V8, V9, V10, V11, R8)
	MOVD $1, R11
	LSL  R7, R11, R13
	SUB  $1, R13, R14
	LSR  R12, R8
	AND  R8>>32, R14, R9 // dashes
	AND  R14, R8
	ADD  R8<<1, R11, R14 // starts
	ORR  R13, R8         // ends
	ORR  R9<<1, R14, R11
	AND  R8, R11
	AND  R14, R9
	ORR  R9, R11
	CBNZ R11, leaveAtName

	// The last label must start like a top one.
	CLZ   R14, R14
	EOR   $63, R14
	ADD   POS, R14
	MOVBU (SRC)(R14), R11
	MOVBU (MACH)(R11), R11 // machine_Class is 0
	MOVWU lane_Rows(LANE), R12
	ADD   R12, R11
	MOVD  machine_Steps(MACH), R12
	MOVWU (R12)(R11<<2), R11
	MOVWU lane_TopStep(LANE), R12
	CMP   R12, R11
	BNE   leaveAtName

named:
	// The input ends here, or the first run opens. At the end the lane's byte
	// is compared with itself, which saves a branch on whether there is a run.
	ADD   R7, POS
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

	LOAD(lane_First, LANE, SET1)
	LOAD(lane_Second, LANE, SET2)

runs:
	// Test 64 bytes against both runs at once, into R7 and R8.
	ADD $32, POS, R12
	CLAMP(POS, R11)
	CLAMP(R12, R12)
	WINDOW(R11, V0, V1)
	WINDOW(R12, V2, V3)
	SUB R11, R12
	SUB R11, POS, R11
	NIBBLES(V0, V4)
	NIBBLES(V1, V5)
	NIBBLES(V2, V6)
	NIBBLES(V3, V7)
	RUN_MASK(SET1, R7)
	RUN_MASK(SET2, R8)

	// The first run stops at R7, and the second, which starts after that, at R8.
	ADDS $1, R7, R11
	BEQ  longRun
	EOR  R7, R11
	ORR  R11, R8
	MVN  R7, R7
	MVN  R8, R8
	TRAILING_ZEROS(R7)
	TRAILING_ZEROS(R8)
	ADD  POS, R7
	ADD  POS, R8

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
	CMP   LEN, R8
	BLO   leaveInSecond

	ADD R14<<5, LANE, R11 // outcome__size
	FINISH(lane_Outcomes, LEN)
	RET

longRun:
	ADD $64, POS
	B   runs

noLane:
	MOVD ZR, POS
	MOVD ZR, ROW
	JMP  walk<>(SB)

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
	MOVD  R8, POS
	MOVWU (lane_Rows+12)(LANE), ROW
	JMP   walk<>(SB)

// walk scans on from POS and ROW, and leaves the state in which it stops in ROW.
TEXT walk<>(SB), NOSPLIT|NOFRAME, $0-0
	MOVD machine_Steps(MACH), STEPS
	SUB  $const_runCredit, POS, RUNAT

step:
	CMP   LEN, POS
	BHS   atEnd
	MOVBU (SRC)(POS), R11
	MOVBU (MACH)(R11), R11 // machine_Class is 0
	ADD   R11<<2, STEPS, R11
	MOVWU (R11)(ROW<<2), R11
	CBZ   R11, atFault
	LSR   $const_rowShift, R11, ROW
	AND   $const_cutMask, R11, R12
	MOVW  POS, (CUTS)(R12<<2)
	ADD   $1, POS
	CMP   RUNAT, POS
	BLT   step
	ANDS  $const_runMask, R11
	BEQ   step

	ADD  $const_runSpacing, RUNAT
	MOVD machine_Runs(MACH), R12
	ADD  R11<<2, R12, R11        // run__size is 4 << RunShift
	LOAD(run_High, R11, HIGH)
	LOAD(run_Low, R11, SET1)
	LOAD(run_Digits, R11, SET2)
	SPLAT(run_Escape, R11, BYTE1)
	SUB  $30, POS

skip:
	// Only 30 bytes of a window count, so an escape that starts in them ends in
	// it too. VEXT lines each byte up with the two after it.
	ADD   $30, POS
	CLAMP(POS, R11)
	WINDOW(R11, V0, V1)
	SUB   R11, POS, R12
	EQUALS(BYTE1, V0, V12)
	EQUALS(BYTE1, V1, V13)
	NIBBLES(V0, V4)
	NIBBLES(V1, V5)
	VTBL  V0.B16, [SET2.B16], V10.B16
	VTBL  V1.B16, [SET2.B16], V11.B16
	VAND  V4.B16, V10.B16, V10.B16
	VAND  V5.B16, V11.B16, V11.B16
	VCMEQ V4.B16, V10.B16, V10.B16
	VCMEQ V5.B16, V11.B16, V11.B16
	VMOVI $0, V2.B16
	VEXT  $1, V11.B16, V10.B16, V6.B16
	VEXT  $2, V11.B16, V10.B16, V7.B16
	VEXT  $1, V2.B16, V11.B16, V14.B16
	VEXT  $2, V2.B16, V11.B16, V15.B16
	VAND  V6.B16, V12.B16, V12.B16
	VAND  V7.B16, V12.B16, V12.B16
	VAND  V14.B16, V13.B16, V13.B16
	VAND  V15.B16, V13.B16, V13.B16
	MEMBERS(SET1, V0, V4, V8)
	MEMBERS(SET1, V1, V5, V9)
	VORR  V12.B16, V8.B16, V8.B16
	VORR  V13.B16, V9.B16, V9.B16
	FOLD32(V8, V9, R11)
	LSR   R12, R11
	MVN   R11, R11
	TST   $(1<<30-1), R11
	BEQ   skip
	TRAILING_ZEROS(R11)
	ADD   R11, POS
	B     step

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

// NEWLINES gives the distance to the first line feed in the next 64 bytes at
// R15, or 64, and moves R15 past them.
#define NEWLINES(distance) \
	VLD1.P 64(R15), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	EQUALS(NEWLINE, V0, V0);                          \
	EQUALS(NEWLINE, V1, V1);                          \
	EQUALS(NEWLINE, V2, V2);                          \
	EQUALS(NEWLINE, V3, V3);                          \
	FOLD64(V0, V1, V2, V3, distance);                 \
	TRAILING_ZEROS(distance)

#define BUF         R19
#define LAST_SEARCH R20 // leaves room for a search, and a window after what it finds
#define LINE_END    R21
#define COUNT       R22
#define MAX_COUNT   R23

// func scanLines(rules *Grammar, lines []Line, buf string, start int) (count, next int)
TEXT ·scanLines(SB), NOSPLIT, $0-72
	MOVD  rules+0(FP), MACH
	MOVD  lines_base+8(FP), TOK
	MOVD  lines_len+16(FP), MAX_COUNT
	MOVD  buf_base+32(FP), BUF
	MOVD  buf_len+40(FP), LAST_SEARCH
	MOVD  start+48(FP), SRC
	ADD   BUF, LAST_SEARCH
	SUB   $160, LAST_SEARCH
	ADD   BUF, SRC
	MOVD  ZR, COUNT
	VMOVI $'\n', NEWLINE.B16
	CONSTANTS

line:
	CMP  MAX_COUNT, COUNT
	BHS  done
	MOVD SRC, LINE_END

search:
	CMP  LAST_SEARCH, LINE_END
	BGT  done
	MOVD LINE_END, R15
	NEWLINES(R11)
	NEWLINES(R12)
	ADD  $64, R12
	CMP  $64, R11
	CSEL EQ, R12, R11, R11
	ADD  R11, LINE_END
	CMP  $128, R11
	BEQ  search

	// Drop a CR. Other blanks, and blank lines, are left to the caller.
	MOVBU (SRC), R11
	CMP   $' ', R11
	BLS   done
	MOVBU -1(LINE_END), R11
	CMP   $'\r', R11
	CSET  EQ, R11
	SUB   R11, LINE_END, R12
	MOVBU -1(R12), R11
	CMP   $' ', R11
	BLS   done

	SUB  SRC, R12, LEN
	SUB  BUF, SRC, R11
	SUB  BUF, R12
	STP  (R11, R12), Line_Span(TOK)
	MOVD LEN, LAST
	CALL followLane<>(SB) // a Line starts with its Tokens
	ADD  $1, LINE_END, SRC
	ADD  $Line__size, TOK
	ADD  $1, COUNT
	B    line

done:
	SUB  BUF, SRC
	MOVD COUNT, count+56(FP)
	MOVD SRC, next+64(FP)
	RET
