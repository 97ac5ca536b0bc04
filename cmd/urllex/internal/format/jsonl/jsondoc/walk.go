package jsondoc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/jsonline"
)

// tolerant takes what the reader of JSON Lines takes.
var tolerant = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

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

	// line judges a line before it is walked. It lists where that has a replaced value at the path firstArray.
	line       jsonline.Reader
	firstArray string
	replaced   []Place

	inRecord, hasRecord, isDotted bool
	// given counts the records and values that the visitor has had.
	given int
	// afterLine is set if the last document had a line to itself.
	afterLine bool
	miss      Miss
}

// Walk reads a text to its end. Each call of more returns a piece of it, or else an
// error such as io.EOF. If the text is valid but has nothing at the path, the
// error is a [*Miss].
func Walk(o Options, more func() ([]byte, error), v Visitor) error {
	w := &walker{Options: o, steps: steps(o.Path), maxHeld: heldOffPath}
	w.firstArray, _, _ = strings.Cut(w.steps, Each)
	w.firstArray = strings.TrimPrefix(w.firstArray, ".")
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
	w.tokens.Reset(feed{w}, tolerant...)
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
	unread := w.buf[w.index(w.tokens.InputOffset()):]
	w.passTo(len(w.buf) - len(bytes.TrimLeft(unread, separators)))
}

// readString returns a string or a key as it is written, unless it has been shortened.
func (w *walker) readString() ([]byte, error) {
	w.isShortened = false
	masked, err := w.tokens.ReadValue()
	if err != nil || w.isShortened {
		return masked, err
	}
	end := w.index(w.tokens.InputOffset())
	return w.buf[end-len(masked) : end], nil
}

func (w *walker) give(v Value) {
	v.IsDotted = w.isDotted
	w.given++
	w.visitor.Value(v)
}

// value reads one that lies on the path, and is given the steps that are left.
func (w *walker) value(rest string) error {
	kind := w.tokens.PeekKind()
	if kind == jsontext.KindInvalid {
		return w.tokens.SkipValue() // for the error
	}
	if len(w.replaced) > 0 {
		w.passToToken()
		if w.place == w.replaced[0] {
			w.replaced = w.replaced[1:]
			return w.tokens.SkipValue()
		}
	}
	w.miss.reach(rest, kind)
	isNotArray := strings.HasPrefix(rest, Each) && kind != '[' && kind != 'n'
	if w.inRecord || !isNotArray && strings.Contains(rest, Each) {
		return w.follow(kind, rest)
	}
	w.passToToken()
	w.inRecord = true
	w.hasRecord = true
	w.given++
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
		after, isOnPath := strings.CutPrefix(rest, Each)
		if !isOnPath {
			w.name = strconv.AppendInt(w.name[:0], index, 10)
			after, isOnPath = cutStep(rest, w.name)
		}
		if isOnPath {
			err = w.value(after)
		} else {
			err = w.tokens.SkipValue()
		}
	}
	return w.closeUnless(err)
}

func (w *walker) object(rest string) error {
	// read has the keys under which the visitor was given something, each as the steps after it.
	read := make([]string, 0, 2)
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
		after, isOnPath := cutStep(rest, key)
		if !isOnPath {
			err = w.tokens.SkipValue()
			continue
		}
		given, isRepeat := w.given, slices.Contains(read, after)
		err = w.member(key, after, isRepeat)
		if w.given > given && !isRepeat {
			read = append(read, after)
		}
	}
	return w.closeUnless(err)
}

func (w *walker) readKey() ([]byte, error) {
	if w.tokens.PeekKind() != '"' { // ReadValue would hold all of an array before it refused it
		_, err := w.tokens.ReadToken()
		return nil, err
	}
	return w.readString()
}

func (w *walker) closeUnless(err error) error {
	if err == nil {
		_, err = w.tokens.ReadToken()
	}
	return err
}

// cutStep returns the steps after a key or an index, if they start with it.
func cutStep(rest string, name []byte) (after string, isOnPath bool) {
	after, starts := strings.CutPrefix(rest[1:], text.View(name))
	return after, rest[0] == '.' && starts && (after == "" || after[0] == '.' || strings.HasPrefix(after, Each))
}

// member reads the value of a key on the path.
func (w *walker) member(key []byte, rest string, isRepeat bool) error {
	wasDotted := w.isDotted
	w.isDotted = wasDotted || w.inRecord && bytes.IndexByte(key, '.') >= 0
	switch {
	case !isRepeat, w.AllStrings:
	case w.inRecord:
		w.give(Value{Kind: Replaced})
	default:
		return fmt.Errorf("%w: %q comes again at %s, and replaces records that have been read", errRepeat, key, w.placeOf(w.index(w.tokens.InputOffset())))
	}
	err := w.value(rest)
	w.isDotted = wasDotted
	return err
}

var errRepeat = errors.New("the JSON has a key twice")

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
	if w.isAtNaN() && kind == NotString {
		kind = Null
	}
	w.give(Value{Kind: kind, Place: w.place})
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
	w.holdsStrings = w.AllStrings
	w.maxHeld = max(w.MaxString+len(`""`), heldOffPath)
	written, err := w.readString()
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
	w.give(found)
	return nil
}

// worded gives an error of the tokenizer's its place in the file.
func (w *walker) worded(err error) error {
	if limit, ok := errors.AsType[*limitError](err); ok {
		return limit
	}
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, errRepeat):
		return err
	case !ok:
		return w.err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the JSON is cut short at %s", w.placeOf(len(w.buf)))
	}
	place := w.placeOf(min(max(w.index(syntax.ByteOffset), w.passed), len(w.buf)))
	if syntax.Err.Error() == "exceeded max depth" { // the tokenizer has no value for it
		return fmt.Errorf("the JSON at %s is nested deeper than the limit of %d levels", place, jsonline.MaxDepth)
	}
	return fmt.Errorf("the JSON is not valid at %s: %w", place, syntax.Err)
}
