// The test of 64 bytes against a run and its escapes, for AVX2. The other registers are those of lanes_amd64.h.

#define RUN_HIGH   Y5 // the sets of the run
#define RUN_LOW    Y6
#define RUN_DIGITS Y7
#define RUN_OWING  Y11
#define ZERO       Y13

// RUN_MASK sets a bit in mask for each byte of a window that may stand in the run.
// That is a digit if either of the two bytes before it is Owing.
#define RUN_MASK(offset, at, mask) \
	WINDOW(offset at, RUN_HIGH, Y0, Y1);    \
	VPCMPEQB  (offset-1)at, RUN_OWING, Y2; \
	VPCMPEQB  (offset-2)at, RUN_OWING, Y3; \
	VPOR      Y2, Y3, Y2;                   \
	VPSHUFB   Y0, RUN_LOW, Y3;              \
	VPSHUFB   Y0, RUN_DIGITS, Y0;           \
	VPBLENDVB Y2, Y0, Y3, Y0;               \
	VPANDN    Y1, Y0, Y0;                   \
	EQUALS(ZERO, Y0, mask)

// RUN_STOPS sets a bit in AX for each of 64 bytes that may not, and the zero flag if there is none.
#define RUN_STOPS(at) \
	RUN_MASK(0, at, AX);  \
	RUN_MASK(32, at, CX); \
	SHLQ $32, CX;         \
	ORQ  CX, AX;          \
	XORQ $-1, AX
