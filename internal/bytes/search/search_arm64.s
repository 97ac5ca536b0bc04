//go:build !purego

#include "textflag.h"

// Each search takes a window of 32 bytes a step. The last window ends at TO and
// overlaps bytes that are done, so nothing past TO is tested.

#define SRC  R0 // the text
#define POS  R1 // the next byte
#define TO   R2 // where to stop
#define LAST R3 // the last position at which a window may start
#define AT   R4 // where this window starts
// R5 to R7 and V0 to V7 are scratch.

#define WEIGHTS   V16 // 1, 2, ... 128, twice
#define COLON     V17
#define BACKSLASH V18
#define SLASH     V19
#define LOWER     V20 // the bit that makes a letter lower case
#define SPACE     V20 // the same byte
#define LETTER_O  V21
#define LETTER_S  V22
#define INDEX     V17 // 0x8f in each byte: a high byte then misses the table
#define LOW       V18 // the halves of the set
#define HIGH      V19

#define ARGUMENTS \
	MOVD src_base+0(FP), SRC;     \
	MOVD from+16(FP), POS;        \
	MOVD to+24(FP), TO;           \
	SUB  $32, TO, LAST;           \
	MOVD $0x8040201008040201, R5; \
	VDUP R5, WEIGHTS.D2

// WINDOW loads V0 and V1, and leaves their address in R5.
#define WINDOW \
	CMP  LAST, POS;         \
	CSEL GT, LAST, POS, AT; \
	ADD  AT, SRC, R5;       \
	VLD1 (R5), [V0.B16, V1.B16]

// MASK sets a bit in R5 for each byte of V0 and V1 that is set.
#define MASK \
	VAND  WEIGHTS.B16, V0.B16, V0.B16; \
	VAND  WEIGHTS.B16, V1.B16, V1.B16; \
	VADDP V1.B16, V0.B16, V0.B16;      \
	VADDP V0.B16, V0.B16, V0.B16;      \
	VADDP V0.B16, V0.B16, V0.B16;      \
	VMOV  V0.S[0], R5

// SEARCH goes back to step, or leaves in POS the first bit of R5 from POS, or TO.
#define SEARCH \
	SUB  AT, POS, R6; \
	LSR  R6, R5;      \
	CBNZ R5, found;   \
	ADD  $32, AT, POS; \
	CMP  TO, POS;     \
	BLT  step;        \
	MOVD $1, R5;      \
found:                \
	RBIT R5, R5;      \
	CLZ  R5, R5;      \
	ADD  R5, POS

// ANCHORS sets each of bytes to whether it is an anchor.
#define ANCHORS(before, bytes, after) \
	VORR  LOWER.B16, before.B16, before.B16;    \
	VCMEQ LETTER_O.B16, before.B16, V6.B16;     \
	VCMEQ LETTER_S.B16, before.B16, before.B16; \
	VORR  V6.B16, before.B16, before.B16;       \
	VCMEQ SPACE.B16, after.B16, V6.B16;         \
	VCMEQ SLASH.B16, after.B16, after.B16;      \
	VORR  after.B16, before.B16, before.B16;    \
	VBIT  V6.B16, after.B16, before.B16;        \
	VCMEQ COLON.B16, bytes.B16, V6.B16;         \
	VCMEQ BACKSLASH.B16, bytes.B16, bytes.B16;  \
	VBIT  V6.B16, before.B16, bytes.B16

// func indexAnchor(src string, from, to int) int
TEXT ·indexAnchor(SB), NOSPLIT, $0-40
	ARGUMENTS
	VMOVI $':', COLON.B16
	VMOVI $0x5c, BACKSLASH.B16
	VMOVI $'/', SLASH.B16
	VMOVI $0x20, LOWER.B16
	VMOVI $'o', LETTER_O.B16
	VMOVI $'s', LETTER_S.B16

step:
	WINDOW
	SUB  $1, R5, R6
	ADD  $1, R5, R7
	VLD1 (R6), [V2.B16, V3.B16]
	VLD1 (R7), [V4.B16, V5.B16]
	ANCHORS(V2, V0, V4)
	ANCHORS(V3, V1, V5)
	MASK
	SEARCH
	MOVD POS, ret+32(FP)
	RET

// MEMBERS sets each of bytes to whether it is in the set.
#define MEMBERS(bytes) \
	VUSHR  $4, bytes.B16, V2.B16;           \
	VTBL   V2.B16, [HIGH.B16], V2.B16;      \
	VAND   INDEX.B16, bytes.B16, bytes.B16; \
	VTBL   bytes.B16, [LOW.B16], bytes.B16; \
	VAND   V2.B16, bytes.B16, bytes.B16;    \
	VCMEQ  V2.B16, bytes.B16, bytes.B16

// func indexNotIn(src string, from, to int, set *Set) int
TEXT ·indexNotIn(SB), NOSPLIT, $0-48
	ARGUMENTS
	MOVD  set+32(FP), R5
	VLD1  (R5), [LOW.B16, HIGH.B16]
	VMOVI $0x8f, INDEX.B16

step:
	WINDOW
	MEMBERS(V0)
	MEMBERS(V1)
	MASK
	MVNW R5, R5
	SEARCH
	MOVD POS, ret+40(FP)
	RET

// func memberBits(dst []uint64, src string, set *Set)
TEXT ·memberBits(SB), NOSPLIT, $0-48
	MOVD  dst_base+0(FP), R6
	MOVD  dst_len+8(FP), TO
	MOVD  src_base+24(FP), SRC
	MOVD  set+40(FP), R5
	VLD1  (R5), [LOW.B16, HIGH.B16]
	VMOVI $0x8f, INDEX.B16
	MOVD  $0x8040201008040201, R5
	VDUP  R5, WEIGHTS.D2
	ADD   TO<<6, SRC, TO

window:
	VLD1.P 32(SRC), [V0.B16, V1.B16]
	MEMBERS(V0)
	MEMBERS(V1)
	MASK
	MOVW.P R5, 4(R6)
	CMP    TO, SRC
	BLO    window
	RET

#define LOW_WORD  R8
#define HIGH_WORD R9

// ADD_WINDOW puts the bits of the next 32 bytes into a word, unless the text has ended.
#define ADD_WINDOW(word, first) \
	CMP TO, POS;         \
	BGE done;            \
	WINDOW;              \
	MEMBERS(V0);         \
	MEMBERS(V1);         \
	MASK;                \
	SUB AT, POS, R6;     \
	LSR R6, R5;          \
	ORR R5<<first, word; \
	ADD $32, POS

// func memberWords(src string, set *Set) (low, high uint64)
TEXT ·memberWords(SB), NOSPLIT, $0-40
	MOVD  src_base+0(FP), SRC
	MOVD  src_len+8(FP), TO
	SUB   $32, TO, LAST
	MOVD  set+16(FP), R5
	VLD1  (R5), [LOW.B16, HIGH.B16]
	VMOVI $0x8f, INDEX.B16
	MOVD  $0x8040201008040201, R5
	VDUP  R5, WEIGHTS.D2
	MOVD  $0, POS
	MOVD  $0, LOW_WORD
	MOVD  $0, HIGH_WORD
	ADD_WINDOW(LOW_WORD, 0)
	ADD_WINDOW(LOW_WORD, 32)
	ADD_WINDOW(HIGH_WORD, 0)
	ADD_WINDOW(HIGH_WORD, 32)

done:
	MOVD LOW_WORD, low+24(FP)
	MOVD HIGH_WORD, high+32(FP)
	RET

// indexTriple keeps the tables of the three places in V18 to V23, low half first.
#define NIBBLE V17 // 0x0f in each byte

// BITS turns each of bytes into the patterns that it fits, in one place.
#define BITS(bytes, low, high) \
	VUSHR $4, bytes.B16, V6.B16;            \
	VAND  NIBBLE.B16, bytes.B16, bytes.B16; \
	VTBL  V6.B16, [high.B16], V6.B16;       \
	VTBL  bytes.B16, [low.B16], bytes.B16;  \
	VAND  V6.B16, bytes.B16, bytes.B16

// STARTS sets each of first to whether a pattern may start there.
#define STARTS(first, second, third) \
	BITS(first, V18, V19);                   \
	BITS(second, V20, V21);                  \
	BITS(third, V22, V23);                   \
	VAND   second.B16, first.B16, first.B16; \
	VCMTST third.B16, first.B16, first.B16

// func indexTriple(src string, from, to int, triples *Triples) int
TEXT ·indexTriple(SB), NOSPLIT, $0-48
	ARGUMENTS
	MOVD   triples+32(FP), R5
	VLD1.P 64(R5), [V18.B16, V19.B16, V20.B16, V21.B16]
	VLD1   (R5), [V22.B16, V23.B16]
	VMOVI  $0x0f, NIBBLE.B16

step:
	WINDOW
	ADD  $1, R5, R6
	ADD  $2, R5, R7
	VLD1 (R6), [V2.B16, V3.B16]
	VLD1 (R7), [V4.B16, V5.B16]
	STARTS(V0, V2, V4)
	STARTS(V1, V3, V5)
	MASK
	SEARCH
	MOVD POS, ret+40(FP)
	RET
