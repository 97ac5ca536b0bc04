// What the steps of a batch share that take one URL at a time. The other
// registers are those of kernel_amd64.h.

#define BATCH R15 // *batch
#define INDEX R14 // of the URL in hand
#define WHICH DX // a bit for each URL that is still to do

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
