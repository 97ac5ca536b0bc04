//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_amd64.h"

// The AVX2 batch kernels. findStops tests a buffer against the lanes' runs,
// whatever its lines are. followLanes then knows where a line's runs end, and
// has only its prefix and name to test:
//
//	https://a.example/b%20c?d=e LF http://f.example/g LF http://h/i?j#k LF
//	                       ^    ^                     ^            ^ ^  ^   stops
//	on a lane                      on a lane             a stray

// Only a port's turn is taken here. A line with a login, a fragment or a scheme
// that has no prefix of its own is a stray.

// The registers are those of kernel_amd64.h, and these.
#define STOP R15 // the next stop

#define DIGITS     Y5 // findStops: the lanes' escapes
#define ESCAPE     Y6
#define LINE_FEED  Y7 // in each byte
#define NOT_SECOND Y13
#define ENOUGH     DI // the stop after those wanted
#define CARRY      BX // -1 if a second run goes on from the block before
// LAST is the last position at which a block may start.

#define BUF   DX // followLanes: the buffer
#define START POS // the line's start in it, until its lane is known

DATA lineFeed<>+0(SB)/1, $0x0a
GLOBL lineFeed<>(SB), RODATA|NOPTR, $1

// JOIN merges the masks of a block's two windows.
#define JOIN(low, high) \
	SHLQ $32, high; \
	ORQ  high, low

// BLOCK_MEMBERS and BLOCK_EQUALS test the windows in Y0 to Y3.
#define BLOCK_MEMBERS(set, mask) \
	MEMBERS(set, Y0, Y1, mask); \
	MEMBERS(set, Y2, Y3, CX);   \
	JOIN(mask, CX)

#define BLOCK_EQUALS(other, mask) \
	EQUALS(other, Y0, mask); \
	EQUALS(other, Y2, CX);   \
	JOIN(mask, CX)

#define BLOCK(offset) \
	WINDOW(offset(SRC)(POS*1), HIGH, Y0, Y1);     \
	WINDOW((offset+32)(SRC)(POS*1), HIGH, Y2, Y3)

// NOTE_STOP stores the position of the lowest bit of AX, and clears it.
#define NOTE_STOP(index) \
	TZCNTQ AX, CX;              \
	ADDQ   POS, CX;             \
	MOVQ   CX, (8*index)(STOP); \
	BLSRQ  AX, AX

// func findStops(rules *Grammar, b *batch, buf string, start, wanted int) int
TEXT ·findStops(SB), NOSPLIT, $0-56
	MOVQ           rules+0(FP), MACH
	MOVQ           b+8(FP), STOP                      // a batch starts with its stops
	MOVQ           buf_base+16(FP), SRC
	MOVQ           buf_len+24(FP), LAST
	MOVQ           start+32(FP), POS
	MOVQ           wanted+40(FP), ENOUGH
	SUBQ           $64, LAST
	LEAQ           (STOP)(ENOUGH*8), ENOUGH
	XORL           CARRY, CARRY
	LOAD_SETS
	VBROADCASTI128 SETS(sets_Digits), DIGITS
	VPBROADCASTB   SETS(sets_Escape), ESCAPE
	VPBROADCASTB   lineFeed<>(SB), LINE_FEED
	VMOVDQU        SETS(sets_NotInSecond), NOT_SECOND
	MOVBLZX        SETS(sets_NotInSecond), R14

block:
	FETCH_AHEAD(0)
	BLOCK(0)
	BLOCK_MEMBERS(FIRST, AX)
	VPCMPEQB  ESCAPE, Y0, Y3
	VPCMPEQB  ESCAPE, Y2, Y4
	VPOR      Y3, Y4, Y4
	VPMOVMSKB Y4, CX
	TESTL     CX, CX
	JNZ       escapes

members:
	NOTQ  AX
	TESTL R14, R14
	JZ    note

	// After a line's first stop, the next NotInSecond is one too. R11 gets the bytes
	// that are neither that nor a line feed; adding their stops carries past them.
	VPCMPEQB  NOT_SECOND, Y0, Y1
	VPCMPEQB  NOT_SECOND, Y2, Y3
	VPCMPEQB  LINE_FEED, Y0, Y0
	VPCMPEQB  LINE_FEED, Y2, Y2
	VPOR      Y0, Y1, Y0
	VPOR      Y2, Y3, Y2
	VPMOVMSKB Y0, R11
	VPMOVMSKB Y2, CX
	JOIN(R11, CX)
	ANDNQ     AX, R11, R12
	NOTQ      R11
	NEGQ      CARRY
	ADCQ      R11, R12
	SBBQ      CARRY, CARRY
	ANDNQ     R12, R11, R12
	ORQ       R12, AX

note:
	// Three stops are noted whether or not the block has them, which is cheaper
	// than a branch on how many it has.
	POPCNTQ AX, CX
	LEAQ    (STOP)(CX*8), R9
	NOTE_STOP(0)
	NOTE_STOP(1)
	NOTE_STOP(2)
	JNZ     more

nextBlock:
	MOVQ R9, STOP
	ADDQ $64, POS
	CMPQ STOP, ENOUGH
	JAE  done
	CMPQ POS, LAST
	JLE  block

done:
	SUBQ b+8(FP), STOP
	SHRQ $3, STOP
	MOVQ STOP, ret+48(FP)
	VZEROUPPER
	RET

more:
	NOTE_STOP(3)
	NOTE_STOP(4)
	NOTE_STOP(5)
	LEAQ 24(STOP), STOP
	JNZ  more
	JMP  nextBlock

escapes:
	// An escape is no stop if the next two bytes are digits.
	BLOCK_EQUALS(ESCAPE, R11)
	MEMBERS(DIGITS, Y0, Y1, R9)
	BLOCK(2)
	BLOCK_MEMBERS(DIGITS, R12)
	SHRL    $1, R9
	LEAQ    (R12)(R12*1), CX
	ORQ     CX, R9
	ANDQ    R9, R11
	ANDQ    R12, R11
	ORQ     R11, AX
	VMOVDQU (SRC)(POS*1), Y0
	VMOVDQU 32(SRC)(POS*1), Y2
	JMP     members

// func followLanes(rules *Grammar, b *batch, buf *byte, start, stops int, lines []Line) (count, next int)
TEXT ·followLanes(SB), NOSPLIT, $16-80
	MOVQ rules+0(FP), MACH
	MOVQ b+8(FP), STOP
	MOVQ buf+16(FP), BUF
	MOVQ start+24(FP), START
	MOVQ stops+32(FP), AX
	MOVQ lines_base+40(FP), TOK // a Line starts with its Tokens
	LEAQ (STOP)(AX*8), AX
	MOVQ AX, stopsEnd-8(SP)
	MOVQ $0, filled-16(SP)
	LOAD_SETS
	LOAD_NUMBER

line:
	MOVQ START, (Line_Span+Span_Start)(TOK)
	LEAQ (BUF)(START*1), SRC
	PICK_LANE(stray)

	// The first stop is the line's end, or it opens the second run and the next
	// stop is the end. R14 counts the runs opened. STOP moves without waiting for
	// the lane, as the next line waits for STOP.
	MOVQ    (STOP), R11
	MOVBLZX (BUF)(R11*1), AX
	XORL    R14, R14
	CMPL    AX, $' '
	SETHI   R14
	LEAQ    (STOP)(R14*8), STOP
	MOVBLZX lane_SecondByte(LANE), CX
	CMOVLLS CX, AX
	CMPL    AX, CX
	JNE     stray
	MOVQ    (STOP), LEN
	CMPB    (BUF)(LEN*1), $'\n'
	JNE     notLineFeed

ended:
	MOVQ    LEN, (Line_Span+Span_End)(TOK)
	SUBQ    START, LEN
	SUBQ    START, R11
	PASS_PREFIX
	MOVBLZX lane_SecondCut(LANE), AX
	MOVL    R11, CUT(AX)

	CMPB lane_Name(LANE), $const_plainName
	JB   named

	// A name is cut at 32 bytes; a longer one then fails to open the first run.
	WINDOW((SRC)(POS*1), HIGH, Y0, Y1)
	MEMBERS(NAME, Y0, Y1, R11)
	NOTQ R11
	CMPB lane_Name(LANE), $const_plainName
	JEQ  plain
	LABEL_MASKS
	CHECK_LABELS(plain, stray)

plain:
	TESTB  R11, lane_NeedsName(LANE)
	JNZ    stray
	TZCNTQ R11, R11
	ADDL   R11, POS

named:
	// The line ends here, or the first run opens.
	MOVL    lane_FirstByte(LANE), AX
	MOVBLZX (SRC)(POS*1), CX
	CMPQ    POS, LEN
	CMOVLCC AX, CX
	ADCL    $0, R14
	CMPL    AX, CX
	JNE     port
	MOVBLZX lane_FirstCut(LANE), AX
	MOVL    POS, CUT(AX)
	SHLL    $5, R14                  // outcome__size
	LEAQ    (LANE)(R14*1), AX
	FINISH(lane_Outcomes, LEN)

nextLine:
	MOVQ (STOP), START
	INCQ START
	ADDQ $8, STOP
	ADDQ $Line__size, TOK
	MOVQ filled-16(SP), AX
	INCQ AX
	MOVQ AX, filled-16(SP)
	CMPQ STOP, stopsEnd-8(SP)
	JAE  done
	CMPQ AX, lines_len+48(FP)
	JB   line

done:
	MOVQ AX, count+64(FP)
	MOVQ START, next+72(FP)
	VZEROUPPER
	RET

port:
	// The lane in R13 takes over, if its second run opens as this one's does.
	CMPB    CX, SETS(sets_Colon)
	JNE     stray
	CMPL    POS, lane_NameStart(LANE)
	JEQ     stray
	NEEDS_TURN(lane_Port, LANE, stray)
	LANE_AT(R13)
	MOVBLZX lane_SecondByte(LANE), AX
	CMPB    AX, lane_SecondByte(R13)
	JNE     stray
	VMOVDQU 1(SRC)(POS*1), Y0
	NUMBERS(Y0, R12)
	NOTQ    R12
	TZCNTQ  R12, R12
	JZ      stray
	CMPB    R12, lane_PortLength(LANE)
	JHI     stray

	// The first stop moves to that lane's cut.
	MOVBLZX lane_SecondCut(LANE), AX
	MOVL    CUT(AX), R11
	PREFIX_CUTS
	MOVBLZX (lane_Port+turn_Cut)(LANE), AX
	MOVL    POS, CUT(AX)
	MOVQ    R13, LANE
	MOVBLZX lane_SecondCut(LANE), AX
	MOVL    R11, CUT(AX)
	LEAL    1(POS)(R12*1), POS
	DECL    R14
	JMP     named

notLineFeed:
	CMPW (BUF)(LEN*1), $0x0a0d // CR LF
	JNE  stray
	ADDQ $8, STOP
	JMP  ended

pastStop:
	ADDQ $8, STOP

stray:
	MOVQ (STOP), AX
	CMPB (BUF)(AX*1), $'\n'
	JNE  pastStop
	MOVQ AX, (Line_Span+Span_End)(TOK)
	MOVQ b+8(FP), AX
	MOVQ batch_strayCount(AX), CX
	INCQ batch_strayCount(AX)
	MOVQ filled-16(SP), R11
	MOVB R11, batch_strays(AX)(CX*1)
	JMP  nextLine
