package logformat

// S3's lines follow no one pattern. A requester may hold blanks, a quoted field that has no
// value may be a bare dash, and nothing is escaped. So the operation is the landmark:
//
//	79a5 pics [time] 192.0.2.3 Origin Identity E2 3E57 REST.GET.OBJECT a.txt "GET /a.txt HTTP/1.1" 200 ...
//	79a5 pics [time] 192.0.2.3 79a5 3E57 REST.COPY.OBJECT_GET a.txt - 200 ...

import (
	"strings"

	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/bytes/text"
)

// The indexes of the fields in its pattern.
const (
	s3Owner = iota
	s3Bucket
	s3Time
	s3Client
	s3Requester
	s3RequestID
	s3Operation
	s3Key
	s3Request
	s3Status
	s3Referer   = s3Request + 7
	s3UserAgent = s3Referer + 1
)

var kindBytes = search.NewSet(func(b byte) bool { return 'A' <= b && b <= 'Z' || text.IsDigit(b) || b == '.' || b == '_' })

// isOperation reports whether a word is like REST.GET.OBJECT or S3.TRANSITION_SIA.OBJECT.
func isOperation(word string) bool {
	for i := 0; i < len(word) && kindBytes.Has(word[i]) && text.IsLetter(word[0]); i++ {
		if word[i] == '.' {
			return true
		}
	}
	return false
}

func (p *Parser) splitS3(line string) error {
	l := p.layout
	p.marks = append(blanks.Positions(p.marks[:0], line, search.Vector), int32(len(line)))
	pos, ends := p.splitS3Lead(line, p.marks)
	if pos == 0 {
		return l.fields[s3Operation].misfit
	}
	spans := p.spans[:l.last+1]
	for i := s3Key; i < len(spans); i++ {
		if len(ends) == 0 || pos == len(line) {
			clear(spans[i:])
			p.endS3(i, len(ends) == 0)
			return nil
		}
		value, next := Span{pos, int(ends[0])}, int(ends[0])+1
		ends = ends[1:]
		if (i == s3Request || i == s3Referer || i == s3UserAgent) && value.in(line) != "-" {
			value, next = p.s3Quoted(line, pos, i)
			for len(ends) > 0 && int(ends[0]) < next {
				ends = ends[1:]
			}
		}
		if next == 0 || i == s3Status && !number.fits(value.in(line)) {
			p.gaps = append(p.gaps, gap{i, len(l.fields), l.fields[i].misfit})
			return nil
		}
		spans[i], pos = value, next
	}
	if len(ends) == 0 {
		p.endS3(len(spans), true)
	}
	return nil
}

// endS3 notes a gap if a line that has only so many fields is cut short, perhaps within the last.
func (p *Parser) endS3(count int, mayBeInLast bool) {
	fields := p.layout.fields
	if fields[count-1].mayEndLine {
		return
	}
	if mayBeInLast {
		count--
	}
	p.gaps = append(p.gaps, gap{count, len(fields), fields[count].misfit})
}

// splitS3Lead reads the fields up to the operation, given the ends of the line's words. It
// returns the position of the key, or 0, and the ends from there on.
func (p *Parser) splitS3Lead(line string, ends []int32) (next int, rest []int32) {
	const toOperation = s3Operation - s3Time
	time, operation := -1, 0
	for start := 0; ; operation++ {
		if operation == len(ends)-1 {
			return 0, nil
		}
		word := line[start:ends[operation]]
		if time >= 0 && operation >= time+toOperation && isOperation(word) {
			break
		}
		if strings.HasSuffix(word, "]") { // any earlier bracket was a prefix's
			time = operation
		}
		start += len(word) + 1
	}
	timeEnd, clientEnd := int(ends[time])-1, int(ends[time+1])
	before := Span{int(ends[operation-2]) + 1, int(ends[operation-1])}
	word := Span{before.End + 1, int(ends[operation])}
	if p.layout.first <= s3Time {
		p.splitS3Start(line[:timeEnd])
	}
	p.spans[s3Client] = Span{timeEnd + len("] "), clientEnd}
	p.spans[s3Requester] = Span{clientEnd + 1, before.Start - 1}
	p.spans[s3RequestID] = before
	p.spans[s3Operation] = word
	return word.End + 1, ends[operation+1:]
}

// splitS3Start reads the fields up to the end of the time from the right, as a prefix may stand before them.
func (p *Parser) splitS3Start(start string) {
	bucketEnd := strings.LastIndexByte(start, '[') - 1
	ownerEnd := strings.LastIndexByte(start[:max(bucketEnd, 0)], ' ')
	if ownerEnd < 0 || start[bucketEnd] != ' ' {
		p.gaps = append(p.gaps, gap{s3Owner, s3Time + 1, errLead})
		return
	}
	p.spans[s3Owner] = Span{strings.LastIndexByte(start[:ownerEnd], ' ') + 1, ownerEnd}
	p.spans[s3Bucket] = Span{ownerEnd + 1, bucketEnd}
	p.spans[s3Time] = Span{bucketEnd + len(" ["), len(start)}
}

// s3Quoted reads a field that must be in quotes, and returns 0 as the next position
// if it is not. No field after the user agent has quotes, so a client's own cannot move
// those; they can only hide where the referer ends and the user agent starts.
func (p *Parser) s3Quoted(line string, open, index int) (value Span, next int) {
	if open >= len(line) || line[open] != '"' {
		return Span{}, 0
	}
	value, borders := Span{Start: open + 1}, 0
	for quote := text.IndexFrom(line, open+1, '"'); quote < len(line); quote = text.IndexFrom(line, quote+1, '"') {
		if !hasShortPrefix(line[quote:], `" `) {
			continue
		}
		if borders == 0 {
			value.End = quote
		}
		if index == s3Request {
			break
		}
		if index == s3Referer && hasShortPrefix(line[quote:], `" "`) {
			borders++
		}
	}
	if borders > 1 {
		p.gaps = append(p.gaps, gap{s3Referer, s3UserAgent + 1, ErrUnclearEnd})
	}
	if value.End == 0 {
		return Span{}, 0
	}
	return value, value.End + len(`" `)
}
