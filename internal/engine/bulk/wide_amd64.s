//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "wide_amd64.h"

// The wide steps that take one URL or two at a time: mask and end. batch.go lists all steps.

// The registers are those of wide_amd64.h, and these.
#define MACH   R13 // *automaton.Machine
#define INDEX  R14 // of the URL in hand
#define TOK    DI // its urllex.Tokens
#define STRIDE R12 // from one URL's tokens to the next one's

#define OF_URL(array) (array)(NOTES)(INDEX*4)

#define NAME_A R9 // where the names of two URLs start
#define NAME_B R10
#define COUNT  DX // of the URLs

#define BYTES          Z16 // a window of each of the two, so that one mask fills the entries of both
#define LOW_BYTES      Y16 // its first half
#define ENTRIES        Z17 // of a table, for each byte
#define FIRST_BITS     Z18 // what to ask of those entries
#define SECOND_BITS    Z19
#define FIRST_AND_NAME Z20 // the tables
#define SIGNS          Z21
#define OPENER         Z22 // of the second run, in each byte

#define NOTE_MEMBERS(bits, array) \
	VPTESTNMB bits, ENTRIES, K1; \
	KMOVQ     K1, OF_URL(array)

// NOTE_WINDOW marks the set First and the opener.
#define NOTE_WINDOW(window) \
	VMOVDQU64    (32*window)(NAME_A), LOW_BYTES;         \
	VINSERTI64X4 $1, (32*window)(NAME_B), BYTES, BYTES;  \
	VPCMPEQB     OPENER, BYTES, K1;                      \
	KMOVQ        K1, OF_URL(notes_openers+window*ARRAY); \
	CLAMP(BYTES, BYTES);                                 \
	VPERMB       FIRST_AND_NAME, BYTES, ENTRIES;         \
	ASK_FIRST    BYTES, FIRST_BITS;                      \
	NOTE_MEMBERS(FIRST_BITS, notes_firsts+window*ARRAY)

// FETCH_AHEAD asks for text that a later batch will read, and for the tokens that this one will write.
#define FETCH_AHEAD(text) \
	PREFETCHT0 const_fetchAhead(text); \
	PREFETCHT0 (TOK);                  \
	ADDQ       STRIDE, TOK

// func maskURLsWide(e *Engine, n *notes, buf string, to unsafe.Pointer, stride uintptr)
TEXT ·maskURLsWide(SB), NOSPLIT, $0-48
	MOVQ         e+0(FP), ENGINE
	MOVQ         Engine_machine(ENGINE), MACH
	MOVQ         n+8(FP), NOTES
	MOVQ         buf_base+16(FP), BUF
	MOVQ         notes_count(NOTES), COUNT
	MOVQ         to+32(FP), TOK
	MOVQ         stride+40(FP), STRIDE
	XORL         INDEX, INDEX
	VMOVDQU64    TABLE(wideSets_firstAndName), FIRST_AND_NAME
	VMOVDQU64    TABLE(wideSets_signs), SIGNS
	VPBROADCASTB (machine_Sets+sets_SecondOpener)(MACH), OPENER
	LOAD_MATRICES

	// With an odd count, the last pair has one URL that is safe to read, and that no one asked for.
pair:
	MOVL OF_URL(notes_nameStarts), NAME_A
	MOVL OF_URL(notes_nameStarts+4), NAME_B
	ADDQ BUF, NAME_A
	ADDQ BUF, NAME_B
	FETCH_AHEAD(NAME_A)
	NOTE_WINDOW(0)

	ASK_SECOND BYTES, SECOND_BITS
	NOTE_MEMBERS(SECOND_BITS, notes_names)
	VPERMB     SIGNS, BYTES, ENTRIES
	NOTE_MEMBERS(FIRST_BITS, notes_signs)
	NOTE_MEMBERS(SECOND_BITS, notes_signs+ARRAY)

	FETCH_AHEAD(NAME_B)
	NOTE_WINDOW(1)
	NOTE_WINDOW(2)
	ADDQ $2, INDEX
	CMPQ INDEX, COUNT
	JB   pair
	VZEROUPPER
	RET

#define LANES   R9 // the first lane
#define ENDINGS R11
#define LEFT    DX // a bit for each URL so far
#define CUTS    K1 // the bytes of the tokens that hold the cuts

// func endURLsWide(m *automaton.Machine, n *notes, to unsafe.Pointer, stride uintptr) (left uint64)
TEXT ·endURLsWide(SB), NOSPLIT, $0-40
	MOVQ  m+0(FP), MACH
	MOVQ  n+8(FP), NOTES
	MOVQ  machine_Lanes(MACH), LANES
	MOVQ  machine_Endings(MACH), ENDINGS
	MOVQ  stride+24(FP), STRIDE
	MOVQ  notes_count(NOTES), INDEX
	DECQ  INDEX
	MOVQ  INDEX, TOK
	IMULQ STRIDE, TOK
	ADDQ  to+16(FP), TOK
	XORL  LEFT, LEFT
	MOVQ  $-(1<<ending_Places), AX
	KMOVQ AX, CUTS

	// The last URL comes first, so that the first one's bit ends up lowest.
url:
	MOVL         OF_URL(notes_entries), AX
	MOVBLZX      lane_Endings(LANES)(AX*1), AX
	SHLL         $6, AX // ending__size
	CMPL         AX, $1 // carries if there is no ending
	ADCQ         LEFT, LEFT
	VPBROADCASTQ notes_places(NOTES)(INDEX*8), Z0
	VMOVDQU      (ENDINGS)(AX*1), Y1 // only its halves are sure to lie in one cache line each
	VINSERTI64X4 $1, 32(ENDINGS)(AX*1), Z1, Z1
	VPSHUFB      Z1, Z0, CUTS, Z1
	VMOVDQU64    Z1, (TOK)
	SUBQ         STRIDE, TOK
	DECQ         INDEX
	JGE          url

	MOVQ LEFT, left+32(FP)
	VZEROUPPER
	RET
