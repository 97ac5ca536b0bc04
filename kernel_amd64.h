// What scan_amd64.s and lines_amd64.s share.

#define SRC  SI // the input
#define LEN  BX // its length
#define TOK  DI // *Tokens
#define MACH R8 // *Grammar, which starts with its machine
#define LANE R9 // *lane
#define POS  R10 // the next byte
// AX, CX and R11 to R15 are scratch where a file gives them no other use.

#define NIBBLE     Y8 // 0x0f in each byte
#define HIGH       Y9 // the lanes' sets
#define NAME       Y10
#define TOP        Y11
#define FIRST      Y12
#define NOT_SECOND Y13
#define DOT        Y6 // these two only around CHECK_LABELS
#define DASH       Y7
// Y0 to Y4 are scratch.

#define SETS(field) (machine_Sets+field)(MACH)
#define CUT(index) Tokens_cuts(TOK)(index*4)
#define END_CUT    (Tokens_cuts+4*const_endCut)(TOK)

DATA nibble<>+0(SB)/8, $0x0f0f0f0f0f0f0f0f
DATA nibble<>+8(SB)/8, $0x0f0f0f0f0f0f0f0f
GLOBL nibble<>(SB), RODATA|NOPTR, $16

#define LOAD_SETS \
	VBROADCASTI128 nibble<>(SB), NIBBLE;    \
	VBROADCASTI128 SETS(sets_High), HIGH;   \
	VBROADCASTI128 SETS(sets_Name), NAME;   \
	VBROADCASTI128 SETS(sets_First), FIRST; \
	VPBROADCASTB   SETS(sets_NotInSecond), NOT_SECOND

// WINDOW loads bytes, and the bits that the high half of a set asks of each.
#define WINDOW(from, high, bytes, wanted) \
	VMOVDQU from, bytes;            \
	VPSRLW  $4, bytes, wanted;      \
	VPAND   NIBBLE, wanted, wanted; \
	VPSHUFB wanted, high, wanted

// MEMBERS sets a bit in mask for each byte of a window that is in the set.
#define MEMBERS(set, bytes, wanted, mask) \
	VPSHUFB   bytes, set, Y4; \
	VPAND     wanted, Y4, Y4; \
	VPCMPEQB  wanted, Y4, Y4; \
	VPMOVMSKB Y4, mask

// EQUALS sets a bit in mask for each of bytes that equals its twin in other.
#define EQUALS(other, bytes, mask) \
	VPCMPEQB  other, bytes, Y4; \
	VPMOVMSKB Y4, mask

// PICK_LANE lets two bytes choose the lane, and eight confirm it.
#define PICK_LANE(otherwise) \
	MOVBLZX (SRC), AX;                         \
	MOVBLZX 4(SRC), CX;                        \
	ADDQ    MACH, CX;                          \
	MOVBLZX machine_LaneByKey(CX)(AX*2), LANE; \
	SHLL    $8, LANE; /* lane__size */         \
	ADDQ    machine_Lanes(MACH), LANE;         \
	MOVQ    (SRC), AX;                         \
	ANDQ    lane_PrefixMask(LANE), AX;         \
	CMPQ    AX, lane_Prefix(LANE);             \
	JNE     otherwise

// CHECK_LABELS takes masks from POS: R11 of the bytes that stop the name, R12 of
// dots, R13 of dashes and AX of the bytes that may start a last label. Neither
// the name's first byte nor one after a dot or dash may be a dot, a dash or its
// end. Of two masks of label starts, the greater holds the last label.
#define CHECK_LABELS(otherwise) \
	ORQ     R12, R13;           \
	LEAQ    1(R12)(R12*1), R12; \
	BLSMSKQ R11, CX;            \
	ANDQ    CX, R12;            \
	ANDQ    R12, AX;            \
	XORQ    AX, R12;            \
	CMPQ    AX, R12;            \
	JLS     otherwise;          \
	LEAQ    1(R13)(R13*1), AX;  \
	ANDQ    CX, AX;             \
	ORQ     R11, R13;           \
	TESTQ   AX, R13;            \
	JNZ     otherwise

#define LOAD_LABEL_SETS \
	VBROADCASTI128 SETS(sets_Top), TOP; \
	VPBROADCASTB   SETS(sets_Dot), DOT; \
	VPBROADCASTB   SETS(sets_Dash), DASH

// FINISH copies the outcome at AX and where the scan stopped to the tokens.
#define FINISH(offset, stop) \
	VMOVDQU (offset+outcome_Layout)(AX), X0; \
	VMOVDQU X0, Tokens_layout(TOK);          \
	MOVBLZX (offset+outcome_Valid)(AX), AX;  \
	MOVB    AX, Tokens_valid(TOK);           \
	MOVL    stop, END_CUT
