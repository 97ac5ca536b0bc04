//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The joiner's kernel, for AVX2 and for AVX-512. The two differ only in how they move a value.

#define JOINER     R8 // *Joiner
#define COLUMN     R9 // the *column in hand
#define END_COLUMN R10 // the last one, which holds the line end
#define NEXT_ROW   R11 // the address of the row in hand, in rows
#define SPAN       R12 // the offset of that row's span in a column
#define SRC        R13
#define SRC_LAST   R14 // the last offset at which a value may end
#define TO_LAST    R15 // the last address at which a value may end
#define TO         DI // the next byte to write
#define FROM       SI // the bytes of the value that are left to move
#define LEFT       BX // how many those are
#define OUT        DX // where they go
// AX, CX, Y0 to Y2 and K1 are scratch.

#define NIBBLE    Y8 // 0x0f in each byte
#define LOW       Y9 // the halves of the plain set
#define HIGH      Y10
#define WIDE_LOW  Z9
#define WIDE_HIGH Z10

// MOVE moves a vector, and sets a bit in AX for each of its bytes that is not plain.
#define MOVE \
	VMOVDQU   (FROM), Y0;     \
	VMOVDQU   Y0, (OUT);      \
	VPSRLW    $4, Y0, Y1;     \
	VPAND     NIBBLE, Y1, Y1; \
	VPSHUFB   Y1, HIGH, Y1;   \
	VPSHUFB   Y0, LOW, Y2;    \
	VPAND     Y1, Y2, Y2;     \
	VPCMPEQB  Y1, Y2, Y2;     \
	VPMOVMSKB Y2, AX;         \
	NOTL      AX

// VPERMB takes six bits as its index, but the high half repeats so that only four count.
#define WIDE_MOVE \
	VMOVDQU64 (FROM), Z0;        \
	VMOVDQU64 Z0, (OUT);         \
	VPSRLW    $4, Z0, Z1;        \
	VPERMB    WIDE_HIGH, Z1, Z1; \
	VPSHUFB   Z0, WIDE_LOW, Z2;  \
	VPANDND   Z1, Z2, Z2;        \
	VPTESTMB  Z2, Z2, K1;        \
	KMOVQ     K1, AX

// LEAD writes a fixed text at TO.
#define LEAD(text) \
	VMOVDQU text(COLUMN), Y0; \
	VMOVDQU Y0, (TO)

// JOIN is all of the work, and defines the labels that it is given. It goes to stop with
// TO at the start of a column.
#define JOIN(MOVE_VECTOR, width, row, column, vector, lastVector, absent, end, ended) \
row:                                                  \
	CMPQ    TO, TO_LAST;                              \
	JHI     stop;                                     \
	MOVBLZX (NEXT_ROW), SPAN;                         \
	SHLL    $4, SPAN;                                 \
column:                                               \
	CMPQ    COLUMN, END_COLUMN;                       \
	JEQ     end;                                      \
	MOVQ    column_spans(COLUMN), AX;                 \
	MOVQ    8(AX)(SPAN*1), LEFT;                      \
	TESTQ   LEFT, LEFT;                               \
	JZ      absent;                                   \
	CMPQ    LEFT, SRC_LAST;                           \
	JGT     stop;                                     \
	MOVQ    (AX)(SPAN*1), FROM;                       \
	SUBQ    FROM, LEFT;                               \
	LEAQ    -1(LEFT), AX;                             \
	CMPQ    AX, column_longest(COLUMN);               \
	JCC     stop;                                     \
	LEAQ    (TO)(LEFT*1), AX;                         \
	CMPQ    AX, TO_LAST;                              \
	JHI     stop;                                     \
	ADDQ    SRC, FROM;                                \
	MOVBLZX (FROM), AX;                               \
	CMPB    Joiner_startsOdd(JOINER)(AX*1), $0;       \
	JNE     stop;                                     \
	LEAD(column_before);                              \
	MOVQ    column_beforeLength(COLUMN), OUT;         \
	ADDQ    TO, OUT;                                  \
vector:                                               \
	MOVE_VECTOR;                                      \
	CMPQ    LEFT, $width;                             \
	JLS     lastVector;                               \
	ADDQ    $width, FROM;                             \
	ADDQ    $width, OUT;                              \
	SUBQ    $width, LEFT;                             \
	TESTQ   AX, column_tested(COLUMN);                \
	JZ      vector;                                   \
	JMP     stop;                                     \
lastVector:                                           \
	BZHIQ   LEFT, AX, AX;                             \
	TESTQ   AX, column_tested(COLUMN);                \
	JNZ     stop;                                     \
	LEAQ    (OUT)(LEFT*1), TO;                        \
	MOVB    $0x22, (TO); /* a quote */                \
	ADDQ    column_quotes(COLUMN), TO;                \
	ADDQ    $column__size, COLUMN;                    \
	JMP     column;                                   \
absent:                                               \
	MOVQ    column_ifAbsentLength(COLUMN), CX;        \
	CMPQ    CX, $const_leadBytes;                     \
	JHI     stop;                                     \
	LEAD(column_ifAbsent);                            \
	ADDQ    CX, TO;                                   \
	ADDQ    $column__size, COLUMN;                    \
	JMP     column;                                   \
end:                                                  \
	MOVQ    column_ifAbsentLength(COLUMN), CX;        \
	CMPQ    CX, $const_leadBytes;                     \
	JHI     stop;                                     \
	MOVQ    dst_base+8(FP), OUT;                      \
	MOVBLZX Joiner_Opener(JOINER), AX;                \
	TESTL   AX, AX;                                   \
	JZ      ended;                                    \
	MOVQ    Joiner_lineStart(JOINER), FROM;           \
	MOVB    AX, (OUT)(FROM*1);                        \
	LEAQ    1(OUT)(FROM*1), FROM;                     \
	CMPQ    TO, FROM;                                 \
	CMOVQCS FROM, TO;                                 \
ended:                                                \
	LEAD(column_ifAbsent);                            \
	ADDQ    CX, TO;                                   \
	MOVQ    TO, AX;                                   \
	SUBQ    OUT, AX;                                  \
	MOVQ    AX, Joiner_lineStart(JOINER);             \
	SHRL    $1, SPAN;                                 \
	MOVQ    AX, Joiner_Ends(JOINER)(SPAN*1);          \
	MOVQ    Joiner_columns(JOINER), COLUMN;           \
	INCQ    NEXT_ROW;                                 \
	CMPQ    NEXT_ROW, rowsEnd-8(SP);                  \
	JCS     row;                                      \
	JMP     stop

// func joinRows(j *Joiner, dst, src []byte, rows []uint8, wide bool)
TEXT ·joinRows(SB), NOSPLIT, $8-81
	MOVQ   j+0(FP), JOINER
	MOVQ   dst_base+8(FP), TO
	MOVQ   dst_len+16(FP), TO_LAST
	ADDQ   TO, TO_LAST
	SUBQ   Joiner_slack(JOINER), TO_LAST
	ADDQ   Joiner_at(JOINER), TO
	MOVQ   src_base+32(FP), SRC
	MOVQ   src_len+40(FP), SRC_LAST
	SUBQ   $const_vectorBytes, SRC_LAST
	MOVQ   rows_base+56(FP), NEXT_ROW
	MOVQ   rows_len+64(FP), AX
	ADDQ   NEXT_ROW, AX
	MOVQ   AX, rowsEnd-8(SP)
	ADDQ   Joiner_rowsDone(JOINER), NEXT_ROW
	IMUL3Q $column__size, Joiner_columnsDone(JOINER), COLUMN
	ADDQ   Joiner_columns(JOINER), COLUMN
	IMUL3Q $column__size, (Joiner_columns+8)(JOINER), END_COLUMN
	ADDQ   Joiner_columns(JOINER), END_COLUMN
	SUBQ   $column__size, END_COLUMN
	CMPB   wide+80(FP), $0
	JNE    wide

	MOVL           $0x0f0f0f0f, AX
	VMOVD          AX, X0
	VPBROADCASTD   X0, NIBBLE
	VBROADCASTI128 Joiner_low(JOINER), LOW
	VBROADCASTI128 Joiner_high(JOINER), HIGH
	JOIN(MOVE, 32, row, column, vector, lastVector, absent, end, ended)

wide:
	VBROADCASTI32X4 Joiner_low(JOINER), WIDE_LOW
	VBROADCASTI32X4 Joiner_high(JOINER), WIDE_HIGH
	JOIN(WIDE_MOVE, 64, wideRow, wideColumn, wideVector, lastWideVector, wideAbsent, wideEnd, wideEnded)

stop:
	VZEROUPPER
	SUBQ dst_base+8(FP), TO
	MOVQ TO, Joiner_at(JOINER)
	SUBQ rows_base+56(FP), NEXT_ROW
	MOVQ NEXT_ROW, Joiner_rowsDone(JOINER)
	SUBQ Joiner_columns(JOINER), COLUMN
	MOVQ COLUMN, AX
	XORL DX, DX
	MOVL $column__size, CX
	DIVL CX
	MOVQ AX, Joiner_columnsDone(JOINER)
	RET
