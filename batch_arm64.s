//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_arm64.h"
#include "batch_arm64.h"

// The steps of a batch that follow lanes, for NEON. They are batch_amd64.s step
// for step, but that the masks end where the URL does.

// The registers are those of kernel_arm64.h and batch_arm64.h, and these.
#define PLACES R24 // the URL's early places, a byte each

#define LOGIN  V23 // the lanes' sets
#define SIGN_A V24
#define SIGN_B V25

// SET_PLACE puts a position into an empty place.
#define SET_PLACE(shift, position) \
	MOVBU shift, R11;         \
	LSL   R11, position, R11; \
	ORR   R11, PLACES

#define NAME_START_SHIFT (8*const_nameStartPlace)
#define SET_NAME_START   BFI $NAME_START_SHIFT, POS, $8, PLACES

#define LOAD_BATCH_SETS \
	LOAD_SETS;                                  \
	ADD  $(machine_Sets+sets_Signs), MACH, R15; \
	VLD1 (R15), [SIGN_A.B16, SIGN_B.B16]

// These halve the weights of one window twice, in out.
#define FOLD_MEMBERS(set, out) \
	MEMBERS(set, V12, V4, V8);     \
	MEMBERS(set, V13, V5, V9);     \
	VADDP V9.B16, V8.B16, out.B16

#define FOLD_SIGN(set, out) \
	VTBL  V12.B16, [set.B16], V8.B16; \
	VTBL  V13.B16, [set.B16], V9.B16; \
	EQUALS(V0, V8, V8);               \
	EQUALS(V1, V9, V9);               \
	VADDP V9.B16, V8.B16, out.B16

#define NEXT_WINDOW \
	ADD  $32, R15;                \
	VLD1 (R15), [V0.B16, V1.B16]; \
	NIBBLES(HIGH, V0, V12, V4);   \
	NIBBLES(HIGH, V1, V13, V5)

// NOTE_MASKS tests the three windows from POS, where the name starts. R12 gets the
// bytes of the first that are in the URL. If the name starts after the URL's end,
// LANE becomes the first lane, which has no endings.
#define NOTE_MASKS \
	SUBS  POS, LEN, R13;                      \
	MOVD  machine_Lanes(MACH), R11;           \
	CSEL  LT, R11, LANE, LANE;                \
	MOVD  $-1, R11;                           \
	LSL   R13, R11, R12;                      \
	CMP   $32, R13;                           \
	CSINV HS, R11, R12, R12;                  \
	VDUP  R12, V14.S4;                        \
	WINDOW(POS, HIGH);                        \
	FOLD_MEMBERS(NAME, V2);                   \
	FOLD_SIGN(SIGN_A, V3);                    \
	FOLD_SIGN(SIGN_B, V10);                   \
	FOLD_MEMBERS(FIRST, V11);                 \
	VADDP V3.B16, V2.B16, V2.B16;             \
	VADDP V11.B16, V10.B16, V10.B16;          \
	VADDP V10.B16, V2.B16, V2.B16;            \
	VAND  V14.B16, V2.B16, V2.B16;            \
	NEXT_WINDOW;                              \
	FOLD_MEMBERS(FIRST, V3);                  \
	NEXT_WINDOW;                              \
	FOLD_MEMBERS(FIRST, V10);                 \
	VADDP V10.B16, V3.B16, V3.B16;            \
	VADDP V3.B16, V3.B16, V3.B16;             \
	ADD   INDEX_OF_URL<<4, BATCH, R11;        \
	ADD   INDEX_OF_URL<<3, BATCH, R12;        \
	FMOVQ F2, (batch_masks+masks_heads)(R11); \
	FMOVD F3, (batch_masks+masks_tails)(R12)

#define NOTE_LANE \
	MOVW LANE, OF_URL(batch_lanes);        \
	MOVW PLACES, OF_URL(batch_earlyPlaces)

// func maskURLs(rules *Grammar, b *batch)
TEXT ·maskURLs(SB), NOSPLIT, $0-16
	LOAD_BATCH
	LOAD_BATCH_SETS
	MOVD batch_count(BATCH), WHICH
	MOVD ZR, INDEX_OF_URL

url:
	LOAD_SRC
	ADD  $const_batchAhead, SRC, R11
	PRFM (R11), PLDL1KEEP
	PRFM 64(R11), PLDL1KEEP
	PICK_LANE(sameKey)

prefix:
	MOVWU lane_Places(LANE), PLACES
	MOVWU lane_NameStart(LANE), POS

name:
	NOTE_MASKS

next:
	NOTE_LANE
	ADD $1, INDEX_OF_URL
	CMP WHICH, INDEX_OF_URL
	BLO url
	RET

sameKey:
	NEXT_LANE(sameKey, word)
	B prefix

word:
	MATCH_WORD(noLane, noLane)
	MOVD  ZR, PLACES
	SET_PLACE(OF_WORD(word_Shift), POS)
	MOVWU lane_NameStart(LANE), R11
	ADD   R11, POS
	SET_NAME_START
	B     name

noLane:
	MOVD machine_Lanes(MACH), LANE
	MOVD ZR, PLACES
	B    next

// func passLogins(rules *Grammar, b *batch, which uint64)
TEXT ·passLogins(SB), NOSPLIT, $0-24
	LOAD_BATCH
	LOAD_BATCH_SETS
	MOVD which+16(FP), WHICH
	LOAD_SET(sets_Login, LOGIN)
	LOAD_SET(sets_At, V26)

next:
	TAKE_URL(done)
	MOVWU OF_URL(batch_lanes), LANE
	MOVD  machine_Lanes(MACH), R11
	SUBW  R11, LANE
	ADD   R11, LANE
	NEEDS_TURN(lane_Logins+login_Turn, LANE, next)
	MOVWU OF_URL(batch_earlyPlaces), PLACES
	LSR   $NAME_START_SHIFT, PLACES, POS

	// R9 gets the bytes that stop a user or password, up to the first At in R8.
	// There may be one or two. Their count picks the turn, in R7 and R14.
	WINDOW(POS, HIGH)
	WINDOW_EQUALS(V26, R8)
	WINDOW_MEMBERS(LOGIN, R9)
	CBZ   R8, next
	SUB   $1, R8, R11
	EOR   R8, R11
	BIC   R9, R11, R9
	CBZ   R9, next
	MOVBU lane_NeedsUser(LANE), R11
	TST   R11, R9
	BNE   next
	SUB   $1, R9, R11
	ANDS  R9, R11
	CSET  NE, R7
	SUB   $1, R11, R12
	TST   R11, R12
	BNE   next
	ADD   R7<<2, LANE, R14          // login__size
	ADD   $lane_Logins, R14
	TRAILING_ZEROS(R9)
	ADD   POS, R9
	MOVBU (SRC)(R9), R12
	MOVBU login_UserEnd(R14), R13
	CMP   R12, R13
	BNE   next
	NEEDS_TURN(login_Turn, R14, next)

	TRAILING_ZEROS(R8)
	ADD R8, POS
	ADD R7<<1, LANE, R14 // shifts__size
	SET_PLACE((lane_LoginShifts+shifts_UserEnd)(R14), R9)
	SET_PLACE((lane_LoginShifts+shifts_At)(R14), POS)
	ADD $1, POS
	SET_NAME_START
	LANE_AT(NEXT, LANE)
	NOTE_MASKS
	NOTE_LANE
	B   next

done:
	RET

#define ENDINGS R8
#define STRIDE  R9

// func endURLs(rules *Grammar, b *batch) (left uint64)
TEXT ·endURLs(SB), NOSPLIT, $0-24
	LOAD_BATCH
	FIRST_ENDINGS
	MOVD machine_Endings(MACH), ENDINGS
	MOVD batch_stride(BATCH), STRIDE
	MOVD batch_count(BATCH), INDEX_OF_URL
	SUB  $1, INDEX_OF_URL
	LOAD_TOK
	MOVD ZR, WHICH

	// The last URL comes first, so that the first one's bit ends up lowest.
url:
	ADD   INDEX_OF_URL<<2, BATCH, URL
	FIND_ENDING
	CMP   R11, ZR
	ADC   WHICH, WHICH
	ADD   ENDINGS, R11
	ADD   INDEX_OF_URL<<2, URL, R12
	FMOVD batch_places(R12), F8
	FLDPQ ending_Layout(R11), (F0, F4)
	FMOVQ (ending_Places+16)(R11), F1
	FLDPQ (ending_Places+32)(R11), (F2, F3)
	VTBL  V1.B16, [V8.B16], V1.B16
	VTBL  V2.B16, [V8.B16], V2.B16
	VTBL  V3.B16, [V8.B16], V3.B16
	VORR  V4.B16, V1.B16, V1.B16
	FSTPQ (F0, F1), (TOK)
	FSTPQ (F2, F3), 32(TOK)
	SUB   STRIDE, TOK
	SUBS  $1, INDEX_OF_URL
	BGE   url

	MOVD WHICH, left+16(FP)
	RET
