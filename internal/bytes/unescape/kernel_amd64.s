//go:build !purego

#include "textflag.h"

// Each window of 32 bytes is decoded as if an escape started at every byte. Where
// one does, its value replaces the '%', and its digits are then squeezed out:
//
//	window    a % 2 F b % z
//	replaced  a / 2 F b % z
//	kept      1 1 0 0 1 1 1

#define SRC      SI  // the window
#define OUT      DI  // where the next byte goes
#define LAST     DX  // the last address at which a window may start
#define KEPT     BX  // a bit for each byte of the window that stays
#define OWED     R8  // a bit for each digit that lies in the next window
#define PACKINGS R9
// AX and Y0 to Y4 are scratch.

// Each of these holds one value in all its bytes.
#define ZERO      Y5
#define PERCENT   Y6
#define PLUS      Y7
#define PLUS_FLIP Y8  // turns '+' into what it stands for, by exclusive or
#define TOP_NINE  Y9  // takes '9' to 0xff
#define SIX       Y10
#define HIGH_HALF Y11 // 0xf0
#define UPPER     Y12 // clears the bit that makes a letter lower case
#define LETTER_A  Y13
#define TEN       Y14

DATA splats<>+0(SB)/4, $"%%%%"
DATA splats<>+4(SB)/4, $"++++"
DATA splats<>+8(SB)/4, $0xc6c6c6c6
DATA splats<>+12(SB)/4, $0x06060606
DATA splats<>+16(SB)/4, $0xf0f0f0f0
DATA splats<>+20(SB)/4, $0xdfdfdfdf
DATA splats<>+24(SB)/4, $"AAAA"
DATA splats<>+28(SB)/4, $0x0a0a0a0a
GLOBL splats<>(SB), RODATA|NOPTR, $32

// UNHEX gives the value of each hex digit, and over 15 for any other byte. It reads
// a byte as a digit and as a letter, and takes the less (Muła and Langdale's method).
#define UNHEX(from, out) \
	VMOVDQU  from, Y3;            \
	VPADDB   TOP_NINE, Y3, out;   \
	VPSUBUSB SIX, out, out;       \
	VPSUBB   HIGH_HALF, out, out; \
	VPAND    UPPER, Y3, Y3;       \
	VPSUBB   LETTER_A, Y3, Y3;    \
	VPADDUSB TEN, Y3, Y3;         \
	VPMINUB  Y3, out, out

// PACK writes those of the low eight bytes of a register that stay.
#define PACK(bytes) \
	MOVBLZX KEPT, AX;             \
	SHRL    $8, KEPT;             \
	VMOVQ   (PACKINGS)(AX*8), X3; \
	VPSHUFB X3, bytes, X3;        \
	VMOVQ   X3, (OUT);            \
	POPCNTL AX, AX;               \
	ADDQ    AX, OUT

// func decodeWindows(dst *byte, src string, plus byte) (written, read int)
TEXT ·decodeWindows(SB), NOSPLIT, $0-48
	MOVQ         dst+0(FP), OUT
	MOVQ         src_base+8(FP), SRC
	MOVQ         src_len+16(FP), LAST
	LEAQ         -34(SRC)(LAST*1), LAST
	LEAQ         ·packings(SB), PACKINGS
	XORL         OWED, OWED
	VPBROADCASTD splats<>+0(SB), PERCENT
	VPBROADCASTD splats<>+4(SB), PLUS
	VPBROADCASTD splats<>+8(SB), TOP_NINE
	VPBROADCASTD splats<>+12(SB), SIX
	VPBROADCASTD splats<>+16(SB), HIGH_HALF
	VPBROADCASTD splats<>+20(SB), UPPER
	VPBROADCASTD splats<>+24(SB), LETTER_A
	VPBROADCASTD splats<>+28(SB), TEN
	MOVBLZX      plus+24(FP), AX
	VMOVD        AX, X0
	VPBROADCASTB X0, PLUS_FLIP
	VPXOR        PLUS, PLUS_FLIP, PLUS_FLIP
	VPXOR        ZERO, ZERO, ZERO

window:
	VMOVDQU (SRC), Y0
	UNHEX(1(SRC), Y1)
	UNHEX(2(SRC), Y2)

	// Y4 marks each '%' that has two digits after it.
	VPOR     Y1, Y2, Y3
	VPAND    HIGH_HALF, Y3, Y3
	VPCMPEQB ZERO, Y3, Y3
	VPCMPEQB PERCENT, Y0, Y4
	VPAND    Y3, Y4, Y4

	// Y1 gets the escapes' values, and Y0 the window with all replaced.
	VPSLLW    $4, Y1, Y1
	VPAND     HIGH_HALF, Y1, Y1
	VPOR      Y2, Y1, Y1
	VPCMPEQB  PLUS, Y0, Y3
	VPAND     PLUS_FLIP, Y3, Y3
	VPXOR     Y3, Y0, Y0
	VPBLENDVB Y4, Y1, Y0, Y0

	// Escapes never overlap, so six times their mask is the mask of their digits.
	VPMOVMSKB Y4, AX
	LEAQ      (AX)(AX*2), AX
	LEAQ      (OWED)(AX*2), OWED
	MOVL      OWED, KEPT
	NOTL      KEPT
	SHRQ      $32, OWED

	VEXTRACTI128 $1, Y0, X1
	PACK(X0)
	VPSRLDQ      $8, X0, X0
	PACK(X0)
	PACK(X1)
	VPSRLDQ      $8, X1, X1
	PACK(X1)

	ADDQ $32, SRC
	CMPQ SRC, LAST
	JLS  window

	POPCNTL OWED, OWED
	ADDQ    OWED, SRC
	SUBQ    src_base+8(FP), SRC
	SUBQ    dst+0(FP), OUT
	MOVQ    OUT, written+32(FP)
	MOVQ    SRC, read+40(FP)
	VZEROUPPER
	RET
