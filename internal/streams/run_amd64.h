// What the AVX2 and AVX-512 kernels share. round.go explains stretches and tiles,
// and movesFrom in prove.go defines the instructions.
//
// For each tile, a kernel does four things:
//
//	arrange   load the text, and store its nibbles in the first 16 slots
//	classify  turn those into eight streams for each group
//	execute   run the instructions
//	report    note the line feeds and the unaccepted lines in the Round

#define PROGRAM R8  // *Program
#define ROUND   R9  // *Round
#define TEXT_AT R10 // the buffer, plus how far each stretch has been read
#define SLOTS   R11 // the slots, on the stack; the carries follow them
#define DONE    R12 // the bytes of each of the Round's streams that are filled
#define AHEAD   R13 // text of the next round, to prefetch
#define ITEM    R14 // the group or instruction
#define LAST    R15 // the end of the groups or instructions
#define OUT     DI  // the stream that is written
#define IN_A    SI  // the streams that are read
#define IN_B    DX
#define CARRY   BX  // the instruction's carry: 0 or 1 in each word
#define OFFSET  CX  // of a vector in its slot

#define SLOT(n)    ((n)*const_slotBytes)
#define LOWS(i)    SLOT(i)(SLOTS)(OFFSET*1)
#define HIGHS(i)   SLOT(8+i)(SLOTS)(OFFSET*1)
#define CARRIES    SLOT(const_maxSlots)(SLOTS)

// ENTER aligns the slots to a cache line.
#define ENTER \
	LEAQ 63(SP), SLOTS; \
	ANDQ $-64, SLOTS;   \
	XORL DONE, DONE

// FIND_AHEAD aims AHEAD as far into the next round as the tile is into this one.
#define FIND_AHEAD \
	MOVQ buf+16(FP), AHEAD;       \
	ADDQ Round_End(ROUND), AHEAD; \
	LEAQ (AHEAD)(DONE*8), AHEAD

// A prefetch is a hint: it reads nothing, and cannot fault. Each part of the
// work asks for a little, as a burst would stall it.
#define PREFETCH_2_LINES \
	PREFETCHT1 (AHEAD);   \
	PREFETCHT1 64(AHEAD); \
	SUBQ       $-128, AHEAD

// STRETCH points AX at the unread text of stretch n.
#define STRETCH(n) \
	MOVQ (Round_starts+8*n)(ROUND), AX; \
	ADDQ TEXT_AT, AX

// FIRST_OF points ITEM and LAST at the ends of one of the program's slices.
#define FIRST_OF(slice, size) \
	MOVQ   slice(PROGRAM), ITEM;     \
	MOVQ   (slice+8)(PROGRAM), LAST; \
	IMUL3Q $size, LAST, LAST;        \
	ADDQ   ITEM, LAST

// STREAM turns the number of a slot into its address.
#define STREAM(number, address) \
	MOVBLZX number, address;            \
	SHLL    $const_slotShift, address; \
	ADDQ    SLOTS, address

// DISPATCH decodes an instruction. It falls through for a Step.
#define DISPATCH \
	STREAM(Instruction_Out(ITEM), OUT);  \
	STREAM(Instruction_A(ITEM), IN_A);   \
	STREAM(Instruction_B(ITEM), IN_B);   \
	MOVBLZX Instruction_Op(ITEM), AX;    \
	CMPL    AX, $const_Star;             \
	JEQ     star;                        \
	JHI     logic

// NEXT goes on to the next instruction, or to the report.
#define NEXT(vectorBytes) \
	ADDQ $vectorBytes, CARRY;      \
	ADDQ $Instruction__size, ITEM; \
	CMPQ ITEM, LAST;               \
	JNE  execute;                  \
	JMP  report

// MORE_TILES compares for a JNE.
#define MORE_TILES \
	MOVQ Round_tiles(ROUND), AX; \
	SHLQ $const_slotShift, AX;   \
	CMPQ DONE, AX
