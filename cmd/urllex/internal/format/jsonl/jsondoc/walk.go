package jsondoc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/urllex/urllex/internal/bytes/text"
)

// Tolerant takes what the reader of JSON Lines takes.
var Tolerant = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// maxDepth is the tokenizer's limit.
const maxDepth = 10_000

type walker struct {
	Options
	window
	tokens jsontext.Decoder
	steps  string
	name   []byte // a key less its escapes, or an index

	// maxHeld is the length of the longest token that the tokenizer is given.
	maxHeld int
	// holdsStrings forbids shortening a string, and isShortened tells of it; see feed.go.
	holdsStrings, isShortened bool

	inRecord, hasRecord bool
	// afterLine is set if the last document had a line to itself.
	afterLine bool
	miss      Miss
}

// Walk reads a text to its end. Each call of more returns a piece of it, or else an
// error such as io.EOF. If the text is valid but has nothing at the path, the
// error is a [*Miss].
func Walk(o Options, more func() ([]byte, error), v Visitor) error {
	w := &walker{Options: o, steps: steps(o.Path), maxHeld: heldOffPath}
	w.window = window{more: more, visitor: v, place: Place{o.FirstLine, 1}}
	for w.findDocument() {
		if err := w.document(); err != nil {
			return w.worded(err)
		}
	}
	if !w.atEOF() {
		return w.err
	}
	return w.miss.orNil(w.steps)
}

func (w *walker) document() error {
	w.handed = w.passed
	w.origin = int64(w.passed)
	w.tokens.Reset(feed{w}, Tolerant...)
	w.hasRecord = false
	line := w.place.Line
	if err := w.value(w.steps); err != nil {
		return err
	}
	w.passRead()
	w.afterLine = w.place.Line == line
	if !w.hasRecord {
		w.visitor.NoRecord()
	}
	return nil
}

// passRead passes on the text up to the end of the last token.
func (w *walker) passRead() { w.passTo(w.index(w.tokens.InputOffset())) }

// passToToken passes on the text up to a token that has been peeked at.
func (w *walker) passToToken() {
	unread := w.tokens.UnreadBuffer()
	w.passTo(w.index(w.tokens.InputOffset()) + len(unread) - len(bytes.TrimLeft(unread, separators)))
}

// value reads one that lies on the path, and is given the steps that are left.
func (w *walker) value(rest string) error {
	kind := w.tokens.PeekKind()
	if kind == jsontext.KindInvalid {
		return w.tokens.SkipValue() // for the error
	}
	w.miss.reach(rest, kind)
	isNotArray := strings.HasPrefix(rest, Each) && kind != '[' && kind != 'n'
	if w.inRecord || !isNotArray && strings.Contains(rest, Each) {
		return w.follow(kind, rest)
	}
	w.passToToken()
	w.inRecord = true
	w.hasRecord = true
	w.visitor.Begin(w.place)
	if err := w.follow(kind, rest); err != nil {
		return err
	}
	w.passRead()
	w.visitor.End()
	w.inRecord = false
	return nil
}

func (w *walker) follow(kind jsontext.Kind, rest string) error {
	wantsArray := strings.HasPrefix(rest, Each)
	switch {
	case rest == "":
		w.miss.isFound = w.miss.isFound || w.AllStrings || kind != '{' && kind != '['
		return w.field(kind)
	case wantsArray && kind != '[' && kind != 'n':
		return w.misfit(NotArray)
	case kind == '[':
		return w.array(rest)
	case kind == '{':
		return w.object(rest)
	}
	return w.tokens.SkipValue()
}

func (w *walker) array(rest string) error {
	_, err := w.tokens.ReadToken()
	for index := int64(0); err == nil && w.tokens.PeekKind() != ']'; index++ {
		if after, isEach := strings.CutPrefix(rest, Each); isEach {
			err = w.value(after)
		} else {
			w.name = strconv.AppendInt(w.name[:0], index, 10)
			err = w.member(w.name, rest)
		}
	}
	return w.closeUnless(err)
}

func (w *walker) object(rest string) error {
	_, err := w.tokens.ReadToken()
	for err == nil && w.tokens.PeekKind() != '}' {
		var written []byte
		written, err = w.readKey()
		if err != nil {
			break
		}
		key := written[1 : len(written)-1]
		if bytes.IndexByte(key, '\\') >= 0 {
			w.name, _ = jsontext.AppendUnquote(w.name[:0], written) // it replaces bad UTF-8, and says so
			key = w.name
		}
		w.miss.addKey(rest, key)
		err = w.member(key, rest)
	}
	return w.closeUnless(err)
}

func (w *walker) readKey() ([]byte, error) {
	if w.tokens.PeekKind() != '"' { // ReadValue would hold all of an array before it refused it
		_, err := w.tokens.ReadToken()
		return nil, err
	}
	return w.tokens.ReadValue()
}

func (w *walker) closeUnless(err error) error {
	if err == nil {
		_, err = w.tokens.ReadToken()
	}
	return err
}

// member reads the value of a key or an index.
func (w *walker) member(name []byte, rest string) error {
	after, starts := strings.CutPrefix(rest[1:], text.View(name))
	if rest[0] == '.' && starts && (after == "" || after[0] == '.' || strings.HasPrefix(after, Each)) {
		return w.value(after)
	}
	return w.tokens.SkipValue()
}

// field reads a value at the path's end.
func (w *walker) field(kind jsontext.Kind) error {
	switch kind {
	case '"':
		return w.string()
	case 'n':
		return w.misfit(Null)
	}
	return w.misfit(NotString)
}

// misfit reads a value that is not what the path asks for.
func (w *walker) misfit(kind Kind) error {
	if w.AllStrings {
		return w.allStrings()
	}
	w.passToToken()
	w.visitor.Value(Value{Kind: kind, Place: w.place})
	return w.tokens.SkipValue()
}

func (w *walker) allStrings() (err error) {
	for depth := w.tokens.StackDepth(); ; {
		if w.tokens.PeekKind() == '"' {
			err = w.string()
		} else {
			_, err = w.tokens.ReadToken()
		}
		if err != nil || w.tokens.StackDepth() <= depth {
			return err
		}
	}
}

func (w *walker) string() error {
	w.passToToken()
	found := Value{Kind: LongString, Place: w.place}
	w.isShortened = false
	w.holdsStrings = w.AllStrings
	w.maxHeld = max(w.MaxString+len(`""`), heldOffPath)
	written, err := w.tokens.ReadValue()
	w.maxHeld = heldOffPath
	w.holdsStrings = false
	if err != nil {
		return err
	}
	switch {
	case !w.isShortened && len(written)-len(`""`) <= w.MaxString:
		found.Kind = String
		found.Written = written
		w.skipTo(w.index(w.tokens.InputOffset()))
	case w.AllStrings:
		return &limitError{aString, found.Place, w.MaxString}
	}
	w.visitor.Value(found)
	return nil
}

// worded gives an error of the tokenizer's its place in the file.
func (w *walker) worded(err error) error {
	if limit, ok := errors.AsType[*limitError](err); ok {
		return limit
	}
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok:
		return w.err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the JSON is cut short at %s", w.placeOf(len(w.buf)))
	}
	place := w.placeOf(min(max(w.index(syntax.ByteOffset), w.passed), len(w.buf)))
	if syntax.Err.Error() == "exceeded max depth" { // the tokenizer has no value for it
		return fmt.Errorf("the JSON at %s is nested deeper than the limit of %d levels", place, maxDepth)
	}
	return fmt.Errorf("the JSON is not valid at %s: %w", place, syntax.Err)
}
