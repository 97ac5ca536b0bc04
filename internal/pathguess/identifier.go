package pathguess

// What looks like an identifier. The hard part is to tell INC0032534534 and
// dQw4w9WgXcQ from sha256, oauth2client and getUserByIdV2. A wrong {id} merges
// routes that differ, and a missed one only adds a rare route, so in doubt a
// segment stays. Each identifier has a digit or an '@'.

import (
	"math/bits"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

const (
	// Years, and the numbers of most standards, have fewer digits.
	shortestSerial = 5
	// This is the length of an abbreviated commit.
	shortestHex = 7
	// Shorter words have too few letters to show that they are random.
	shortestRandom = 8
	// No name this long changes between letters and digits again and again.
	shortestToken    = 16
	longestExtension = 8
	// A word this long is no name.
	maskBits = 64
)

// isAddress reports whether a segment is a mail address, unlike logo@2x.png and lib@1.2.
func isAddress(segment string) bool {
	user, domain, found := strings.Cut(segment, "@")
	if !found {
		user, domain, _ = strings.Cut(segment, "%40")
	}
	dot := strings.LastIndexByte(domain, '.')
	if user == "" || dot < 1 || dot == len(domain)-1 {
		return false
	}
	isScale := text.IsDigit(domain[0]) && strings.TrimLeft(domain[:dot], "0123456789.") == "x"
	return !isScale && !text.IsDigit(domain[dot+1])
}

// withoutExtensions drops the likes of .png, .tar.gz and .mp4 from a segment's end.
func withoutExtensions(segment string) string {
	for {
		dot := strings.LastIndexByte(segment, '.')
		if dot < 0 || len(segment)-dot-1 > longestExtension || isNumber(segment[dot+1:]) {
			return segment
		}
		segment = segment[:dot]
	}
}

// isNumber reports whether s is digits and punctuation, as dates, versions and
// addresses are. A date may go on with T, a time and Z.
func isNumber(s string) bool {
	const shortestDate = len("20260131")
	digits := 0
	for s != "" {
		b, width := text.FirstDecoded(s)
		s = s[width:]
		switch {
		case text.IsDigit(b):
			digits++
		case (b == 'T' || b == 'Z') && digits >= shortestDate:
		case text.IsLetter(b), b >= 0x80:
			return false
		}
	}
	return digits > 0
}

// hasGeneratedWord reports whether a machine seems to have made one of the runs of
// letters and digits in s.
func hasGeneratedWord(s string) bool {
	for start := 0; len(s)-start >= shortestSerial; {
		end, seen := start, class(0)
		for end < len(s) && classes[s[end]]&(letter|digit) != 0 {
			seen |= classes[s[end]]
			end++
		}
		if seen&digit != 0 && end-start >= shortestSerial && isGenerated(s[start:end], seen) {
			return true
		}
		start = end + 1
		if _, isEscape := text.Escaped(s[end:]); isEscape {
			start = end + len("%20")
		}
	}
	return false
}

// isGenerated judges a word with a digit in it by its runs: digits, or letters in
// which no capital follows a small one. Random text would defeat a branch for each
// byte, so the word becomes masks, with its first byte in their lowest bit.
//
//	get|User|By|Id|V|2      d|Qw|4|w|9|Wg|Xc|Q
func isGenerated(word string, seen class) bool {
	if len(word) >= shortestHex && seen&beyondHex == 0 || len(word) >= maskBits {
		return true
	}
	var digits, capitals, vowels uint64
	for i := len(word) - 1; i >= 0; i-- {
		c := classes[word[i]]
		digits = digits<<1 | uint64(c&digit/digit)
		capitals = capitals<<1 | uint64(c&capital/capital)
		vowels = vowels<<1 | uint64(c&vowel/vowel)
	}
	all := uint64(1)<<len(word) - 1
	smalls := all &^ digits &^ capitals
	runStarts := (1 | (digits ^ digits<<1) | capitals&(smalls<<1)) & all
	switch {
	case hasOnesInARow(digits, shortestSerial):
		return true
	case len(word) >= shortestToken && bits.OnesCount64(runStarts&digits) >= 3:
		return true
	case len(word) < shortestRandom || bits.OnesCount64(runStarts) < 5:
		return false
	}
	return 2*readableBytes(runStarts, vowels, len(word)) < len(word)
}

func hasOnesInARow(mask uint64, count int) bool {
	for range count - 1 {
		mask &= mask >> 1
	}
	return mask != 0
}

// readableBytes adds up the runs that have the length and the vowels of a word.
func readableBytes(runStarts, vowels uint64, length int) (sum int) {
	start := 0
	for ends := runStarts&^1 | 1<<length; ends != 0; ends &= ends - 1 {
		end := bits.TrailingZeros64(ends)
		inRun := uint64(1)<<end - uint64(1)<<start
		if end-start >= 3 && 4*bits.OnesCount64(vowels&inRun) >= end-start {
			sum += end - start
		}
		start = end
	}
	return sum
}
