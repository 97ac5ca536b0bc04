//go:build ada

package main

/*
#include <stdbool.h>
#include <stddef.h>

// ada's C API, which libada and Node.js's libnode both export.
void *ada_parse(const char *input, size_t length);
bool ada_is_valid(void *url);
void ada_free(void *url);
bool ada_can_parse(const char *input, size_t length);

static size_t parse_all(const char *text, const size_t *lengths, size_t count) {
	size_t accepted = 0;
	for (size_t i = 0; i < count; text += lengths[i++] + 1) {
		void *url = ada_parse(text, lengths[i]);
		accepted += ada_is_valid(url);
		ada_free(url);
	}
	return accepted;
}

static size_t can_parse_all(const char *text, const size_t *lengths, size_t count) {
	size_t accepted = 0;
	for (size_t i = 0; i < count; text += lengths[i++] + 1) {
		accepted += ada_can_parse(text, lengths[i]);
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
			{Name: "ada parse", Pass: func() int { return int(C.parse_all(text, &lengths[0], C.size_t(len(lengths)))) }},
			{Name: "ada can_parse", Pass: func() int { return int(C.can_parse_all(text, &lengths[0], C.size_t(len(lengths)))) }},
		}
	})
}
