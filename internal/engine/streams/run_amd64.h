// What the AVX2 and AVX-512 kernels share. round.go explains stretches and tiles,
// and movesFrom in prove.go defines the instructions. A tile is eight vectors.
//
// For each tile, a kernel does four things:
//
//	arrange   load 64 bytes of each stretch, and sort them into eight vectors
//	classify  turn those into one vector of each group's streams; both, eight times
//	execute   run the instructions
//	report    note the line feeds and the unaccepted lines in the Round
//
// Each kernel defines VECTOR, its size in bytes, and SLOT_SHIFT.

// AX is scratch.
#define PROGRAM R8  // *Program
#define ROUND   R9  // *Round
#define TEXT_AT R10 // the buffer, plus how far each stretch has been read
#define SLOTS   R11 // the slots, on the stack; the carries follow them
#define WORDS   R12 // the words of all stretches that are still to do
#define NOTES   DX  // where the Round's notes go on
#define AHEAD   R13 // text of the next round, to prefetch
#define ITEM    R14 // the group or instruction
#define LAST    R15 // the end of the groups or instructions
#define OPERAND DI  // the slot that is read or written
#define LAYER   SI  // *Layer
#define CARRY   BX  // the next Step's or Star's carry: 0 or 1 in each word
#define OFFSET  CX  // of a vector in its slot

#define SLOT(n) ((n)<<SLOT_SHIFT)
#define CARRIES SLOT(const_maxSlots)(SLOTS)

// ENTER aligns the slots to a cache line.
#define ENTER \
	LEAQ 63(SP), SLOTS;             \
	ANDQ $-64, SLOTS;               \
	MOVQ Round_End(ROUND), AHEAD;   \
	ADDQ TEXT_AT, AHEAD;            \
	MOVQ Round_words(ROUND), WORDS; \
	MOVQ Round_aligned(ROUND), AX;  \
	LEAQ Round_notes(ROUND)(AX*8), NOTES

// TILE_DONE sets the zero flag after the last tile.
#define TILE_DONE \
	SHLQ $8, Round_flag(ROUND); \
	ADDQ $(3*SLOT(1)), NOTES;   \
	SUBQ $(SLOT(1)/8), WORDS

// A prefetch is a hint: it reads nothing, and cannot fault. The next round is
// asked for a little at a time, as a burst would stall the work.
#define PREFETCH_2_LINES(at) \
	PREFETCHT1 at(AHEAD); \
	PREFETCHT1 (at+64)(AHEAD)

// STRETCH makes UNREAD the text of stretch n.
#define STRETCH(n) MOVQ (Round_starts+8*n)(ROUND), AX
#define UNREAD(at) at(TEXT_AT)(AX*1)

// FIRST_OF points ITEM and LAST at the ends of one of the program's slices.
#define FIRST_OF(slice, size) \
	MOVQ   slice(PROGRAM), ITEM;     \
	MOVQ   (slice+8)(PROGRAM), LAST; \
	IMUL3Q $size, LAST, LAST;        \
	ADDQ   ITEM, LAST

// FIND points OPERAND at a slot.
#define FIND(slot) \
	MOVBLZX slot, OPERAND;        \
	SHLL    $SLOT_SHIFT, OPERAND; \
	ADDQ    SLOTS, OPERAND

// NEXT goes on to the next instruction, or to the report.
#define NEXT \
	ADDQ $Instruction__size, ITEM; \
	CMPQ ITEM, LAST;               \
	JNE  execute;                  \
	JMP  report
