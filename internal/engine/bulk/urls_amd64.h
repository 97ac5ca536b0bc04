// What the steps share that take one URL at a time. The other
// registers are those of lanes_amd64.h.

#define NOTES R15 // *notes
#define INDEX R14 // of the URL in hand
#define WHICH DX // a bit for each URL that is still to do
#define PLACES BX // until the runs: the URL's early places, a byte each

// OF_URL is the entry of the URL in hand, in one of the batch's arrays of words.
#define OF_URL(array) (array)(NOTES)(INDEX*4)
#define ARRAY         (4*const_Size)
#define PLACE(place)  (notes_places+place)(NOTES)(INDEX*8)

// LOAD_SRC needs the buffer to be the third argument.
#define LOAD_SRC \
	MOVL OF_URL(notes_safeStarts), SRC; \
	ADDQ buf_base+16(FP), SRC

// TAKE_URL takes the first URL off WHICH, and points SRC at it.
#define TAKE_URL(none) \
	TZCNTQ WHICH, INDEX; \
	JCS    none;         \
	BLSRQ  WHICH, WHICH; \
	LOAD_SRC

// FIND_ENDING loads the offset of the URL's ending into AX. LANE is the first lane.
#define FIND_ENDING \
	MOVL    OF_URL(notes_entries), AX;    \
	MOVBLZX lane_Endings(LANE)(AX*1), AX; \
	SHLL    $6, AX // ending__size

// SET_PLACE puts a position into an empty place.
#define SET_PLACE(shift, position) \
	MOVBLZX shift, AX;        \
	SHLXQ   AX, position, AX; \
	ORQ     AX, PLACES

#define NAME_START_SHIFT (8*const_nameStartPlace)

#define SET_NAME_START \
	ANDL $(1<<NAME_START_SHIFT-1), PLACES; \
	MOVL POS, AX;                          \
	SHLL $NAME_START_SHIFT, AX;            \
	ORL  AX, PLACES

#define NOTE_LANE \
	SUBQ machine_Lanes(MACH), LANE;        \
	MOVL LANE, OF_URL(notes_lanes);        \
	MOVL PLACES, OF_URL(notes_earlyPlaces)

// FETCH_AHEAD asks for text that a later batch will read, and for the tokens that this one will write.
#define FETCH_AHEAD(text) \
	PREFETCHT0 const_fetchAhead(text);      \
	PREFETCHT0 (const_fetchAhead+64)(text); \
	PREFETCHT0 (TOK);                       \
	ADDQ       stride+40(FP), TOK

// WRITE_ENDING writes the URL's tokens. It shuffles the places into the cuts, and keeps the words before those.
#define WRITE_ENDING(ending) \
	VPBROADCASTQ PLACE(0), Y0;             \
	VMOVDQU      ending, Y2;               \
	VPSHUFB      Y2, Y0, Y1;               \
	VPSHUFB      32 ending, Y0, Y0;        \
	VPBLENDD     $0b00011111, Y2, Y1, Y1;  \
	VMOVDQU      Y1, (TOK);                \
	VMOVDQU      Y0, 32(TOK)
