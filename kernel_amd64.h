// What the files of the AVX2 kernel share.

#define SRC  SI // the input
#define LEN  BX // its length
#define TOK  DI // *Tokens
#define MACH R8 // *Grammar, which starts with its machine
#define LANE R9 // *lane
#define POS  R10 // the next byte
#define LAST DX // in a single scan, the last position at which a window may start
#define ROW  R11 // the state in which the walk starts or stops
// AX, CX and R11 to R15 are scratch where a file gives them no other use.

#define NIBBLE Y8 // 0x0f in each byte
#define HIGH   Y9 // the lanes' sets
#define NAME   Y10
#define FIRST  Y12
#define NUMBER Y11 // only after LOAD_NUMBER
// Y0 to Y4 are scratch.

#define SETS(field) (machine_Sets+field)(MACH)
#define CUT(index) Tokens_cuts(TOK)(index*4)
#define END_CUT    (Tokens_cuts+4*const_endCut)(TOK)

DATA nibble<>+0(SB)/8, $0x0f0f0f0f0f0f0f0f
DATA nibble<>+8(SB)/8, $0x0f0f0f0f0f0f0f0f
GLOBL nibble<>(SB), RODATA|NOPTR, $16

#define LOAD_SETS \
	VBROADCASTI128 nibble<>(SB), NIBBLE;  \
	VBROADCASTI128 SETS(sets_High), HIGH; \
	VBROADCASTI128 SETS(sets_Name), NAME; \
	VBROADCASTI128 SETS(sets_First), FIRST

#define LOAD_NUMBER VBROADCASTI128 SETS(sets_Number), NUMBER

#define FETCH_AHEAD(offset) PREFETCHT0 (const_fetchAhead+offset)(SRC)(POS*1)

// CLAMP lowers a position to LAST.
#define CLAMP(at) \
	CMPQ    at, LAST; \
	CMOVQHI LAST, at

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

// NUMBERS is MEMBERS for the Number set.
#define NUMBERS(bytes, mask) \
	VPSHUFB bytes, NUMBER, Y4; \
	EQUALS(Y4, bytes, mask)

// LANE_AT turns a lane's index into its address.
#define LANE_AT(index) \
	SHLL $8, index; /* lane__size */ \
	ADDQ machine_Lanes(MACH), index

// NEEDS_TURN loads the index of a turn's lane into R13.
#define NEEDS_TURN(offset, base, otherwise) \
	MOVBLZX (offset+turn_Lane)(base), R13; \
	TESTL   R13, R13;                      \
	JZ      otherwise

// MATCH_PREFIX compares eight bytes with the prefix of LANE.
#define MATCH_PREFIX(from, otherwise) \
	MOVQ from, AX;                  \
	ANDQ lane_PrefixMask(LANE), AX; \
	CMPQ AX, lane_Prefix(LANE);     \
	JNE  otherwise

// PICK_LANE lets two bytes choose the lane, and eight confirm it.
#define PICK_LANE(otherwise) \
	MOVBLZX (SRC), AX;                         \
	MOVBLZX 4(SRC), CX;                        \
	ADDQ    MACH, CX;                          \
	MOVBLZX machine_LaneByKey(CX)(AX*2), LANE; \
	LANE_AT(LANE);                             \
	MATCH_PREFIX((SRC), otherwise)

// NEXT_LANE tries the next lane that has the key of LANE.
#define NEXT_LANE(differs, none) \
	MOVBLZX lane_SameKey(LANE), LANE; \
	TESTL   LANE, LANE;               \
	JZ      none;                     \
	LANE_AT(LANE);                    \
	MATCH_PREFIX((SRC), differs)

// FIRST_STEP loads the first byte's step into ROW, and sets the zero flag if it
// has none. It leaves the table in CX.
#define FIRST_STEP \
	MOVBLZX (SRC), AX;                     \
	MOVBLZX machine_Class(MACH)(AX*1), AX; \
	MOVQ    machine_Steps(MACH), CX;       \
	MOVL    (CX)(AX*4), ROW;               \
	TESTL   ROW, ROW

#define OF_WORD(field) (machine_Word+field)(MACH)

// MATCH_WORD matches a word, and then the prefix of the word's lane. Unless it goes
// to noWord, POS is after the word and ROW has its step.
#define MATCH_WORD(noWord, noSeparator) \
	/* The word must have two bytes, and leave room for eight more in its window. */ \
	VBROADCASTI128 OF_WORD(word_High), Y2; \
	VBROADCASTI128 OF_WORD(word_Low), Y3; \
	WINDOW((SRC), Y2, Y0, Y1); \
	MEMBERS(Y3, Y0, Y1, POS); \
	NOTQ           POS; \
	TZCNTQ         POS, POS; \
	LEAL           -2(POS), AX; \
	CMPL           AX, $(32-8-2); \
	JHI            noWord; \
	/* Two steps show whether the grammar has a rule of its own for this word. */ \
	FIRST_STEP; \
	JZ             noWord; \
	SHRL           $const_rowShift, ROW; \
	MOVBLZX        1(SRC), AX; \
	MOVBLZX        machine_Class(MACH)(AX*1), AX; \
	ADDL           ROW, AX; \
	MOVL           (CX)(AX*4), ROW; \
	CMPL           ROW, OF_WORD(word_Step); \
	JNE            noWord; \
	MOVBLZX        OF_WORD(word_Turn+turn_Lane), LANE; \
	LANE_AT(LANE); \
	MATCH_PREFIX((SRC)(POS*1), noSeparator)

// PASS_PREFIX does what the walk would do on the prefix of LANE.
#define PASS_PREFIX \
	VMOVDQU lane_Cuts(LANE), X0;  \
	VMOVDQU X0, Tokens_cuts(TOK); \
	MOVL    lane_NameStart(LANE), POS

// ENTER_LANE makes ready for followLane. NameWindow is known before the lane is.
#define ENTER_LANE \
	PASS_PREFIX; \
	MOVL SETS(sets_NameWindow), AX

// LABEL_MASKS finds the dots, dashes and numbers of the window in Y0.
#define LABEL_MASKS \
	EQUALS(SETS(sets_Dot), Y0, R12);  \
	EQUALS(SETS(sets_Dash), Y0, R13); \
	NUMBERS(Y0, AX)

// CHECK_LABELS jumps to good or bad. It takes masks from the name's start: R11 of
// the bytes that stop it, R12 of dots, R13 of dashes and AX of numbers.
#define CHECK_LABELS(good, bad) \
	/* No dot or dash may come first, last or after another. An empty name has no first byte. */ \
	ORQ     R12, R13;                                                                            \
	LEAQ    1(R13)(R13*1), CX;                                                                   \
	BTL     $0, R11;                                                                             \
	SBBQ    $0, CX;                                                                              \
	ORQ     R11, R13;                                                                            \
	ANDQ    CX, R13;                                                                             \
	BLSMSKQ R11, CX;                                                                             \
	TESTQ   CX, R13;                                                                             \
	JNZ     bad;                                                                                 \
	/* Of two masks of label starts, the greater holds the last label. */                        \
	LEAQ    1(R12)(R12*1), R13;                                                                  \
	ANDQ    CX, R13;                                                                             \
	ANDNQ   R13, AX, R12;                                                                        \
	XORQ    R12, R13;                                                                            \
	CMPQ    R12, R13;                                                                            \
	JHI     good;                                                                                \
	/* That one starts with a number, so the whole name must be numbers and dots. */             \
	POPCNTQ R13, R12;                                                                            \
	CMPB    R12, lane_NumberLabels(LANE);                                                        \
	JNE     bad;                                                                                 \
	SHRQ    $1, R13;                                                                             \
	ORQ     R11, AX;                                                                             \
	ORQ     R13, AX;                                                                             \
	ANDNQ   CX, AX, AX;                                                                          \
	JZ      good;                                                                                \
	JMP     bad

// WALK leaves the rest of the input to the table, from POS and a state.
#define WALK(row) \
	MOVL row, ROW; \
	XORL AX, AX;   \
	JMP  ·walkTable(SB)

// FINISH copies the outcome at AX and where the scan stopped to the tokens.
#define FINISH(offset, stop) \
	VMOVDQU (offset+outcome_Layout)(AX), X0; \
	VMOVDQU X0, Tokens_layout(TOK);          \
	MOVBLZX (offset+outcome_Valid)(AX), AX;  \
	MOVB    AX, Tokens_valid(TOK);           \
	MOVL    stop, END_CUT
