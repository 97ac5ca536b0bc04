// What the files of the NEON kernel share.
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
#define LAST R2 // in a single scan, the last position at which a window may start
#define ROW  R7 // the state in which the walk starts or stops
#define NEXT R25 // the index of a turn's lane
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
#define NUMBER     V29
// V0 to V15 are scratch.

#define SETS(field) (machine_Sets+field)(MACH)

#define CONSTANTS \
	VMOVI $0x8f, INDEX.B16;         \
	MOVD  $0x8040201008040201, R11; \
	VDUP  R11, WEIGHTS.D2

// LOAD_SET loads a vector of the lanes' sets.
#define LOAD_SET(field, vector) \
	ADD  $(machine_Sets+field), MACH, R15; \
	VLD1 (R15), [vector.B16]

// The first four sets lie side by side, in the order of their registers.
#define LOAD_SETS \
	CONSTANTS;                                               \
	ADD  $(machine_Sets+sets_High), MACH, R15;               \
	VLD1 (R15), [HIGH.B16, NAME.B16, FIRST.B16, DIGITS.B16]; \
	LOAD_SET(sets_NotInSecond, NOT_SECOND)

#define LOAD_LABEL_SETS \
	LOAD_SET(sets_Dot, DOT); \
	LOAD_SET(sets_Dash, DASH)

#define FETCH_AHEAD(from) PRFM const_fetchAhead(from), PLDL1KEEP

// CLAMP sets at to the lesser of from and LAST.
#define CLAMP(from, at) \
	CMP  LAST, from; \
	CSEL HI, LAST, from, at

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

// WINDOW_EQUALS and WINDOW_NUMBERS give a window's mask of one byte, and of the Number set.
#define WINDOW_EQUALS(other, mask) \
	EQUALS(other, V0, V8); \
	EQUALS(other, V1, V9); \
	FOLD32(V8, V9, mask)

#define WINDOW_NUMBERS(mask) \
	LOAD_SET(sets_Number, NUMBER);      \
	VTBL V12.B16, [NUMBER.B16], V8.B16; \
	VTBL V13.B16, [NUMBER.B16], V9.B16; \
	EQUALS(V0, V8, V8);                 \
	EQUALS(V1, V9, V9);                 \
	FOLD32(V8, V9, mask)

// NUMBERS_AT loads a window for its numbers alone.
#define NUMBERS_AT(at, mask) \
	ADD  at, SRC, R15;               \
	VLD1 (R15), [V0.B16, V1.B16];    \
	VAND INDEX.B16, V0.B16, V12.B16; \
	VAND INDEX.B16, V1.B16, V13.B16; \
	WINDOW_NUMBERS(mask)

// PORT_LENGTH turns R7, the bytes that stop a port, into a length that the lane allows.
#define PORT_LENGTH(bad) \
	TBNZ  $0, R7, bad;                \
	TRAILING_ZEROS(R7);               \
	MOVBU lane_PortLength(LANE), R11; \
	CMP   R11, R7;                    \
	BHI   bad

// CHECK_LABELS takes masks from the name's start: R7 of the bytes that stop it,
// R8 of dots and R9 of dashes. No dot or dash may come first, last or after
// another. A mask is dear here, so the last label's first byte is
// looked up by itself; if it is a number, the name goes to numeric. An empty name
// at the input's end has no such byte, so byte 0 is read instead.
#define CHECK_LABELS(start, numeric, bad) \
	SUB   $1, R7, R13;                 \
	EOR   R7, R13;                     \
	ORR   R8, R9;                      \
	MVN   R7, R15;                     \
	AND   $1, R15;                     \
	ORR   R9<<1, R15, R11;             \
	AND   R13, R11;                    \
	ORR   R7, R9;                      \
	TST   R11, R9;                     \
	BNE   bad;                         \
	LSL   $1, R8, R9;                  \
	ORR   $1, R9;                      \
	AND   R13, R9;                     \
	CLZ   R9, R11;                     \
	EOR   $63, R11;                    \
	ADD   start, R11;                  \
	CMP   LEN, R11;                    \
	CSEL  LO, R11, ZR, R11;            \
	MOVBU (SRC)(R11), R11;             \
	ADD   MACH, R11;                   \
	MOVBU machine_NameBytes(R11), R11; \
	TST   $const_isNumber, R11;        \
	BNE   numeric

// CHECK_NUMERIC goes on from CHECK_LABELS, with the mask of numbers in R11. The
// whole name must be numbers and dots, and have the lane's count of labels.
#define CHECK_NUMERIC(bad) \
	ORR     R7, R11;                      \
	ORR     R8, R11;                      \
	BICS    R11, R13, ZR;                 \
	BNE     bad;                          \
	FMOVD   R9, F8;                       \
	VCNT    V8.B8, V8.B8;                 \
	VUADDLV V8.B8, V8;                    \
	VMOV    V8.H[0], R9;                  \
	MOVBU   lane_NumberLabels(LANE), R11; \
	CMP     R9, R11;                      \
	BNE     bad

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

// LANE_AT turns a lane's index into its address.
#define LANE_AT(index, address) \
	MOVD machine_Lanes(MACH), R15; \
	ADD  index<<8, R15, address // lane__size

// NEEDS_TURN loads the index of a turn's lane into NEXT.
#define NEEDS_TURN(offset, base, otherwise) \
	MOVBU (offset+turn_Lane)(base), NEXT; \
	CBZ   NEXT, otherwise

// IS_COLON jumps unless the byte at a position is Colon.
#define IS_COLON(at, otherwise) \
	MOVBU (SRC)(at), R12;        \
	MOVBU SETS(sets_Colon), R13; \
	CMP   R12, R13;              \
	BNE   otherwise

// MATCH_PREFIX compares eight bytes with the prefix of LANE.
#define MATCH_PREFIX(from, otherwise) \
	MOVD from, R11;                      \
	LDP  lane_Prefix(LANE), (R12, R13);  \
	AND  R13, R11; /* lane_PrefixMask */ \
	CMP  R12, R11;                       \
	BNE  otherwise

// PICK_LANE lets two bytes choose the lane, and eight confirm it.
#define PICK_LANE(otherwise) \
	MOVBU (SRC), R11;                  \
	MOVBU 4(SRC), R12;                 \
	ADD   R11<<1, MACH, R11;           \
	ADD   R12, R11;                    \
	MOVBU machine_LaneByKey(R11), R11; \
	LANE_AT(R11, LANE);                \
	MATCH_PREFIX((SRC), otherwise)

// NEXT_LANE tries the next lane that has the key of LANE.
#define NEXT_LANE(differs, none) \
	MOVBU lane_SameKey(LANE), R11; \
	CBZ   R11, none;               \
	LANE_AT(R11, LANE);            \
	MATCH_PREFIX((SRC), differs)

#define OF_WORD(field) (machine_Word+field)(MACH)

// FIRST_STEP loads the first byte's step into ROW. It leaves the table in R12.
#define FIRST_STEP \
	MOVBU (SRC), R11;                                \
	MOVBU (MACH)(R11), R11; /* machine_Class is 0 */ \
	MOVD  machine_Steps(MACH), R12;                  \
	MOVWU (R12)(R11<<2), ROW

// MATCH_WORD matches a word, and then the prefix of the word's lane. Unless it goes
// to noWord, POS is after the word and ROW has its step.
#define MATCH_WORD(noWord, noSeparator) \
	/* The word must have two bytes, and leave room for eight more in its window. */ \
	ADD   $(machine_Word+word_High), MACH, R15; \
	VLD1  (R15), [V6.B16, V7.B16]; /* and word_Low */ \
	WINDOW(ZR, V6); \
	WINDOW_MEMBERS(V7, POS); \
	MVN   POS, POS; \
	TRAILING_ZEROS(POS); \
	SUB   $2, POS, R11; \
	CMP   $(32-8-2), R11; \
	BHI   noWord; \
	/* Two steps show whether the grammar has a rule of its own for this word. */ \
	FIRST_STEP; \
	CBZ   ROW, noWord; \
	MOVBU 1(SRC), R11; \
	MOVBU (MACH)(R11), R11; \
	ADD   ROW>>const_rowShift, R11; \
	MOVWU (R12)(R11<<2), ROW; \
	MOVWU OF_WORD(word_Step), R11; \
	CMP   R11, ROW; \
	BNE   noWord; \
	MOVBU OF_WORD(word_Turn+turn_Lane), R11; \
	LANE_AT(R11, LANE); \
	MATCH_PREFIX((SRC)(POS), noSeparator)

// PASS_PREFIX does what the walk would do on the prefix of LANE.
#define PASS_PREFIX \
	ADD   $Tokens_cuts, TOK, CUTS; \
	LDP   lane_Cuts(LANE), (R11, R12); \
	STP   (R11, R12), (CUTS); \
	MOVWU lane_NameStart(LANE), POS

// CHECK_EMPTY jumps if R7 stops the name at once, and the lane needs one.
#define CHECK_EMPTY(bad) \
	MOVBU lane_NeedsName(LANE), R11; \
	TST   R11, R7;                   \
	BNE   bad

// ENTER_LANE makes ready for followLane. NameWindow is known before the lane is.
#define ENTER_LANE \
	PASS_PREFIX; \
	MOVWU SETS(sets_NameWindow), R11

// WALK leaves the rest of the input to the table, from POS and ROW.
#define WALK \
	MOVD ZR, R11; \
	JMP  ·walkTable(SB)

#define WALK_FROM_START \
	ADD  $Tokens_cuts, TOK, CUTS; \
	MOVD ZR, POS;                 \
	MOVD ZR, ROW;                 \
	WALK
