//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "wide_amd64.h"

// This is Tokens.Span for four URLs at a time. A quarter of a vector holds one URL's
// span: its start in the first of four words, and its end in the third.

#define OUT    DI // the four spans
#define TOK    SI // the first of the four urllex.Tokens
#define STARTS R9 // where the four URLs start in their buffer
#define TOKEN  R10 // which one is wanted
#define LEFT   DX // how many URLs are still to do

#define MARKS     Z4 // of the start and of the end, each in its word
#define CUTS      Z5 // the indexes of their cuts among the words of the tokens
#define SPANS     Z6
#define SHIFTS    Z7 // what brings each mark down
#define QUARTERS  Z8 // the number of each word's quarter
#define CUT_BITS  Z9 // in each word
#define FIRST_CUT Z10
#define DELTAS    Z11 // the bits of a delta
#define LOW_BYTE  Z12
#define LEAST     Z13 // the length below which a token is absent

DATA quarters<>+0(SB)/8, $0x0101010100000000
DATA quarters<>+8(SB)/8, $0x0303030302020202
GLOBL quarters<>(SB), RODATA|NOPTR, $16

DATA shifts<>+0(SB)/8, $0
DATA shifts<>+8(SB)/8, $8
GLOBL shifts<>(SB), RODATA|NOPTR, $16

// K4 to K7 each have the two words of one URL.
#define WORDS_OF(url, mask) \
	MOVL  $(0b0101<<(4*url)), AX; \
	KMOVW AX, mask

#define LOAD_MARKS(url, mask) VPBROADCASTD (ending__size*url+ending_Layout)(TOK)(TOKEN*2), mask, MARKS
#define LOAD_CUTS(url, mask)  VPERMD (ending__size*url)(TOK), CUTS, mask, SPANS

// func copySpansWide(out, tokens unsafe.Pointer, starts []int32, token, leastLength int)
TEXT ·copySpansWide(SB), NOSPLIT, $0-56
	MOVQ            out+0(FP), OUT
	MOVQ            tokens+8(FP), TOK
	MOVQ            starts_base+16(FP), STARTS
	MOVQ            starts_len+24(FP), LEFT
	MOVQ            token+40(FP), TOKEN
	MOVQ            leastLength+48(FP), CX
	BROADCAST(CX, LEAST)
	BROADCAST($const_cutMask, CUT_BITS)
	BROADCAST($(ending_Places/4), FIRST_CUT)
	BROADCAST($const_maxDelta, DELTAS)
	BROADCAST($0xff, LOW_BYTE)
	VPMOVZXBD       quarters<>(SB), QUARTERS
	VBROADCASTI32X4 shifts<>(SB), SHIFTS
	WORDS_OF(0, K4)
	WORDS_OF(1, K5)
	WORDS_OF(2, K6)
	WORDS_OF(3, K7)

four:
	VPXORD  MARKS, MARKS, MARKS
	VPXORD  SPANS, SPANS, SPANS
	LOAD_MARKS(0, K4)
	LOAD_MARKS(1, K5)
	LOAD_MARKS(2, K6)
	LOAD_MARKS(3, K7)
	VPSRLVD SHIFTS, MARKS, MARKS
	VPANDD  CUT_BITS, MARKS, CUTS
	VPADDD  FIRST_CUT, CUTS, CUTS
	LOAD_CUTS(0, K4)
	LOAD_CUTS(1, K5)
	LOAD_CUTS(2, K6)
	LOAD_CUTS(3, K7)
	VPSRLD  $const_deltaShift, MARKS, Z0
	VPANDD  DELTAS, Z0, Z0
	VPADDD  Z0, SPANS, SPANS

	// A token is present if it has marks, and is long enough. Z0 gets its length in both words.
	VPSHUFD         $0b01001110, SPANS, Z0
	VPSUBD          SPANS, Z0, Z0
	VPABSD          Z0, Z0
	VPTESTMD        LOW_BYTE, MARKS, K1
	VPCMPD          AT_MOST, Z0, LEAST, K1, K1
	VBROADCASTI32X4 (STARTS), Z1
	VPERMILPS       QUARTERS, Z1, Z1
	VPADDD.Z        Z1, SPANS, K1, SPANS
	VMOVDQU64       SPANS, (OUT)

	ADDQ $64, OUT
	ADDQ $(4*ending__size), TOK
	ADDQ $16, STARTS
	SUBQ $4, LEFT
	JG   four
	VZEROUPPER
	RET
