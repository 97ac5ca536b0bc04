//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "kernel_amd64.h"

// The AVX2 kernel. It knows the table format (internal/automaton) and nothing
// of URLs. A scan finds a lane here, and follows it in lane_amd64.s, which takes
// most input with no branch on its length or shape. Where the input leaves the
// lane, walk_amd64.s takes over.
//
// A window is 32 bytes of input. It never starts after LAST, so near the end it
// overlaps bytes that are done, and its mask is shifted to drop them. The zero
// bits that come in mean "not a member", and so stop every search at LEN.
//
// The registers are those of kernel_amd64.h.

// The bit at which each quarter of a window ends.
DATA quarterEnds<>+0(SB)/8, $64
DATA quarterEnds<>+8(SB)/8, $128
DATA quarterEnds<>+16(SB)/8, $192
DATA quarterEnds<>+24(SB)/8, $256
GLOBL quarterEnds<>(SB), RODATA|NOPTR, $32

// func scan(rules *Grammar, t *Tokens, src string)
TEXT ·scan(SB), NOSPLIT|NOFRAME, $0-32
	MOVQ       rules+0(FP), MACH
	MOVQ       t+8(FP), TOK
	MOVQ       src_base+16(FP), SRC
	MOVQ       src_len+24(FP), LEN
	CMPQ       LEN, Grammar_vectorLimit(MACH)
	JAE        pastLimit
	PREFETCHT0 const_fetchAhead(SRC)
	MOVQ       LEN, LAST
	SUBQ       $32, LAST
	JB         short
	PICK_LANE(noLane)
	LOAD_SETS
	ENTER_LANE
	JMP        ·followLane(SB)

short:
	TESTQ LEN, LEN
	JZ    padded
	FIRST_STEP
	JEQ   stopsAtOnce

padded:
	JMP scanShort<>(SB)

noLane:
	FIRST_STEP
	JNZ further

stopsAtOnce:
	// Setting up the vectors would cost more than the whole scan.
	MOVL    machine_Stride(MACH), AX
	MOVWLZX -2(CX)(AX*4), AX
	SHLL    $5, AX
	ADDQ    machine_Outcomes(MACH), AX
	FINISH(0, $0)
	RET

further:
	LOAD_SETS
	JMP ·findLane(SB)

pastLimit:
	JMP ·scanPastLimit(SB)

// scanShort scans input of under 32 bytes as one window, padded with NUL. The
// window is put together in a register: a load from several stores would stall.
TEXT scanShort<>(SB), NOSPLIT, $32-0
	LOAD_SETS
	MOVQ LEN, LAST
	SUBQ $8, LAST
	JB   under8

	// Load each quarter no later than LAST, and shift out what it repeats.
	MOVL         $8, AX
	MOVL         $16, CX
	CLAMP(AX)
	CLAMP(CX)
	VMOVQ        (SRC), X0
	VPINSRQ      $1, (SRC)(AX*1), X0, X0
	VMOVQ        (SRC)(CX*1), X1
	VPINSRQ      $1, (SRC)(LAST*1), X1, X1
	VINSERTI128  $1, X1, Y0, Y0
	LEAQ         (LEN*8), AX
	VMOVQ        AX, X1
	VPBROADCASTQ X1, Y1
	VMOVDQU      quarterEnds<>(SB), Y2
	VPSUBUSW     Y1, Y2, Y1
	VPSRLVQ      Y1, Y0, Y0

padded:
	VMOVDQU Y0, (SP)
	MOVQ    SP, SRC
	XORL    LAST, LAST
	PICK_LANE(noLane)
	ENTER_LANE
	CALL    ·followLane(SB)
	RET

noLane:
	CALL ·findLane(SB)
	RET

under8:
	XORL AX, AX
	MOVQ LEN, CX

prepend:
	VMOVQ AX, X0
	DECQ  CX
	JS    padded
	SHLQ  $8, AX
	MOVB  (SRC)(CX*1), AX
	JMP   prepend

// findLane looks further, after LOAD_SETS, for input that PICK_LANE did not place.
TEXT ·findLane(SB), NOSPLIT|NOFRAME, $0-0
sameKey:
	NEXT_LANE(sameKey, word)
	ENTER_LANE
	JMP ·followLane(SB)

word:
	MATCH_WORD(noWord, noSeparator)
	MOVBLZX OF_WORD(word_Turn+turn_Cut), AX
	MOVL    POS, CUT(AX)
	ADDL    lane_NameStart(LANE), POS
	MOVL    POS, AX
	JMP     ·followLane(SB)

noSeparator:
	SHRL $const_rowShift, ROW
	WALK(ROW)

noWord:
	XORL POS, POS
	WALK($0)
