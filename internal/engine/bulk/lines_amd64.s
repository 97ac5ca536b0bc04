//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The search for line feeds, for AVX2 and, in a wide batch, for AVX-512.

#define SRC    SI // the text
#define POS    R10 // the block in hand
#define LAST   DX // the last position at which a block may start
#define LINES  R8 // *Batch
#define OUT    DI // where this block's feeds go
#define NEXT   R9 // where the next block's go
#define ENOUGH R11 // the place after those wanted
#define MASK   AX // the block's feeds that are not listed yet
#define AHEAD  BX // the next block's feeds
#define SKIPPED R12 // how many bytes of the first block lie before the text
// CX is scratch.

#define LINE_FEED Y2 // in each byte

// In a wide batch:
#define WIDE_FEED  Z2 // in each byte
#define FEEDS      Z0 // the positions of the block's feeds in it, a byte each
#define COUNTING   Z3 // 0 to 63
#define BASE       Y4 // POS in each word
#define BLOCK      Y5 // blockBytes in each word
#define WIDE_AHEAD K1 // as AHEAD

DATA counting<>+0(SB)/8, $0x0706050403020100
DATA counting<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA counting<>+16(SB)/8, $0x1716151413121110
DATA counting<>+24(SB)/8, $0x1f1e1d1c1b1a1918
DATA counting<>+32(SB)/8, $0x2726252423222120
DATA counting<>+40(SB)/8, $0x2f2e2d2c2b2a2928
DATA counting<>+48(SB)/8, $0x3736353433323130
DATA counting<>+56(SB)/8, $0x3f3e3d3c3b3a3938
GLOBL counting<>(SB), RODATA|NOPTR, $64

// LIST stores the position of the lowest bit of MASK, and clears it.
#define LIST(index) \
	TZCNTQ MASK, CX;           \
	ADDL   POS, CX;            \
	MOVL   CX, (4*index)(OUT); \
	BLSRQ  MASK, MASK

// FIND_FEEDS sets a bit in mask for each line feed of a block.
#define FIND_FEEDS(offset, at, mask) \
	VPCMPEQB  offset at, LINE_FEED, Y0;     \
	VPCMPEQB  (offset+32)at, LINE_FEED, Y1; \
	VPMOVMSKB Y0, mask;                     \
	VPMOVMSKB Y1, CX;                       \
	SHLQ      $32, CX;                      \
	ORQ       CX, mask

// func findFeeds(b *Batch, src string, wanted int) int
TEXT ·findFeeds(SB), NOSPLIT, $0-40
	MOVQ         b+0(FP), LINES
	MOVQ         src_base+8(FP), SRC
	MOVQ         src_len+16(FP), LAST
	MOVQ         wanted+24(FP), ENOUGH
	LEAQ         Batch_Ends(LINES), OUT
	LEAQ         (OUT)(ENOUGH*4), ENOUGH
	SUBQ         $(2*const_blockBytes), LAST

	// Blocks are cache lines, so the first starts before the text. Its feeds are shifted into place.
	MOVL         SRC, SKIPPED
	ANDL         $(const_blockBytes-1), SKIPPED
	MOVQ         SKIPPED, POS
	NEGQ         POS
	MOVL         $'\n', AX
	MOVQ         Batch_Engine(LINES), CX
	CMPB         Engine_wide(CX), $0
	JNE          wide
	VMOVD        AX, X2
	VPBROADCASTB X2, LINE_FEED
	FIND_FEEDS(0, (SRC), AHEAD)
	SHLXQ        SKIPPED, AHEAD, AHEAD

	// The next block is loaded before this one's feeds are stored, as a load may
	// have to wait for the address of each store before it.
block:
	PREFETCHT0 const_fetchAhead(SRC)(POS*1)
	MOVQ       AHEAD, MASK
	FIND_FEEDS(const_blockBytes, (SRC)(POS*1), AHEAD)
	POPCNTQ    MASK, CX
	LEAQ       (OUT)(CX*4), NEXT

	// Two feeds are listed whether or not the block has them, which is cheaper
	// than a branch on how many it has.
two:
	LIST(0)
	LIST(1)
	JNZ more

nextBlock:
	MOVQ NEXT, OUT
	ADDQ $const_blockBytes, POS
	CMPQ OUT, ENOUGH
	JAE  listed
	CMPQ POS, LAST
	JLE  block

listed:
	LEAQ Batch_Ends(LINES), AX
	SUBQ AX, OUT
	SHRQ $2, OUT
	MOVQ OUT, ret+32(FP)

	// Each line but the first starts one byte after the last one's end.
	MOVL     $0, Batch_Starts(LINES)
	VPCMPEQD Y1, Y1, Y1
	XORL     CX, CX

starts:
	VMOVDQU Batch_Ends(LINES)(CX*4), Y0
	VPSUBD  Y1, Y0, Y0
	VMOVDQU Y0, (Batch_Starts+4)(LINES)(CX*4)
	ADDL    $8, CX
	CMPL    CX, $const_Size
	JB      starts
	VZEROUPPER
	RET

more:
	LIST(2)
	LIST(3)
	JZ   nextBlock
	ADDQ $16, OUT
	JMP  two

wide:
	VPBROADCASTB AX, WIDE_FEED
	MOVL         $const_blockBytes, AX
	VPBROADCASTD AX, BLOCK
	VPBROADCASTD POS, BASE
	VMOVDQU64    counting<>(SB), COUNTING
	VPCMPEQB     (SRC), WIDE_FEED, WIDE_AHEAD
	KMOVQ        WIDE_AHEAD, MASK
	SHLXQ        SKIPPED, MASK, MASK
	KMOVQ        MASK, WIDE_AHEAD

wideBlock:
	PREFETCHT0    const_fetchAhead(SRC)(POS*1)
	KMOVQ         WIDE_AHEAD, MASK
	VPCOMPRESSB.Z COUNTING, WIDE_AHEAD, FEEDS
	VPCMPEQB      const_blockBytes(SRC)(POS*1), WIDE_FEED, WIDE_AHEAD
	POPCNTQ       MASK, CX

	// Eight feeds are listed whether or not the block has them.
eight:
	VPMOVZXBD X0, Y1 // the first eight of FEEDS
	VPADDD    BASE, Y1, Y1
	VMOVDQU   Y1, (OUT)
	CMPL      CX, $8
	JA        moreThanEight

	LEAQ   (OUT)(CX*4), OUT
	VPADDD BLOCK, BASE, BASE
	ADDQ   $const_blockBytes, POS
	CMPQ   OUT, ENOUGH
	JAE    listed
	CMPQ   POS, LAST
	JLE    wideBlock
	JMP    listed

moreThanEight:
	VALIGNQ $1, FEEDS, FEEDS, FEEDS // brings the next eight down
	ADDQ    $(8*4), OUT
	SUBL    $8, CX
	JMP     eight
