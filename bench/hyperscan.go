//go:build hyperscan

package main

/*
#cgo pkg-config: libhs
#include <hs.h>

static int count_match(unsigned id, unsigned long long from, unsigned long long to, unsigned flags, void *count) {
	++*(size_t *)count;
	return 0;
}

static long count_matches(const hs_database_t *db, hs_scratch_t *scratch, const char *text, unsigned length) {
	size_t count = 0;
	return hs_scan(db, text, length, 0, scratch, count_match, &count) == HS_SUCCESS ? (long)count : -1;
}
*/
import "C"

import (
	"log"
	"unsafe"

	"github.com/urllex/urllex/internal/dev/measure"
)

// Hyperscan reports every end of a match. With the byte that ends the URL in the
// pattern, it reports each URL once rather than once for each of its bytes.
const hyperscanPattern = `https?://[^ "\n]+[ "\n]`

func init() {
	hyperscan = func(text []byte) []measure.Contender {
		var db *C.hs_database_t
		var scratch *C.hs_scratch_t
		var problem *C.hs_compile_error_t
		if C.hs_compile(C.CString(hyperscanPattern), C.HS_FLAG_SOM_LEFTMOST, C.HS_MODE_BLOCK, nil, &db, &problem) != C.HS_SUCCESS {
			log.Fatal("Hyperscan: ", C.GoString(problem.message))
		}
		if C.hs_alloc_scratch(db, &scratch) != C.HS_SUCCESS {
			log.Fatal("Hyperscan: no scratch space")
		}
		return []measure.Contender{{Name: "Hyperscan", Pass: func() int {
			return int(C.count_matches(db, scratch, (*C.char)(unsafe.Pointer(&text[0])), C.unsigned(len(text))))
		}}}
	}
}
