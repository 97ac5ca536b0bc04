//go:build !purego

#include "textflag.h"

// The search takes two windows of 32 bytes a step. Neither starts after LAST, so
// near the end they overlap, and a short text costs no branch on its length.

#define SRC  SI // the text
#define POS  DI // the next byte
#define END  BX // the last byte, at which no pair starts
#define LAST DX // the last position at which a window may start
// AX and Y0 to Y3 are scratch.

#define FIRST     Y4 // in each byte
#define SECOND    Y5
#define OR_SECOND Y6

// STARTS marks each byte of a window at which a pair starts.
#define STARTS(offset, out) \
	LEAQ     offset(POS), AX;             \
	CMPQ     AX, LAST;                    \
	CMOVQHI  LAST, AX;                    \
	VPCMPEQB 1(SRC)(AX*1), SECOND, Y2;    \
	VPCMPEQB 1(SRC)(AX*1), OR_SECOND, Y3; \
	VPCMPEQB (SRC)(AX*1), FIRST, out;     \
	VPOR     Y2, Y3, Y2;                  \
	VPAND    Y2, out, out

#define SPLAT(from, half, vector) \
	MOVBLZX      from, AX; \
	VMOVD        AX, half; \
	VPBROADCASTB half, vector

// func skipToPair(src string, from int, first, second, orSecond byte) int
TEXT ·skipToPair(SB), NOSPLIT, $0-40
	MOVQ src_base+0(FP), SRC
	MOVQ src_len+8(FP), END
	MOVQ from+16(FP), POS
	DECQ END
	LEAQ -32(END), LAST
	SPLAT(first+24(FP), X4, FIRST)
	SPLAT(second+25(FP), X5, SECOND)
	SPLAT(orSecond+26(FP), X6, OR_SECOND)

step:
	STARTS(0, Y0)
	STARTS(32, Y1)
	VPOR   Y0, Y1, Y0
	VPTEST Y0, Y0
	JNZ    done
	ADDQ   $64, POS
	CMPQ   POS, END
	JB     step
	MOVQ   END, POS

done:
	MOVQ POS, ret+32(FP)
	VZEROUPPER
	RET
