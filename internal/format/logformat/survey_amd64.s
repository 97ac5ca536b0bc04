//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define LINE        SI
#define OUT         DI  // the survey
#define MARKS_LOW   R8  // a bit for each of the first 64 bytes
#define MARKS_HIGH  R9  // and for each of the next 64
#define BLANKS_LOW  R10
#define BLANKS_HIGH R11
#define MARK_TABLE  Y8
#define BLANK       Y9  // in each byte
// AX, BX and Y0 to Y2 are scratch.

// Each mark stands at its low nibble. No other entry has its own index as that.
DATA markTable<>+0(SB)/8, $0x0000000000220001
DATA markTable<>+8(SB)/8, $0x0000005c000a0000
GLOBL markTable<>(SB), RODATA|NOPTR, $16

// A byte is of a name if the entries for its two nibbles share a bit:
// 1 for - and ., 2 for digits, 4 for A to O, and 8 for P to Z, in either case.
DATA nameByLow<>+0(SB)/8, $0x0e0e0e0e0e0e0e0a
DATA nameByLow<>+8(SB)/8, $0x04050504040c0e0e
GLOBL nameByLow<>(SB), RODATA|NOPTR, $16
DATA nameByHigh<>+0(SB)/8, $0x0804080402010000
GLOBL nameByHigh<>(SB), RODATA|NOPTR, $16

DATA splats<>+0(SB)/4, $0x20202020
DATA splats<>+4(SB)/4, $0x0f0f0f0f
GLOBL splats<>(SB), RODATA|NOPTR, $8

// WINDOW sets the masks of 32 bytes.
#define WINDOW(offset, marks, blanks) \
	VMOVDQU   (offset)(LINE), Y0; \
	VPSHUFB   Y0, MARK_TABLE, Y1; \
	VPCMPEQB  Y0, Y1, Y1;         \
	VPCMPEQB  Y0, BLANK, Y0;      \
	VPMOVMSKB Y1, marks;          \
	VPMOVMSKB Y0, blanks

// WORD_AT sets those of 64.
#define WORD_AT(offset, marks, blanks) \
	WINDOW(offset, marks, blanks); \
	WINDOW(offset+32, AX, BX);     \
	SHLQ $32, AX;                  \
	SHLQ $32, BX;                  \
	ORQ  AX, marks;                \
	ORQ  BX, blanks

// LOWEST_MARK stores the position of the lowest bit of the marks, or 128.
#define LOWEST_MARK(to) \
	TZCNTQ  MARKS_HIGH, BX; \
	ADDQ    $64, BX;        \
	TZCNTQ  MARKS_LOW, AX;  \
	CMOVQCS BX, AX;         \
	MOVQ    AX, to(OUT)

// func takeSurvey(s *survey, line string)
TEXT ·takeSurvey(SB), NOSPLIT, $0-24
	MOVQ           s+0(FP), OUT
	MOVQ           line_base+8(FP), LINE
	VBROADCASTI128 markTable<>(SB), MARK_TABLE
	VPBROADCASTD   splats<>+0(SB), BLANK
	WORD_AT(0, MARKS_LOW, BLANKS_LOW)
	WORD_AT(64, MARKS_HIGH, BLANKS_HIGH)
	LOWEST_MARK(survey_first)

	// Less one, the marks lose their lowest bit, and gain all below it.
	MOVQ MARKS_LOW, AX
	MOVQ MARKS_HIGH, BX
	SUBQ $1, AX
	SBBQ $0, BX
	ANDQ AX, MARKS_LOW
	ANDQ BX, MARKS_HIGH

	// Above that they have only marks, so as masks they keep the blanks before the first.
	ANDQ    AX, BLANKS_LOW
	ANDQ    BX, BLANKS_HIGH
	POPCNTQ BLANKS_LOW, AX
	POPCNTQ BLANKS_HIGH, BX
	ADDQ    BX, AX
	MOVQ    AX, survey_blanks(OUT)
	LOWEST_MARK(survey_second)

	VMOVDQU        (LINE), Y0
	VPBROADCASTD   splats<>+4(SB), Y2
	VPSRLW         $4, Y0, Y1
	VPAND          Y2, Y1, Y1
	VBROADCASTI128 nameByHigh<>(SB), Y2
	VPSHUFB        Y1, Y2, Y1
	VBROADCASTI128 nameByLow<>(SB), Y2
	VPSHUFB        Y0, Y2, Y0
	VPAND          Y1, Y0, Y0
	VPXOR          Y1, Y1, Y1
	VPCMPEQB       Y1, Y0, Y0
	VPMOVMSKB      Y0, AX
	TZCNTL         AX, AX
	MOVQ           AX, survey_nameEnd(OUT)
	VZEROUPPER
	RET
