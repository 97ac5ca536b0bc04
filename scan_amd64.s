//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The AVX2 kernel. It knows the table format (internal/automaton) and nothing
// of URLs. A scan first tries a lane, which takes most input with no branch on
// its length or shape. Where the input leaves the lane, the table walk takes
// over, and skips the runs that it meets 30 bytes at a time.
//
// A window is 32 bytes of input. It never starts after LAST, so near the end it
// overlaps bytes that are done, and its mask is shifted to drop them. The zero
// bits that come in mean "not a member", and so stop every search at LEN.

#define SRC   SI  // the input, or a padded copy of it
#define LEN   BX  // its length
#define LAST  DX  // the last position at which a window may start
#define TOK   DI  // *Tokens
#define MACH  R8  // *Grammar, which starts with its machine
#define LANE  R9  // *lane
#define POS   R10 // the next byte
#define ROW   R11 // the walk's state
#define STEPS R12 // the walk's table
#define RUNAT R13 // the position from which the walk may enter a run again
// AX, CX and R11 to R14 are scratch where they hold nothing of the above.

#define NIBBLE Y8  // 0x0f in each byte
#define HIGH   Y9  // the high half of the sets in use
#define SET1   Y10 // low halves
#define SET2   Y11
#define ESCAPE Y12
// Y0 to Y4 are scratch.

#define CUT(index) Tokens_cuts(TOK)(index*4)
#define END_CUT    (Tokens_cuts+4*const_endCut)(TOK)

// CLAMP lowers a position to LAST.
#define CLAMP(at) \
	CMPQ    at, LAST; \
	CMOVQHI LAST, at

// WINDOW loads bytes, and the bits that HIGH asks of each.
#define WINDOW(at, bytes, wanted) \
	VMOVDQU (SRC)(at*1), bytes;     \
	VPSRLW  $4, bytes, wanted;      \
	VPAND   NIBBLE, wanted, wanted; \
	VPSHUFB wanted, HIGH, wanted

// MEMBERS sets a bit in mask for each byte of a window that is in the set.
#define MEMBERS(set, bytes, wanted, mask) \
	VPSHUFB   bytes, set, Y4; \
	VPAND     wanted, Y4, Y4; \
	VPCMPEQB  wanted, Y4, Y4; \
	VPMOVMSKB Y4, mask

// EQUALS sets a bit in mask for each of bytes that equals its twin in other.
#define EQUALS(other, bytes, mask) \
	VPCMPEQB  other, bytes, Y4; \
	VPMOVMSKB Y4, mask

// FINISH copies the outcome at AX and where the scan stopped to the tokens.
#define FINISH(offset, stop) \
	VMOVDQU (offset+outcome_Layout)(AX), X0; \
	VMOVDQU X0, Tokens_layout(TOK);          \
	MOVBLZX (offset+outcome_Valid)(AX), AX;  \
	MOVB    AX, Tokens_valid(TOK);           \
	MOVL    stop, END_CUT;                   \
	VZEROUPPER

DATA nibble<>+0(SB)/8, $0x0f0f0f0f0f0f0f0f
DATA nibble<>+8(SB)/8, $0x0f0f0f0f0f0f0f0f
GLOBL nibble<>(SB), RODATA|NOPTR, $16

DATA newline<>+0(SB)/4, $0x0a0a0a0a
GLOBL newline<>(SB), RODATA|NOPTR, $4

// The bit at which each quarter of a window ends.
DATA quarterEnds<>+0(SB)/8, $64
DATA quarterEnds<>+8(SB)/8, $128
DATA quarterEnds<>+16(SB)/8, $192
DATA quarterEnds<>+24(SB)/8, $256
GLOBL quarterEnds<>(SB), RODATA|NOPTR, $32

// func scan(rules *Grammar, t *Tokens, src string)
TEXT ·scan(SB), NOSPLIT, $0-32
	MOVQ rules+0(FP), MACH
	MOVQ t+8(FP), TOK
	MOVQ src_base+16(FP), SRC
	MOVQ src_len+24(FP), LEN
	CMPQ LEN, Grammar_vectorLimit(MACH)
	JAE  pastLimit
	VBROADCASTI128 nibble<>(SB), NIBBLE
	MOVQ LEN, LAST
	SUBQ $32, LAST
	JB   short
	JMP  followLane<>(SB)

short:
	JMP scanShort<>(SB)

pastLimit:
	JMP ·scanPastLimit(SB)

// scanShort scans input of under 32 bytes as one window, padded with NUL. The
// window is put together in a register: a load from several stores would stall.
TEXT scanShort<>(SB), NOSPLIT, $32-0
	MOVQ LEN, LAST
	SUBQ $8, LAST
	JB   under8

	// Load each quarter no later than LAST, and shift out what it repeats.
	MOVL         $8, AX
	MOVL         $16, CX
	CLAMP(AX)
	CLAMP(CX)
	VMOVQ        (SRC), X0
	VPINSRQ      $1, (SRC)(AX*1), X0, X0
	VMOVQ        (SRC)(CX*1), X1
	VPINSRQ      $1, (SRC)(LAST*1), X1, X1
	VINSERTI128  $1, X1, Y0, Y0
	LEAQ         (LEN*8), AX
	VMOVQ        AX, X1
	VPBROADCASTQ X1, Y1
	VMOVDQU      quarterEnds<>(SB), Y2
	VPSUBUSW     Y1, Y2, Y1
	VPSRLVQ      Y1, Y0, Y0

padded:
	VMOVDQU Y0, (SP)
	MOVQ    SP, SRC
	XORL    LAST, LAST
	CALL    followLane<>(SB)
	RET

under8:
	XORL AX, AX
	MOVQ LEN, CX

prepend:
	VMOVQ AX, X0
	DECQ  CX
	JS    padded
	SHLQ  $8, AX
	MOVB  (SRC)(CX*1), AX
	JMP   prepend

// followLane scans SRC from its start. It needs SRC, LEN, LAST, TOK, MACH and NIBBLE.
TEXT followLane<>(SB), NOSPLIT|NOFRAME, $0-0
	// Two bytes choose the lane, and eight confirm it.
	MOVBLZX (SRC), AX
	MOVBLZX 4(SRC), CX
	MOVWLZX machine_LanesByFirst(MACH)(AX*2), LANE
	MOVWLZX machine_LanesByFifth(MACH)(CX*2), CX
	ANDL    CX, LANE
	TZCNTL  LANE, LANE
	SHLL    $8, LANE                  // lane__size
	ADDQ    machine_Lanes(MACH), LANE
	MOVQ    (SRC), AX
	ANDQ    lane_PrefixMask(LANE), AX
	CMPQ    AX, lane_Prefix(LANE)
	JNE     noLane
	VMOVDQU lane_Cuts(LANE), X0
	VMOVDQU X0, Tokens_cuts(TOK)

	// The name, as far as one window holds it. CX is the window's overlap, and
	// R11 the name's length.
	MOVL           lane_NameStart(LANE), POS
	VBROADCASTI128 lane_High(LANE), HIGH
	VBROADCASTI128 lane_Name(LANE), SET1
	MOVL           POS, AX
	CLAMP(AX)
	WINDOW(AX, Y0, Y1)
	MOVL           POS, CX
	SUBL           AX, CX
	MEMBERS(SET1, Y0, Y1, R11)
	SHRXL          CX, R11, R11
	NOTQ           R11
	TZCNTQ         R11, R11
	CMPL           R11, lane_MinName(LANE)
	JB             leaveAtName
	CMPB           lane_Dotted(LANE), $0
	JEQ            named

	// Labels start after a dot and end on one. None may start where one ends,
	// start on a dash, or end after a dash.
	VPBROADCASTB lane_Dot(LANE), Y2
	VPBROADCASTB lane_Dash(LANE), Y3
	EQUALS(Y2, Y0, R12)
	EQUALS(Y3, Y0, R13)
	SHRXL        CX, R12, R12
	SHRXL        CX, R13, R13
	BZHIL        R11, R12, R12
	BZHIL        R11, R13, R13      // dashes
	LEAQ         1(R12)(R12*1), R14 // starts
	BTSQ         R11, R12           // ends
	LEAQ         (R14)(R13*2), AX   // no byte follows both a dot and a dash
	ANDQ         R12, AX
	ANDQ         R14, R13
	ORQ          R13, AX
	JNZ          leaveAtName

	// The last label must start like a top one.
	LZCNTQ  R14, R14
	LEAQ    63(SRC)(POS*1), AX
	SUBQ    R14, AX
	MOVBLZX (AX), AX
	MOVBLZX machine_Class(MACH)(AX*1), AX
	ADDL    lane_Rows(LANE), AX
	MOVQ    machine_Steps(MACH), CX
	MOVL    (CX)(AX*4), AX
	CMPL    AX, lane_TopStep(LANE)
	JNE     leaveAtName

named:
	// The input ends here, or the first run opens. At the end the lane's byte
	// is compared with itself, which saves a branch on whether there is a run.
	ADDL    R11, POS
	LEAQ    lane_FirstByte(LANE), AX
	LEAQ    (SRC)(POS*1), CX
	CMPQ    POS, LEN
	CMOVQCC AX, CX
	SBBQ    R14, R14                 // minus the number of runs opened
	MOVBLZX (CX), CX
	CMPB    CX, (AX)
	JNE     leaveAfterName
	MOVBLZX lane_FirstCut(LANE), AX
	MOVL    POS, CUT(AX)

	VBROADCASTI128 lane_First(LANE), SET1
	VBROADCASTI128 lane_Second(LANE), SET2

runs:
	// Test 64 bytes against both runs at once, into R11 and R12.
	MOVL  POS, AX
	LEAL  32(POS), CX
	CLAMP(AX)
	CLAMP(CX)
	WINDOW(AX, Y0, Y1)
	WINDOW(CX, Y2, Y3)
	SUBL  AX, CX
	SUBL  POS, AX
	NEGL  AX
	MEMBERS(SET1, Y0, Y1, R11)
	MEMBERS(SET1, Y2, Y3, R13)
	SHLXQ CX, R13, R13
	ORQ   R13, R11
	SHRXQ AX, R11, R11
	MEMBERS(SET2, Y0, Y1, R12)
	MEMBERS(SET2, Y2, Y3, R13)
	SHLXQ CX, R13, R13
	ORQ   R13, R12
	SHRXQ AX, R12, R12

	// The first run stops at R11, and the second, which starts after that, at R12.
	XORQ    $-1, R11
	JZ      longRun
	BLSMSKQ R11, AX
	ORQ     AX, R12
	NOTQ    R12
	TZCNTQ  R11, R11
	TZCNTQ  R12, R12
	ADDL    POS, R11
	ADDL    POS, R12

	// The input ends with the first run, or the second opens and reaches the end.
	LEAQ    lane_SecondByte(LANE), AX
	LEAQ    (SRC)(R11*1), CX
	CMPQ    R11, LEN
	CMOVQCC AX, CX
	SBBQ    $0, R14
	MOVBLZX (CX), CX
	CMPB    CX, (AX)
	JNE     leaveInFirst
	MOVBLZX lane_SecondCut(LANE), AX
	MOVL    R11, CUT(AX)
	CMPQ    R12, LEN
	JB      leaveInSecond

	SHLQ $5, R14 // outcome__size
	MOVQ LANE, AX
	SUBQ R14, AX
	FINISH(lane_Outcomes, LEN)
	RET

longRun:
	ADDL $64, POS
	JMP  runs

noLane:
	XORL POS, POS
	XORL ROW, ROW
	JMP  walk<>(SB)

leaveAtName:
	MOVL lane_Rows(LANE), ROW
	JMP  walk<>(SB)

leaveAfterName:
	MOVL (lane_Rows+4)(LANE), ROW
	JMP  walk<>(SB)

leaveInFirst:
	MOVL R11, POS
	MOVL (lane_Rows+8)(LANE), ROW
	JMP  walk<>(SB)

leaveInSecond:
	MOVL R12, POS
	MOVL (lane_Rows+12)(LANE), ROW
	JMP  walk<>(SB)

// walk scans on from POS and ROW, and leaves the state in which it stops in ROW.
TEXT walk<>(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ machine_Steps(MACH), STEPS
	LEAQ -const_runCredit(POS), RUNAT

step:
	CMPQ    POS, LEN
	JAE     atEnd
	MOVBLZX (SRC)(POS*1), AX
	MOVBLZX machine_Class(MACH)(AX*1), AX
	LEAQ    (STEPS)(AX*4), AX
	MOVL    (AX)(ROW*4), AX
	TESTL   AX, AX
	JZ      atFault
	MOVL    AX, ROW
	SHRL    $const_rowShift, ROW
	MOVL    AX, CX
	ANDL    $const_cutMask, CX
	MOVL    POS, CUT(CX)
	INCL    POS
	CMPQ    POS, RUNAT
	JLT     step
	ANDL    $const_runMask, AX
	JZ      step

	ADDQ           $const_runSpacing, RUNAT
	MOVQ           machine_Runs(MACH), CX
	LEAQ           (CX)(AX*4), AX           // run__size is 4 << RunShift
	VBROADCASTI128 run_High(AX), HIGH
	VBROADCASTI128 run_Low(AX), SET1
	VBROADCASTI128 run_Digits(AX), SET2
	VPBROADCASTB   run_Escape(AX), ESCAPE
	SUBQ           $30, POS

skip:
	// Only 30 bytes of a window count, so an escape that starts in them ends in
	// it too. Its digits are members, so the next window may start on one.
	ADDQ   $30, POS
	MOVL   POS, AX
	CLAMP(AX)
	WINDOW(AX, Y0, Y1)
	MOVL   POS, CX
	SUBL   AX, CX
	MEMBERS(SET2, Y0, Y1, R14)
	EQUALS(ESCAPE, Y0, AX)
	SHRL   $1, R14
	ANDL   R14, AX
	SHRL   $1, R14
	ANDL   R14, AX
	MEMBERS(SET1, Y0, Y1, R14)
	ORL    R14, AX
	SHRXQ  CX, AX, AX
	NOTL   AX
	TESTL  $(1<<30-1), AX
	JZ     skip
	TZCNTL AX, AX
	ADDL   AX, POS
	JMP    step

atEnd:
	// The last entry of the row holds the indexes of its two outcomes.
	MOVL    machine_Stride(MACH), AX
	ADDL    ROW, AX
	MOVWLZX -4(STEPS)(AX*4), AX
	JMP     finish

atFault:
	MOVL    machine_Stride(MACH), AX
	ADDL    ROW, AX
	MOVWLZX -2(STEPS)(AX*4), AX

finish:
	SHLL $5, AX // outcome__size
	ADDQ machine_Outcomes(MACH), AX
	FINISH(0, POS)
	RET

// func resume(rules *Grammar, t *Tokens, src string, pos int, row uint32) uint32
TEXT ·resume(SB), NOSPLIT, $0-52
	MOVQ rules+0(FP), MACH
	MOVQ t+8(FP), TOK
	MOVQ src_base+16(FP), SRC
	MOVQ src_len+24(FP), LEN
	MOVQ pos+32(FP), POS
	MOVL row+40(FP), ROW
	LEAQ -32(LEN), LAST
	VBROADCASTI128 nibble<>(SB), NIBBLE
	CALL walk<>(SB)
	MOVL ROW, ret+48(FP)
	RET

// NEWLINES sets a bit in mask for each line feed in 64 bytes from offset(at).
#define NEWLINES(offset, at, mask) \
	EQUALS((offset)(at), Y0, mask);   \
	EQUALS((offset+32)(at), Y0, R14); \
	SHLQ $32, R14;                    \
	ORQ  R14, mask

// func scanLines(rules *Grammar, lines []Line, buf string, start int) (count, next int)
//
// A line is scanned where it lies. Its CR or LF stops every search, so windows
// may reach past it and short lines need no copy. R15 is the next line; the
// search for its end does not wait for the scan of the line before.
TEXT ·scanLines(SB), NOSPLIT, $16-72
	MOVQ  rules+0(FP), MACH
	MOVQ  lines_base+8(FP), TOK
	MOVQ  lines_len+16(FP), AX
	IMULQ $Line__size, AX
	ADDQ  TOK, AX
	MOVQ  AX, linesEnd-8(SP)
	MOVQ  buf_base+32(FP), SRC
	MOVQ  buf_len+40(FP), AX
	LEAQ  -160(SRC)(AX*1), AX // room for a search, and a window after what it finds
	MOVQ  AX, lastSearch-16(SP)
	ADDQ  start+48(FP), SRC
	MOVQ  $0, count+56(FP)

line:
	CMPQ           TOK, linesEnd-8(SP)
	JAE            done
	VPBROADCASTD   newline<>(SB), Y0
	VBROADCASTI128 nibble<>(SB), NIBBLE
	MOVQ           SRC, R15

search:
	CMPQ    R15, lastSearch-16(SP)
	JGT     done
	NEWLINES(0, R15, AX)
	NEWLINES(64, R15, CX)
	TZCNTQ  CX, CX
	ADDL    $64, CX
	TZCNTQ  AX, AX
	CMOVLCS CX, AX
	ADDQ    AX, R15
	CMPL    AX, $128
	JEQ     search

	// Drop a CR. Other blanks, and blank lines, are left to the caller.
	CMPB    (SRC), $' '
	JLS     done
	MOVQ    R15, LEN
	SUBQ    SRC, LEN
	LEAQ    -1(LEN), AX
	CMPB    -1(R15), $'\r'
	CMOVQEQ AX, LEN
	CMPB    -1(SRC)(LEN*1), $' '
	JLS     done

	MOVQ SRC, AX
	SUBQ buf_base+32(FP), AX
	MOVQ AX, (Line_Span+Span_Start)(TOK)
	ADDQ LEN, AX
	MOVQ AX, (Line_Span+Span_End)(TOK)
	MOVQ LEN, LAST
	CALL followLane<>(SB) // a Line starts with its Tokens
	LEAQ 1(R15), SRC
	ADDQ $Line__size, TOK
	INCQ count+56(FP)
	JMP  line

done:
	SUBQ buf_base+32(FP), SRC
	MOVQ SRC, next+64(FP)
	VZEROUPPER
	RET
