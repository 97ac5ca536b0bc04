package source

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/jsonline"
)

// JSONLines is a file of one JSON object a line, or of any JSON documents if the
// field has [] for the elements of an array; see document.go.
type JSONLines struct {
	Options
	// Field is a dotted path. Each dot may part two keys, or be part of one.
	Field string
}

// maxNesting is encoding/json's limit too. The validator needs stack for each level.
const maxNesting = 10_000

var errNotJSONLines = errors.New("this is not JSON Lines: --field needs one JSON object a line")

// Open implements [Format].
func (j *JSONLines) Open(f *input.File) (Source, Head, error) {
	head := Head{Skipped: j.skipRows(f)}
	if err := refuseSitemap(f); err != nil {
		return nil, head, err
	}
	if j.namesArray(f) {
		s, err := j.openElements(f)
		return s, head, err
	}
	s, err := j.openLines(f)
	if err == nil {
		head.Note = s.doubt
	}
	return s, head, err
}

// openLines reads up to the first line that has the field, so that a mistake is
// reported before any result.
func (j *JSONLines) openLines(f *input.File) (*jsonSource, error) {
	s := j.newSource()
	lines := headLines{file: f}
	count, withComma := 0, 0
	for {
		line, ok := lines.next(&j.Options)
		if !ok {
			break
		}
		count++
		if bytes.HasSuffix(line, []byte(",")) {
			withComma++
		}
		// One line may be cut short at a comma, but two are the items of an array.
		if count == 1 && j.startsDocument(line) || count == 2 && withComma == 2 {
			return nil, notLinesButDocument(f.Head(maxHead))
		}
		if jsonProblem(line) != "" {
			continue
		}
		if s.get(line).Exists() {
			s.found.Store(true)
			return s, nil
		}
		if s.firstObject == "" && line[0] == '{' {
			s.firstObject = string(line)
		}
	}
	switch {
	case count == 0 && errors.Is(lines.err, input.ErrLongLine):
		s.suspectDocument(f.Head(maxHead))
	case count == 0, !lines.atEOF() && !errors.Is(lines.err, errLongHead):
		// The blocks will report the long line, or the error in reading.
	case lines.atEOF() && s.firstObject != "":
		return nil, s.noSuchField()
	case s.firstObject == "" && !s.mayBeDamaged(f, lines.end):
		if head := f.Head(lines.end); startsJSON(bytes.TrimSpace(head)) {
			return nil, notLinesButDocument(head)
		}
		return nil, errNotJSONLines
	case s.firstObject != "":
		s.doubt = fmt.Sprintf("no line of the first MiB has the field %q; reading goes on", j.Field)
	}
	return s, nil
}

func notLinesButDocument(head []byte) error {
	return fmt.Errorf("this is not JSON Lines, but a JSON document; %s", documentAdvice(head))
}

// suspectDocument is for a first line that is too long to hold. Only the lines after
// it can show that it is no document.
func (s *jsonSource) suspectDocument(head []byte) {
	if len(arrayPaths(head)) > 0 && !gjson.GetBytes(head, s.nestedPath).Exists() {
		s.ifNotFound = notLinesButDocument(head)
	}
}

// mayBeDamaged reports whether the head starts as JSON Lines does, though none of
// it is valid. Rejects then say more than a refusal would.
func (s *jsonSource) mayBeDamaged(f *input.File, end int) bool {
	head, _ := f.HeadLine(end)
	for line := range bytes.Lines(head[:end]) {
		if !isBlank(line) && !s.isComment(line) && line[0] != '{' && !nestsTooDeep(line) {
			return false
		}
	}
	return true
}

// startsDocument reports whether a first line opens an array of objects, or a
// value that goes on over several lines.
func (j *JSONLines) startsDocument(line []byte) bool {
	if len(line) == 0 || line[0] != '[' && line[0] != '{' || nestsTooDeep(line) {
		return false
	}
	firstKey, _, _ := strings.Cut(j.Field, ".")
	holdsObjects := line[0] == '[' && bytes.HasPrefix(bytes.TrimSpace(line[1:]), []byte("{")) && !text.AllDigits(firstKey)
	last := line[len(line)-1]
	return holdsObjects || last == '[' || last == '{'
}

type jsonSource struct {
	byLine
	*JSONLines
	nestedPath string // in gjson's syntax, with every dot between two keys
	nestedBase string
	// Until a line has the field, its name may be a mistake.
	found, foundBase atomic.Bool
	firstObject      string
	ifNotFound       error
	// doubt warns of that before any result, as the error would come only after all.
	doubt string
}

func (j *JSONLines) newSource() *jsonSource {
	return &jsonSource{JSONLines: j, nestedPath: nestedPath(j.Field), nestedBase: nestedPath(j.Base)}
}

func nestedPath(field string) string {
	keys := strings.Split(field, ".")
	for i, key := range keys {
		keys[i] = gjson.Escape(key)
	}
	return strings.Join(keys, ".")
}

func (s *jsonSource) get(line []byte) gjson.Result { return getField(line, s.Field, s.nestedPath) }

func getField(line []byte, field, nested string) gjson.Result {
	value := gjson.Get(text.View(line), nested)
	if value.Exists() || !strings.Contains(field, ".") {
		return value
	}
	return searchKeys(gjson.Parse(text.View(line)), field)
}

// searchKeys follows every key that the path starts with. It visits a value at most once.
func searchKeys(parent gjson.Result, path string) (found gjson.Result) {
	if parent.Type != gjson.JSON {
		return found
	}
	parent.ForEach(func(key, value gjson.Result) bool {
		name := key.Str
		if key.Type == gjson.Number {
			name = strconv.Itoa(int(key.Num))
		}
		switch rest, starts := strings.CutPrefix(path, name); {
		case starts && rest == "":
			found = value
		case starts && rest[0] == '.':
			found = searchKeys(value, rest[1:])
		}
		return !found.Exists()
	})
	return found
}

func jsonProblem(line []byte) string {
	switch {
	case nestsTooDeep(line):
		return fmt.Sprintf("the JSON is nested deeper than the limit of %d levels", maxNesting)
	case !gjson.ValidBytes(line):
		return "the line is not valid JSON"
	}
	return ""
}

func nestsTooDeep(line []byte) bool {
	if len(line) <= maxNesting || bytes.Count(line, []byte("["))+bytes.Count(line, []byte("{")) <= maxNesting {
		return false
	}
	depth, inString := 0, false
	for i := 0; i < len(line) && depth <= maxNesting; i++ {
		switch b := line[i]; {
		case b == '"':
			inString = !inString
		case inString && b == '\\':
			i++
		case inString:
		case b == '[' || b == '{':
			depth++
		case b == ']' || b == '}':
			depth--
		}
	}
	return depth > maxNesting
}

func (s *jsonSource) Read(r *Reader, b *input.Block) {
	if b.Long != nil {
		r.readLong(&s.Options, b)
		return
	}
	lines := &r.json
	lines.Reset(text.View(b.Data), s.Field)
	onlyCounts := s.countsValid() && !s.Rewrites // so a valid URL with nothing to trim needs no record
	var tokens urllex.Tokens
	for number := b.FirstLine; lines.Next(); number++ {
		line := b.Data[lines.Start:lines.End]
		switch {
		case lines.Answer == jsonline.Unknown, len(line) > s.MaxLine, s.Comment != "" && s.isComment(line):
			s.addAnyLine(r, line, number)
		case lines.Answer == jsonline.Absent:
			r.addEmpty(&s.Options, line, number)
		case lines.Answer == jsonline.Null:
			s.noteFound()
			r.addEmpty(&s.Options, line, number)
		default:
			s.noteFound()
			value := jsonString{lines.ValueStart - lines.Start, lines.ValueEnd - lines.Start, lines.HasEscapes}
			url := line[value.start:value.end]
			if lines.HasEscapes {
				r.value = lines.AppendValue(r.value[:0])
				url = r.value
			}
			if onlyCounts && len(url) > 0 && url[0] > ' ' && url[len(url)-1] > ' ' && s.Grammar.Scan(&tokens, url) {
				r.Unlisted.Valid++
				continue
			}
			s.addString(r, line, value, number, value.start+1)
		}
	}
}

// addAnyLine is the plain reader, which takes the lines that the fast one has no answer for.
func (s *jsonSource) addAnyLine(r *Reader, line []byte, number int) {
	switch {
	case input.LineLength(line) > s.MaxLine:
		r.addTooLong(&s.Options, line, number, 0)
	case isBlank(line):
		r.addBlank(line)
	case s.isComment(line):
		r.addComment(line)
	default:
		s.addLine(r, line, number)
	}
}

const notAString = "the field is not a string"

func (s *jsonSource) addLine(r *Reader, line []byte, number int) {
	if problem := jsonProblem(line); problem != "" {
		r.addUnreadable(line, number, 1, record.BadRecord, problem)
		return
	}
	value := s.get(line)
	if value.Exists() {
		s.noteFound()
	}
	switch value.Type {
	case gjson.Null:
		r.addEmpty(&s.Options, line, number)
	case gjson.String:
		inside := jsonString{value.Index + len(`"`), value.Index + len(value.Raw) - len(`"`), strings.Contains(value.Raw, `\`)}
		r.value = append(r.value[:0], value.Str...)
		s.addString(r, line, inside, number, inside.start+1)
	default:
		r.addUnreadable(line, number, value.Index+1, record.BadRecord, notAString)
	}
}

// noteFound seldom writes, as all cores share the flag.
func (s *jsonSource) noteFound() {
	if !s.found.Load() {
		s.found.Store(true)
	}
}

// jsonString is where the inside of a string lies in a record.
type jsonString struct {
	start, end int
	hasEscapes bool
}

// addString adds a record whose URL is a string that starts at a line and column of the file.
// If it has escapes, r.value must hold what it stands for.
func (s *jsonSource) addString(r *Reader, raw []byte, value jsonString, line, col int) {
	r.makeRoom()
	url := raw[value.start:value.end]
	if value.hasEscapes {
		url = r.Keep(text.View(r.value))
	}
	start, end := text.TrimBlanks(text.View(url), 0, len(url))
	if !value.hasEscapes {
		col += start
	}
	if added := r.addURL(&s.Options, url[start:end], raw, line, col, value.hasEscapes); added != nil {
		s.locate(added, value)
	}
}

func (s *jsonSource) Finish() (note string, err error) {
	if s.found.Load() {
		return s.baseNote(), nil
	}
	if s.firstObject == "" {
		return "", s.ifNotFound
	}
	return "", s.noSuchField()
}

func (s *jsonSource) noSuchField() error {
	names := fieldNames(nil, "", gjson.Parse(s.firstObject))
	return fmt.Errorf("no line has the field %q; the first has %s%s", s.Field, listNames(names), suggestFields(arrayPaths([]byte(s.firstObject))))
}

func fieldNames(names []string, prefix string, object gjson.Result) []string {
	const deepest = 4
	object.ForEach(func(key, value gjson.Result) bool {
		if value.IsObject() && strings.Count(prefix, ".") < deepest {
			names = fieldNames(names, prefix+key.Str+".", value)
		} else {
			names = append(names, prefix+key.Str)
		}
		return true
	})
	return names
}
