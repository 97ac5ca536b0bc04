// What the wide steps share.

#define ENGINE R8 // *Engine
#define NOTES  R15 // *notes
#define BUF    SI // the buffer
// AX, CX, Z0 to Z3 and K1 to K3 are scratch.

#define ARRAY       (4*const_Size)
#define TABLE(name) (Engine_sets+name)(ENGINE)

// These are conditions of VPCMP.
#define BELOW   $1
#define AT_MOST $2
#define DIFFERS $4

// These make truth tables for VPTERNLOG, whose operands come in the order C, B, A. The result replaces A.
#define IN_A         0xf0
#define IN_B         0xcc
#define IN_C         0xaa
#define LOGIC(table) $((table)&0xff)

#define BROADCAST(value, vector) \
	MOVL         value, AX; \
	VPBROADCASTD AX, vector

// A byte is tested against a setPair by two lookups: VPERMB gives its entry, and a product with
// a matrix of bits gives the bit to ask for. That is the set's first bit for a byte below 64, its
// second for the other ASCII bytes, and its third for the rest, which CLAMP has turned into 0xff.
#define ALL_ONES      Z29
#define FIRST_MATRIX  Z30
#define SECOND_MATRIX Z31

#define LOAD_MATRICES \
	VPTERNLOGD   LOGIC(0xff), ALL_ONES, ALL_ONES, ALL_ONES; \
	MOVQ         $0x40c0800000000000, AX;                   \
	VPBROADCASTQ AX, FIRST_MATRIX;                          \
	VPSRLQ       $24, FIRST_MATRIX, SECOND_MATRIX

#define CLAMP(bytes, out) VPMAXSB bytes, ALL_ONES, out
#define ASK_FIRST         VGF2P8AFFINEQB $0b000001, FIRST_MATRIX,
#define ASK_SECOND        VGF2P8AFFINEQB $0b001000, SECOND_MATRIX,
