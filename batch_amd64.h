// What the steps of a batch share that take one URL at a time. The other
// registers are those of kernel_amd64.h.

#define BATCH R15 // *batch
#define INDEX R14 // of the URL in hand
#define WHICH DX // a bit for each URL that is still to do
#define PLACES BX // until the runs: the URL's early places, a byte each

// OF_URL is the entry of the URL in hand, in one of the batch's arrays of words.
#define OF_URL(array) (array)(BATCH)(INDEX*4)
#define ARRAY         (4*const_batchSize)
#define PLACE(place)  (batch_places+place)(BATCH)(INDEX*8)

#define LOAD_SRC \
	MOVL OF_URL(batch_safeStarts), SRC; \
	ADDQ batch_buf(BATCH), SRC

#define LOAD_TOK \
	MOVQ  INDEX, TOK;               \
	IMULQ batch_stride(BATCH), TOK; \
	ADDQ  batch_tokens(BATCH), TOK

// TAKE_URL takes the first URL off WHICH, and points SRC at it.
#define TAKE_URL(none) \
	TZCNTQ WHICH, INDEX; \
	JCS    none;         \
	BLSRQ  WHICH, WHICH; \
	LOAD_SRC

// FIND_ENDING loads the offset of the URL's ending into AX. LANE is the first lane.
#define FIND_ENDING \
	MOVL    OF_URL(batch_entries), AX;    \
	MOVWLZX lane_Endings(LANE)(AX*1), AX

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
	MOVL LANE, OF_URL(batch_lanes);        \
	MOVL PLACES, OF_URL(batch_earlyPlaces)

#define TAKE_PREFIX \
	MOVL lane_Places(LANE), PLACES; \
	MOVL lane_NameStart(LANE), POS

// ENTER_PREFIX sets SRC, LANE and PLACES for the URL in hand, and POS to where its
// name starts. If the first lane that it tries is the wrong one, it goes to otherLane.
#define ENTER_PREFIX(otherLane) \
	LOAD_SRC;                              \
	PREFETCHT0 const_batchAhead(SRC);      \
	PREFETCHT0 (const_batchAhead+64)(SRC); \
	PICK_LANE(otherLane);                  \
	TAKE_PREFIX

// OTHER_LANES is the rare part of ENTER_PREFIX. It defines the first three labels, and
// goes on at the last.
#define OTHER_LANES(otherLane, word, noLane, entered) \
otherLane:                                 \
	NEXT_LANE(otherLane, word);            \
	TAKE_PREFIX;                           \
	JMP  entered;                          \
word:                                      \
	MATCH_WORD(noLane, noLane);            \
	XORL PLACES, PLACES;                   \
	SET_PLACE(OF_WORD(word_Shift), POS);   \
	ADDL lane_NameStart(LANE), POS;        \
	SET_NAME_START;                        \
	JMP  entered;                          \
noLane:                                    \
	MOVQ machine_Lanes(MACH), LANE;        \
	XORL PLACES, PLACES;                   \
	XORL POS, POS;                         \
	JMP  entered

// WIDE_WANTED gives the bits that the high half of a set asks of each of 64 bytes.
// VPERMB takes six bits as its index, but high repeats so that only four count.
#define WIDE_WANTED(high, bytes, wanted) \
	VPSRLW $4, bytes, wanted; \
	VPERMB high, wanted, wanted
