//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_amd64.h"
#include "batch_amd64.h"

// The wide forms of two steps in batch_amd64.s. In maskURLsWide, a vector holds a window
// of each of two URLs, so one 64-bit mask fills the entries of both.

// The registers are those of kernel_amd64.h and batch_amd64.h, and these.
#define NAME_A R12 // where the names of two URLs start
#define NAME_B POS
#define COUNT  DX // of the URLs

#define BYTES      Z16 // a window of each
#define LOW_BYTES  Y16 // its first half
#define WANTED     Z17 // the bits that the high half of a set asks of each byte
#define TEMP       Z18
#define WIDE_HIGH  Z19 // the lanes' sets
#define WIDE_NAME  Z20
#define WIDE_FIRST Z21
#define SIGN_A     Z22
#define SIGN_B     Z23

// OF_PAIR is the entries of the URL in hand and the one before it.
#define OF_PAIR(array) OF_URL(array-4)

#define WINDOWS(window) \
	VMOVDQU64    (32*window)(NAME_A), LOW_BYTES;        \
	VINSERTI64X4 $1, (32*window)(NAME_B), BYTES, BYTES; \
	WIDE_WANTED(WIDE_HIGH, BYTES, WANTED)

#define NOTE_MEMBERS(set, array) \
	VPSHUFB   BYTES, set, TEMP;   \
	VPANDND   WANTED, TEMP, TEMP; \
	VPTESTNMB TEMP, TEMP, K1;     \
	KMOVQ     K1, OF_PAIR(array)

#define NOTE_SIGN(set, array) \
	VPSHUFB  BYTES, set, TEMP; \
	VPCMPEQB BYTES, TEMP, K1;  \
	KMOVQ    K1, OF_PAIR(array)

// func maskURLsWide(rules *Grammar, b *batch)
TEXT ·maskURLsWide(SB), NOSPLIT, $0-16
	MOVQ            rules+0(FP), MACH
	MOVQ            b+8(FP), BATCH
	MOVQ            batch_count(BATCH), COUNT
	XORL            INDEX, INDEX
	VBROADCASTI128  nibble<>(SB), NIBBLE // for OTHER_LANES
	VBROADCASTI32X4 SETS(sets_High), WIDE_HIGH
	VBROADCASTI32X4 SETS(sets_Name), WIDE_NAME
	VBROADCASTI32X4 SETS(sets_First), WIDE_FIRST
	VBROADCASTI32X4 SETS(sets_Signs), SIGN_A
	VBROADCASTI32X4 SETS(sets_Signs+16), SIGN_B

	// With an odd count, the last pair has one URL that boundURLs made safe, and no one asked for.
pair:
	ENTER_PREFIX(otherLaneA)

nameA:
	NOTE_LANE
	LEAQ (SRC)(POS*1), NAME_A
	INCQ INDEX
	ENTER_PREFIX(otherLaneB)

nameB:
	NOTE_LANE
	ADDQ SRC, NAME_B
	WINDOWS(0)
	NOTE_MEMBERS(WIDE_NAME, batch_names)
	NOTE_SIGN(SIGN_A, batch_signs)
	NOTE_SIGN(SIGN_B, batch_signs+ARRAY)
	NOTE_MEMBERS(WIDE_FIRST, batch_firsts)
	WINDOWS(1)
	NOTE_MEMBERS(WIDE_FIRST, batch_firsts+ARRAY)
	WINDOWS(2)
	NOTE_MEMBERS(WIDE_FIRST, batch_firsts+2*ARRAY)
	INCQ INDEX
	CMPQ INDEX, COUNT
	JB   pair
	VZEROUPPER
	RET

	OTHER_LANES(otherLaneA, wordA, noLaneA, nameA)
	OTHER_LANES(otherLaneB, wordB, noLaneB, nameB)

#define ENDINGS R11
#define STRIDE  R12

// func endURLsWide(rules *Grammar, b *batch) (left uint64)
TEXT ·endURLsWide(SB), NOSPLIT, $0-24
	MOVQ  rules+0(FP), MACH
	MOVQ  b+8(FP), BATCH
	MOVQ  machine_Lanes(MACH), LANE
	MOVQ  machine_Endings(MACH), ENDINGS
	MOVQ  batch_stride(BATCH), STRIDE
	MOVQ  batch_count(BATCH), INDEX
	DECQ  INDEX
	LOAD_TOK
	XORL  WHICH, WHICH

	// The last URL comes first, so that the first one's bit ends up lowest. Tokens
	// fill one vector: the layout, whose load clears the upper half, and the cuts.
url:
	FIND_ENDING
	CMPL         AX, $1 // carries if there is no ending
	ADCQ         WHICH, WHICH
	VPBROADCASTQ PLACE(0), Z0
	VMOVDQU      ending_Layout(ENDINGS)(AX*1), Y1
	VPSHUFB      ending_Places(ENDINGS)(AX*1), Z0, Z0
	VPORD        Z1, Z0, Z0
	VMOVDQU64    Z0, (TOK)
	SUBQ         STRIDE, TOK
	DECQ         INDEX
	JGE          url

	MOVQ WHICH, left+16(FP)
	VZEROUPPER
	RET
