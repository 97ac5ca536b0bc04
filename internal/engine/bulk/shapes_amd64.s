//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The steps of a batch that work on masks alone, for AVX2; batch.go lists all
// steps. A vector holds a word for each of eight URLs, a group. A mask has a bit
// for each byte from the name's start, and a marker is a mask with one bit:
//
//	text      a-1.example:8443/p?q
//	NAMES     11111111111.1111.1.1
//	DIGITS    ..1.........1111....
//	NAME_END  ...........1........
//	HEAD_END  ................1...
//
// Adding a marker to a mask carries it past the mask's run of ones.

#define NOTES  SI // *notes
#define GROUP  DI // the byte offset of the group in each of the batch's arrays
#define RESULT DX // a bit for each URL so far
// AX, CX, R8 and R9 are scratch.

#define ONE    Y15 // in each word
#define ZERO   Y14
#define TEMP_A Y0
#define TEMP_B Y1
#define REST   Y2 // the URL's length from its name's start
#define LIVE   Y3 // the bytes that are in the URL
#define NAMES  Y4 // the masks of the Name set and the Signs, within LIVE
#define SIGN_A Y5
#define SIGN_B Y6

#define OF_GROUP(array) (array)(NOTES)(GROUP*1)
#define ARRAY           (4*const_Size)

#define BROADCAST(value, vector) \
	MOVL         value, AX; \
	VMOVD        AX, X0;    \
	VPBROADCASTD X0, vector

// The last group comes first, so that the first URL's bit ends up lowest.
#define LAST_GROUP \
	MOVQ  notes_count(NOTES), GROUP; \
	LEAQ  -4(GROUP*4), GROUP;        \
	ANDQ  $-32, GROUP;               \
	XORL  RESULT, RESULT;            \
	VPXOR ZERO, ZERO, ZERO;          \
	BROADCAST($1, ONE)

#define NEXT_GROUP(loop) \
	SUBQ $32, GROUP; \
	JGE  loop;       \
	VZEROUPPER

// NOTE_BITS adds the top bit of each word to RESULT.
#define NOTE_BITS(vector) \
	VMOVMSKPS vector, AX; \
	SHLQ      $8, RESULT; \
	ORQ       AX, RESULT

#define NAME_STARTS(out) \
	VMOVDQU OF_GROUP(notes_earlyPlaces), out; \
	VPSRLD  $(8*const_nameStartPlace), out, out

// A shift by 32 or more gives zero, and so all ones for LIVE.
#define LOAD_MASKS \
	NAME_STARTS(TEMP_A);                               \
	VMOVDQU OF_GROUP(notes_lengths), REST;             \
	VPSUBD  TEMP_A, REST, REST;                        \
	VPSLLVD REST, ONE, LIVE;                           \
	VPSUBD  ONE, LIVE, LIVE;                           \
	VPAND   OF_GROUP(notes_names), LIVE, NAMES;        \
	VPAND   OF_GROUP(notes_signs), LIVE, SIGN_A;       \
	VPAND   OF_GROUP(notes_signs+ARRAY), LIVE, SIGN_B

// WITHOUT is a &^ b.
#define WITHOUT(a, b, out) VPANDN a, b, out

// FIRST_ZERO marks the lowest bit that a mask lacks. Out must be another register.
#define FIRST_ZERO(mask, out) \
	VPADDD ONE, mask, out; \
	WITHOUT(out, mask, out)

// DROP_LOWEST clears the lowest bit of a mask.
#define DROP_LOWEST(mask) \
	VPSUBD ONE, mask, TEMP_A; \
	VPAND  TEMP_A, mask, mask

// AT_MOST keeps in a word of all ones whether value is at most limit, unsigned.
#define AT_MOST(value, limit, holds) \
	VPMINUD  value, limit, TEMP_A;  \
	VPCMPEQD value, TEMP_A, TEMP_A; \
	VPAND    TEMP_A, holds, holds

#define STARTS   Y2
#define ENDS     Y3
#define LENGTHS  Y4
#define IN_BOUND Y5
#define LAST_END Y6
#define LONGEST  Y7

// func boundURLs(n *notes, starts, ends *Offsets, lastEnd int32)
TEXT ·boundURLs(SB), NOSPLIT, $0-28
	MOVQ n+0(FP), NOTES
	MOVQ starts+8(FP), R8
	MOVQ ends+16(FP), R9
	LAST_GROUP
	MOVL lastEnd+24(FP), CX
	BROADCAST(CX, LAST_END)
	BROADCAST($const_longestInBatch, LONGEST)

group:
	VMOVDQU  (R8)(GROUP*1), STARTS
	VMOVDQU  (R9)(GROUP*1), ENDS
	VPSUBD   STARTS, ENDS, LENGTHS
	VPCMPEQD ZERO, ZERO, IN_BOUND
	AT_MOST(STARTS, ENDS, IN_BOUND)
	AT_MOST(ENDS, LAST_END, IN_BOUND)
	AT_MOST(LENGTHS, LONGEST, IN_BOUND)
	VPAND    IN_BOUND, STARTS, STARTS
	VPCMPEQD ZERO, IN_BOUND, TEMP_A
	VPOR     TEMP_A, LENGTHS, LENGTHS
	VMOVDQU  STARTS, OF_GROUP(notes_safeStarts)
	VMOVDQU  LENGTHS, OF_GROUP(notes_lengths)
	NEXT_GROUP(group)
	RET

#define BUF    R8
#define ENGINE R9

#define LOW_HALVES  Y2 // of each URL's first eight bytes
#define HIGH_HALVES Y3
#define SLOTS       Y4
#define FIFTH_MASKS Y5
#define SLOT_BY_KEY Y6
#define FIFTEEN     Y7 // in each word

#define PREFIXES(field) (Engine_prefixes+field)(ENGINE)

// LOAD_FOUR loads the first eight bytes of four URLs of the group.
#define LOAD_ONE(index, vector) \
	MOVL         OF_GROUP(notes_safeStarts+4*index), AX; \
	VPBROADCASTQ (BUF)(AX*1), vector

#define LOAD_FOUR(a, b, c, d, vector) \
	LOAD_ONE(a, vector);                      \
	LOAD_ONE(b, SLOTS);                       \
	VPBLENDD $0b00001100, SLOTS, vector, vector; \
	LOAD_ONE(c, SLOTS);                       \
	VPBLENDD $0b00110000, SLOTS, vector, vector; \
	LOAD_ONE(d, SLOTS);                       \
	VPBLENDD $0b11000000, SLOTS, vector, vector

// DIFFERENCE leaves zero in each word that matches half of its slot's prefix.
#define DIFFERENCE(half, words) \
	VPERMD PREFIXES(prefixTable_masks+32*half), SLOTS, TEMP_A;    \
	VPERMD PREFIXES(prefixTable_prefixes+32*half), SLOTS, TEMP_B; \
	VPAND  TEMP_A, words, words;                                  \
	VPXOR  TEMP_B, words, words

// func matchPrefixes(e *Engine, n *notes, buf string) (others uint64)
TEXT ·matchPrefixes(SB), NOSPLIT, $0-40
	MOVQ           e+0(FP), ENGINE
	MOVQ           n+8(FP), NOTES
	MOVQ           buf_base+16(FP), BUF
	LAST_GROUP
	BROADCAST($15, FIFTEEN)
	VBROADCASTI128 PREFIXES(prefixTable_fifthMasks), FIFTH_MASKS
	VBROADCASTI128 PREFIXES(prefixTable_slotByKey), SLOT_BY_KEY

group:
	LOAD_FOUR(0, 1, 4, 5, TEMP_A)
	LOAD_FOUR(2, 3, 6, 7, TEMP_B)
	VSHUFPS $0b10001000, TEMP_B, TEMP_A, LOW_HALVES
	VSHUFPS $0b11011101, TEMP_B, TEMP_A, HIGH_HALVES

	// Only the lowest byte of each word counts here.
	VPSHUFB LOW_HALVES, FIFTH_MASKS, SLOTS
	VPAND   HIGH_HALVES, SLOTS, SLOTS
	VPADDD  LOW_HALVES, SLOTS, SLOTS
	VPAND   FIFTEEN, SLOTS, SLOTS
	VPSHUFB SLOTS, SLOT_BY_KEY, SLOTS

	DIFFERENCE(0, LOW_HALVES)
	DIFFERENCE(1, HIGH_HALVES)
	VPOR     LOW_HALVES, HIGH_HALVES, TEMP_A
	VPCMPEQD ZERO, TEMP_A, TEMP_A
	NOTE_BITS(TEMP_A)

	VPERMD  PREFIXES(prefixTable_lanes), SLOTS, TEMP_A
	VMOVDQU TEMP_A, OF_GROUP(notes_lanes)
	VPERMD  PREFIXES(prefixTable_places), SLOTS, TEMP_A
	VMOVDQU TEMP_A, OF_GROUP(notes_earlyPlaces)
	VPSRLD  $(8*const_nameStartPlace), TEMP_A, TEMP_A
	VPADDD  OF_GROUP(notes_safeStarts), TEMP_A, TEMP_A
	VMOVDQU TEMP_A, OF_GROUP(notes_nameStarts)
	NEXT_GROUP(group)

	NOTQ RESULT
	MOVQ RESULT, others+32(FP)
	RET

// func findLogins(n *notes) uint64
TEXT ·findLogins(SB), NOSPLIT, $0-16
	MOVQ n+0(FP), NOTES
	LAST_GROUP

	// Of the bytes that are At or Opener, the first must be At.
group:
	LOAD_MASKS
	WITHOUT(SIGN_B, NAMES, SIGN_B)
	VPSUBD   SIGN_B, ZERO, TEMP_A
	VPAND    SIGN_B, TEMP_A, TEMP_A
	WITHOUT(TEMP_A, SIGN_A, TEMP_A)
	VPCMPEQD ZERO, TEMP_A, TEMP_A
	NOTE_BITS(TEMP_A)
	NEXT_GROUP(group)

	NOTQ RESULT
	MOVQ RESULT, ret+8(FP)
	RET

#define NAME_END Y7 // markers
#define HEAD_END Y8
#define DIGITS   Y9
#define SHAPE    Y10 // minus its bits so far
#define BIAS     Y11 // of a float's exponent, in each word
#define MAX_PORT Y13 // the length of the longest port, with its colon
#define COLON    Y3 // a marker, or 0; in place of LIVE
#define FIRSTS   Y4 // in place of NAMES, and so on
#define START    Y5 // the name's start, less BIAS
#define UNFIT    Y6 // all ones if the URL has no shape

// ADD_BIT adds a word of all ones or of none to SHAPE, as its new lowest bit.
#define ADD_BIT(word) \
	VPADDD SHAPE, SHAPE, SHAPE; \
	VPADDD word, SHAPE, SHAPE

// HOLDS sets all of mask's bits if it has the marker's, and else clears them.
#define HOLDS(mask, marker, out) \
	VPAND    marker, mask, out; \
	VPCMPEQD marker, out, out

// POSITION turns a marker into its position in the URL. As a float, a power of
// two has its bit's number in the exponent.
#define POSITION(marker) \
	VCVTDQ2PS marker, marker;         \
	VPADDD    marker, marker, marker; \
	VPSRLD    $24, marker, marker;    \
	VPADDD    START, marker, marker

// SKIP_FULL_WINDOW moves FIRSTS and START on by a window, where it has only ones.
#define SKIP_FULL_WINDOW(next) \
	VPCMPEQD  TEMP_B, FIRSTS, TEMP_A;       \
	VPBLENDVB TEMP_A, next, FIRSTS, FIRSTS; \
	VPSLLD    $5, TEMP_A, TEMP_A;           \
	VPSUBD    TEMP_A, START, START

// func findShapes(n *notes) (withTails uint64)
TEXT ·findShapes(SB), NOSPLIT, $0-16
	MOVQ n+0(FP), NOTES
	LAST_GROUP
	BROADCAST($127, BIAS)
	BROADCAST($(1+const_headPort), MAX_PORT)

group:
	LOAD_MASKS
	FIRST_ZERO(NAMES, NAME_END)
	VPAND SIGN_A, SIGN_B, SHAPE
	WITHOUT(SHAPE, NAMES, SHAPE)                  // the openers
	WITHOUT(SIGN_A, SIGN_B, SIGN_A)
	VPAND NAMES, SIGN_A, DIGITS
	VPAND OF_GROUP(notes_firsts), LIVE, FIRSTS
	VPAND NAME_END, SIGN_A, COLON

	// The head ends with the name, or with the digits after its colon.
	VPADDD COLON, COLON, TEMP_A
	VPADDD DIGITS, TEMP_A, TEMP_A
	WITHOUT(TEMP_A, DIGITS, TEMP_A)
	VPXOR  COLON, NAME_END, HEAD_END
	VPOR   TEMP_A, HEAD_END, HEAD_END

	HOLDS(SHAPE, HEAD_END, SHAPE)   // OpensRun
	HOLDS(FIRSTS, HEAD_END, TEMP_A)
	ADD_BIT(TEMP_A)                 // InRun
	VPCMPEQD COLON, NAME_END, TEMP_A
	ADD_BIT(TEMP_A)                 // WithPort
	VPCMPEQD ONE, NAME_END, TEMP_A
	ADD_BIT(TEMP_A)                 // both bits of EmptyName
	ADD_BIT(TEMP_A)

	// No stop lies in the head.
	VPSUBD ONE, HEAD_END, TEMP_A
	VPOR   TEMP_A, FIRSTS, FIRSTS

	// The head must end in its window, and the prefix in the URL.
	VPCMPEQD ZERO, HEAD_END, UNFIT
	VPCMPGTD REST, ZERO, TEMP_A
	VPOR     TEMP_A, UNFIT, UNFIT

	NAME_STARTS(START)
	VPSUBD  BIAS, START, START
	POSITION(NAME_END)
	POSITION(HEAD_END)

	// A port may be neither empty nor too long.
	VPSUBD   NAME_END, HEAD_END, TEMP_B
	VPCMPEQD ONE, TEMP_B, TEMP_A
	VPOR     TEMP_A, UNFIT, UNFIT
	VPCMPGTD MAX_PORT, TEMP_B, TEMP_A
	VPOR     TEMP_A, UNFIT, UNFIT

	// The first lane's entries of Endings are all 0.
	VMOVDQU OF_GROUP(notes_lanes), TEMP_A
	VPSUBD  SHAPE, TEMP_A, TEMP_A
	WITHOUT(TEMP_A, UNFIT, TEMP_A)
	VMOVDQU TEMP_A, OF_GROUP(notes_entries)

	// The last byte of the third window counts as a stop, so that there is one.
	VPCMPEQD TEMP_B, TEMP_B, TEMP_B
	VPSRLD   $1, TEMP_B, DIGITS
	VPAND    OF_GROUP(notes_firsts+2*ARRAY), DIGITS, DIGITS
	SKIP_FULL_WINDOW(OF_GROUP(notes_firsts+ARRAY))
	SKIP_FULL_WINDOW(DIGITS)
	FIRST_ZERO(FIRSTS, TEMP_A)
	POSITION(TEMP_A)
	VMOVDQU  OF_GROUP(notes_lengths), TEMP_B
	VPMINSD  TEMP_B, TEMP_A, TEMP_A
	VPCMPGTD TEMP_A, TEMP_B, FIRSTS
	WITHOUT(FIRSTS, UNFIT, FIRSTS)
	NOTE_BITS(FIRSTS)

	// The positions join the early places. Adding the name's length turns its start into its end.
	VPSLLD       $8, TEMP_A, TEMP_A
	VPSLLD       $16, TEMP_B, TEMP_B
	VPOR         TEMP_A, HEAD_END, HEAD_END
	VPOR         TEMP_B, HEAD_END, HEAD_END
	NAME_STARTS(TEMP_B)
	VPSUBD       TEMP_B, NAME_END, NAME_END
	VPSLLD       $(8*const_nameStartPlace), NAME_END, NAME_END
	VPADDD       OF_GROUP(notes_earlyPlaces), NAME_END, TEMP_B
	VPUNPCKLDQ   HEAD_END, TEMP_B, TEMP_A
	VPUNPCKHDQ   HEAD_END, TEMP_B, TEMP_B
	VMOVDQU      X0, notes_places(NOTES)(GROUP*2)
	VMOVDQU      X1, (notes_places+16)(NOTES)(GROUP*2)
	VEXTRACTI128 $1, TEMP_A, (notes_places+32)(NOTES)(GROUP*2)
	VEXTRACTI128 $1, TEMP_B, (notes_places+48)(NOTES)(GROUP*2)
	NEXT_GROUP(group)

	MOVQ RESULT, withTails+8(FP)
	RET

#define NAME       Y8 // the bytes of the name
#define SEPARATORS Y6 // its dots and dashes, in place of SIGN_B
#define DOTS       Y10
#define DOTTED     Y11 // all ones if it has no separator at an end or next to another
#define KIND       Y12 // minus the kind of name

// func sortNames(n *notes)
TEXT ·sortNames(SB), NOSPLIT, $0-8
	MOVQ n+0(FP), NOTES
	LAST_GROUP

group:
	LOAD_MASKS
	FIRST_ZERO(NAMES, NAME_END)
	VPSUBD ONE, NAME_END, NAME
	VPAND  NAME, SIGN_B, SEPARATORS
	WITHOUT(SEPARATORS, SIGN_A, DOTS)
	WITHOUT(SIGN_A, SEPARATORS, DIGITS)

	// Neither a separator nor the end may come first, or after a separator.
	VPADDD   SEPARATORS, SEPARATORS, TEMP_A
	VPOR     ONE, TEMP_A, TEMP_A
	VPOR     NAME_END, SEPARATORS, TEMP_B
	VPAND    TEMP_A, TEMP_B, TEMP_A
	VPCMPEQD ZERO, TEMP_A, DOTTED

	// Labels: of two masks of label starts, the greater holds the last label.
	VPADDD   DOTS, DOTS, TEMP_A
	VPOR     ONE, TEMP_A, TEMP_A
	VPAND    DIGITS, TEMP_A, TEMP_B
	VPXOR    TEMP_B, TEMP_A, TEMP_A
	VPCMPGTD TEMP_B, TEMP_A, KIND

	// Numbers: there is nothing but digits and dots, and the third dot is the last.
	VPOR     DOTS, DIGITS, TEMP_B
	WITHOUT(NAME, TEMP_B, TEMP_B)
	DROP_LOWEST(DOTS)
	DROP_LOWEST(DOTS)
	VPCMPEQD ZERO, DOTS, NAME_END
	DROP_LOWEST(DOTS)
	VPOR     DOTS, TEMP_B, TEMP_B
	VPCMPEQD ZERO, TEMP_B, TEMP_B
	WITHOUT(TEMP_B, NAME_END, TEMP_B)
	VPADDD   TEMP_B, TEMP_B, TEMP_B
	VPADDD   TEMP_B, KIND, KIND

	VPAND   DOTTED, KIND, KIND
	VMOVDQU OF_GROUP(notes_entries), TEMP_A
	VPSUBD  KIND, TEMP_A, TEMP_A
	VMOVDQU TEMP_A, OF_GROUP(notes_entries)
	NEXT_GROUP(group)
	RET
