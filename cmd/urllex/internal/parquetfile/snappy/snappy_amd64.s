//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define IN        SI  // the tag in hand
#define OUT       DI  // where its text goes
#define BASE      R8  // the start of the text
#define IN_LIMIT  R9
#define OUT_LIMIT R10
#define SHAPES    R11
#define TAG       AX
#define LENGTH    BX
#define STEP      CX  // how many bytes of the element follow its tag
#define OFFSET    DX  // of a copy
#define FROM      R12 // where the element's bytes are
#define T         R13
#define U         R14

// COPY_64 loads all before it stores. What it loads from OUT on is stale.
#define COPY_64 \
	VMOVDQU (FROM), Y0   \
	VMOVDQU 32(FROM), Y1 \
	VMOVDQU Y0, (OUT)    \
	VMOVDQU Y1, 32(OUT)

// func decodeElements(text, block *byte, written, read, writeLimit, readLimit int) (nowWritten, nowRead int)
TEXT ·decodeElements(SB), NOSPLIT, $0-64
	MOVQ    text+0(FP), BASE
	MOVQ    block+8(FP), T
	MOVQ    written+16(FP), OUT
	MOVQ    read+24(FP), IN
	MOVQ    writeLimit+32(FP), OUT_LIMIT
	MOVQ    readLimit+40(FP), IN_LIMIT
	ADDQ    BASE, OUT
	ADDQ    BASE, OUT_LIMIT
	ADDQ    T, IN
	ADDQ    T, IN_LIMIT
	LEAQ    ·shapes(SB), SHAPES
	MOVBLZX (IN), TAG
	PCALIGN $64

element:
	MOVBLZX shape_length(SHAPES)(TAG*8), LENGTH
	MOVWLZX shape_offsetBase(SHAPES)(TAG*8), T
	MOVL    1(IN), OFFSET
	ANDL    shape_offsetMask(SHAPES)(TAG*8), OFFSET
	ADDQ    T, OFFSET
	MOVQ    OUT, FROM
	SUBQ    OFFSET, FROM
	CMPQ    FROM, BASE
	JLT     done                   // the copy starts before the text

	// The next tag waits only for STEP, so that is computed, and not loaded.
	LEAL    4(TAG), T
	SHRL    $2, T
	LEAQ    1(IN), U
	MOVL    TAG, STEP
	ANDL    $3, STEP
	CMOVLEQ T, STEP
	CMOVQEQ U, FROM
	CMOVLEQ LENGTH, OFFSET         // so that a literal passes the test for overlap
	CMPB    shape_isRare(SHAPES)(TAG*8), $0
	JNE     rare

checkOverlap:
	CMPQ OFFSET, LENGTH
	JLT  overlap

last64:
	MOVBLZX 1(IN)(STEP*1), TAG
	LEAQ    1(IN)(STEP*1), IN
	COPY_64
	ADDQ    LENGTH, OUT
	CMPQ    IN, IN_LIMIT
	JCC     done
	CMPQ    OUT, OUT_LIMIT
	JCS     element

done:
	VZEROUPPER
	SUBQ BASE, OUT
	SUBQ block+8(FP), IN
	MOVQ OUT, nowWritten+48(FP)
	MOVQ IN, nowRead+56(FP)
	RET

// The copy repeats a pattern, and each turn doubles that.
overlap:
	TESTQ OFFSET, OFFSET
	JEQ   done
	COPY_64
	ADDQ  OFFSET, OUT
	SUBQ  OFFSET, LENGTH
	ADDQ  OFFSET, OFFSET
	JMP   checkOverlap

rare:
	TESTL $3, TAG
	JEQ   longLiteral
	MOVL  $4, STEP
	JMP   checkOverlap

// Only a literal with one byte of length fits in the margin.
longLiteral:
	CMPL    TAG, $(const_longestInTag<<2)
	JNE     done
	MOVBLZX (FROM), LENGTH
	INCL    LENGTH
	INCQ    FROM
	LEAL    1(LENGTH), STEP

next64:
	CMPL LENGTH, $64
	JLE  last64
	COPY_64
	ADDQ $64, FROM
	ADDQ $64, OUT
	SUBL $64, LENGTH
	JMP  next64
