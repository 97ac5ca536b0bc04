//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_amd64.h"

// The lanes of the AVX2 kernel (see scan_amd64.s). The commonest input runs
// straight down from name to the end. A login or a port turns into another
// lane, and comes back:
//
//	name -----------------> opened -> runs -> stops -> the end
//	 ^  \                    ^
//	 |   afterName -> port --'
//	 |    /
//	 login
//
// internal/automaton/lane.go explains a lane's fields, and fsm/prove.go says what
// this code may rely on. The registers are those of kernel_amd64.h. A window is the
// 32 bytes in one vector, and a pair is two windows, which may overlap.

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

// OPENS_RUN sets the zero flag if the input ends at POS, or the first run opens
// there. One test for both saves a branch on whether there is a run. R14 gets
// minus the number of runs opened.
#define OPENS_RUN \
	CMPQ    POS, LEN;                 \
	SBBQ    R14, R14;                 \
	MOVQ    POS, AX;                  \
	ANDQ    R14, AX;                  \
	MOVBLZX (SRC)(AX*1), AX;          \
	XORL    lane_FirstByte(LANE), AX; \
	TESTL   R14, AX

// CHECK_NAME jumps to good if the name in the window fits the lane's kind.
#define CHECK_NAME(good) \
	CMPB  lane_Name(LANE), $const_plainName; \
	JEQ   good;                              \
	LOAD_NUMBER;                             \
	LABEL_MASKS;                             \
	SHRXQ CX, R12, R12;                      \
	SHRXQ CX, R13, R13;                      \
	SHRXQ CX, AX, AX;                        \
	CHECK_LABELS(good, badName)

// TURN stores POS in the cut of a turn, and moves to the lane whose index is in R13.
#define TURN(offset, base) \
	MOVBLZX (offset+turn_Cut)(base), R14; \
	MOVL    POS, CUT(R14);                \
	LANE_AT(R13);                         \
	MOVQ    R13, LANE

// followLane scans from POS, where the name of LANE starts. AX is where its
// window may start, at most eight bytes before. It ends with VZEROUPPER, so an
// entry point can jump to it.
TEXT ·followLane(SB), NOSPLIT|NOFRAME, $0-0
	CMPB lane_Name(LANE), $const_plainName
	JB   nameless

name:
	// Most names end within one window. CX is the window's overlap, R11 has the
	// bytes that stop the name, and R15 is the name's length.
	CLAMP(AX)
	WINDOW((SRC)(AX*1), HIGH, Y0, Y1)
	MOVL   POS, CX
	SUBL   AX, CX
	MEMBERS(NAME, Y0, Y1, R11)
	SHRXQ  CX, R11, R11
	NOTQ   R11
	TZCNTQ R11, R15
	TESTB  R11, lane_NeedsName(LANE)
	JNZ    afterName
	ADDL   R15, POS
	OPENS_RUN
	JNZ    afterName
	CHECK_NAME(opened)

nameless:
	MOVQ $-1, R14

opened:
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
	EQUALS(SETS(sets_NotInSecond), Y0, R13)
	EQUALS(SETS(sets_NotInSecond), Y2, R15)
	JOIN(R13, R15)
	BLSMSKQ R11, R15
	ANDNQ   R13, R15, R13
	ORQ     R13, R12

stops:
	TZCNTQ R11, R11
	ADDL   POS, R11

	// The input ends with the first run, or the second opens and reaches the end.
	// At the end the lane's byte is compared with itself.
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
	TZCNTQ  R12, AX
	ADDL    AX, POS
	CMPQ    POS, LEN
	JB      leaveInSecond

	SHLQ $5, R14  // outcome__size
	MOVQ LANE, AX
	SUBQ R14, AX
	FINISH(lane_Outcomes, LEN)
	VZEROUPPER
	RET

longFirst:
	ADDL $64, POS

nextPair:
	FETCH_AHEAD(64)
	NEXT_PAIR
	JMP runs

afterName:
	// The name is empty, or no run opens after it. It may have been a user.
	EQUALS(SETS(sets_At), Y0, AX)
	SHRXQ CX, AX, AX
	TESTL AX, AX
	JNZ   login

noLogin:
	TESTL R15, R15
	JZ    leaveAtName
	LEAL  (CX)(R15*1), AX
	CMPL  AX, $32
	JEQ   longName
	CHECK_NAME(port)

port:
	MOVBLZX (SRC)(POS*1), AX
	CMPB    AX, SETS(sets_Colon)
	JNE     leaveAfterName
	NEEDS_TURN(lane_Port, LANE, leaveAfterName)
	LEAL    1(POS), AX
	MOVL    AX, CX
	CLAMP(AX)
	SUBL    AX, CX
	VMOVDQU (SRC)(AX*1), Y0
	LOAD_NUMBER
	NUMBERS(Y0, AX)
	SHRXQ   CX, AX, AX
	NOTQ    AX
	TZCNTQ  AX, AX
	JZ      leaveAfterName
	CMPB    AX, lane_PortLength(LANE)
	JHI     leaveAfterName
	MOVQ    LANE, R12
	MOVL    POS, R15
	TURN(lane_Port, LANE)
	LEAL    1(POS)(AX*1), POS
	OPENS_RUN
	JZ      opened
	MOVQ    R12, LANE                 // the walk takes the port again
	MOVL    R15, POS
	JMP     leaveAfterName

login:
	// R12 gets the bytes that stop a user or password, up to the first At in AX.
	// There may be one or two. Their count picks the turn, with no branch.
	VBROADCASTI128 SETS(sets_Login), Y2
	MEMBERS(Y2, Y0, Y1, R12)
	SHRXQ          CX, R12, R12
	BLSMSKL        AX, R13
	ANDNL          R13, R12, R12
	TESTB          R12, lane_NeedsUser(LANE)
	JNZ            noLogin
	POPCNTL        R12, R14
	CMPL           R14, $2
	JHI            noLogin
	LEAQ           (lane_Logins-login__size)(LANE)(R14*4), R14
	TZCNTL         R12, R12
	ADDL           POS, R12
	SUBL           R15, R12
	MOVBLZX        (SRC)(R12*1), R13
	CMPB           R13, login_UserEnd(R14)
	JNE            noLogin
	NEEDS_TURN(login_Turn, R14, noLogin)
	MOVBLZX        login_UserCut(R14), CX
	MOVL           R12, CUT(CX)
	TZCNTL         AX, AX
	SUBL           R15, POS
	ADDL           AX, POS
	TURN(login_Turn, R14)
	INCL           POS
	MOVL           POS, AX
	JMP            name

longName:
	// The name filled its window, so take a pair.
	SUBL R15, POS
	NEXT_PAIR
	PAIR(NAME)
	XORQ $-1, R11
	JZ   leaveAtName                       // it is over MaxName
	CMPB lane_Name(LANE), $const_plainName
	JEQ  longEnough
	LOAD_NUMBER
	EQUALS(SETS(sets_Dot), Y0, R12)
	EQUALS(SETS(sets_Dot), Y2, R14)
	JOIN(R12, R14)
	EQUALS(SETS(sets_Dash), Y0, R13)
	EQUALS(SETS(sets_Dash), Y2, R14)
	JOIN(R13, R14)
	NUMBERS(Y0, R14)
	NUMBERS(Y2, R15)
	JOIN(R14, R15)
	MOVQ R14, AX
	CHECK_LABELS(longEnough, leaveAtName)

longEnough:
	TZCNTQ R11, R11
	ADDL   R11, POS
	OPENS_RUN
	JZ     opened
	JMP    port

badName:
	SUBL R15, POS

leaveAtName:
	WALK(lane_Rows(LANE))

leaveAfterName:
	WALK((lane_Rows+4)(LANE))

leaveInFirst:
	MOVL    R11, POS
	MOVL    (lane_Rows+8)(LANE), ROW
	MOVBLZX lane_FirstRun(LANE), AX
	JMP     leaveAtStop

leaveInSecond:
	MOVL    (lane_Rows+12)(LANE), ROW
	MOVBLZX lane_SecondRun(LANE), AX
	TESTQ   R12, R12
	JZ      goOn                      // it is longer than the pair

leaveAtStop:
	// The walk's run takes escapes. Any other stop needs a step first.
	XORL    R12, R12
	MOVBLZX (SRC)(POS*1), CX
	CMPB    CX, SETS(sets_Escape)
	CMOVLNE R12, AX

goOn:
	JMP ·walkTable(SB)
