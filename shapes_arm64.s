//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The steps of a batch that work on masks alone, for NEON. A group is four URLs.
// shapes_amd64.s explains masks and markers.

#define BATCH  R0 // *batch
#define GROUP  R1 // the byte offset of the group in each of the batch's arrays of words
#define AT     R2 // the batch plus that
#define RESULT R3 // a bit for each URL so far
// R4 to R6 are scratch.

#define NAMES    V0 // the masks of the first window
#define SIGN_A   V1
#define SIGN_B   V2
#define FIRSTS   V3
#define TEMP_A   V4
#define TEMP_B   V5
#define ONE      V31 // in each word
#define ZERO     V30
#define URL_BITS V29 // 1, 2, 4 and 8

#define OF_GROUP(array) (array)(AT)

#define BROADCAST(value, vector) \
	MOVD value, R4;     \
	VDUP R4, vector.S4

// The last group comes first, so that the first URL's bit ends up lowest.
#define LAST_GROUP \
	MOVD  batch_count(BATCH), GROUP;                        \
	SUB   $1, GROUP;                                        \
	AND   $-4, GROUP;                                       \
	LSL   $2, GROUP;                                        \
	ADD   GROUP, BATCH, AT;                                 \
	MOVD  ZR, RESULT;                                       \
	VEOR  ZERO.B16, ZERO.B16, ZERO.B16;                     \
	VMOVQ $0x0000000200000001, $0x0000000800000004, URL_BITS; \
	BROADCAST($1, ONE)

#define NEXT_GROUP(loop) \
	SUB  $16, AT;    \
	SUBS $16, GROUP; \
	BGE  loop

// NOTE_BITS adds a bit to RESULT for each word, which is all ones or none.
#define NOTE_BITS(vector) \
	VAND  URL_BITS.B16, vector.B16, vector.B16; \
	VADDV vector.S4, vector;                    \
	VMOV  vector.S[0], R4;                      \
	ORR   RESULT<<4, R4, RESULT

#define LOAD_MASKS \
	ADD  GROUP<<2, BATCH, R4;                              \
	ADD  $(batch_masks+masks_heads), R4;                   \
	VLD4 (R4), [NAMES.S4, SIGN_A.S4, SIGN_B.S4, FIRSTS.S4]

// The assembler has no BIC for vectors. CLEAR is mask &^= bits, and FROM turns
// bits into mask &^ bits.
#define CLEAR(bits, mask) VBIT bits.B16, ZERO.B16, mask.B16
#define FROM(mask, bits)  VBSL mask.B16, ZERO.B16, bits.B16

#define BOTH(a, b, out)   VAND a.B16, b.B16, out.B16
#define EITHER(a, b, out) VORR a.B16, b.B16, out.B16

// LOWEST_ONES keeps the bits of a mask below its lowest zero.
#define LOWEST_ONES(mask, out) \
	VADD ONE.S4, mask.S4, out.S4; \
	FROM(mask, out)

// DROP_LOWEST clears the lowest bit of a mask.
#define DROP_LOWEST(mask) \
	VSUB ONE.S4, mask.S4, TEMP_A.S4; \
	BOTH(TEMP_A, mask, mask)

// AT_MOST keeps in a word of all ones whether value is at most limit, unsigned.
#define AT_MOST(value, limit, holds) \
	VUMIN value.S4, limit.S4, TEMP_A.S4;  \
	VCMEQ value.S4, TEMP_A.S4, TEMP_A.S4; \
	BOTH(TEMP_A, holds, holds)

#define STARTS   V0
#define ENDS     V1
#define LENGTHS  V2
#define IN_BOUND V3
#define LAST_END V6
#define LONGEST  V7

// func boundURLs(b *batch, starts, ends *offsets, lastEnd int32)
TEXT ·boundURLs(SB), NOSPLIT, $0-28
	MOVD b+0(FP), BATCH
	MOVD starts+8(FP), R5
	MOVD ends+16(FP), R6
	LAST_GROUP
	MOVW lastEnd+24(FP), R4
	VDUP R4, LAST_END.S4
	BROADCAST($const_longestInBatch, LONGEST)

group:
	ADD   GROUP, R5, R4
	VLD1  (R4), [STARTS.S4]
	ADD   GROUP, R6, R4
	VLD1  (R4), [ENDS.S4]
	VSUB  STARTS.S4, ENDS.S4, LENGTHS.S4
	VMOVI $0xff, IN_BOUND.B16
	AT_MOST(STARTS, ENDS, IN_BOUND)
	AT_MOST(ENDS, LAST_END, IN_BOUND)
	AT_MOST(LENGTHS, LONGEST, IN_BOUND)
	BOTH(IN_BOUND, STARTS, STARTS)
	VCMEQ ZERO.S4, IN_BOUND.S4, TEMP_A.S4
	EITHER(TEMP_A, LENGTHS, LENGTHS)
	FMOVQ F0, OF_GROUP(batch_safeStarts)
	FMOVQ F2, OF_GROUP(batch_lengths)
	NEXT_GROUP(group)
	RET

// func findLogins(b *batch) uint64
TEXT ·findLogins(SB), NOSPLIT, $0-16
	MOVD b+0(FP), BATCH
	LAST_GROUP

	// Of the bytes that are At or Opener, the first must be At.
group:
	LOAD_MASKS
	CLEAR(NAMES, SIGN_B)
	VSUB   SIGN_B.S4, ZERO.S4, TEMP_A.S4
	CLEAR(SIGN_A, SIGN_B)
	VCMTST SIGN_B.S4, TEMP_A.S4, TEMP_A.S4
	NOTE_BITS(TEMP_A)
	NEXT_GROUP(group)

	MOVD RESULT, ret+8(FP)
	RET

#define NAME     V6 // the bytes of the name
#define HEAD     V7 // and of the head
#define NAME_END V8 // markers
#define HEAD_END V9
#define COLON    V10 // a marker, or 0
#define DIGITS   V11
#define SHAPE    V12 // minus its bits so far
#define FITS     V13 // all ones if the URL has a shape
#define SECONDS  V14 // the masks of the second and third window
#define THIRDS   V15
#define EARLY    V16 // the early places
#define LATE     V17 // the others
#define LANES    V28 // the low half of the first lane's address
#define BY_URL   V26 // shuffles: of three counts for each URL into its word
#define STARTS_3 V25 // of its name's start into the same three bytes
#define STOP_OF  V24 // and of its stop into the whole word

// ADD_BIT adds a word of all ones or of none to SHAPE, as its new lowest bit.
#define ADD_BIT(word) \
	VADD SHAPE.S4, SHAPE.S4, SHAPE.S4; \
	VADD word.S4, SHAPE.S4, SHAPE.S4

// ADD_WINDOW adds the counts of a mask's lowest ones to TEMP_B, if the last
// window, in FIRSTS, had only ones.
#define ADD_WINDOW(mask) \
	VADD  ONE.S4, FIRSTS.S4, FIRSTS.S4;  \
	VCMEQ ZERO.S4, FIRSTS.S4, FIRSTS.S4; \
	BOTH(mask, FIRSTS, FIRSTS);          \
	LOWEST_ONES(FIRSTS, TEMP_A);         \
	VCNT  TEMP_A.B16, TEMP_A.B16;        \
	VADD  TEMP_A.B16, TEMP_B.B16, TEMP_B.B16

// func findShapes(rules *Grammar, b *batch) (stopped uint64)
TEXT ·findShapes(SB), NOSPLIT, $0-24
	MOVD  rules+0(FP), R5
	MOVD  b+8(FP), BATCH
	LAST_GROUP
	BROADCAST(machine_Lanes(R5), LANES)
	VMOVQ $0xff090501ff080400, $0xff0b0703ff0a0602, BY_URL
	VMOVQ $0xff070707ff030303, $0xff0f0f0fff0b0b0b, STARTS_3
	VMOVQ $0xffffff06ffffff02, $0xffffff0effffff0a, STOP_OF

group:
	LOAD_MASKS
	LOWEST_ONES(NAMES, NAME)
	VADD ONE.S4, NAME.S4, NAME_END.S4
	BOTH(SIGN_A, SIGN_B, SHAPE)
	CLEAR(NAMES, SHAPE)               // the openers
	CLEAR(SIGN_B, SIGN_A)
	BOTH(NAMES, SIGN_A, DIGITS)
	BOTH(NAME_END, SIGN_A, COLON)

	// The head ends with the name, or with the digits after its colon.
	VADD COLON.S4, COLON.S4, TEMP_B.S4
	VADD DIGITS.S4, TEMP_B.S4, TEMP_A.S4
	CLEAR(DIGITS, TEMP_A)
	VEOR COLON.B16, NAME_END.B16, HEAD_END.B16
	EITHER(TEMP_A, HEAD_END, HEAD_END)
	VSUB ONE.S4, HEAD_END.S4, HEAD.S4

	// The head must end in its window. A port may be neither empty nor too long.
	VCMTST HEAD_END.S4, HEAD_END.S4, FITS.S4
	VSHL   $(1+const_headPort), COLON.S4, TEMP_A.S4
	BOTH(HEAD, TEMP_A, TEMP_A)
	BOTH(HEAD_END, TEMP_B, TEMP_B)
	EITHER(TEMP_B, TEMP_A, TEMP_A)
	VCMEQ  ZERO.S4, TEMP_A.S4, TEMP_A.S4
	BOTH(TEMP_A, FITS, FITS)

	VCMTST HEAD_END.S4, SHAPE.S4, SHAPE.S4   // OpensRun
	VCMTST HEAD_END.S4, FIRSTS.S4, TEMP_A.S4
	ADD_BIT(TEMP_A)                          // InRun
	VCMTST COLON.S4, COLON.S4, TEMP_A.S4
	ADD_BIT(TEMP_A)                          // WithPort
	VCMEQ  ZERO.S4, NAME.S4, TEMP_A.S4
	ADD_BIT(TEMP_A)                          // both bits of EmptyName
	ADD_BIT(TEMP_A)

	// An entry of Endings has two bytes. Those of the first lane are all 0.
	FMOVQ OF_GROUP(batch_lanes), F4
	VSUB  LANES.S4, TEMP_A.S4, TEMP_A.S4
	VADD  SHAPE.S4, SHAPE.S4, SHAPE.S4
	VSUB  SHAPE.S4, TEMP_A.S4, TEMP_A.S4
	BOTH(FITS, TEMP_A, TEMP_A)
	FMOVQ F4, OF_GROUP(batch_shapes)

	// No stop lies in the head. TEMP_B counts the bytes before the stop.
	ADD  GROUP<<1, BATCH, R4
	ADD  $(batch_masks+masks_tails), R4
	VLD2 (R4), [SECONDS.S4, THIRDS.S4]
	EITHER(HEAD, FIRSTS, FIRSTS)
	LOWEST_ONES(FIRSTS, TEMP_B)
	VCNT TEMP_B.B16, TEMP_B.B16
	ADD_WINDOW(SECONDS)
	ADD_WINDOW(THIRDS)

	// Pairwise additions sum up the counts of all three positions together.
	VCNT  NAME.B16, NAME.B16
	VCNT  HEAD.B16, HEAD.B16
	VADDP HEAD.B16, NAME.B16, LATE.B16
	VADDP TEMP_B.B16, TEMP_B.B16, TEMP_B.B16
	VADDP TEMP_B.B16, LATE.B16, LATE.B16
	VTBL  BY_URL.B16, [LATE.B16], LATE.B16
	FMOVQ OF_GROUP(batch_earlyPlaces), F16
	VTBL  STARTS_3.B16, [EARLY.B16], TEMP_A.B16
	VADD  TEMP_A.B16, LATE.B16, LATE.B16

	// The stop is at the URL's end, at the latest.
	FMOVQ OF_GROUP(batch_lengths), F5
	VTBL  STOP_OF.B16, [LATE.B16], TEMP_A.B16
	VUMIN TEMP_B.S4, TEMP_A.S4, TEMP_A.S4
	VSLI  $16, TEMP_A.S4, LATE.S4
	ADD   GROUP, AT, R4
	ADD   $batch_places, R4
	VST2  [EARLY.S4, LATE.S4], (R4)
	VCMEQ TEMP_B.S4, TEMP_A.S4, TEMP_A.S4
	NOTE_BITS(TEMP_A)
	NEXT_GROUP(group)

	MVN  RESULT, RESULT
	MOVD RESULT, stopped+16(FP)
	RET

#define SEPARATORS V2 // the name's dots and dashes, in place of SIGN_B
#define DOTS       V10
#define CLASHES    V13 // all ones if it has a separator at an end or next to another
#define KIND       V12 // minus the kind of name

// func checkLabels(b *batch)
TEXT ·checkLabels(SB), NOSPLIT, $0-8
	MOVD b+0(FP), BATCH
	LAST_GROUP

group:
	LOAD_MASKS
	LOWEST_ONES(NAMES, NAME)
	VADD ONE.S4, NAME.S4, NAME_END.S4
	BOTH(NAME, SIGN_B, SEPARATORS)
	VMOV SIGN_A.B16, DOTS.B16
	FROM(SEPARATORS, DOTS)
	CLEAR(SEPARATORS, SIGN_A)         // the digits

	// Neither a separator nor the end may come first, or after a separator.
	VADD   SEPARATORS.S4, SEPARATORS.S4, TEMP_A.S4
	EITHER(ONE, TEMP_A, TEMP_A)
	EITHER(NAME_END, SEPARATORS, TEMP_B)
	VCMTST TEMP_A.S4, TEMP_B.S4, CLASHES.S4

	// Labels: of two masks of label starts, the greater holds the last label.
	VADD  DOTS.S4, DOTS.S4, TEMP_A.S4
	EITHER(ONE, TEMP_A, TEMP_A)
	BOTH(SIGN_A, TEMP_A, TEMP_B)
	VEOR  TEMP_B.B16, TEMP_A.B16, TEMP_A.B16
	VUMAX TEMP_B.S4, TEMP_A.S4, TEMP_B.S4
	VCMEQ TEMP_B.S4, TEMP_A.S4, KIND.S4

	// Numbers: there is nothing but digits and dots, and the third dot is the last.
	EITHER(DOTS, SIGN_A, TEMP_B)
	FROM(NAME, TEMP_B)
	DROP_LOWEST(DOTS)
	DROP_LOWEST(DOTS)
	VCMTST DOTS.S4, DOTS.S4, NAME_END.S4
	DROP_LOWEST(DOTS)
	EITHER(DOTS, TEMP_B, TEMP_B)
	VCMEQ  ZERO.S4, TEMP_B.S4, TEMP_B.S4
	BOTH(NAME_END, TEMP_B, TEMP_B)
	VADD   TEMP_B.S4, TEMP_B.S4, TEMP_B.S4
	VADD   TEMP_B.S4, KIND.S4, KIND.S4

	CLEAR(CLASHES, KIND)
	VADD  KIND.S4, KIND.S4, KIND.S4
	FMOVQ OF_GROUP(batch_shapes), F4
	VSUB  KIND.S4, TEMP_A.S4, TEMP_A.S4
	FMOVQ F4, OF_GROUP(batch_shapes)
	NEXT_GROUP(group)
	RET
