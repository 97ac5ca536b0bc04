//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The NEON kernel. It is scan_amd64.s step for step, with the same labels, and
// that file explains the method.

// A window is two vectors here. NEON cannot move a bit of each byte to a
// register, so a test leaves a weight of 1, 2, ... 128 in each byte that passes,
// and pairwise adds fold the weights into a mask.

#define SRC  R0 // the input
#define LEN  R1 // its length
#define TOK  R3 // *Tokens
#define MACH R4 // the grammar's machine
#define LANE R5 // *lane
#define POS  R6 // the next byte
#define CUTS R10 // the tokens' cuts
#define LAST R2 // in a single scan, the last position at which a window may start
#define ROW  R7 // the state in which the walk starts or stops
#define NEXT R25 // the index of a turn's lane
// R7 to R9 and R11 to R15 are scratch where a file gives them no other use.

#define INDEX      V16 // 0x8f in each byte: a high byte then misses the table
#define WEIGHTS    V17
#define HIGH       V18 // the lanes' sets
#define NAME       V19
#define FIRST      V20
#define DIGITS     V21
#define NOT_SECOND V22
#define DOT        V27
#define DASH       V28
#define NUMBER     V29
// V0 to V15 are scratch.

#define SETS(field) (machine_Sets+field)(MACH)

#define CONSTANTS \
	VMOVI $0x8f, INDEX.B16;         \
	MOVD  $0x8040201008040201, R11; \
	VDUP  R11, WEIGHTS.D2

// LOAD_SET loads a vector of the lanes' sets.
#define LOAD_SET(field, vector) \
	ADD  $(machine_Sets+field), MACH, R15; \
	VLD1 (R15), [vector.B16]

// The first four sets lie side by side, in the order of their registers.
#define LOAD_SETS \
	CONSTANTS;                                               \
	ADD  $(machine_Sets+sets_High), MACH, R15;               \
	VLD1 (R15), [HIGH.B16, NAME.B16, FIRST.B16, DIGITS.B16]; \
	LOAD_SET(sets_NotInSecond, NOT_SECOND)

#define LOAD_LABEL_SETS \
	LOAD_SET(sets_Dot, DOT); \
	LOAD_SET(sets_Dash, DASH)

#define FETCH_AHEAD(from) PRFM const_fetchAhead(from), PLDL1KEEP

// CLAMP sets at to the lesser of from and LAST.
#define CLAMP(from, at) \
	CMP  LAST, from; \
	CSEL HI, LAST, from, at

// NIBBLES turns bytes into table indexes, and gives the bits that the high half
// of a set asks of each.
#define NIBBLES(high, bytes, indexes, wanted) \
	VUSHR $4, bytes.B16, wanted.B16;          \
	VTBL  wanted.B16, [high.B16], wanted.B16; \
	VAND  INDEX.B16, bytes.B16, indexes.B16

// WINDOW loads V0 and V1, with their indexes in V12 and V13, and the bits wanted
// of them in V4 and V5. A second window goes in the registers after each.
#define WINDOW(at, high) \
	ADD  at, SRC, R15;            \
	VLD1 (R15), [V0.B16, V1.B16]; \
	NIBBLES(high, V0, V12, V4);   \
	NIBBLES(high, V1, V13, V5)

// MEMBERS weighs the bytes that are in the set; EQUALS those equal to other.
#define MEMBERS(set, indexes, wanted, out) \
	VTBL indexes.B16, [set.B16], out.B16; \
	VAND wanted.B16, out.B16, out.B16;    \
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

#define WINDOW_MEMBERS(set, mask) \
	MEMBERS(set, V12, V4, V8); \
	MEMBERS(set, V13, V5, V9); \
	FOLD32(V8, V9, mask)

// WINDOW_SEPARATORS leaves a window's dots in R8 and its dashes in R9.
#define WINDOW_SEPARATORS \
	EQUALS(DOT, V0, V8);          \
	EQUALS(DOT, V1, V9);          \
	EQUALS(DASH, V0, V10);        \
	EQUALS(DASH, V1, V11);        \
	FOLD64(V8, V9, V10, V11, R8); \
	LSR   $32, R8, R9;            \
	MOVWU R8, R8

// WINDOW_EQUALS and WINDOW_NUMBERS give a window's mask of one byte, and of the Number set.
#define WINDOW_EQUALS(other, mask) \
	EQUALS(other, V0, V8); \
	EQUALS(other, V1, V9); \
	FOLD32(V8, V9, mask)

#define WINDOW_NUMBERS(mask) \
	LOAD_SET(sets_Number, NUMBER);      \
	VTBL V12.B16, [NUMBER.B16], V8.B16; \
	VTBL V13.B16, [NUMBER.B16], V9.B16; \
	EQUALS(V0, V8, V8);                 \
	EQUALS(V1, V9, V9);                 \
	FOLD32(V8, V9, mask)

// NUMBERS_AT loads a window for its numbers alone.
#define NUMBERS_AT(at, mask) \
	ADD  at, SRC, R15;               \
	VLD1 (R15), [V0.B16, V1.B16];    \
	VAND INDEX.B16, V0.B16, V12.B16; \
	VAND INDEX.B16, V1.B16, V13.B16; \
	WINDOW_NUMBERS(mask)

// PORT_LENGTH turns R7, the bytes that stop a port, into a length that the lane allows.
#define PORT_LENGTH(bad) \
	TBNZ  $0, R7, bad;                \
	TRAILING_ZEROS(R7);               \
	MOVBU lane_PortLength(LANE), R11; \
	CMP   R11, R7;                    \
	BHI   bad

// CHECK_LABELS takes masks from the name's start: R7 of the bytes that stop it,
// R8 of dots and R9 of dashes. No dot or dash may come first, last or after
// another. A mask is dear here, so the last label's first byte is
// looked up by itself; if it is a number, the name goes to numeric. An empty name
// at the input's end has no such byte, so byte 0 is read instead.
#define CHECK_LABELS(start, numeric, bad) \
	SUB   $1, R7, R13;                 \
	EOR   R7, R13;                     \
	ORR   R8, R9;                      \
	MVN   R7, R15;                     \
	AND   $1, R15;                     \
	ORR   R9<<1, R15, R11;             \
	AND   R13, R11;                    \
	ORR   R7, R9;                      \
	TST   R11, R9;                     \
	BNE   bad;                         \
	LSL   $1, R8, R9;                  \
	ORR   $1, R9;                      \
	AND   R13, R9;                     \
	CLZ   R9, R11;                     \
	EOR   $63, R11;                    \
	ADD   start, R11;                  \
	CMP   LEN, R11;                    \
	CSEL  LO, R11, ZR, R11;            \
	MOVBU (SRC)(R11), R11;             \
	ADD   MACH, R11;                   \
	MOVBU machine_NameBytes(R11), R11; \
	TST   $const_isNumber, R11;        \
	BNE   numeric

// CHECK_NUMERIC goes on from CHECK_LABELS, with the mask of numbers in R11. The
// whole name must be numbers and dots, and have the lane's count of labels.
#define CHECK_NUMERIC(bad) \
	ORR     R7, R11;                      \
	ORR     R8, R11;                      \
	BICS    R11, R13, ZR;                 \
	BNE     bad;                          \
	FMOVD   R9, F8;                       \
	VCNT    V8.B8, V8.B8;                 \
	VUADDLV V8.B8, V8;                    \
	VMOV    V8.H[0], R9;                  \
	MOVBU   lane_NumberLabels(LANE), R11; \
	CMP     R9, R11;                      \
	BNE     bad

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

// LANE_AT turns a lane's index into its address.
#define LANE_AT(index, address) \
	MOVD machine_Lanes(MACH), R15; \
	ADD  index<<8, R15, address // lane__size

// NEEDS_TURN loads the index of a turn's lane into NEXT.
#define NEEDS_TURN(offset, base, otherwise) \
	MOVBU (offset+turn_Lane)(base), NEXT; \
	CBZ   NEXT, otherwise

// IS_COLON jumps unless the byte at a position is Colon.
#define IS_COLON(at, otherwise) \
	MOVBU (SRC)(at), R12;        \
	MOVBU SETS(sets_Colon), R13; \
	CMP   R12, R13;              \
	BNE   otherwise

// MATCH_PREFIX compares eight bytes with the prefix of LANE.
#define MATCH_PREFIX(from, otherwise) \
	MOVD from, R11;                      \
	LDP  lane_Prefix(LANE), (R12, R13);  \
	AND  R13, R11; /* lane_PrefixMask */ \
	CMP  R12, R11;                       \
	BNE  otherwise

// PICK_LANE lets two bytes choose the lane, and eight confirm it.
#define PICK_LANE(otherwise) \
	MOVBU (SRC), R11;                  \
	MOVBU 4(SRC), R12;                 \
	ADD   R11<<1, MACH, R11;           \
	ADD   R12, R11;                    \
	MOVBU machine_LaneByKey(R11), R11; \
	LANE_AT(R11, LANE);                \
	MATCH_PREFIX((SRC), otherwise)

// NEXT_LANE tries the next lane that has the key of LANE.
#define NEXT_LANE(differs, none) \
	MOVBU lane_SameKey(LANE), R11; \
	CBZ   R11, none;               \
	LANE_AT(R11, LANE);            \
	MATCH_PREFIX((SRC), differs)

#define OF_WORD(field) (machine_Word+field)(MACH)

// FIRST_STEP loads the first byte's step into ROW. It leaves the table in R12.
#define FIRST_STEP \
	MOVBU (SRC), R11;                                \
	MOVBU (MACH)(R11), R11; /* machine_Class is 0 */ \
	MOVD  machine_Steps(MACH), R12;                  \
	MOVWU (R12)(R11<<2), ROW

// MATCH_WORD matches a word, and then the prefix of the word's lane. Unless it goes
// to noWord, POS is after the word and ROW has its step.
#define MATCH_WORD(noWord, noSeparator) \
	/* The word must have two bytes, and leave room for eight more in its window. */ \
	ADD   $(machine_Word+word_High), MACH, R15; \
	VLD1  (R15), [V6.B16, V7.B16]; /* and word_Low */ \
	WINDOW(ZR, V6); \
	WINDOW_MEMBERS(V7, POS); \
	MVN   POS, POS; \
	TRAILING_ZEROS(POS); \
	SUB   $2, POS, R11; \
	CMP   $(32-8-2), R11; \
	BHI   noWord; \
	/* Two steps show whether the grammar has a rule of its own for this word. */ \
	FIRST_STEP; \
	CBZ   ROW, noWord; \
	MOVBU 1(SRC), R11; \
	MOVBU (MACH)(R11), R11; \
	ADD   ROW>>const_rowShift, R11; \
	MOVWU (R12)(R11<<2), ROW; \
	MOVWU OF_WORD(word_Step), R11; \
	CMP   R11, ROW; \
	BNE   noWord; \
	MOVBU OF_WORD(word_Turn+turn_Lane), R11; \
	LANE_AT(R11, LANE); \
	MATCH_PREFIX((SRC)(POS), noSeparator)

// PASS_PREFIX does what the walk would do on the prefix of LANE.
#define PASS_PREFIX \
	ADD   $Tokens_cuts, TOK, CUTS; \
	LDP   lane_Cuts(LANE), (R11, R12); \
	STP   (R11, R12), (CUTS); \
	MOVWU lane_NameStart(LANE), POS

// CHECK_EMPTY jumps if R7 stops the name at once, and the lane needs one.
#define CHECK_EMPTY(bad) \
	MOVBU lane_NeedsName(LANE), R11; \
	TST   R11, R7;                   \
	BNE   bad

// ENTER_LANE makes ready for followLane. NameWindow is known before the lane is.
#define ENTER_LANE \
	PASS_PREFIX; \
	MOVWU SETS(sets_NameWindow), R11

// WALK leaves the rest of the input to the table, from POS and ROW.
#define WALK \
	MOVD ZR, R11; \
	JMP  ·walkTable(SB)

#define WALK_FROM_START \
	ADD  $Tokens_cuts, TOK, CUTS; \
	MOVD ZR, POS;                 \
	MOVD ZR, ROW;                 \
	WALK

// func scan(rules *Grammar, t *Tokens, src string)
TEXT ·scan(SB), NOSPLIT|NOFRAME, $0-32
	MOVD rules+0(FP), MACH
	MOVD t+8(FP), TOK
	MOVD src_base+16(FP), SRC
	MOVD src_len+24(FP), LEN
	MOVD grammarParts_Kernel(MACH), R11
	MOVD grammarParts_Machine(MACH), MACH
	CBZ  R11, pastLimit
	MOVD scanKernel_ScanLimit(R11), R11
	CMP  R11, LEN
	BHS  pastLimit
	FETCH_AHEAD(SRC)
	LOAD_SETS
	SUBS $32, LEN, LAST
	BLO  short
	PICK_LANE(noLane)
	ENTER_LANE
	JMP  ·followLane(SB)

short:
	CBZ LEN, stopsAtOnce
	FIRST_STEP
	CBZ ROW, stopsAtOnce // the walk needs no copy for that
	JMP scanShort<>(SB)

noLane:
	FIRST_STEP
	CBZ ROW, stopsAtOnce
	JMP ·findLane(SB)

stopsAtOnce:
	WALK_FROM_START

pastLimit:
	JMP ·scanPastLimit(SB)

// QUARTER loads the eight bytes at an offset, with NUL for those past the end.
#define QUARTER(offset, word) \
	MOVD $offset, R11;       \
	SUBS LAST, R11, R15;     \
	CSEL GT, LAST, R11, R11; \
	CSEL GT, R15, ZR, R15;   \
	MOVD (SRC)(R11), word;   \
	LSL  $3, R15;            \
	LSR  R15, word;          \
	CMP  $64, R15;           \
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
	PICK_LANE(noLane)
	ENTER_LANE
	CALL ·followLane(SB)
	RET

noLane:
	CALL ·findLane(SB)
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

// findLane looks further, after LOAD_SETS, for input that PICK_LANE did not place.
TEXT ·findLane(SB), NOSPLIT|NOFRAME, $0-0
sameKey:
	NEXT_LANE(sameKey, word)
	ENTER_LANE
	JMP ·followLane(SB)

word:
	ADD   $Tokens_cuts, TOK, CUTS
	MATCH_WORD(noWord, noSeparator)
	MOVBU OF_WORD(word_Turn+turn_Cut), R11
	MOVW  POS, (CUTS)(R11<<2)
	MOVWU lane_NameStart(LANE), R11
	ADD   R11, POS
	MOVD  POS, R11
	JMP   ·followLane(SB)

noSeparator:
	LSR $const_rowShift, ROW
	WALK

noWord:
	WALK_FROM_START

// The second part: the lanes.

// This part also has these registers.
#define START   R19 // where the name starts
#define OVERLAP R20 // the bytes of its window before that
#define KIND    R21 // lane_Name

// PAIR loads the windows at R11 and R12, and leaves there the shifts that JOIN needs.
#define PAIR \
	WINDOW(R11, HIGH);            \
	ADD  R12, SRC, R15;           \
	VLD1 (R15), [V2.B16, V3.B16]; \
	NIBBLES(HIGH, V2, V14, V6);   \
	NIBBLES(HIGH, V3, V15, V7);   \
	SUB  R11, R12;                \
	SUB  R11, POS, R11

// JOIN folds V8 to V11, the weighed bytes of a pair, into one mask from POS.
#define JOIN(mask) \
	FOLD64(V8, V9, V10, V11, mask); \
	LSR   $32, mask, R15;           \
	LSL   R12, R15;                 \
	MOVWU mask, mask;               \
	ORR   R15, mask;                \
	LSR   R11, mask

#define PAIR_MEMBERS(set, mask) \
	MEMBERS(set, V12, V4, V8);  \
	MEMBERS(set, V13, V5, V9);  \
	MEMBERS(set, V14, V6, V10); \
	MEMBERS(set, V15, V7, V11); \
	JOIN(mask)

#define PAIR_EQUALS(other, mask) \
	EQUALS(other, V0, V8);  \
	EQUALS(other, V1, V9);  \
	EQUALS(other, V2, V10); \
	EQUALS(other, V3, V11); \
	JOIN(mask)

// LAST_PAIR aims R11 and R12 at the last 63 bytes.
#define LAST_PAIR \
	SUBS $31, LAST, R11;   \
	CSEL LO, ZR, R11, R11; \
	MOVD LAST, R12

// NEXT_PAIR aims them at the 64 bytes from POS, if there are that many.
#define NEXT_PAIR \
	LAST_PAIR;              \
	ADD  $32, POS, R13;     \
	CMP  R11, POS;          \
	CSEL LO, POS, R11, R11; \
	CSEL LO, R13, R12, R12

// OPENS_RUN sets the zero flag if the input ends at POS, or the first run opens
// there. R14 gets the number of runs opened.
#define OPENS_RUN \
	MOVWU lane_FirstByte(LANE), R11; \
	CMP   LEN, POS;                  \
	CSEL  LO, POS, ZR, R12;          \
	CSET  LO, R14;                   \
	MOVBU (SRC)(R12), R12;           \
	CCMP  LO, R11, R12, $4           // at the end, the flags are set to "equal"

// CHECK_NAME jumps to good if the name in the window fits the lane's kind.
#define CHECK_NAME(good, numeric) \
	CMP $const_plainName, KIND;            \
	BEQ good;                              \
	LOAD_LABEL_SETS;                       \
	WINDOW_SEPARATORS;                     \
	LSR OVERLAP, R8;                       \
	LSR OVERLAP, R9;                       \
	CHECK_LABELS(START, numeric, badName); \
	B   good

// CHECK_NUMBERS is the rest of CHECK_NAME, for a name that ends in a number.
#define CHECK_NUMBERS(good) \
	WINDOW_NUMBERS(R11);    \
	LSR OVERLAP, R11;       \
	CHECK_NUMERIC(badName); \
	B   good

// TURN stores POS in the cut of a turn, and moves to the lane NEXT.
#define TURN(offset, base) \
	MOVBU (offset+turn_Cut)(base), R14; \
	MOVW  POS, (CUTS)(R14<<2);          \
	LANE_AT(NEXT, LANE)

// followLane scans from POS, where the name of LANE starts. R11 is where its
// window may start, at most eight bytes before.
TEXT ·followLane(SB), NOSPLIT|NOFRAME, $0-0
	MOVBU lane_Name(LANE), KIND
	CBZ   KIND, nameless

name:
	// R7 has the bytes that stop the name.
	CLAMP(R11, R11)
	WINDOW(R11, HIGH)
	MOVD POS, START
	SUB  R11, POS, OVERLAP
	WINDOW_MEMBERS(NAME, R7)
	LSR  OVERLAP, R7
	MVN  R7, R7
	CHECK_EMPTY(afterName)
	RBIT R7, R11
	CLZ  R11, R11
	ADD  R11, POS
	OPENS_RUN
	BNE  afterName
	CHECK_NAME(opened, numericThenRuns)

numericThenRuns:
	CHECK_NUMBERS(opened)

nameless:
	MOVD $1, R14

opened:
	MOVBU lane_FirstCut(LANE), R11
	MOVW  POS, (CUTS)(R11<<2)

	// The last 63 bytes can be tested before the name's end is known. The length
	// alone gives away most longer input, and sooner.
	CMP $95, LEN
	BHI nextPair
	LAST_PAIR
	CMP R11, POS
	BLO nextPair

runs:
	// R7 gets the bytes that stop the first run, R8 those that stop the second.
	PAIR
	PAIR_MEMBERS(FIRST, R7)
	MVN   R7, R7
	CBZ   R7, longFirst
	SUB   $1, R7, R9
	AND   R7, R9, R8
	MOVBU SETS(sets_NotInSecond), R13
	CBZ   R13, stops
	PAIR_EQUALS(NOT_SECOND, R13)
	EOR   R7, R9
	BIC   R9, R13
	ORR   R13, R8

stops:
	TRAILING_ZEROS(R7)
	ADD POS, R7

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
	RBIT  R8, R11
	CLZ   R11, R11
	ADD   R11, POS
	CMP   LEN, POS
	BLO   leaveInSecond

	ADD R14<<5, LANE, R11 // outcome__size
	FINISH(lane_Outcomes, LEN)
	RET

longFirst:
	ADD $64, POS

nextPair:
	NEXT_PAIR
	B runs

afterName:
	// The name is empty, or no run opens after it. It may have been a user.
	LOAD_SET(sets_At, V2)
	WINDOW_EQUALS(V2, R8)
	LSR  OVERLAP, R8
	CBNZ R8, login

noLogin:
	SUBS START, POS, R11
	BEQ  leaveAtName
	ADD  OVERLAP, R11
	CMP  $32, R11
	BEQ  longName
	CHECK_NAME(port, numericThenPort)

numericThenPort:
	CHECK_NUMBERS(port)

port:
	IS_COLON(POS, leaveAfterName)
	NEEDS_TURN(lane_Port, LANE, leaveAfterName)
	ADD  $1, POS, R8
	CLAMP(R8, R11)
	SUB  R11, R8, OVERLAP
	NUMBERS_AT(R11, R7)
	LSR  OVERLAP, R7
	MVN  R7, R7
	PORT_LENGTH(leaveAfterName)
	MOVD LANE, R9
	MOVD POS, START
	TURN(lane_Port, LANE)
	ADD  R7, R8, POS
	OPENS_RUN
	BEQ  opened
	MOVD R9, LANE         // the walk takes the port again
	MOVD START, POS
	B    leaveAfterName

login:
	// R9 gets the bytes that stop a user or password, up to the first At in R8.
	// There may be one or two. Their count picks the turn, with no branch.
	LOAD_SET(sets_Login, V2)
	WINDOW_MEMBERS(V2, R9)
	LSR   OVERLAP, R9
	SUB   $1, R8, R11
	EOR   R8, R11
	BIC   R9, R11, R9
	MOVBU lane_NeedsUser(LANE), R11
	TST   R11, R9
	BNE   noLogin
	SUB   $1, R9, R11
	AND   R9, R11
	SUB   $1, R11, R12
	TST   R11, R12
	BNE   noLogin
	CMP   $0, R11
	CSET  NE, R11
	ADD   R11<<2, LANE, R14         // login__size
	ADD   $lane_Logins, R14
	TRAILING_ZEROS(R9)
	ADD   START, R9
	MOVBU (SRC)(R9), R12
	MOVBU login_UserEnd(R14), R13
	CMP   R12, R13
	BNE   noLogin
	NEEDS_TURN(login_Turn, R14, noLogin)
	MOVBU login_UserCut(R14), R11
	MOVW  R9, (CUTS)(R11<<2)
	TRAILING_ZEROS(R8)
	ADD   R8, START, POS
	TURN(login_Turn, R14)
	ADD   $1, POS
	MOVD  POS, R11
	MOVBU lane_Name(LANE), KIND
	B     name

longName:
	// The name filled its window, so take a pair. A numeric one is left to the walk.
	MOVD START, POS
	NEXT_PAIR
	PAIR
	PAIR_MEMBERS(NAME, R7)
	MVN  R7, R7
	CBZ  R7, leaveAtName        // it is over MaxName
	CMP  $const_plainName, KIND
	BEQ  longEnough
	LOAD_LABEL_SETS
	PAIR_EQUALS(DOT, R8)
	PAIR_EQUALS(DASH, R9)
	CHECK_LABELS(START, leaveAtName, leaveAtName)

longEnough:
	TRAILING_ZEROS(R7)
	ADD R7, POS
	OPENS_RUN
	BEQ opened
	B   port

badName:
	MOVD START, POS

leaveAtName:
	MOVWU lane_Rows(LANE), ROW
	WALK

leaveAfterName:
	MOVWU (lane_Rows+4)(LANE), ROW
	WALK

leaveInFirst:
	MOVD  R7, POS
	MOVWU (lane_Rows+8)(LANE), ROW
	MOVBU lane_FirstRun(LANE), R11
	B     leaveAtStop

leaveInSecond:
	MOVWU (lane_Rows+12)(LANE), ROW
	MOVBU lane_SecondRun(LANE), R11
	CBZ   R8, goOn                  // it is longer than the pair

leaveAtStop:
	// The walk's run takes escapes. Any other stop needs a step first.
	MOVBU (SRC)(POS), R12
	MOVBU SETS(sets_Escape), R13
	CMP   R12, R13
	CSEL  EQ, R11, ZR, R11

goOn:
	JMP ·walkTable(SB)

// The third part: the table walk.

// This part also has these registers.
#define STEPS R8 // the table
#define RUNAT R9 // the position from which the walk may enter a run again

#define RUN_HIGH   V23 // the sets of the run
#define RUN_LOW    V24
#define RUN_DIGITS V25
#define RUN_ESCAPE V26

// RUN_MASK sets a bit in R11 for each byte of a window that is in the run, or
// starts an escape that the window holds whole.
#define RUN_MASK(at) \
	WINDOW(at, RUN_HIGH);              \
	MEMBERS(RUN_LOW, V12, V4, V8);     \
	MEMBERS(RUN_LOW, V13, V5, V9);     \
	MEMBERS(RUN_DIGITS, V12, V4, V10); \
	MEMBERS(RUN_DIGITS, V13, V5, V11); \
	FOLD64(V8, V9, V10, V11, R11);     \
	EQUALS(RUN_ESCAPE, V0, V0);        \
	EQUALS(RUN_ESCAPE, V1, V1);        \
	FOLD32(V0, V1, R12);               \
	AND  R11>>33, R12;                 \
	AND  R11>>34, R12;                 \
	ORRW R12, R11

// walkTable scans on from POS and ROW, and leaves the state in which it stops in
// ROW. It starts with a run, if R11 has the index of ROW's.
TEXT ·walkTable(SB), NOSPLIT|NOFRAME, $0-0
	MOVD machine_Steps(MACH), STEPS
	SUB  $const_runCredit, POS, RUNAT
	LSL  $const_runShift, R11
	CBNZ R11, enterRun

step:
	CMP   LEN, POS
	BHS   atEnd
	MOVBU (SRC)(POS), R11
	MOVBU (MACH)(R11), R11          // machine_Class is 0
	ADD   R11<<2, STEPS, R11
	MOVWU (R11)(ROW<<2), R11
	CBZ   R11, atFault
	LSR   $const_rowShift, R11, ROW
	AND   $const_cutMask, R11, R12
	CMP   $const_endCut, R12
	BNE   store

stored:
	ADD  $1, POS
	CMP  RUNAT, POS
	BLT  step
	ANDS $const_runMask, R11
	BEQ  step

enterRun:
	ADD  $const_runSpacing, RUNAT
	MOVD machine_Runs(MACH), R12
	ADD  R11<<3, R12, R11         // run__size is 8 << RunShift

	// A run's three sets and its escape byte lie side by side too.
	VLD1.P 48(R11), [RUN_HIGH.B16, RUN_LOW.B16, RUN_DIGITS.B16]
	VLD1R  (R11), [RUN_ESCAPE.B16]
	CMP    LAST, POS
	BHI    lastWindow

skip:
	// Only 30 bytes of a window count, so an escape that starts in them ends in
	// it too. Its digits are members, so the next window may start on one.
	RUN_MASK(POS)
	FETCH_AHEAD(R15)    // where the window starts
	MVN R11, R11
	TST $(1<<30-1), R11
	BNE stopped
	ADD $30, POS
	CMP LAST, POS
	BLS skip

lastWindow:
	RUN_MASK(LAST)
	SUB LAST, POS, R12
	LSR R12, R11
	MVN R11, R11

stopped:
	TRAILING_ZEROS(R11)
	ADD R11, POS
	B   step

store:
	MOVW POS, (CUTS)(R12<<2)
	B    stored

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
	MOVD  grammarParts_Machine(MACH), MACH
	MOVD  t+8(FP), TOK
	MOVD  src_base+16(FP), SRC
	MOVD  src_len+24(FP), LEN
	MOVD  pos+32(FP), POS
	MOVWU row+40(FP), ROW
	SUB   $32, LEN, LAST
	ADD   $Tokens_cuts, TOK, CUTS
	CONSTANTS
	MOVD  ZR, R11
	CALL  ·walkTable(SB)
	MOVW  ROW, ret+48(FP)
	RET
