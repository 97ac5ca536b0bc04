//go:build !purego

#include "textflag.h"

// The two searches take 64 bytes a step. Their last windows end at TO and overlap
// bytes that are done, so nothing past TO is tested.

#define SRC  SI // the text
#define POS  DI // the next byte
#define TO   BX // where to stop
#define LAST DX // the last position at which a window may start
// AX, CX, R8, R9 and Y0 to Y4 are scratch.

#define COLON     Y8
#define BACKSLASH Y9
#define SLASH     Y10
#define LOWER     Y11 // the bit that makes a letter lower case
#define SPACE     Y11 // the same byte
#define LETTERS   Y12 // 'o' and 's', each at its low nibble
#define NIBBLE    Y8  // 0x0f in each byte
#define HIGH      Y9  // the halves of the set
#define LOW       Y10

DATA splats<>+0(SB)/4, $"::::"
DATA splats<>+4(SB)/4, $"\\\\\\\\"
DATA splats<>+8(SB)/4, $"////"
DATA splats<>+12(SB)/4, $0x20202020
DATA splats<>+16(SB)/4, $0x0f0f0f0f
GLOBL splats<>(SB), RODATA|NOPTR, $20

DATA letters<>+3(SB)/1, $'s'
DATA letters<>+15(SB)/1, $'o'
GLOBL letters<>(SB), RODATA|NOPTR, $16

#define ARGUMENTS \
	MOVQ src_base+0(FP), SRC; \
	MOVQ from+16(FP), POS;    \
	MOVQ to+24(FP), TO;       \
	LEAQ -32(TO), LAST

// ANCHORS sets each byte of out to whether the one in the window is an anchor.
#define ANCHORS(offset, at, out) \
	VMOVDQU  (offset-1)(SRC)(at*1), Y0;        \
	VPSHUFB  Y0, LETTERS, Y1;                  \
	VPOR     LOWER, Y0, Y0;                    \
	VPCMPEQB Y0, Y1, Y1;                       \
	VMOVDQU  (offset+1)(SRC)(at*1), Y0;        \
	VPCMPEQB SPACE, Y0, Y2;                    \
	VPANDN   Y1, Y2, Y1;                       \
	VPCMPEQB SLASH, Y0, Y0;                    \
	VPOR     Y0, Y1, Y1;                       \
	VMOVDQU  (offset)(SRC)(at*1), Y0;          \
	VPCMPEQB COLON, Y0, Y2;                    \
	VPAND    Y2, Y1, Y1;                       \
	VPCMPEQB BACKSLASH, Y0, Y0;                \
	VPOR     Y0, Y1, out

// MEMBERS sets a bit in mask for each byte of the window that is in the set.
#define MEMBERS(at, mask) \
	VMOVDQU   (SRC)(at*1), Y0;  \
	VPSRLW    $4, Y0, Y1;       \
	VPAND     NIBBLE, Y1, Y1;   \
	VPSHUFB   Y1, HIGH, Y1;     \
	VPSHUFB   Y0, LOW, Y0;      \
	VPAND     Y1, Y0, Y0;       \
	VPCMPEQB  Y1, Y0, Y0;       \
	VPMOVMSKB Y0, mask

// STRANGERS sets the other bits.
#define STRANGERS(at, mask) \
	MEMBERS(at, mask); \
	NOTL mask

// LAST_WINDOWS aims R8 and R9 at the next two windows, but not after LAST.
#define LAST_WINDOWS \
	MOVQ    POS, R8;     \
	LEAQ    32(POS), R9; \
	CMPQ    R8, LAST;    \
	CMOVQGT LAST, R8;    \
	CMPQ    R9, LAST;    \
	CMOVQGT LAST, R9

// JOIN merges their masks, AX and CX, into one from POS, and counts its zeros.
#define JOIN \
	SUBQ   R8, R9;     \
	SHLXQ  R9, CX, CX; \
	ORQ    CX, AX;     \
	NEGQ   R8;         \
	ADDQ   POS, R8;    \
	SHRXQ  R8, AX, AX; \
	TZCNTQ AX, AX

// func indexAnchor(src string, from, to int) int
TEXT ·indexAnchor(SB), NOSPLIT, $0-40
	ARGUMENTS
	VPBROADCASTD   splats<>+0(SB), COLON
	VPBROADCASTD   splats<>+4(SB), BACKSLASH
	VPBROADCASTD   splats<>+8(SB), SLASH
	VPBROADCASTD   splats<>+12(SB), LOWER
	VBROADCASTI128 letters<>(SB), LETTERS
	LEAQ           -64(TO), R9
	CMPQ           POS, R9
	JGE            tail

step:
	PREFETCHT0 1024(SRC)(POS*1) // a hint, which cannot fault
	ANCHORS(0, POS, Y3)
	ANCHORS(32, POS, Y4)
	VPOR       Y3, Y4, Y0
	VPMOVMSKB  Y0, AX
	TESTL      AX, AX
	JNZ        found
	ADDQ       $64, POS
	CMPQ       POS, R9
	JLT        step

tail:
	LAST_WINDOWS
	ANCHORS(0, R8, Y3)
	ANCHORS(0, R9, Y4)
	JMP masks

found:
	MOVQ POS, R8
	LEAQ 32(POS), R9

masks:
	VPMOVMSKB Y3, AX
	VPMOVMSKB Y4, CX
	JOIN
	ADDQ      AX, POS
	CMPQ      POS, TO
	CMOVQGT   TO, POS
	MOVQ      POS, ret+32(FP)
	VZEROUPPER
	RET

// func indexNotIn(src string, from, to int, set *Set) int
TEXT ·indexNotIn(SB), NOSPLIT, $0-48
	ARGUMENTS
	MOVQ           set+32(FP), AX
	VBROADCASTI128 (AX), LOW
	VPBROADCASTD   splats<>+16(SB), NIBBLE
	VBROADCASTI128 16(AX), HIGH

step:
	LAST_WINDOWS
	STRANGERS(R8, AX)
	STRANGERS(R9, CX)
	JOIN
	JCC  found
	ADDQ $64, POS
	CMPQ POS, TO
	JLT  step
	MOVQ TO, POS
	XORL AX, AX

found:
	ADDQ AX, POS
	MOVQ POS, ret+40(FP)
	VZEROUPPER
	RET

// func memberBits(dst []uint64, src string, set *Set)
TEXT ·memberBits(SB), NOSPLIT, $0-48
	MOVQ           dst_base+0(FP), R8
	MOVQ           dst_len+8(FP), TO
	MOVQ           src_base+24(FP), SRC
	MOVQ           set+40(FP), AX
	VBROADCASTI128 (AX), LOW
	VPBROADCASTD   splats<>+16(SB), NIBBLE
	VBROADCASTI128 16(AX), HIGH
	SHLQ           $6, TO
	XORL           POS, POS

window:
	PREFETCHT0 1024(SRC)(POS*1)
	MEMBERS(POS, AX)
	MOVL       AX, (R8)
	ADDQ       $4, R8
	ADDQ       $32, POS
	CMPQ       POS, TO
	JLT        window
	VZEROUPPER
	RET

// WINDOW_AT sets mask to the members among the 32 bytes from an offset. A window that
// would end after the text is moved back to LAST, and its mask shifted to match.
#define WINDOW_AT(offset, mask) \
	MOVL    $offset, POS; \
	MOVL    $offset, R8;  \
	CMPQ    POS, LAST;    \
	CMOVQGT LAST, POS;    \
	MEMBERS(POS, mask);   \
	SUBQ    POS, R8;      \
	CMPQ    R8, R9;       \
	CMOVQGT R9, R8;       \
	SHRXQ   R8, mask, mask

// func memberWords(src string, set *Set) (low, high uint64)
TEXT ·memberWords(SB), NOSPLIT, $0-40
	MOVQ           src_base+0(FP), SRC
	MOVQ           src_len+8(FP), LAST
	MOVQ           set+16(FP), AX
	VBROADCASTI128 (AX), LOW
	VPBROADCASTD   splats<>+16(SB), NIBBLE
	VBROADCASTI128 16(AX), HIGH
	MOVL           $32, R9 // the longest shift, which leaves no bit
	SUBQ           R9, LAST
	WINDOW_AT(0, AX)
	WINDOW_AT(32, CX)
	SHLQ           $32, CX
	ORQ            CX, AX
	MOVQ           AX, low+24(FP)
	WINDOW_AT(64, AX)
	WINDOW_AT(96, CX)
	SHLQ           $32, CX
	ORQ            CX, AX
	MOVQ           AX, high+32(FP)
	VZEROUPPER
	RET
