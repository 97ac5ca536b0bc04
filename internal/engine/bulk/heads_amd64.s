//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "lanes_amd64.h"
#include "urls_amd64.h"

// The steps of a batch that follow lanes, for AVX2. batch.go lists all steps.

// The registers are those of lanes_amd64.h and urls_amd64.h, and these.
#define LOGIN  Y5 // the lanes' sets
#define OPENER Y6 // of the second run, in each byte
#define SIGN_A Y13
#define SIGN_B Y14

#define LOAD_HEAD_SETS \
	LOAD_SETS;                                 \
	VBROADCASTI128 SETS(sets_Signs), SIGN_A;   \
	VBROADCASTI128 SETS(sets_Signs+16), SIGN_B

#define NOTE_MEMBERS(set, array) \
	MEMBERS(set, Y0, Y1, AX); \
	MOVL AX, OF_URL(array)

#define NOTE_SIGN(set, array) \
	VPSHUFB Y0, set, Y4; \
	EQUALS(Y4, Y0, AX);  \
	MOVL    AX, OF_URL(array)

// NOTE_FIRSTS tests a later window against the set First. It needs the window's
// bytes only twice, and so reads them from memory.
#define NOTE_FIRSTS(window) \
	VPANDN  (32*window)(POS), NIBBLE, Y1; \
	VPSRLW  $4, Y1, Y1;                   \
	VPSHUFB Y1, HIGH, Y1;                 \
	MEMBERS(FIRST, (32*window)(POS), Y1, AX); \
	MOVL    AX, OF_URL(notes_firsts+window*ARRAY)

// NOTE_MASKS tests the three windows from the address in POS, where the name starts.
#define NOTE_MASKS \
	WINDOW((POS), HIGH, Y0, Y1);          \
	NOTE_MEMBERS(NAME, notes_names);      \
	NOTE_SIGN(SIGN_A, notes_signs);       \
	NOTE_SIGN(SIGN_B, notes_signs+ARRAY); \
	NOTE_MEMBERS(FIRST, notes_firsts);    \
	NOTE_FIRSTS(1);                       \
	NOTE_FIRSTS(2)

#define TAKE_PREFIX \
	MOVL lane_Places(LANE), PLACES; \
	MOVL lane_NameStart(LANE), POS

// func findLanes(m *automaton.Machine, n *notes, buf string, which uint64)
TEXT ·findLanes(SB), NOSPLIT, $0-40
	MOVQ           m+0(FP), MACH
	MOVQ           n+8(FP), NOTES
	MOVQ           which+32(FP), WHICH
	VBROADCASTI128 nibble<>(SB), NIBBLE

next:
	TAKE_URL(done)
	PICK_LANE(otherLane)
	TAKE_PREFIX

found:
	NOTE_LANE
	ADDL OF_URL(notes_safeStarts), POS
	MOVL POS, OF_URL(notes_nameStarts)
	JMP  next

otherLane:
	NEXT_LANE(otherLane, word)
	TAKE_PREFIX
	JMP found

word:
	MATCH_WORD(noLane, noLane)
	XORL PLACES, PLACES
	SET_PLACE(OF_WORD(word_Shift), POS)
	ADDL lane_NameStart(LANE), POS
	SET_NAME_START
	JMP  found

noLane:
	MOVQ machine_Lanes(MACH), LANE
	XORL PLACES, PLACES
	XORL POS, POS
	JMP  found

done:
	VZEROUPPER
	RET

// func maskURLs(m *automaton.Machine, n *notes, buf string, to unsafe.Pointer, stride uintptr)
TEXT ·maskURLs(SB), NOSPLIT, $0-48
	MOVQ m+0(FP), MACH
	MOVQ n+8(FP), NOTES
	MOVQ buf_base+16(FP), SRC
	MOVQ notes_count(NOTES), DX
	MOVQ to+32(FP), TOK
	XORL INDEX, INDEX
	LOAD_HEAD_SETS

url:
	MOVL OF_URL(notes_nameStarts), POS
	ADDQ SRC, POS
	FETCH_AHEAD(POS)
	NOTE_MASKS
	INCQ INDEX
	CMPQ INDEX, DX
	JB   url
	VZEROUPPER
	RET

// NOTE_OPENERS is for a wide batch, and does no harm to another.
#define NOTE_OPENERS(window) \
	EQUALS((32*window)(POS), OPENER, AX); \
	MOVL AX, OF_URL(notes_openers+window*ARRAY)

// func passLogins(m *automaton.Machine, n *notes, buf string, which uint64)
TEXT ·passLogins(SB), NOSPLIT, $0-40
	MOVQ           m+0(FP), MACH
	MOVQ           n+8(FP), NOTES
	MOVQ           which+32(FP), WHICH
	LOAD_HEAD_SETS
	VBROADCASTI128 SETS(sets_Login), LOGIN
	VPBROADCASTB   SETS(sets_SecondOpener), OPENER

next:
	TAKE_URL(done)
	MOVL OF_URL(notes_lanes), LANE
	ADDQ machine_Lanes(MACH), LANE
	NEEDS_TURN(lane_Logins+login_Turn, LANE, next)
	MOVL OF_URL(notes_earlyPlaces), PLACES
	MOVL PLACES, POS
	SHRL $NAME_START_SHIFT, POS

	// R12 gets the bytes that stop a user or password, up to the first At in AX.
	// There may be one or two. Their count picks the turn, in CX and R11.
	WINDOW((SRC)(POS*1), HIGH, Y0, Y1)
	EQUALS(SETS(sets_At), Y0, AX)
	MEMBERS(LOGIN, Y0, Y1, R12)
	BLSMSKL AX, R13
	JCS     next
	ANDNL   R13, R12, R12
	TESTB   R12, lane_NeedsUser(LANE)
	JNZ     next
	POPCNTL R12, R11
	LEAL    -1(R11), CX
	CMPL    CX, $1
	JHI     next
	LEAQ    lane_Logins(LANE)(CX*4), R11 // login__size
	TZCNTL  R12, R12
	ADDL    POS, R12
	MOVBLZX (SRC)(R12*1), R13
	CMPB    R13, login_UserEnd(R11)
	JNE     next
	NEEDS_TURN(login_Turn, R11, next)

	TZCNTL AX, AX
	ADDL   AX, POS
	SET_PLACE((lane_LoginShifts+shifts_UserEnd)(LANE)(CX*2), R12)
	SET_PLACE((lane_LoginShifts+shifts_At)(LANE)(CX*2), POS)
	INCL   POS
	SET_NAME_START
	LANE_AT(R13)
	MOVQ   R13, LANE
	ADDQ   SRC, POS
	NOTE_MASKS
	NOTE_OPENERS(0)
	NOTE_OPENERS(1)
	NOTE_OPENERS(2)
	NOTE_LANE
	JMP    next

done:
	VZEROUPPER
	RET
