//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "quads_amd64.h"

// A block with candidates gets a second look, through a window that starts BACK bytes before it.
#define KEYS   R14 // the tables
#define BACK   CX
#define LENGTH R10 // of the window, until it is loaded
// These have a bit for each byte of the window.
#define IN_KEY  R9
#define HITS    R10 // a key that has it may hold a name
#define PERCENT R11
#define OPENERS R12 // it starts %26, or one of %3A to %3F
#define ENDS    R13 // it starts %3D
// AX and DX are scratch.

#define WINDOW   Z16
#define SYMBOLS Z17
#define PACKED  Z18 // the symbols without the separators
#define BUCKETS Z19 // those that fit at each of PACKED
#define SCRATCH Z20

// COMPARE sets the bits of the bytes of a vector that stand in a relation to a value.
#define COMPARE(relation, value, vector, out) \
	VPBROADCASTD value, SCRATCH;                \
	VPCMPB       relation, SCRATCH, vector, K1; \
	KMOVQ        K1, out

#define AT_MOST $2
#define EQUAL(value, vector, out) COMPARE($0, value, vector, out)

// FIT keeps the buckets that admit the symbol at a later place.
#define FIT(place) \
	VMOVDQU8 (Keys_ahead+64*(place-1))(KEYS), SCRATCH;        \
	VPERMB   PACKED, SCRATCH, SCRATCH;                        \
	VPERMB   (Keys_buckets+64*place)(KEYS), SCRATCH, SCRATCH; \
	VPANDQ   SCRATCH, BUCKETS, BUCKETS

// FOLLOWS turns the bits of second into those of first that have one of them right after.
#define FOLLOWS(first, second) \
	SHRQ $1, second; \
	ANDQ first, second

// REACH turns hits into the bytes that end their keys. A hit may be such a byte itself.
#define REACH(hits) \
	MOVQ hits, AX;   \
	ANDQ IN_KEY, AX; \
	ADDQ IN_KEY, AX; \
	ORQ  AX, hits

// REPEATED defines a byte, four times over.
#define REPEATED(name, value) \
	DATA  name+0(SB)/4, $(value*0x01010101); \
	GLOBL name(SB), RODATA|NOPTR, $4

REPEATED(separator<>, const_keySeparator)
REPEATED(stop<>, const_keyStop)
REPEATED(equals<>, 0x3d)
REPEATED(percent<>, 0x25)
REPEATED(backslash<>, 0x5c)
REPEATED(two<>, 0x32)
REPEATED(three<>, 0x33)
REPEATED(six<>, 0x36)
REPEATED(letterD<>, 3)
REPEATED(letterF<>, 5)

// func skipClearedKeys(src string, from int, quads *Quads, keys *Keys) (block int, candidates uint64)
TEXT ·skipClearedKeys(SB), NOSPLIT, $0-56
	MOVQ src_base+0(FP), SRC
	MOVQ src_len+8(FP), END
	MOVQ from+16(FP), POS
	MOVQ quads+24(FP), AX
	MOVQ keys+32(FP), KEYS
	SUBQ $const_QuadTail, END
	WIDE_TABLES

step:
	WIDE_CANDIDATES
	JNZ look

next:
	ADDQ DX, POS
	CMPQ POS, END
	JB   step

done:
	MOVQ POS, block+40(FP)
	MOVQ FOUND, candidates+48(FP)
	VZEROUPPER
	RET

look:
	// The first key may start before the block, so the window starts as early as the
	// last candidate allows, which may be a %3D.
	MOVQ       FOUND, AX
	SHLQ       $2, AX
	ORQ        FOUND, AX
	LZCNTQ     AX, BACK
	CMPQ       BACK, POS
	CMOVQHI    POS, BACK
	MOVQ       POS, AX
	SUBQ       BACK, AX
	LEAQ       const_QuadTail(END), LENGTH
	SUBQ       AX, LENGTH
	CMPQ       LENGTH, DX
	CMOVQHI    DX, LENGTH
	BZHIQ      LENGTH, R9, DX
	KMOVQ      DX, K1
	VMOVDQU8.Z (SRC)(AX*1), K1, WINDOW

	VMOVDQU8     Keys_symbols(KEYS), SYMBOLS
	VPERMT2B     (Keys_symbols+64)(KEYS), WINDOW, SYMBOLS
	VPMOVB2M     WINDOW, K1
	VPBROADCASTD separator<>(SB), SCRATCH
	VMOVDQU8     SCRATCH, K1, SYMBOLS
	VPCMPB       DIFFERS, SCRATCH, SYMBOLS, K2
	EQUAL(stop<>(SB), SYMBOLS, IN_KEY)
	NOTQ         IN_KEY

	// The names are found among the packed symbols, and their bits are then spread out again.
	VMOVDQA64   SYMBOLS, PACKED
	VPCOMPRESSB SYMBOLS, K2, PACKED
	VPERMB      Keys_buckets(KEYS), PACKED, BUCKETS
	FIT(1)
	FIT(2)
	FIT(3)
	VPTESTMB    BUCKETS, BUCKETS, K1
	KMOVQ       K1, HITS
	KMOVQ       K2, AX
	PDEPQ       AX, HITS, HITS

	// A key may have started before the window, or in a backslash's escape.
	EQUAL(backslash<>(SB), WINDOW, AX)
	LEAQ 1(AX)(AX*1), AX
	ORQ  AX, HITS

	EQUAL(percent<>(SB), WINDOW, PERCENT)
	EQUAL(three<>(SB), WINDOW, DX)
	EQUAL(letterD<>(SB), SYMBOLS, ENDS)
	FOLLOWS(DX, ENDS)
	FOLLOWS(PERCENT, ENDS)
	COMPARE(AT_MOST, letterF<>(SB), SYMBOLS, OPENERS)
	FOLLOWS(DX, OPENERS)
	EQUAL(two<>(SB), WINDOW, DX)
	EQUAL(six<>(SB), WINDOW, AX)
	FOLLOWS(DX, AX)
	ORQ AX, OPENERS
	FOLLOWS(PERCENT, OPENERS)

	// Before a %3D, any escape but an opener counts as a hit.
	ANDNQ PERCENT, OPENERS, DX
	SHLQ  $1, DX
	ORQ   HITS, DX
	REACH(DX)
	ANDNQ ENDS, DX, ENDS

	// Before a '=', every escape does.
	SHLQ  $1, PERCENT
	ORQ   PERCENT, HITS
	REACH(HITS)
	EQUAL(equals<>(SB), WINDOW, DX)
	ANDNQ DX, HITS, DX

	ORQ   ENDS, DX
	SHRXQ BACK, DX, AX
	MOVQ  $-1, R9 // as WIDE_TABLES left them
	MOVL  $const_QuadBlock, DX
	ANDNQ FOUND, AX, FOUND
	JNZ   done
	JMP   next
