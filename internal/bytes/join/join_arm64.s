//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The joiner's kernel for NEON. It follows join_amd64.s, label for label.

#define JOINER     R0 // *Joiner
#define COLUMN     R1 // the *column in hand
#define END_COLUMN R2 // the last one, which holds the line end
#define NEXT_ROW   R3 // the address of the row in hand, in rows
#define ROWS_END   R4
#define ROW        R5
#define SRC        R6
#define SRC_LAST   R7 // the last offset at which a value may end
#define DST        R8
#define TO_LAST    R9 // the last address at which a value may end
#define TO         R10 // the next byte to write
#define FROM       R11 // the bytes of the value that are left to move
#define LEFT       R12 // how many those are
#define OUT        R13 // where they go
#define TESTED     R14 // that of the column
// R15 to R17 and V0 to V5 are scratch.

#define WEIGHTS V16 // 1, 2, ... 128, twice
#define INDEX   V17 // 0x8f in each byte: a high byte then misses the table
#define LOW     V18 // the halves of the plain set
#define HIGH    V19

// MEMBERS leaves its weight in each of bytes that is plain, and 0 in the others.
#define MEMBERS(bytes) \
	VUSHR $4, bytes.B16, V4.B16;           \
	VTBL  V4.B16, [HIGH.B16], V4.B16;      \
	VAND  INDEX.B16, bytes.B16, V5.B16;    \
	VTBL  V5.B16, [LOW.B16], V5.B16;       \
	VAND  V4.B16, V5.B16, V5.B16;          \
	VCMEQ V4.B16, V5.B16, bytes.B16;       \
	VAND  WEIGHTS.B16, bytes.B16, bytes.B16

// MOVE moves 32 bytes, and sets a bit in R15 for each of them that is not plain and counts.
#define MOVE \
	VLD1  (FROM), [V0.B16, V1.B16]; \
	VST1  [V0.B16, V1.B16], (OUT);  \
	MEMBERS(V0);                    \
	MEMBERS(V1);                    \
	VADDP V1.B16, V0.B16, V0.B16;   \
	VADDP V0.B16, V0.B16, V0.B16;   \
	VADDP V0.B16, V0.B16, V0.B16;   \
	VMOV  V0.S[0], R15;             \
	BICW  R15, TESTED, R15

// LEAD writes a fixed text at TO.
#define LEAD(text) \
	FLDPQ text(COLUMN), (F2, F3); \
	FSTPQ (F2, F3), (TO)

// func joinRows(j *Joiner, dst, src []byte, rows []uint8, wide bool)
TEXT ·joinRows(SB), NOSPLIT, $0-81
	MOVD  j+0(FP), JOINER
	MOVD  dst_base+8(FP), DST
	MOVD  dst_len+16(FP), TO_LAST
	MOVD  Joiner_slack(JOINER), R15
	ADD   DST, TO_LAST
	SUB   R15, TO_LAST
	MOVD  Joiner_at(JOINER), TO
	ADD   DST, TO
	MOVD  src_base+32(FP), SRC
	MOVD  src_len+40(FP), SRC_LAST
	SUB   $const_vectorBytes, SRC_LAST
	MOVD  rows_base+56(FP), R15
	MOVD  rows_len+64(FP), ROWS_END
	MOVD  Joiner_rowsDone(JOINER), NEXT_ROW
	ADD   R15, ROWS_END
	ADD   R15, NEXT_ROW
	MOVD  $column__size, R15
	MOVD  Joiner_columns(JOINER), R16
	MOVD  Joiner_columnsDone(JOINER), COLUMN
	MADD  R15, R16, COLUMN, COLUMN
	MOVD  (Joiner_columns+8)(JOINER), END_COLUMN
	MADD  R15, R16, END_COLUMN, END_COLUMN
	SUB   R15, END_COLUMN
	MOVD  $0x8040201008040201, R15
	VDUP  R15, WEIGHTS.D2
	VMOVI $0x8f, INDEX.B16
	VLD1  (JOINER), [LOW.B16, HIGH.B16]

row:
	CMP   TO_LAST, TO
	BHI   stop
	MOVBU (NEXT_ROW), ROW

column:
	CMP   END_COLUMN, COLUMN
	BEQ   end
	MOVD  column_spans(COLUMN), R15
	ADD   ROW<<4, R15
	LDP   (R15), (FROM, LEFT)
	CBZ   LEFT, absent
	CMP   SRC_LAST, LEFT
	BGT   stop
	SUB   FROM, LEFT
	SUB   $1, LEFT, R15
	MOVD  column_longest(COLUMN), R16
	CMP   R16, R15
	BHS   stop
	ADD   TO, LEFT, R15
	CMP   TO_LAST, R15
	BHI   stop
	ADD   SRC, FROM
	MOVBU (FROM), R15
	ADD   JOINER, R15
	MOVBU Joiner_startsOdd(R15), R15
	CBNZ  R15, stop
	LEAD(column_before)
	MOVD  column_beforeLength(COLUMN), OUT
	MOVD  column_tested(COLUMN), TESTED
	ADD   TO, OUT

vector:
	MOVE
	CMP $32, LEFT
	BLS lastVector
	ADD $32, FROM
	ADD $32, OUT
	SUB $32, LEFT
	CBZ R15, vector
	B   stop

lastVector:
	NEG  LEFT, R16 // a shift takes its count modulo 64
	LSL  R16, R15
	CBNZ R15, stop
	ADD  OUT, LEFT, TO
	MOVD $0x22, R15 // a quote
	MOVB R15, (TO)
	MOVD column_quotes(COLUMN), R15
	ADD  R15, TO
	ADD  $column__size, COLUMN
	B    column

absent:
	MOVD column_ifAbsentLength(COLUMN), R17
	CMP  $const_leadBytes, R17
	BHI  stop
	LEAD(column_ifAbsent)
	ADD  R17, TO
	ADD  $column__size, COLUMN
	B    column

end:
	MOVD  column_ifAbsentLength(COLUMN), R17
	CMP   $const_leadBytes, R17
	BHI   stop
	MOVBU Joiner_Opener(JOINER), R15
	CBZ   R15, ended
	MOVD  Joiner_lineStart(JOINER), FROM
	ADD   DST, FROM
	MOVB  R15, (FROM)
	ADD   $1, FROM
	CMP   FROM, TO
	CSEL  LO, FROM, TO, TO

ended:
	LEAD(column_ifAbsent)
	ADD  R17, TO
	SUB  DST, TO, R15
	MOVD R15, Joiner_lineStart(JOINER)
	ADD  ROW<<3, JOINER, R16
	MOVD R15, Joiner_Ends(R16)
	MOVD Joiner_columns(JOINER), COLUMN
	ADD  $1, NEXT_ROW
	CMP  ROWS_END, NEXT_ROW
	BLO  row

stop:
	SUB  DST, TO
	MOVD TO, Joiner_at(JOINER)
	MOVD rows_base+56(FP), R15
	SUB  R15, NEXT_ROW
	MOVD NEXT_ROW, Joiner_rowsDone(JOINER)
	MOVD Joiner_columns(JOINER), R15
	SUB  R15, COLUMN
	MOVD $column__size, R15
	UDIV R15, COLUMN
	MOVD COLUMN, Joiner_columnsDone(JOINER)
	RET
