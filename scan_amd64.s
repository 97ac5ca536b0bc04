//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_amd64.h"

// The AVX2 kernel. It knows the table format (internal/automaton) and nothing
// of URLs. A scan first tries a lane, which takes most input with no branch on
// its length or shape. Where the input leaves the lane, the table walk takes
// over, and skips the runs that it meets 30 bytes at a time.
//
// A window is 32 bytes of input. It never starts after LAST, so near the end it
// overlaps bytes that are done, and its mask is shifted to drop them. The zero
// bits that come in mean "not a member", and so stop every search at LEN.

// The registers are those of kernel_amd64.h, and these.
#define LAST  DX // the last position at which a window may start
#define ROW   R11 // the walk's state
#define STEPS R12 // the walk's table
#define RUNAT R13 // the position from which the walk may enter a run again

#define RUN_HIGH   Y5 // the sets of the walk's run
#define RUN_LOW    Y6
#define RUN_DIGITS Y7
#define RUN_ESCAPE Y14

// CLAMP lowers a position to LAST.
#define CLAMP(at) \
	CMPQ    at, LAST; \
	CMOVQHI LAST, at

// JOIN merges the masks of the windows that PAIR loaded into one from POS.
#define JOIN(low, high) \
	SHLXQ CX, high, high; \
	ORQ   high, low;      \
	SHRXQ AX, low, low

// PAIR loads the windows at AX and CX, and sets a bit in R11 for each byte from
// POS that is in the set. It leaves in AX and CX the shifts that JOIN needs.
#define PAIR(set) \
	WINDOW((SRC)(AX*1), HIGH, Y0, Y1); \
	WINDOW((SRC)(CX*1), HIGH, Y2, Y3); \
	SUBL AX, CX;                       \
	NEGL AX;                           \
	ADDL POS, AX;                      \
	MEMBERS(set, Y0, Y1, R11);         \
	MEMBERS(set, Y2, Y3, R13);         \
	JOIN(R11, R13)

// LAST_PAIR aims AX and CX at the last 63 bytes.
#define LAST_PAIR \
	XORL    CX, CX;   \
	MOVL    LAST, AX; \
	SUBL    $31, AX;  \
	CMOVLCS CX, AX;   \
	MOVL    LAST, CX

// NEXT_PAIR aims them at the 64 bytes from POS, if there are that many.
#define NEXT_PAIR \
	LAST_PAIR;            \
	LEAL    32(POS), R13; \
	CMPL    POS, AX;      \
	CMOVLCS POS, AX;      \
	CMOVLCS R13, CX

// The bit at which each quarter of a window ends.
DATA quarterEnds<>+0(SB)/8, $64
DATA quarterEnds<>+8(SB)/8, $128
DATA quarterEnds<>+16(SB)/8, $192
DATA quarterEnds<>+24(SB)/8, $256
GLOBL quarterEnds<>(SB), RODATA|NOPTR, $32

// FIRST_STEP sets the zero flag if the first byte starts no valid input. It
// leaves the table in CX.
#define FIRST_STEP \
	MOVBLZX (SRC), AX;                     \
	MOVBLZX machine_Class(MACH)(AX*1), AX; \
	MOVQ    machine_Steps(MACH), CX;       \
	CMPL    (CX)(AX*4), $0

// func scan(rules *Grammar, t *Tokens, src string)
TEXT ·scan(SB), NOSPLIT|NOFRAME, $0-32
	MOVQ rules+0(FP), MACH
	MOVQ t+8(FP), TOK
	MOVQ src_base+16(FP), SRC
	MOVQ src_len+24(FP), LEN
	CMPQ LEN, Grammar_vectorLimit(MACH)
	JAE  pastLimit
	MOVQ LEN, LAST
	SUBQ $32, LAST
	JB   short
	PICK_LANE(noLane)
	LOAD_SETS
	JMP  followLane<>(SB)

short:
	TESTQ LEN, LEN
	JZ    padded
	FIRST_STEP
	JEQ   stopsAtOnce

padded:
	JMP scanShort<>(SB)

noLane:
	FIRST_STEP
	JNE walk

stopsAtOnce:
	// Setting up the vectors would cost more than the whole scan.
	MOVL    machine_Stride(MACH), AX
	MOVWLZX -2(CX)(AX*4), AX
	SHLL    $5, AX
	ADDQ    machine_Outcomes(MACH), AX
	FINISH(0, $0)
	RET

walk:
	VBROADCASTI128 nibble<>(SB), NIBBLE
	JMP            walkFromStart<>(SB)

pastLimit:
	JMP ·scanPastLimit(SB)

// func scanInPlace(rules *Grammar, t *Tokens, line string)
TEXT ·scanInPlace(SB), NOSPLIT|NOFRAME, $0-32
	MOVQ    rules+0(FP), MACH
	MOVQ    t+8(FP), TOK
	MOVQ    line_base+16(FP), SRC
	MOVQ    line_len+24(FP), LEN
	XORL    AX, AX
	MOVL    LEN, LAST
	SUBL    $32, LAST
	CMOVLCS AX, LAST
	LOAD_SETS
	PICK_LANE(noLane)
	JMP     followLane<>(SB)

noLane:
	JMP walkFromStart<>(SB)

// scanShort scans input of under 32 bytes as one window, padded with NUL. The
// window is put together in a register: a load from several stores would stall.
TEXT scanShort<>(SB), NOSPLIT, $32-0
	LOAD_SETS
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
	PICK_LANE(noLane)
	CALL    followLane<>(SB)
	RET

noLane:
	CALL walkFromStart<>(SB)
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

// followLane scans what follows the prefix, after PICK_LANE and LOAD_SETS. It
// and walk end with VZEROUPPER, so an entry point can jump to them.
TEXT followLane<>(SB), NOSPLIT|NOFRAME, $0-0
	VMOVDQU lane_Cuts(LANE), X0
	VMOVDQU X0, Tokens_cuts(TOK)

	MOVL lane_NameStart(LANE), POS
	CMPB lane_Name(LANE), $const_plainName
	JB   named

	// Most names end within one window. CX is the window's overlap, and
	// R11 has the bytes that stop the name.
	MOVL  SETS(sets_NameWindow), AX
	CLAMP(AX)
	WINDOW((SRC)(AX*1), HIGH, Y0, Y1)
	MOVL  POS, CX
	SUBL  AX, CX
	MEMBERS(NAME, Y0, Y1, R11)
	NOTL  R11
	SHRXL CX, R11, R11
	TESTL R11, R11
	JZ    longName
	CMPB  lane_Name(LANE), $const_plainName
	JEQ   plain

	LOAD_LABEL_SETS
	EQUALS(DOT, Y0, R12)
	EQUALS(DASH, Y0, R13)
	MEMBERS(TOP, Y0, Y1, AX)
	SHRXL CX, R12, R12
	SHRXL CX, R13, R13
	SHRXL CX, AX, AX

labels:
	CHECK_LABELS(leaveAtName)

plain:
	TZCNTQ R11, R11
	JZ     leaveAtName
	ADDL   R11, POS

named:
	// The input ends here, or the first run opens. At the end the lane's byte
	// is compared with itself, which saves a branch on whether there is a run.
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

	// The last 63 bytes can be tested before the name's end is known. The length
	// alone gives away most longer input, and sooner.
	CMPL LEN, $95
	JA   nextPair
	LAST_PAIR
	CMPL POS, AX
	JB   nextPair

runs:
	// R11 gets the bytes that stop the first run, R12 those that stop the second.
	PAIR(FIRST)
	XORQ    $-1, R11
	JZ      longFirst
	BLSRQ   R11, R12
	CMPB    SETS(sets_NotInSecond), $0
	JEQ     stops
	EQUALS(NOT_SECOND, Y0, R13)
	EQUALS(NOT_SECOND, Y2, R12)
	JOIN(R13, R12)
	ORQ     R11, R13
	BLSMSKQ R11, R12
	ANDNQ   R13, R12, R12

stops:
	TZCNTQ R11, R11
	ADDL   POS, R11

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

second:
	TZCNTQ R12, AX
	ADDL   AX, POS
	CMPQ   POS, LEN
	JB     longSecond

	SHLQ $5, R14  // outcome__size
	MOVQ LANE, AX
	SUBQ R14, AX
	FINISH(lane_Outcomes, LEN)
	VZEROUPPER
	RET

longName:
	// Take up to 63 bytes. The walk goes on with a name that is longer still.
	NEXT_PAIR
	PAIR(NAME)
	NOTQ R11
	BTSQ $63, R11
	CMPB lane_Name(LANE), $const_plainName
	JEQ  plain
	LOAD_LABEL_SETS
	EQUALS(DOT, Y0, R12)
	EQUALS(DOT, Y2, R14)
	JOIN(R12, R14)
	EQUALS(DASH, Y0, R13)
	EQUALS(DASH, Y2, R14)
	JOIN(R13, R14)
	MEMBERS(TOP, Y2, Y3, R15)
	MEMBERS(TOP, Y0, Y1, R14)
	JOIN(R14, R15)
	MOVQ R14, AX
	JMP  labels

longFirst:
	ADDL $64, POS

nextPair:
	NEXT_PAIR
	JMP runs

longSecond:
	TESTQ R12, R12
	JNZ   leaveInSecond

secondPair:
	NEXT_PAIR
	PAIR(FIRST)
	EQUALS(NOT_SECOND, Y0, R12)
	EQUALS(NOT_SECOND, Y2, R13)
	JOIN(R12, R13)
	NOTQ R11
	ORQ  R11, R12
	JNZ  second
	ADDL $64, POS
	JMP  secondPair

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
	MOVL (lane_Rows+12)(LANE), ROW
	JMP  walk<>(SB)

TEXT walkFromStart<>(SB), NOSPLIT|NOFRAME, $0-0
	XORL POS, POS
	XORL ROW, ROW
	JMP  walk<>(SB)

// RUN_MASK sets a bit in AX for each byte of a window that is in the run, or
// starts an escape that the window holds whole.
#define RUN_MASK(at) \
	WINDOW((SRC)(at*1), RUN_HIGH, Y0, Y1); \
	MEMBERS(RUN_DIGITS, Y0, Y1, R14);      \
	EQUALS(RUN_ESCAPE, Y0, AX);            \
	SHRL $1, R14;                          \
	ANDL R14, AX;                          \
	SHRL $1, R14;                          \
	ANDL R14, AX;                          \
	MEMBERS(RUN_LOW, Y0, Y1, R14);         \
	ORL  R14, AX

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
	CMPL    CX, $const_endCut
	JNE     store                         // a store at each step can make loads wait for its address

stored:
	INCL POS
	CMPQ POS, RUNAT
	JLT  step
	ANDL $const_runMask, AX
	JZ   step

	ADDQ           $const_runSpacing, RUNAT
	MOVQ           machine_Runs(MACH), CX
	LEAQ           (CX)(AX*4), AX             // run__size is 4 << RunShift
	VBROADCASTI128 run_High(AX), RUN_HIGH
	VBROADCASTI128 run_Low(AX), RUN_LOW
	VBROADCASTI128 run_Digits(AX), RUN_DIGITS
	VPBROADCASTB   run_Escape(AX), RUN_ESCAPE
	CMPQ           POS, LAST
	JHI            lastWindow

skip:
	// Only 30 bytes of a window count, so an escape that starts in them ends in
	// it too. Its digits are members, so the next window may start on one.
	RUN_MASK(POS)
	NOTL  AX
	TESTL $(1<<30-1), AX
	JNZ   stopped
	ADDQ  $30, POS
	CMPQ  POS, LAST
	JLS   skip

lastWindow:
	RUN_MASK(LAST)
	MOVL  POS, CX
	SUBL  LAST, CX
	SHRXQ CX, AX, AX
	NOTL  AX

stopped:
	TZCNTL AX, AX
	ADDL   AX, POS
	JMP    step

store:
	MOVL POS, CUT(CX)
	JMP  stored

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
	SHLL $5, AX                     // outcome__size
	ADDQ machine_Outcomes(MACH), AX
	FINISH(0, POS)
	VZEROUPPER
	RET

// func resume(rules *Grammar, t *Tokens, src string, pos int, row uint32) uint32
TEXT ·resume(SB), NOSPLIT, $0-52
	MOVQ           rules+0(FP), MACH
	MOVQ           t+8(FP), TOK
	MOVQ           src_base+16(FP), SRC
	MOVQ           src_len+24(FP), LEN
	MOVQ           pos+32(FP), POS
	MOVL           row+40(FP), ROW
	LEAQ           -32(LEN), LAST
	VBROADCASTI128 nibble<>(SB), NIBBLE
	CALL           walk<>(SB)
	MOVL           ROW, ret+48(FP)
	RET
