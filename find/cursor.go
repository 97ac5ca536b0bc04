package find

import "github.com/urllex/urllex/internal/secret/markup"

const (
	// reach is how far before a URL its line is read, so that a stream need not keep all of it.
	reach = 256 << 10
	// sight is how far a cursor reads past the byte that it is at. An escape doubles
	// with each level of JSON inside JSON, so this is enough for 16.
	sight = 128 << 10
)

// inSight returns src without what is out of sight from a position.
func inSight(src string, pos int) string { return src[:pos+min(len(src)-pos, sight)] }

// cursor delimits URLs: start.go finds where one starts, and end.go where it ends.
// It can stop anywhere and go on when there is more text, which is why any
// chunking of a stream gives the same result.
type cursor struct {
	search    uint64 // its number among those of the Finder
	maxLength int
	vector    bool
	findsWWW  bool

	pos   int // the next byte to look at
	floor int // no URL starts before it
	inURL bool
	candidate

	// Few URLs need to know what is around them. So these two lag behind, each at
	// the start of the last URL that did.
	surroundings               markup.Surroundings
	tags                       markup.Tags
	surroundingsRead, tagsRead int

	// These two are about the URL in hand, once it knowsSurroundings.
	extent markup.Extent
	opener markup.Char
}

// candidate is the URL in hand.
type candidate struct {
	start, end int
	body       int // after its "://" or "mailto:"
	kept       int // nothing before it is trailing punctuation
	pairEnd    int // each '[' before it is closed
	filledEnd  int // where the enclosure that it fills closes, once that matters

	lacksScheme       bool // it starts with "www."
	hasQuery          bool
	hasAmpersand      bool // written as an entity
	escaped           bool
	marked            bool // it holds something that could have ended it
	knowsSurroundings bool
	overLimit         bool
}

func (s *cursor) tooLong() bool { return s.overLimit || s.pos-s.start > s.maxLength }

// next moves to the end of the next URL. It takes up no byte from limit on, but
// may look there; with final set, limit is the end of the text.
func (s *cursor) next(src string, limit int, final bool) bool {
	for {
		if !s.inURL {
			s.findStart(src, limit)
		}
		if !s.inURL {
			return false
		}
		ended := s.findEnd(src, limit)
		if !ended && !final {
			return false
		}
		if s.tooLong() {
			s.readSurroundings(src) // as a stream must, before it drops the start
		}
		s.inURL = false
		s.floor = s.pos
		s.trim(src)
		if s.end > s.body {
			return true
		}
	}
}

// readSurroundings learns what is open where the URL in hand starts.
func (s *cursor) readSurroundings(src string) {
	if s.knowsSurroundings {
		return
	}
	from := max(s.start-reach, 0)
	if s.surroundingsRead < from {
		s.surroundings, s.surroundingsRead = markup.Surroundings{}, from
	}
	s.surroundings.Read(src, s.surroundingsRead, s.start)
	s.surroundingsRead = s.start
	s.extent.Around = s.surroundings.Open()
	s.opener = markup.Opener(src[from:], s.start-from)
	s.knowsSurroundings = true
}

// isInHTML reports whether the URL that was found lies in an attribute or an element.
func (s *cursor) isInHTML(src string) bool {
	from := max(s.start-reach, 0)
	if s.tagsRead < from {
		s.tags, s.tagsRead = markup.Tags{}, from
	}
	s.tags.Read(src, s.tagsRead, s.start)
	s.tagsRead = s.start
	return s.tags.InHTML() || markup.IsEndTag(inSight(src, s.pos)[s.pos:])
}

// moveBack follows a text that has lost its first n bytes. Positions in those become -1.
func (s *cursor) moveBack(n int) {
	s.floor = max(s.floor-n, 0)
	for _, pos := range [...]*int{&s.pos, &s.start, &s.body, &s.kept, &s.pairEnd, &s.filledEnd, &s.surroundingsRead, &s.tagsRead} {
		*pos = max(*pos-n, -1)
	}
}
