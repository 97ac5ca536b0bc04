//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "wide_amd64.h"

// The wide steps that take 16 URLs at a time, a group, with a word of a vector for each.
// batch.go lists all steps, and shapes_amd64.s explains the arithmetic on masks.

// The registers are those of wide_amd64.h, and these.
#define GROUP DI // the byte offset of the group in each of the batch's arrays

#define OF_GROUP(array) (array)(NOTES)(GROUP*1)

// The last group comes first, so that the first URL's bit ends up lowest.
#define LAST_GROUP \
	MOVQ notes_count(NOTES), GROUP; \
	LEAQ -4(GROUP*4), GROUP;        \
	ANDQ $-64, GROUP

#define NEXT_GROUP(loop) \
	SUBQ $64, GROUP; \
	JGE  loop;       \
	VZEROUPPER

// NOTE_BITS adds a group's mask to a word that has a bit for each URL.
#define NOTE_BITS(mask, word) \
	KMOVW mask, AX;  \
	SHLQ  $16, word; \
	ORQ   AX, word

DATA counting<>+0(SB)/8, $0x0706050403020100
DATA counting<>+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL counting<>(SB), RODATA|NOPTR, $16

#define STARTS_AT R9 // *Offsets
#define ENDS_AT   R10
#define OTHERS    DX // a bit for each URL so far

#define STARTS      Z4
#define LENGTHS     Z5
#define LOW_HALVES  Z6 // of each URL's first eight bytes
#define HIGH_HALVES Z7
#define SLOTS       Z8
#define LAST_END    Z9 // in each word
#define LONGEST     Z10
#define FIFTEEN     Z11
#define EVENS       Z12 // 0, 2, 4 and so on
#define ODDS        Z13
#define FIFTH_MASKS Z16 // the fields of the prefixTable
#define SLOT_BY_KEY Z17
#define LOW_PREFIX  Z18
#define HIGH_PREFIX Z19
#define LOW_MASK    Z20
#define HIGH_MASK   Z21
#define LANE_OF     Z22
#define PLACES_OF   Z23

#define PREFIXES(field) (Engine_prefixes+field)(ENGINE)

// COPY_START copies a URL's first eight bytes to its places, which are still free.
// A load for each URL is as fast as a gather on most CPUs, and many times as fast on some.
#define COPY_START(index) \
	MOVL OF_GROUP(notes_safeStarts+4*index), AX; \
	MOVQ (BUF)(AX*1), AX;                        \
	MOVQ AX, (notes_places+8*index)(NOTES)(GROUP*2)

#define COPY_FOUR_STARTS(first) \
	COPY_START(first);     \
	COPY_START((first+1)); \
	COPY_START((first+2)); \
	COPY_START((first+3))

// DIFFERENCE leaves zero in each word that matches half of its slot's prefix.
#define DIFFERENCE(prefixes, masks, words) \
	VPERMD     masks, SLOTS, Z0;    \
	VPERMD     prefixes, SLOTS, Z1; \
	VPTERNLOGD LOGIC((IN_A&IN_B)^IN_C), Z1, Z0, words

// func matchPrefixesWide(e *Engine, n *notes, buf string, starts, ends *Offsets, lastEnd int32) (others uint64)
TEXT ·matchPrefixesWide(SB), NOSPLIT, $0-64
	MOVQ e+0(FP), ENGINE
	MOVQ n+8(FP), NOTES
	MOVQ buf_base+16(FP), BUF
	MOVQ starts+32(FP), STARTS_AT
	MOVQ ends+40(FP), ENDS_AT
	MOVL lastEnd+48(FP), CX
	BROADCAST(CX, LAST_END)
	BROADCAST($const_longestInBatch, LONGEST)
	BROADCAST($-1, ALL_ONES)
	LAST_GROUP

bound:
	VMOVDQU32   (STARTS_AT)(GROUP*1), STARTS
	VMOVDQU32   (ENDS_AT)(GROUP*1), Z0
	VPSUBD      STARTS, Z0, LENGTHS
	VPCMPUD     AT_MOST, Z0, STARTS, K1
	VPCMPUD     AT_MOST, LAST_END, Z0, K1, K1
	VPCMPUD     AT_MOST, LONGEST, LENGTHS, K1, K1
	VMOVDQA32.Z STARTS, K1, STARTS
	VPBLENDMD   LENGTHS, ALL_ONES, K1, LENGTHS
	VMOVDQU32   STARTS, OF_GROUP(notes_safeStarts)
	VMOVDQU32   LENGTHS, OF_GROUP(notes_lengths)
	SUBQ        $64, GROUP
	JGE         bound
	LAST_GROUP

copy:
	COPY_FOUR_STARTS(0)
	COPY_FOUR_STARTS(4)
	COPY_FOUR_STARTS(8)
	COPY_FOUR_STARTS(12)
	SUBQ $64, GROUP
	JGE  copy

	BROADCAST($15, FIFTEEN)
	VPMOVZXBD       counting<>(SB), EVENS
	VPADDD          EVENS, EVENS, EVENS
	VPSUBD          ALL_ONES, EVENS, ODDS
	VBROADCASTI32X4 PREFIXES(prefixTable_fifthMasks), FIFTH_MASKS
	VPMOVZXBD       PREFIXES(prefixTable_slotByKey), SLOT_BY_KEY
	VBROADCASTI64X4 PREFIXES(prefixTable_prefixes), LOW_PREFIX
	VBROADCASTI64X4 PREFIXES(prefixTable_prefixes+32), HIGH_PREFIX
	VBROADCASTI64X4 PREFIXES(prefixTable_masks), LOW_MASK
	VBROADCASTI64X4 PREFIXES(prefixTable_masks+32), HIGH_MASK
	VBROADCASTI64X4 PREFIXES(prefixTable_lanes), LANE_OF
	VBROADCASTI64X4 PREFIXES(prefixTable_places), PLACES_OF
	XORL            OTHERS, OTHERS
	LAST_GROUP

group:
	VMOVDQU64 notes_places(NOTES)(GROUP*2), LOW_HALVES
	VMOVDQU64 (notes_places+64)(NOTES)(GROUP*2), Z0
	VMOVDQA64 LOW_HALVES, HIGH_HALVES
	VPERMT2D  Z0, EVENS, LOW_HALVES
	VPERMT2D  Z0, ODDS, HIGH_HALVES

	// VPERMD reads only the low four bits of each key.
	VPSHUFB LOW_HALVES, FIFTH_MASKS, SLOTS
	VPANDD  HIGH_HALVES, SLOTS, SLOTS
	VPADDD  LOW_HALVES, SLOTS, SLOTS
	VPERMD  SLOT_BY_KEY, SLOTS, SLOTS

	DIFFERENCE(LOW_PREFIX, LOW_MASK, LOW_HALVES)
	DIFFERENCE(HIGH_PREFIX, HIGH_MASK, HIGH_HALVES)
	VPORD    LOW_HALVES, HIGH_HALVES, Z0
	VPTESTMD Z0, Z0, K1
	NOTE_BITS(K1, OTHERS)

	VPERMD    LANE_OF, SLOTS, Z0
	VMOVDQU32 Z0, OF_GROUP(notes_lanes)
	VPERMD    PLACES_OF, SLOTS, Z0
	VMOVDQU32 Z0, OF_GROUP(notes_earlyPlaces)
	VPSRLD    $(8*const_nameStartPlace), Z0, Z0
	VPADDD    OF_GROUP(notes_safeStarts), Z0, Z0
	VMOVDQU32 Z0, OF_GROUP(notes_nameStarts)
	NEXT_GROUP(group)

	MOVQ OTHERS, others+56(FP)
	RET

#undef LENGTHS

#define LOGINS     DX // a bit for each URL so far
#define WITH_TAILS BX
#define TO_SWEEP   R9

#define START    Z4 // of the name
#define LENGTH   Z5
#define LIVE     Z6 // the bytes that are in the URL
#define NAMES    Z7 // the masks of the Name set and the Signs, within LIVE
#define SIGN_A   Z8
#define SIGN_B   Z9
#define NAME_END Z10 // markers, and then positions
#define HEAD_END Z11
#define STOP     Z12
#define DIGITS   Z13
#define ENTRY    Z14
#define IN_RUN   K4 // the URLs whose shape has that bit
#define AT_QUERY K5 // those whose stop is SecondOpener
#define HAS_TAIL K6
#define FITS     K7 // those that have a shape

#define ONE     Z16 // in each word
#define ZERO    Z17
#define INDEXES Z18 // of each URL in the batch, in the top byte
#define LOW_MIX Z19 // the shuffles that interleave the words of two vectors
#define TOP_MIX Z20

// WORDS is an operand with one of the constants below in each word.
#define WORDS(name) words<>+(4*name)(SB)

#define THIRTY_ONE    0
#define THIRTY_TWO    1
#define LONGEST_PORT  2
#define KIND_LABELS   3
#define SECOND_TABLE  4
#define GROUP_INDEXES 5
#define ALL_BUT_TOP   6
#define BIT_OPENS_RUN 7
#define BIT_IN_RUN    8
#define BIT_WITH_PORT 9
#define BIT_IN_SECOND 10
#define KIND_EMPTY    11
#define KIND_NUMBERS  12

DATA WORDS(THIRTY_ONE)/4, $31
DATA WORDS(THIRTY_TWO)/4, $32
DATA WORDS(LONGEST_PORT)/4, $(1+const_headPort) // with its colon
DATA WORDS(KIND_LABELS)/4, $const_labels
DATA WORDS(SECOND_TABLE)/4, $(const_blockBytes<<16)
DATA WORDS(GROUP_INDEXES)/4, $(16<<24)
DATA WORDS(ALL_BUT_TOP)/4, $0x7fffffff
DATA WORDS(BIT_OPENS_RUN)/4, $const_opensRun
DATA WORDS(BIT_IN_RUN)/4, $const_inRun
DATA WORDS(BIT_WITH_PORT)/4, $const_withPort
DATA WORDS(BIT_IN_SECOND)/4, $const_inSecondRun
DATA WORDS(KIND_EMPTY)/4, $const_emptyName
DATA WORDS(KIND_NUMBERS)/4, $const_numbers
GLOBL words<>(SB), RODATA|NOPTR, $52

DATA mixes<>+0(SB)/8, $0x1303120211011000
DATA mixes<>+8(SB)/8, $0x1707160615051404
DATA mixes<>+16(SB)/8, $0x1b0b1a0a19091808
DATA mixes<>+24(SB)/8, $0x1f0f1e0e1d0d1c0c
GLOBL mixes<>(SB), RODATA|NOPTR, $32

// STORE_PAIRS stores a word of each of two vectors for each URL. It spoils low and Z3.
#define STORE_PAIRS(low, high, array) \
	VMOVDQA32 low, Z3;                        \
	VPERMT2D  high, LOW_MIX, low;             \
	VPERMT2D  high, TOP_MIX, Z3;              \
	VMOVDQU32 low, (array)(NOTES)(GROUP*2);   \
	VMOVDQU32 Z3, (array+64)(NOTES)(GROUP*2)

#define ADD_TO_ENTRY(name, which) VPADDD.BCST WORDS(name), ENTRY, which, ENTRY

// FIRST_ZERO marks the lowest bit that a mask lacks. Out must be another register.
#define FIRST_ZERO(mask, out) \
	VPADDD  ONE, mask, out; \
	VPANDND out, mask, out

// POSITION turns a marker into a position in the URL, given that of the window's last byte.
#define POSITION(marker, last) \
	VPLZCNTD marker, marker; \
	VPSUBD   marker, last, marker

// SKIP_FULL_WINDOW moves the set's mask in Z0, the openers in Z1 and the position in Z2
// on to the next window, where the set's mask has only ones.
#define SKIP_FULL_WINDOW(next, window) \
	VPCMPEQD    ALL_ONES, Z0, K1;                              \
	VMOVDQU32   next, K1, Z0;                                  \
	VMOVDQU32   OF_GROUP(notes_openers+window*ARRAY), K1, Z1; \
	VPADDD.BCST WORDS(THIRTY_TWO), Z2, K1, Z2

// func findShapesWide(e *Engine, n *notes) (logins, withTails, toSweep uint64)
TEXT ·findShapesWide(SB), NOSPLIT, $0-40
	MOVQ      e+0(FP), ENGINE
	MOVQ      n+8(FP), NOTES
	XORL      LOGINS, LOGINS
	XORL      WITH_TAILS, WITH_TAILS
	XORL      TO_SWEEP, TO_SWEEP
	VPXORD    ZERO, ZERO, ZERO
	BROADCAST($1, ONE)
	VPSUBD    ONE, ZERO, ALL_ONES
	VPMOVZXBD mixes<>(SB), LOW_MIX
	VPMOVZXBD mixes<>+16(SB), TOP_MIX
	LAST_GROUP
	MOVL      GROUP, CX
	SHRL      $2, CX
	BROADCAST(CX, INDEXES)
	VPMOVZXBD counting<>(SB), Z0
	VPADDD    Z0, INDEXES, INDEXES
	VPSLLD    $24, INDEXES, INDEXES

	// The prefix must end in the URL. A shift by 32 or more gives zero, and so all ones for LIVE.
group:
	VPSRLD    $(8*const_nameStartPlace), OF_GROUP(notes_earlyPlaces), START
	VMOVDQU32 OF_GROUP(notes_lengths), LENGTH
	VPCMPD    AT_MOST, LENGTH, START, FITS
	VPSUBD    START, LENGTH, Z0
	VPSLLVD   Z0, ONE, LIVE
	VPSUBD    ONE, LIVE, LIVE
	VPANDD    OF_GROUP(notes_names), LIVE, NAMES
	VPANDD    OF_GROUP(notes_signs), LIVE, SIGN_A
	VPANDD    OF_GROUP(notes_signs+ARRAY), LIVE, SIGN_B

	// There may be a login if, of the bytes that are At or Opener, the first is At.
	VPANDND    SIGN_B, NAMES, Z0
	VPSUBD     Z0, ZERO, Z1
	VPTERNLOGD LOGIC(IN_A&IN_B&~IN_C), SIGN_A, Z0, Z1
	VPTESTMD   Z1, Z1, FITS, K1
	NOTE_BITS(K1, LOGINS)

	// The head ends with the name, or with the digits after its colon, in Z2. It must end in its window.
	FIRST_ZERO(NAMES, NAME_END)
	VPANDND    SIGN_A, SIGN_B, Z0
	VPANDD     NAME_END, Z0, Z2
	VPANDD     NAMES, Z0, DIGITS
	VPADDD     Z2, Z2, HEAD_END
	VPADDD     DIGITS, HEAD_END, HEAD_END
	VPXORD     Z2, NAME_END, Z1
	VPTERNLOGD LOGIC((IN_A&~IN_B)|IN_C), Z1, DIGITS, HEAD_END
	VPTESTMD   HEAD_END, HEAD_END, FITS, FITS

	VMOVDQU32 OF_GROUP(notes_lanes), ENTRY
	VPTESTMD  Z2, Z2, K1
	ADD_TO_ENTRY(BIT_WITH_PORT, K1)
	VPTESTMD  ONE, NAME_END, K1
	ADD_TO_ENTRY(KIND_EMPTY, K1)
	CMPB      Engine_checksLabels(ENGINE), $0
	JNE       labels

sorted:
	VPTERNLOGD LOGIC(IN_A&IN_B&~IN_C), NAMES, SIGN_B, SIGN_A // the bytes that are Opener
	VPTESTMD   HEAD_END, SIGN_A, K1
	ADD_TO_ENTRY(BIT_OPENS_RUN, K1)
	VPANDD     OF_GROUP(notes_firsts), LIVE, Z0
	VPTESTMD   HEAD_END, Z0, IN_RUN
	ADD_TO_ENTRY(BIT_IN_RUN, IN_RUN)

	// No stop lies in the head. The last byte of the third window counts as one, so that there is one.
	VPSUBD       ONE, HEAD_END, Z1
	VPORD        Z1, Z0, Z0
	VMOVDQU32    OF_GROUP(notes_openers), Z1
	VPADDD.BCST  WORDS(THIRTY_ONE), START, Z2
	POSITION(NAME_END, Z2)
	POSITION(HEAD_END, Z2)
	VPBROADCASTD WORDS(ALL_BUT_TOP), Z3
	VPANDD       OF_GROUP(notes_firsts+2*ARRAY), Z3, Z3
	SKIP_FULL_WINDOW(OF_GROUP(notes_firsts+ARRAY), 1)
	SKIP_FULL_WINDOW(Z3, 2)
	FIRST_ZERO(Z0, STOP)
	VPTESTMD     STOP, Z1, AT_QUERY
	POSITION(STOP, Z2)

	// A port may be neither empty nor too long. The first lane's entries of Endings are all 0.
	VPSUBD      NAME_END, HEAD_END, Z0
	VPCMPD      DIFFERS, ONE, Z0, FITS, FITS
	VPCMPD.BCST AT_MOST, WORDS(LONGEST_PORT), Z0, FITS, FITS
	VPCMPD      BELOW, LENGTH, STOP, FITS, HAS_TAIL
	NOTE_BITS(HAS_TAIL, WITH_TAILS)
	KANDW       HAS_TAIL, AT_QUERY, AT_QUERY
	ADD_TO_ENTRY(BIT_IN_SECOND, AT_QUERY)
	VMOVDQA32.Z ENTRY, FITS, ENTRY
	VMOVDQU32   ENTRY, OF_GROUP(notes_entries)

	// The positions join the early places. Adding the name's length turns its start into its end.
	VPSUBD     START, NAME_END, Z0
	VPSLLD     $(8*const_nameStartPlace), Z0, Z0
	VPADDD     OF_GROUP(notes_earlyPlaces), Z0, Z0
	VPSLLD     $8, STOP, Z1
	VPSLLD     $16, LENGTH, Z2
	VPTERNLOGD LOGIC(IN_A|IN_B|IN_C), HEAD_END, Z2, Z1
	STORE_PAIRS(Z0, Z1, notes_places)

	// The sweep takes a tail that is in a run.
	VPADDD      ONE, STOP, AT_QUERY, STOP
	VPSUBD      STOP, LENGTH, Z0
	VPADDD      OF_GROUP(notes_safeStarts), STOP, Z1
	KANDW       HAS_TAIL, IN_RUN, K1
	KORW        AT_QUERY, K1, K1
	NOTE_BITS(K1, TO_SWEEP)
	VPBLENDMD   LENGTH, STOP, K1, STOP
	VMOVDQU32   STOP, OF_GROUP(notes_stops)
	VPORD       INDEXES, Z0, Z0
	VPORD.BCST  WORDS(SECOND_TABLE), Z0, AT_QUERY, Z0
	STORE_PAIRS(Z0, Z1, notes_tails)
	VPSUBD.BCST WORDS(GROUP_INDEXES), INDEXES, INDEXES
	NEXT_GROUP(group)

	MOVQ LOGINS, logins+16(FP)
	MOVQ WITH_TAILS, withTails+24(FP)
	MOVQ TO_SWEEP, toSweep+32(FP)
	RET

	// Z0 gets the name's bytes, Z1 its dots and dashes, and then only its dots. Neither
	// of those nor the end may come first, or after one of those. K1 has where that holds.
labels:
	VPSUBD     ONE, NAME_END, Z0
	VPANDD     Z0, SIGN_B, Z1
	VPADDD     Z1, Z1, Z2
	VPORD      ONE, Z2, Z2
	VPTERNLOGD LOGIC(IN_A&(IN_B|IN_C)), NAME_END, Z1, Z2
	VPTESTNMD  Z2, Z2, K1
	VPANDND    Z1, SIGN_A, Z1

	// Labels: of two masks of label starts, the greater holds the last label.
	VPADDD  Z1, Z1, Z2
	VPORD   ONE, Z2, Z2
	VPANDD  DIGITS, Z2, Z3
	VPXORD  Z3, Z2, Z2
	VPCMPUD BELOW, Z2, Z3, K1, K2
	ADD_TO_ENTRY(KIND_LABELS, K2)

	// Numbers: there is nothing but digits and dots, and the third dot is the last.
	VPTERNLOGD LOGIC(IN_A&~(IN_B|IN_C)), DIGITS, Z1, Z0
	VPSUBD     ONE, Z1, Z2
	VPANDD     Z2, Z1, Z1
	VPSUBD     ONE, Z1, Z2
	VPANDD     Z2, Z1, Z1
	VPTESTMD   Z1, Z1, K1, K1
	VPSUBD     ONE, Z1, Z2
	VPTERNLOGD LOGIC(IN_A|(IN_B&IN_C)), Z2, Z1, Z0
	VPTESTNMD  Z0, Z0, K1, K1
	ADD_TO_ENTRY(KIND_NUMBERS, K1)
	JMP        sorted
