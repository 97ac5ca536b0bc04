//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The AVX2 kernel. It knows the table format (internal/automaton) and nothing
// of URLs. It has three parts. The first finds a lane. followLane then takes
// most input with no branch on its length or shape. Where the input leaves the
// lane, walkTable takes over.
//
// A window is 32 bytes of input. It never starts after LAST, so near the end it
// overlaps bytes that are done, and its mask is shifted to drop them. The zero
// bits that come in mean "not a member", and so stop every search at LEN.

#define SRC  SI // the input
#define LEN  BX // its length
#define TOK  DI // *Tokens
#define MACH R8 // the grammar's machine
#define LANE R9 // *lane
#define POS  R10 // the next byte
#define LAST DX // in a single scan, the last position at which a window may start
#define ROW  R11 // the state in which the walk starts or stops
// AX, CX and R11 to R15 are scratch where a part gives them no other use.

#define NIBBLE Y8 // 0x0f in each byte
#define HIGH   Y9 // the lanes' sets
#define NAME   Y10
#define FIRST  Y12
#define NUMBER Y11 // only after LOAD_NUMBER
// Y0 to Y4 are scratch.

#define SETS(field) (machine_Sets+field)(MACH)
#define CUT(index) Tokens_cuts(TOK)(index*4)
#define END_CUT    (Tokens_cuts+4*const_endCut)(TOK)

DATA nibble<>+0(SB)/8, $0x0f0f0f0f0f0f0f0f
DATA nibble<>+8(SB)/8, $0x0f0f0f0f0f0f0f0f
GLOBL nibble<>(SB), RODATA|NOPTR, $16

#define LOAD_SETS \
	VBROADCASTI128 nibble<>(SB), NIBBLE;  \
	VBROADCASTI128 SETS(sets_High), HIGH; \
	VBROADCASTI128 SETS(sets_Name), NAME; \
	VBROADCASTI128 SETS(sets_First), FIRST

#define LOAD_NUMBER VBROADCASTI128 SETS(sets_Number), NUMBER

#define FETCH_AHEAD(offset) PREFETCHT0 (const_fetchAhead+offset)(SRC)(POS*1)

// CLAMP lowers a position to LAST.
#define CLAMP(at) \
	CMPQ    at, LAST; \
	CMOVQHI LAST, at

// WINDOW loads bytes, and the bits that the high half of a set asks of each.
#define WINDOW(from, high, bytes, wanted) \
	VMOVDQU from, bytes;            \
	VPSRLW  $4, bytes, wanted;      \
	VPAND   NIBBLE, wanted, wanted; \
	VPSHUFB wanted, high, wanted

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

// NUMBERS is MEMBERS for the Number set.
#define NUMBERS(bytes, mask) \
	VPSHUFB bytes, NUMBER, Y4; \
	EQUALS(Y4, bytes, mask)

// LANE_AT turns a lane's index into its address.
#define LANE_AT(index) \
	SHLL $8, index; /* lane__size */ \
	ADDQ machine_Lanes(MACH), index

// NEEDS_TURN loads the index of a turn's lane into R13.
#define NEEDS_TURN(offset, base, otherwise) \
	MOVBLZX (offset+turn_Lane)(base), R13; \
	TESTL   R13, R13;                      \
	JZ      otherwise

// MATCH_PREFIX compares eight bytes with the prefix of LANE.
#define MATCH_PREFIX(from, otherwise) \
	MOVQ from, AX;                  \
	ANDQ lane_PrefixMask(LANE), AX; \
	CMPQ AX, lane_Prefix(LANE);     \
	JNE  otherwise

// PICK_LANE lets two bytes choose the lane, and eight confirm it.
#define PICK_LANE(otherwise) \
	MOVBLZX (SRC), AX;                         \
	MOVBLZX 4(SRC), CX;                        \
	ADDQ    MACH, CX;                          \
	MOVBLZX machine_LaneByKey(CX)(AX*2), LANE; \
	LANE_AT(LANE);                             \
	MATCH_PREFIX((SRC), otherwise)

// NEXT_LANE tries the next lane that has the key of LANE.
#define NEXT_LANE(differs, none) \
	MOVBLZX lane_SameKey(LANE), LANE; \
	TESTL   LANE, LANE;               \
	JZ      none;                     \
	LANE_AT(LANE);                    \
	MATCH_PREFIX((SRC), differs)

// FIRST_STEP loads the first byte's step into ROW, and sets the zero flag if it
// has none. It leaves the table in CX.
#define FIRST_STEP \
	MOVBLZX (SRC), AX;                     \
	MOVBLZX machine_Class(MACH)(AX*1), AX; \
	MOVQ    machine_Steps(MACH), CX;       \
	MOVL    (CX)(AX*4), ROW;               \
	TESTL   ROW, ROW

#define OF_WORD(field) (machine_Word+field)(MACH)

// MATCH_WORD matches a word, and then the prefix of the word's lane. Unless it goes
// to noWord, POS is after the word and ROW has its step.
#define MATCH_WORD(noWord, noSeparator) \
	/* The word must have two bytes, and leave room for eight more in its window. */ \
	VBROADCASTI128 OF_WORD(word_High), Y2; \
	VBROADCASTI128 OF_WORD(word_Low), Y3; \
	WINDOW((SRC), Y2, Y0, Y1); \
	MEMBERS(Y3, Y0, Y1, POS); \
	NOTQ           POS; \
	TZCNTQ         POS, POS; \
	LEAL           -2(POS), AX; \
	CMPL           AX, $(32-8-2); \
	JHI            noWord; \
	/* Two steps show whether the grammar has a rule of its own for this word. */ \
	FIRST_STEP; \
	JZ             noWord; \
	SHRL           $const_rowShift, ROW; \
	MOVBLZX        1(SRC), AX; \
	MOVBLZX        machine_Class(MACH)(AX*1), AX; \
	ADDL           ROW, AX; \
	MOVL           (CX)(AX*4), ROW; \
	CMPL           ROW, OF_WORD(word_Step); \
	JNE            noWord; \
	MOVBLZX        OF_WORD(word_Turn+turn_Lane), LANE; \
	LANE_AT(LANE); \
	MATCH_PREFIX((SRC)(POS*1), noSeparator)

// PASS_PREFIX does what the walk would do on the prefix of LANE.
#define PASS_PREFIX \
	VMOVDQU lane_Cuts(LANE), X0;  \
	VMOVDQU X0, Tokens_cuts(TOK); \
	MOVL    lane_NameStart(LANE), POS

// ENTER_LANE makes ready for followLane. NameWindow is known before the lane is.
#define ENTER_LANE \
	PASS_PREFIX; \
	MOVL SETS(sets_NameWindow), AX

// LABEL_MASKS finds the dots, dashes and numbers of the window in Y0.
#define LABEL_MASKS \
	EQUALS(SETS(sets_Dot), Y0, R12);  \
	EQUALS(SETS(sets_Dash), Y0, R13); \
	NUMBERS(Y0, AX)

// CHECK_LABELS jumps to good or bad. It takes masks from the name's start: R11 of
// the bytes that stop it, R12 of dots, R13 of dashes and AX of numbers.
#define CHECK_LABELS(good, bad) \
	/* No dot or dash may come first, last or after another. An empty name has no first byte. */ \
	ORQ     R12, R13;                                                                            \
	LEAQ    1(R13)(R13*1), CX;                                                                   \
	BTL     $0, R11;                                                                             \
	SBBQ    $0, CX;                                                                              \
	ORQ     R11, R13;                                                                            \
	ANDQ    CX, R13;                                                                             \
	BLSMSKQ R11, CX;                                                                             \
	TESTQ   CX, R13;                                                                             \
	JNZ     bad;                                                                                 \
	/* Of two masks of label starts, the greater holds the last label. */                        \
	LEAQ    1(R12)(R12*1), R13;                                                                  \
	ANDQ    CX, R13;                                                                             \
	ANDNQ   R13, AX, R12;                                                                        \
	XORQ    R12, R13;                                                                            \
	CMPQ    R12, R13;                                                                            \
	JHI     good;                                                                                \
	/* That one starts with a number, so the whole name must be numbers and dots. */             \
	POPCNTQ R13, R12;                                                                            \
	CMPB    R12, lane_NumberLabels(LANE);                                                        \
	JNE     bad;                                                                                 \
	SHRQ    $1, R13;                                                                             \
	ORQ     R11, AX;                                                                             \
	ORQ     R13, AX;                                                                             \
	ANDNQ   CX, AX, AX;                                                                          \
	JZ      good;                                                                                \
	JMP     bad

// WALK leaves the rest of the input to the table, from POS and a state.
#define WALK(row) \
	MOVL row, ROW; \
	XORL AX, AX;   \
	JMP  ·walkTable(SB)

// FINISH copies the outcome at AX and where the scan stopped to the tokens.
#define FINISH(offset, stop) \
	VMOVDQU (offset+outcome_Layout)(AX), X0; \
	VMOVDQU X0, Tokens_layout(TOK);          \
	MOVBLZX (offset+outcome_Valid)(AX), AX;  \
	MOVB    AX, Tokens_valid(TOK);           \
	MOVL    stop, END_CUT

// The bit at which each quarter of a window ends.
DATA quarterEnds<>+0(SB)/8, $64
DATA quarterEnds<>+8(SB)/8, $128
DATA quarterEnds<>+16(SB)/8, $192
DATA quarterEnds<>+24(SB)/8, $256
GLOBL quarterEnds<>(SB), RODATA|NOPTR, $32

// func scan(rules *Grammar, t *Tokens, src string)
TEXT ·scan(SB), NOSPLIT|NOFRAME, $0-32
	MOVQ       rules+0(FP), MACH
	MOVQ       grammarParts_Kernel(MACH), LAST
	MOVQ       grammarParts_Machine(MACH), MACH
	MOVQ       t+8(FP), TOK
	MOVQ       src_base+16(FP), SRC
	MOVQ       src_len+24(FP), LEN
	TESTQ      LAST, LAST
	JZ         pastLimit
	CMPQ       LEN, scanKernel_ScanLimit(LAST)
	JAE        pastLimit
	PREFETCHT0 const_fetchAhead(SRC)
	MOVQ       LEN, LAST
	SUBQ       $32, LAST
	JB         short
	PICK_LANE(noLane)
	LOAD_SETS
	ENTER_LANE
	JMP        ·followLane(SB)

short:
	TESTQ LEN, LEN
	JZ    padded
	FIRST_STEP
	JEQ   stopsAtOnce

padded:
	JMP scanShort<>(SB)

noLane:
	FIRST_STEP
	JNZ further

stopsAtOnce:
	// Setting up the vectors would cost more than the whole scan.
	MOVL    machine_Stride(MACH), AX
	MOVWLZX -2(CX)(AX*4), AX
	SHLL    $5, AX
	ADDQ    machine_Outcomes(MACH), AX
	FINISH(0, $0)
	RET

further:
	LOAD_SETS
	JMP ·findLane(SB)

pastLimit:
	JMP ·scanPastLimit(SB)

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
	ENTER_LANE
	CALL    ·followLane(SB)
	RET

noLane:
	CALL ·findLane(SB)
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

// findLane looks further, after LOAD_SETS, for input that PICK_LANE did not place.
TEXT ·findLane(SB), NOSPLIT|NOFRAME, $0-0
sameKey:
	NEXT_LANE(sameKey, word)
	ENTER_LANE
	JMP ·followLane(SB)

word:
	MATCH_WORD(noWord, noSeparator)
	MOVBLZX OF_WORD(word_Turn+turn_Cut), AX
	MOVL    POS, CUT(AX)
	ADDL    lane_NameStart(LANE), POS
	MOVL    POS, AX
	JMP     ·followLane(SB)

noSeparator:
	SHRL $const_rowShift, ROW
	WALK(ROW)

noWord:
	XORL POS, POS
	WALK($0)

// The second part: the lanes. The commonest input runs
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
// this code may rely on. A window is the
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

// The third part: the table walk. It takes a step for each
// byte, and skips the runs that it meets 30 bytes at a time.

// The walk also has these registers.
#define STEPS R12 // the table
#define RUNAT R13 // the position from which the walk may enter a run again

#define RUN_HIGH   Y5 // the sets of the run
#define RUN_LOW    Y6
#define RUN_DIGITS Y7
#define RUN_ESCAPE Y14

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

// walkTable scans on from POS and ROW, and leaves the state in which it stops in
// ROW. It starts with a run, if AX has the index of ROW's. It ends with
// VZEROUPPER, so an entry point can jump to it.
TEXT ·walkTable(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ machine_Steps(MACH), STEPS
	LEAQ -const_runCredit(POS), RUNAT
	SHLL $const_runShift, AX
	JNZ  enterRun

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

enterRun:
	ADDQ           $const_runSpacing, RUNAT
	MOVQ           machine_Runs(MACH), CX
	LEAQ           (CX)(AX*8), AX             // run__size is 8 << RunShift
	VBROADCASTI128 run_High(AX), RUN_HIGH
	VBROADCASTI128 run_Low(AX), RUN_LOW
	VBROADCASTI128 run_Digits(AX), RUN_DIGITS
	VPBROADCASTB   run_Escape(AX), RUN_ESCAPE
	CMPQ           POS, LAST
	JHI            lastWindow

skip:
	// Only 30 bytes of a window count, so an escape that starts in them ends in
	// it too. Its digits are members, so the next window may start on one.
	FETCH_AHEAD(64)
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
	MOVQ           grammarParts_Machine(MACH), MACH
	MOVQ           t+8(FP), TOK
	MOVQ           src_base+16(FP), SRC
	MOVQ           src_len+24(FP), LEN
	MOVQ           pos+32(FP), POS
	MOVL           row+40(FP), ROW
	LEAQ           -32(LEN), LAST
	VBROADCASTI128 nibble<>(SB), NIBBLE
	XORL           AX, AX
	CALL           ·walkTable(SB)
	MOVL           ROW, ret+48(FP)
	RET
