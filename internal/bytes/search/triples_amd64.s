//go:build !purego

#include "textflag.h"

// The search takes a window of 32 bytes a step. The last window ends at TO and
// overlaps bytes that are done.

#define SRC  SI // the text
#define POS  DI // the next byte
#define TO   BX // where to stop
#define LAST DX // the last position at which a window may start
// AX, CX and Y0 to Y2 are scratch.

#define ZERO   Y7
#define NIBBLE Y8 // 0x0f in each byte
#define LOW0   Y9 // the tables for each of the three places
#define HIGH0  Y10
#define LOW1   Y11
#define HIGH1  Y12
#define LOW2   Y13
#define HIGH2  Y14

// BITS gives the patterns that each byte of a window fits, in one place.
#define BITS(from, low, high, out) \
	VMOVDQU from, Y1;         \
	VPSRLW  $4, Y1, out;      \
	VPAND   NIBBLE, Y1, Y1;   \
	VPAND   NIBBLE, out, out; \
	VPSHUFB Y1, low, Y1;      \
	VPSHUFB out, high, out;   \
	VPAND   Y1, out, out

// STARTS sets a bit in AX for each byte of the window at which a pattern may start.
#define STARTS(at) \
	BITS(0(SRC)(at*1), LOW0, HIGH0, Y0); \
	BITS(1(SRC)(at*1), LOW1, HIGH1, Y2); \
	VPAND     Y2, Y0, Y0;                \
	BITS(2(SRC)(at*1), LOW2, HIGH2, Y2); \
	VPAND     Y2, Y0, Y0;                \
	VPCMPEQB  ZERO, Y0, Y0;              \
	VPMOVMSKB Y0, AX;                    \
	XORL      $-1, AX

// func indexTriple(src string, from, to int, triples *Triples) int
TEXT ·indexTriple(SB), NOSPLIT, $0-48
	MOVQ           src_base+0(FP), SRC
	MOVQ           from+16(FP), POS
	MOVQ           to+24(FP), TO
	MOVQ           triples+32(FP), AX
	LEAQ           -32(TO), LAST
	VBROADCASTI128 0(AX), LOW0
	VBROADCASTI128 16(AX), HIGH0
	VBROADCASTI128 32(AX), LOW1
	VBROADCASTI128 48(AX), HIGH1
	VBROADCASTI128 64(AX), LOW2
	VBROADCASTI128 80(AX), HIGH2
	VPXOR          ZERO, ZERO, ZERO
	MOVL           $0x0f, AX
	VMOVD          AX, X0
	VPBROADCASTB   X0, NIBBLE
	CMPQ           POS, LAST
	JGE            last

step:
	PREFETCHT0 1024(SRC)(POS*1) // a hint, which cannot fault
	STARTS(POS)
	JNZ        found
	ADDQ       $32, POS
	CMPQ       POS, LAST
	JLT        step

last:
	STARTS(LAST)
	BTSQ  $32, AX // stands for TO
	MOVQ  POS, CX
	SUBQ  LAST, CX
	SHRXQ CX, AX, AX

found:
	TZCNTQ AX, AX
	ADDQ   AX, POS
	MOVQ   POS, ret+40(FP)
	VZEROUPPER
	RET
