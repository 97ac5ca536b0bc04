// What scan_arm64.s and lines_arm64.s share.
//
// A window is two vectors here. NEON cannot move a bit of each byte to a
// register, so a test leaves a weight of 1, 2, ... 128 in each byte that passes,
// and pairwise adds fold the weights into a mask.

#define SRC  R0 // the input
#define LEN  R1 // its length
#define TOK  R3 // *Tokens
#define MACH R4 // *Grammar, which starts with its machine
#define LANE R5 // *lane
#define POS  R6 // the next byte
#define CUTS R10 // the tokens' cuts
// R7 to R9 and R11 to R15 are scratch where a file gives them no other use.

#define INDEX      V16 // 0x8f in each byte: a high byte then misses the table
#define WEIGHTS    V17
#define HIGH       V18 // the lanes' sets
#define NAME       V19
#define FIRST      V20
#define DIGITS     V21
#define NOT_SECOND V22
#define DOT        V27
#define DASH       V28
// V0 to V15 are scratch.

#define SETS(field) (machine_Sets+field)(MACH)

#define CONSTANTS \
	VMOVI $0x8f, INDEX.B16;         \
	MOVD  $0x8040201008040201, R11; \
	VDUP  R11, WEIGHTS.D2

// The four sets lie side by side, in the order of their registers. So do the
// dot and the dash.
#define LOAD_SETS \
	CONSTANTS;                                                \
	ADD   $(machine_Sets+sets_High), MACH, R15;               \
	VLD1  (R15), [HIGH.B16, NAME.B16, FIRST.B16, DIGITS.B16]; \
	ADD   $(machine_Sets+sets_NotInSecond), MACH, R15;        \
	VLD1R (R15), [NOT_SECOND.B16]

#define LOAD_LABEL_SETS \
	ADD   $(machine_Sets+sets_Dot), MACH, R15; \
	VLD2R (R15), [DOT.B16, DASH.B16]

// NIBBLES turns bytes into table indexes, and gives the bits that the high half
// of a set asks of each.
#define NIBBLES(high, bytes, indexes, wanted) \
	VUSHR $4, bytes.B16, wanted.B16;          \
	VTBL  wanted.B16, [high.B16], wanted.B16; \
	VAND  INDEX.B16, bytes.B16, indexes.B16

// WINDOW loads V0 and V1, with their indexes in V12 and V13, and the bits wanted
// of them in V4 and V5. A second window goes in the registers after each.
#define WINDOW(at, high) \
	ADD  at, SRC, R15;            \
	VLD1 (R15), [V0.B16, V1.B16]; \
	NIBBLES(high, V0, V12, V4);   \
	NIBBLES(high, V1, V13, V5)

// MEMBERS weighs the bytes that are in the set; EQUALS those equal to other.
#define MEMBERS(set, indexes, wanted, out) \
	VTBL indexes.B16, [set.B16], out.B16; \
	VAND wanted.B16, out.B16, out.B16;    \
	EQUALS(wanted, out, out)

#define EQUALS(other, bytes, out) \
	VCMEQ other.B16, bytes.B16, out.B16; \
	VAND  WEIGHTS.B16, out.B16, out.B16

// FOLD32 and FOLD64 turn two or four weighed vectors into a mask.
#define FOLD32(a, b, mask) \
	VADDP b.B16, a.B16, a.B16; \
	VADDP a.B16, a.B16, a.B16; \
	VADDP a.B16, a.B16, a.B16; \
	VMOV  a.S[0], mask

#define FOLD64(a, b, c, d, mask) \
	VADDP b.B16, a.B16, a.B16; \
	VADDP d.B16, c.B16, c.B16; \
	VADDP c.B16, a.B16, a.B16; \
	VADDP a.B16, a.B16, a.B16; \
	VMOV  a.D[0], mask

#define WINDOW_MEMBERS(set, mask) \
	MEMBERS(set, V12, V4, V8); \
	MEMBERS(set, V13, V5, V9); \
	FOLD32(V8, V9, mask)

// WINDOW_SEPARATORS leaves a window's dots in R8 and its dashes in R9.
#define WINDOW_SEPARATORS \
	EQUALS(DOT, V0, V8);          \
	EQUALS(DOT, V1, V9);          \
	EQUALS(DASH, V0, V10);        \
	EQUALS(DASH, V1, V11);        \
	FOLD64(V8, V9, V10, V11, R8); \
	LSR   $32, R8, R9;            \
	MOVWU R8, R8

// CHECK_LABELS takes masks from POS: R7 of the bytes that stop the name, R8 of
// dots and R9 of dashes. Neither the name's first byte nor one after a dot or
// dash may be a dot, a dash or its end. A mask is dear here, so the last label's
// first byte is looked up in Top by itself, which leaves high bytes to the walk.
#define CHECK_LABELS(otherwise) \
	SUB   $1, R7, R13;                       \
	EOR   R7, R13;                           \
	ORR   R8, R9;                            \
	MOVD  $1, R15;                           \
	ORR   R9<<1, R15, R11;                   \
	AND   R13, R11;                          \
	ORR   R7, R9;                            \
	TST   R11, R9;                           \
	BNE   otherwise;                         \
	ORR   R8<<1, R15, R8;                    \
	AND   R13, R8;                           \
	CLZ   R8, R8;                            \
	EOR   $63, R8;                           \
	ADD   POS, SRC, R12;                     \
	MOVBU (R12)(R8), R12;                    \
	AND   $15, R12, R11;                     \
	ADD   MACH, R11;                         \
	MOVBU (machine_Sets+sets_Top)(R11), R11; \
	LSR   $4, R12;                           \
	LSR   R12, R11;                          \
	TBZ   $0, R11, otherwise

#define TRAILING_ZEROS(mask) \
	RBIT mask, mask; \
	CLZ  mask, mask

// FINISH copies the outcome at R11 and where the scan stopped to the tokens.
#define FINISH(offset, stop) \
	LDP   (offset+outcome_Layout)(R11), (R12, R13); \
	STP   (R12, R13), Tokens_layout(TOK);           \
	MOVBU (offset+outcome_Valid)(R11), R11;         \
	MOVB  R11, Tokens_valid(TOK);                   \
	MOVW  stop, (4*const_endCut)(CUTS)

// PICK_LANE lets two bytes choose the lane, and eight confirm it.
#define PICK_LANE(otherwise) \
	MOVBU (SRC), R11;                     \
	MOVBU 4(SRC), R12;                    \
	ADD   R11<<1, MACH, R11;              \
	ADD   R12, R11;                       \
	MOVBU machine_LaneByKey(R11), R11;    \
	MOVD  machine_Lanes(MACH), LANE;      \
	ADD   R11<<8, LANE; /* lane__size */  \
	MOVD  (SRC), R11;                     \
	LDP   lane_Prefix(LANE), (R12, R13);  \
	AND   R13, R11; /* lane_PrefixMask */ \
	CMP   R12, R11;                       \
	BNE   otherwise
