// How the steps of a batch find a URL's lane. The single scan, in the root's scan_amd64.s,
// does it the same way, but assembly can include no file of another package.

#define SRC  SI // the URL in hand
#define LEN  BX // its length
#define TOK  DI // its urllex.Tokens
#define MACH R8 // *automaton.Machine
#define LANE R9 // *lane
#define POS  R10 // the next byte
#define ROW  R11 // a state
// AX, CX and R11 to R13 are scratch.

#define NIBBLE Y8 // 0x0f in each byte
#define HIGH   Y9 // the lanes' sets
#define NAME   Y10
#define FIRST  Y12
// Y0 to Y4 are scratch.

#define SETS(field) (machine_Sets+field)(MACH)

DATA nibble<>+0(SB)/8, $0x0f0f0f0f0f0f0f0f
DATA nibble<>+8(SB)/8, $0x0f0f0f0f0f0f0f0f
GLOBL nibble<>(SB), RODATA|NOPTR, $16

#define LOAD_SETS \
	VBROADCASTI128 nibble<>(SB), NIBBLE;  \
	VBROADCASTI128 SETS(sets_High), HIGH; \
	VBROADCASTI128 SETS(sets_Name), NAME; \
	VBROADCASTI128 SETS(sets_First), FIRST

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
