//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "wide_amd64.h"

// The sweep, a wide step; batch.go lists all steps. A loop over one tail ends with a branch that the
// CPU often guesses wrongly. So the sweep first lists the blocks of all tails, and then tests
// one block after another, whichever URL it belongs to. It reads no text between the URLs but
// what fills a tail's last block, and so does not care where they lie.
//
// A tail and a block are both described by eight bytes:
#define REST     0 // two bytes: the distance from its start to the URL's end
#define TABLE_AT 2 // the offset of its table, which is one of two
#define URL      3 // the URL's index
#define OFFSET   4 // four bytes: where in the buffer it starts

// The frame has these arrays, from the first multiple of 64 on.
#define TABLES   0
#define NOT_TAIL 128 // for each of 64 blocks, the bytes that its table's first set lacks
#define NOT_DIGIT 640 // and those that its second lacks
#define STOPS    NOT_TAIL // in its place
#define STOPPERS 1152 // a bit for each of those blocks that has a stop
#define BLOCKS   1216 // the list

// The registers are those of wide_amd64.h, and these.
#define FRAME   R13
#define WHICH   DX // a bit for each URL that is still to list
#define LIST    R9 // the first of the blocks in hand
#define END     DI // of the list
#define INDEX   R14 // of a block among those in hand
#define COUNT   R10 // how many those are
#define SPARE   R11 // how many of spareBlocks are left
#define STOPPED BX // a bit for each URL

#define LOW_STEPS Z16 // what leads from a tail to each of its first eight blocks
#define TOP_STEPS Z17 // and to the next eight
#define ESCAPES   Z18 // the bytes that are Owing, in each of the last eight blocks
#define IN_HAND   Z4 // the same, in each of the eight blocks in hand
#define BEFORE    Z5 // the same, for the block before each
#define ONE       Z19 // in each block's eight bytes
#define REST_BITS Z20
#define LEAP      Z21 // what leads on by listedAtOnce blocks

#define OF_BLOCK(field) (field)(LIST)(INDEX*8)
#define MASK_OF(array)  (array)(FRAME)(INDEX*8)

DATA counting<>+0(SB)/8, $0x0706050403020100
DATA counting<>+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL counting<>(SB), RODATA|NOPTR, $16

// STEPS gives multiples of what one block adds to OFFSET and takes from REST.
#define STEPS(counts, out) \
	VPMOVZXBQ counts, Z0;   \
	VPSLLQ    $6, Z0, Z0;   \
	VPSLLQ    $32, Z0, out; \
	VPSUBD    Z0, out, out

// LIST_BLOCKS lists listedAtOnce blocks from the one in Z0 on, whether or not the tail has them.
#define LIST_BLOCKS(to) \
	VPADDD    LOW_STEPS, Z0, Z1; \
	VMOVDQU64 Z1, (to);          \
	VPADDD    TOP_STEPS, Z0, Z1; \
	VMOVDQU64 Z1, 64(to)

// The frame holds BLOCKS, eight bytes for listedAtOnce of each URL and for spareBlocks, and 64 to align it.
// func sweepTails(e *Engine, n *notes, buf string, which uint64) (stopped uint64)
TEXT ·sweepTails(SB), 0, $11520-48
	MOVQ         e+0(FP), ENGINE
	MOVQ         n+8(FP), NOTES
	MOVQ         buf_base+16(FP), BUF
	MOVQ         which+32(FP), WHICH
	LEAQ         63(SP), FRAME
	ANDQ         $-64, FRAME
	VMOVDQU64    TABLE(wideSets_tails), Z0
	VMOVDQU64    TABLE(wideSets_tails+64), Z1
	VMOVDQA64    Z0, TABLES(FRAME)
	VMOVDQA64    Z1, (TABLES+64)(FRAME)
	VPXORD       ESCAPES, ESCAPES, ESCAPES
	LOAD_MATRICES
	VPSRLQ       $63, ALL_ONES, ONE
	VPSRLQ       $48, ALL_ONES, REST_BITS
	STEPS(counting<>(SB), LOW_STEPS)
	STEPS(counting<>+8(SB), TOP_STEPS)
	VPBROADCASTQ X17, LEAP // the first of TOP_STEPS
	VPADDD       LEAP, LEAP, LEAP
	LEAQ         BLOCKS(FRAME), LIST
	MOVQ         LIST, END
	XORL         STOPPED, STOPPED
	MOVL         $const_spareBlocks, SPARE

	// Each tail lists its blocks up to the one that holds its URL's end.
tail:
	TZCNTQ       WHICH, INDEX
	VPBROADCASTQ notes_tails(NOTES)(INDEX*8), Z0
	MOVWLZX      (notes_tails+REST)(NOTES)(INDEX*8), AX
	LIST_BLOCKS(END)
	SHRL         $6, AX
	CMPL         AX, $const_listedAtOnce
	JAE          longTail

listed:
	LEAQ 8(END)(AX*8), END

nextTail:
	BLSRQ WHICH, WHICH
	JNZ   tail
	CMPQ  LIST, END
	JEQ   done

blocks:
	MOVQ    END, COUNT
	SUBQ    LIST, COUNT
	SHRQ    $3, COUNT
	MOVL    $64, AX
	CMPL    COUNT, AX
	CMOVLHI AX, COUNT
	XORL    INDEX, INDEX

	// A block is loaded only once, as a load that spans two cache lines is slow. So escapes are checked on the masks.
block:
	MOVL       OF_BLOCK(OFFSET), AX
	MOVBLZX    OF_BLOCK(TABLE_AT), CX
	ADDQ       BUF, AX
	PREFETCHT0 (const_fetchAhead+64)(AX)
	CLAMP((AX), Z0)
	VPERMB     TABLES(FRAME)(CX*1), Z0, Z1
	ASK_FIRST  Z0, Z2
	ASK_SECOND Z0, Z3
	VPTESTMB   Z1, Z2, K1
	VPTESTMB   Z1, Z3, K2
	KMOVQ      K1, MASK_OF(NOT_TAIL)
	KMOVQ      K2, MASK_OF(NOT_DIGIT)
	INCL       INDEX
	CMPL       INDEX, COUNT
	JB         block
	XORL       INDEX, INDEX
	LEAQ       STOPPERS(FRAME), CX

#define END_BIT   Z0 // marks the URL's end, if that is in the block
#define NO_MEMBER Z1 // the two masks, up to that end
#define NO_DIGIT  Z2
#define OWED      Z3 // the two bytes after each escape

	// A shift by 64 or more gives zero, and so all ones for the bytes before the end.
eight:
	VPANDQ  OF_BLOCK(REST), REST_BITS, END_BIT
	VPSLLVQ END_BIT, ONE, END_BIT
	VPSUBQ  ONE, END_BIT, NO_MEMBER
	VPANDQ  MASK_OF(NOT_DIGIT), NO_MEMBER, NO_DIGIT
	VPANDQ  MASK_OF(NOT_TAIL), NO_MEMBER, NO_MEMBER

	// An escape that reaches into the next tail makes a needless stop, at worst.
	VPANDNQ   NO_MEMBER, NO_DIGIT, IN_HAND
	VALIGNQ   $7, ESCAPES, IN_HAND, BEFORE
	VMOVDQA64 IN_HAND, ESCAPES
	VPSHLDQ   $1, BEFORE, IN_HAND, OWED
	VPSHLDQ   $2, BEFORE, IN_HAND, IN_HAND
	VPORQ     IN_HAND, OWED, OWED

	// Z1 gets the stops: what is in neither set, and what is no digit where one is owed. The URL's end is no digit.
	VPTERNLOGQ LOGIC(IN_A|IN_B|IN_C), NO_DIGIT, NO_MEMBER, END_BIT
	VPANDQ     NO_DIGIT, NO_MEMBER, Z1
	VPTERNLOGQ LOGIC(IN_A|(IN_B&IN_C)), OWED, END_BIT, Z1
	VMOVDQA64  Z1, MASK_OF(STOPS)
	VPTESTMQ   Z1, Z1, K1
	KMOVB      K1, (CX)
	INCQ       CX
	ADDL       $8, INDEX
	CMPL       INDEX, COUNT
	JB         eight
	BZHIQ      COUNT, STOPPERS(FRAME), WHICH
	JZ         swept

	// Each URL keeps the least of its stops. Until it has one, its entry is its length.
stop:
	TZCNTQ  WHICH, INDEX
	TZCNTQ  MASK_OF(STOPS), AX
	ADDL    OF_BLOCK(OFFSET), AX
	MOVBLZX OF_BLOCK(URL), CX
	SUBL    notes_safeStarts(NOTES)(CX*4), AX
	CMPL    AX, notes_stops(NOTES)(CX*4)
	CMOVLHI notes_stops(NOTES)(CX*4), AX
	MOVL    AX, notes_stops(NOTES)(CX*4)
	BTSQ    CX, STOPPED
	BLSRQ   WHICH, WHICH
	JNZ     stop

swept:
	ADDQ $(64*8), LIST
	CMPQ LIST, END
	JB   blocks

done:
	MOVQ STOPPED, stopped+40(FP)
	VZEROUPPER
	RET

longTail:
	CMPL AX, SPARE
	JHI  noRoom
	SUBL AX, SPARE
	MOVQ END, CX
	LEAQ (END)(AX*8), COUNT

more:
	VPADDD LEAP, Z0, Z0
	ADDQ   $(8*const_listedAtOnce), CX
	CMPQ   CX, COUNT
	JHI    listed
	LIST_BLOCKS(CX)
	JMP    more

	// A tail that does not fit counts as stopped at its start.
noRoom:
	MOVL (notes_tails+OFFSET)(NOTES)(INDEX*8), AX
	SUBL notes_safeStarts(NOTES)(INDEX*4), AX
	MOVL AX, notes_stops(NOTES)(INDEX*4)
	BTSQ INDEX, STOPPED
	JMP  nextTail
