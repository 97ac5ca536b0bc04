//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "quads_amd64.h"

// The search takes two windows of 32 starts a step. Neither begins after LAST, so
// near the end they overlap what is done, and their masks are shifted to drop that.

#define LAST DX // the last position at which a window may begin
// AX, CX, R9 and Y0 to Y2 are scratch.

#define ALL    Y5 // 0xff in each byte
#define SIGNS  Y6
#define NIBBLE Y7 // 0x0f in each byte
// Y8 to Y15 are the misses for the low and the high half at each place.

// MISSES gives the buckets that each byte of the window rules out, at one place.
// For a byte from 0x80 up, only its high half counts.
#define MISSES(place, low, high, out) \
	VPANDN  place(AX), NIBBLE, Y1; \
	VPSRLW  $4, Y1, Y1;            \
	VPSHUFB Y1, high, Y1;          \
	VPSHUFB place(AX), low, out;   \
	VPOR    Y1, out, out

// CANDIDATES sets a bit in mask for each of the 32 starts from POS and an offset.
#define CANDIDATES(offset, mask) \
	LEAQ      offset(POS), CX;   \
	MOVQ      CX, AX;            \
	CMPQ      AX, LAST;          \
	CMOVQHI   LAST, AX;          \
	SUBQ      AX, CX;            \
	ADDQ      SRC, AX;           \
	MISSES(0, Y8, Y9, Y0);       \
	MISSES(1, Y10, Y11, Y2);     \
	VPOR      Y2, Y0, Y0;        \
	MISSES(2, Y12, Y13, Y2);     \
	VPOR      Y2, Y0, Y0;        \
	MISSES(3, Y14, Y15, Y2);     \
	VPOR      Y2, Y0, Y0;        \
	VPCMPEQB  ALL, Y0, Y0;       \
	VPSHUFB   (AX), SIGNS, Y1;   \
	VPCMPEQB  (AX), Y1, Y1;      \
	VPANDN    Y0, Y1, Y0;        \
	VPMOVMSKB Y0, mask;          \
	NOTL      mask;              \
	SHRXQ     CX, mask, mask

DATA nibble<>+0(SB)/4, $0x0f0f0f0f
GLOBL nibble<>(SB), RODATA|NOPTR, $4

// func skipToQuads(src string, from int, quads *Quads) (block int, candidates uint64)
TEXT ·skipToQuads(SB), NOSPLIT, $0-48
	MOVQ           src_base+0(FP), SRC
	MOVQ           src_len+8(FP), END
	MOVQ           from+16(FP), POS
	MOVQ           quads+24(FP), AX
	SUBQ           $const_QuadTail, END
	CMPB           ·wide(SB), $0
	JNE            wide
	LEAQ           -32(END), LAST
	VBROADCASTI128 (Quads_misses+0)(AX), Y8
	VBROADCASTI128 (Quads_misses+16)(AX), Y9
	VBROADCASTI128 (Quads_misses+32)(AX), Y10
	VBROADCASTI128 (Quads_misses+48)(AX), Y11
	VBROADCASTI128 (Quads_misses+64)(AX), Y12
	VBROADCASTI128 (Quads_misses+80)(AX), Y13
	VBROADCASTI128 (Quads_misses+96)(AX), Y14
	VBROADCASTI128 (Quads_misses+112)(AX), Y15
	VBROADCASTI128 Quads_signs(AX), SIGNS
	VPBROADCASTD   nibble<>(SB), NIBBLE
	VPCMPEQB       ALL, ALL, ALL

step:
	PREFETCHT0 1024(SRC)(POS*1) // a hint, which cannot fault
	CANDIDATES(0, FOUND)
	CANDIDATES(32, R9)
	SHLQ       $32, R9
	ORQ        R9, FOUND
	JNZ        done
	ADDQ       $const_QuadBlock, POS
	CMPQ       POS, END
	JB         step

done:
	MOVQ POS, block+32(FP)
	MOVQ FOUND, candidates+40(FP)
	VZEROUPPER
	RET

wide:
	WIDE_TABLES

wideStep:
	WIDE_CANDIDATES
	JNZ  done
	ADDQ DX, POS
	CMPQ POS, END
	JB   wideStep
	JMP  done
