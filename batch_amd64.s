//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_amd64.h"
#include "batch_amd64.h"

// The steps of a batch that follow lanes, for AVX2. batch.go lists all steps.

// The registers are those of kernel_amd64.h and batch_amd64.h, and these.
#define LOGIN  Y5 // the lanes' sets
#define SIGN_A Y13
#define SIGN_B Y14

#define LOAD_BATCH_SETS \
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
	MOVL    AX, OF_URL(batch_firsts+window*ARRAY)

// NOTE_MASKS tests the three windows from POS, where the name starts. It turns POS
// into an address.
#define NOTE_MASKS \
	ADDQ SRC, POS;                        \
	WINDOW((POS), HIGH, Y0, Y1);          \
	NOTE_MEMBERS(NAME, batch_names);      \
	NOTE_SIGN(SIGN_A, batch_signs);       \
	NOTE_SIGN(SIGN_B, batch_signs+ARRAY); \
	NOTE_MEMBERS(FIRST, batch_firsts);    \
	NOTE_FIRSTS(1);                       \
	NOTE_FIRSTS(2)

// func maskURLs(rules *Grammar, b *batch)
TEXT ·maskURLs(SB), NOSPLIT, $0-16
	MOVQ rules+0(FP), MACH
	MOVQ b+8(FP), BATCH
	MOVQ batch_count(BATCH), DX
	XORL INDEX, INDEX
	LOAD_BATCH_SETS

url:
	ENTER_PREFIX(otherLane)

name:
	NOTE_MASKS
	NOTE_LANE
	INCQ INDEX
	CMPQ INDEX, DX
	JB   url
	VZEROUPPER
	RET

	OTHER_LANES(otherLane, word, noLane, name)

// func passLogins(rules *Grammar, b *batch, which uint64)
TEXT ·passLogins(SB), NOSPLIT, $0-24
	MOVQ           rules+0(FP), MACH
	MOVQ           b+8(FP), BATCH
	MOVQ           which+16(FP), WHICH
	LOAD_BATCH_SETS
	VBROADCASTI128 SETS(sets_Login), LOGIN

next:
	TAKE_URL(done)
	MOVL OF_URL(batch_lanes), LANE
	SUBL machine_Lanes(MACH), LANE
	ADDQ machine_Lanes(MACH), LANE
	NEEDS_TURN(lane_Logins+login_Turn, LANE, next)
	MOVL OF_URL(batch_earlyPlaces), PLACES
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
	NOTE_MASKS
	NOTE_LANE
	JMP    next

done:
	VZEROUPPER
	RET

#define ENDINGS R11
#define STRIDE  R12

// func endURLs(rules *Grammar, b *batch) (left uint64)
TEXT ·endURLs(SB), NOSPLIT, $0-24
	MOVQ rules+0(FP), MACH
	MOVQ b+8(FP), BATCH
	MOVQ machine_Lanes(MACH), LANE
	MOVQ machine_Endings(MACH), ENDINGS
	MOVQ batch_stride(BATCH), STRIDE
	MOVQ batch_count(BATCH), INDEX
	DECQ INDEX
	LOAD_TOK
	XORL WHICH, WHICH

	// The last URL comes first, so that the first one's bit ends up lowest.
url:
	FIND_ENDING
	CMPL         AX, $1
	ADCQ         WHICH, WHICH
	VPBROADCASTQ PLACE(0), Y0
	VPSHUFB      ending_Places(ENDINGS)(AX*1), Y0, Y1
	VPSHUFB      (ending_Places+32)(ENDINGS)(AX*1), Y0, Y0
	VPOR         ending_Layout(ENDINGS)(AX*1), Y1, Y1
	VMOVDQU      Y1, (TOK)
	VMOVDQU      Y0, 32(TOK)
	SUBQ         STRIDE, TOK
	DECQ         INDEX
	JGE          url

	MOVQ WHICH, left+16(FP)
	VZEROUPPER
	RET
