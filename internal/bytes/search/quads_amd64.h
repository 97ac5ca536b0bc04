// The search for quads with AVX-512, which quads_amd64.s and keys_amd64.s share.

#define SRC   SI // the text
#define POS   DI // the block in hand
#define END   BX // the first byte that is too late to start a pattern
#define FOUND R8 // the block's candidates

// With AVX-512, a step is one window of 64 starts, and a mask leaves out those from END on.
#define IN_TEXT    K1
#define WIDE_ALL   Z5
#define WIDE_SIGNS Z6
#define MISSED     Z0 // the buckets that are ruled out so far
#define BYTES      Z2
// Z8 to Z15 are as Y8 to Y15, and Z1 and Z3 are scratch.

#define OR_OF_THREE $0xfe // a table of VPTERNLOGD
#define DIFFERS     $4 // a condition of VPCMPB

// WIDE_MISSES adds to MISSED. VPERMB takes six bits as its index, but high repeats so
// that only four count.
#define WIDE_MISSES(place, low, high) \
	VMOVDQU8.Z place(SRC)(POS*1), IN_TEXT, BYTES; \
	VPSRLW     $4, BYTES, Z1;                     \
	VPERMB     high, Z1, Z1;                      \
	VPSHUFB    BYTES, low, Z3;                    \
	VPTERNLOGD OR_OF_THREE, Z1, Z3, MISSED

// WIDE_TABLES loads the Quads at AX. R9 and DX then hold all ones and the size of a block.
#define WIDE_TABLES \
	VBROADCASTI32X4 (Quads_misses+0)(AX), Z8;    \
	VBROADCASTI32X4 (Quads_misses+16)(AX), Z9;   \
	VBROADCASTI32X4 (Quads_misses+32)(AX), Z10;  \
	VBROADCASTI32X4 (Quads_misses+48)(AX), Z11;  \
	VBROADCASTI32X4 (Quads_misses+64)(AX), Z12;  \
	VBROADCASTI32X4 (Quads_misses+80)(AX), Z13;  \
	VBROADCASTI32X4 (Quads_misses+96)(AX), Z14;  \
	VBROADCASTI32X4 (Quads_misses+112)(AX), Z15; \
	VBROADCASTI32X4 Quads_signs(AX), WIDE_SIGNS; \
	MOVQ            $-1, R9;                     \
	VPBROADCASTQ    R9, WIDE_ALL;                \
	MOVL            $const_QuadBlock, DX

// WIDE_CANDIDATES sets FOUND and the zero flag. A start is no candidate if it is no sign,
// and all buckets are ruled out. CX is scratch.
#define WIDE_CANDIDATES \
	PREFETCHT0 1024(SRC)(POS*1);       \
	MOVQ       END, CX;                \
	SUBQ       POS, CX;                \
	CMPQ       CX, DX;                 \
	CMOVQHI    DX, CX;                 \
	BZHIQ      CX, R9, CX;             \
	KMOVQ      CX, IN_TEXT;            \
	VPXOR      X0, X0, X0;             \
	WIDE_MISSES(3, Z14, Z15);          \
	WIDE_MISSES(2, Z12, Z13);          \
	WIDE_MISSES(1, Z10, Z11);          \
	WIDE_MISSES(0, Z8, Z9);            \
	VPSHUFB  BYTES, WIDE_SIGNS, Z1;    \
	VPCMPB   DIFFERS, BYTES, Z1, K2;   \
	VPCMPEQB WIDE_ALL, MISSED, K2, K2; \
	KMOVQ    K2, FOUND;                \
	ANDNQ    CX, FOUND, FOUND
