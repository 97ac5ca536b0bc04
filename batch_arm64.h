// What the steps of a batch share that take one URL at a time. The other
// registers are those of kernel_arm64.h.

#define BATCH R19 // *batch
#define INDEX_OF_URL R20 // of the URL in hand
#define WHICH R21 // a bit for each URL that is still to do
#define URL   R22 // the batch, plus four bytes for each URL before this one
#define BUF   R23

// OF_URL is the entry of the URL in hand, in one of the batch's arrays of words.
#define OF_URL(array) (array)(URL)

#define LOAD_BATCH \
	MOVD rules+0(FP), MACH; \
	MOVD b+8(FP), BATCH;    \
	MOVD batch_buf(BATCH), BUF

#define LOAD_SRC \
	ADD   INDEX_OF_URL<<2, BATCH, URL;   \
	MOVWU OF_URL(batch_safeStarts), SRC; \
	MOVW  OF_URL(batch_lengths), LEN;    \
	ADD   BUF, SRC

#define LOAD_TOK \
	MOVD batch_stride(BATCH), R11; \
	MOVD batch_tokens(BATCH), TOK; \
	MADD R11, TOK, INDEX_OF_URL, TOK

// TAKE_URL takes the first URL off WHICH, and sets SRC and LEN.
#define TAKE_URL(none) \
	CBZ  WHICH, none;                \
	RBIT WHICH, INDEX_OF_URL;        \
	CLZ  INDEX_OF_URL, INDEX_OF_URL; \
	SUB  $1, WHICH, R11;             \
	AND  R11, WHICH;                 \
	LOAD_SRC

// FIND_ENDING loads the offset of the URL's ending into R11. LANE is the first
// lane's Endings.
#define FIND_ENDING \
	MOVWU OF_URL(batch_shapes), R11; \
	MOVHU (LANE)(R11), R11

#define FIRST_ENDINGS \
	MOVD machine_Lanes(MACH), LANE; \
	ADD  $lane_Endings, LANE
