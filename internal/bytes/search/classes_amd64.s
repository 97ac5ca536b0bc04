//go:build !purego

#include "textflag.h"

#define SRC    SI // the text
#define POS    DI // where the next quarter starts
#define LAST   DX // the last position at which a load may start
#define SETS   BX // the halves of each set
#define OUT    R8 // the masks
#define SLIDES R9
// AX, CX and Y4 to Y7 are scratch.

#define FRONT      Y0 // the first 32 bytes
#define BACK       Y1 // the next 32
#define FRONT_HIGH Y2 // their high nibbles
#define BACK_HIGH  Y3

// The 16 bytes from n on are a shuffle that drops n bytes, and fills up with NUL.
DATA slides<>+0(SB)/8, $0x0706050403020100
DATA slides<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA slides<>+16(SB)/8, $-1
DATA slides<>+24(SB)/8, $-1
DATA slides<>+32(SB)/8, $-1
DATA slides<>+40(SB)/8, $-1
DATA slides<>+48(SB)/8, $-1
DATA slides<>+56(SB)/8, $-1
DATA slides<>+64(SB)/8, $-1
DATA slides<>+72(SB)/8, $-1
GLOBL slides<>(SB), RODATA|NOPTR, $80

DATA nibble<>+0(SB)/4, $0x0f0f0f0f
GLOBL nibble<>(SB), RODATA|NOPTR, $4

// QUARTER loads the next 16 bytes. Near the end it loads the last 16, and slides them down.
#define QUARTER(out) \
	MOVQ    POS, AX;                  \
	CMPQ    AX, LAST;                 \
	CMOVQGT LAST, AX;                 \
	VMOVDQU (SRC)(AX*1), out;         \
	MOVQ    POS, CX;                  \
	SUBQ    AX, CX;                   \
	VPSHUFB (SLIDES)(CX*1), out, out; \
	ADDQ    $16, POS

// MEMBERS sets a bit in mask for each byte that is in the set of Y4 and Y5.
#define MEMBERS(bytes, high, mask) \
	VPSHUFB   bytes, Y4, Y6; \
	VPSHUFB   high, Y5, Y7;  \
	VPAND     Y7, Y6, Y6;    \
	VPCMPEQB  Y7, Y6, Y6;    \
	VPMOVMSKB Y6, mask

#define CLASS(index) \
	VBROADCASTI128 (32*index)(SETS), Y4;    \
	VBROADCASTI128 (32*index+16)(SETS), Y5; \
	MEMBERS(FRONT, FRONT_HIGH, AX);         \
	MEMBERS(BACK, BACK_HIGH, CX);           \
	SHLQ           $32, CX;                 \
	ORQ            CX, AX;                  \
	MOVQ           AX, (8*index)(OUT)

// func classMasks(masks *Masks, src string, from int, classes *Classes)
TEXT ·classMasks(SB), NOSPLIT, $0-40
	MOVQ masks+0(FP), OUT
	MOVQ src_base+8(FP), SRC
	MOVQ src_len+16(FP), LAST
	MOVQ from+24(FP), POS
	MOVQ classes+32(FP), SETS
	SUBQ $16, LAST
	LEAQ slides<>(SB), SLIDES

	QUARTER(X0)
	QUARTER(X4)
	QUARTER(X1)
	QUARTER(X5)
	VINSERTI128 $1, X4, FRONT, FRONT
	VINSERTI128 $1, X5, BACK, BACK

	VPBROADCASTD nibble<>(SB), Y4
	VPSRLW       $4, FRONT, FRONT_HIGH
	VPSRLW       $4, BACK, BACK_HIGH
	VPAND        Y4, FRONT_HIGH, FRONT_HIGH
	VPAND        Y4, BACK_HIGH, BACK_HIGH

	CLASS(0)
	CLASS(1)
	CLASS(2)
	CLASS(3)
	CLASS(4)
	VZEROUPPER
	RET
