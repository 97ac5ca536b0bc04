//go:build uriparser

package main

/*
#cgo LDFLAGS: -luriparser
#include <uriparser/Uri.h>

static size_t uriparse_all(const char *text, const size_t *lengths, size_t count) {
	size_t accepted = 0;
	for (size_t i = 0; i < count; text += lengths[i++] + 1) {
		UriUriA uri;
		if (uriParseSingleUriExA(&uri, text, text + lengths[i], NULL) == URI_SUCCESS) {
			accepted++;
			uriFreeUriMembersA(&uri);
		}
	}
	return accepted;
}
*/
import "C"

import (
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
)

func init() {
	nativePeers = append(nativePeers, func(c corpus.Corpus) []measure.Contender {
		text, lengths := forC(c)
		return []measure.Contender{
			{Name: "uriparser", Pass: func() int { return int(C.uriparse_all(text, &lengths[0], C.size_t(len(lengths)))) }},
		}
	})
}
