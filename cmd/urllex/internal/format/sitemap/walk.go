package sitemap

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
)

// The depths of the elements: <urlset><url><loc>, or <sitemapindex><sitemap><loc>.
const (
	entryDepth = 2
	locDepth   = 3
	maxDepth   = 100
)

var errLongToken = errors.New("a text or a tag in the sitemap is over 16 MiB, and over --max-line")

// longestToken bounds what the decoder holds.
func (s *source) longestToken() int { return max(s.options.MaxLine, 16<<20) }

// walker knows where in the document a token stands.
type walker struct {
	*source
	depth int
	// entry is the name of the open <url> or <sitemap>, if there is one.
	entry     xml.Name
	entryLine int
	hasLoc    bool

	// openLoc is the depth of the open <loc>, or 0. Some writers leave out the entry around it.
	openLoc   int
	loc       []byte
	line, col int
}

// rawTokens leaves it to a strict decoder to match the tags. A lenient one would close an open
// element by itself, and the entries inside that would be lost.
type rawTokens struct{ decoder *xml.Decoder }

func (r rawTokens) Token() (xml.Token, error) { return r.decoder.RawToken() }

func (s *source) walk() error {
	decoder := xml.NewDecoder(s)
	decoder.CharsetReader = s.decodeCharset
	// Many a sitemap is written by a template that escapes nothing, or escapes for HTML.
	decoder.Strict = false
	decoder.Entity = xml.HTMLEntity
	nested := xml.NewTokenDecoder(rawTokens{decoder})
	w := walker{source: s}
	for {
		line, col := decoder.InputPos()
		token, err := nested.Token()
		if err != nil {
			line, _ = decoder.InputPos()
			return worded(err, line)
		}
		s.inToken = 0
		switch token := token.(type) {
		case xml.StartElement:
			if w.openLoc > 0 { // its text would pass for a part of the URL
				return fmt.Errorf("line %d: the sitemap is not valid XML, as a <loc> is not closed; the rest of it is not read", line)
			}
			w.start(token.Name, line)
		case xml.EndElement:
			w.end()
		case xml.CharData:
			w.addText(token, line, col)
		}
		if w.depth > maxDepth {
			return fmt.Errorf("line %d: the sitemap is more than %d elements deep", line, maxDepth)
		}
	}
}

// decodeCharset is for a document that names another encoding than UTF-8.
func (s *source) decodeCharset(name string, stored io.Reader) (io.Reader, error) {
	if s.file.IsDecoded() || strings.HasPrefix(strings.ToLower(name), "utf") { // UTF-16 would not have got this far
		return stored, nil
	}
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return nil, errors.New("no such encoding is known; name it with --encoding")
	}
	return encoding.NewDecoder().Reader(stored), nil
}

func worded(err error, line int) error {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case !isSyntax:
		return err
	case strings.Contains(syntax.Msg, "unexpected EOF"):
		return fmt.Errorf("line %d: the sitemap is cut short", line)
	}
	return fmt.Errorf("line %d: the sitemap is not valid XML (%.100s); the rest of it is not read", line, syntax.Msg)
}

func (w *walker) start(name xml.Name, line int) {
	w.depth++
	switch {
	case w.depth == entryDepth && (name.Local == "url" || name.Local == "sitemap"):
		w.entry = name
		w.entryLine = line
		w.hasLoc = false
	case name.Local != "loc":
	case w.depth == entryDepth, w.depth == locDepth && w.entry.Local != "" && name.Space == w.entry.Space: // and no <image:loc>
		w.openLoc = w.depth
		w.hasLoc = true
		w.loc = w.loc[:0]
		w.line, w.col = line, 1
	}
}

// addText takes text that starts at a line and column.
func (w *walker) addText(chars []byte, line, col int) {
	if w.openLoc == 0 || len(w.loc) > w.longestToken() {
		return
	}
	if len(w.loc) == 0 {
		blanks := chars[:len(chars)-len(bytes.TrimLeft(chars, " \t\r\n"))]
		chars = chars[len(blanks):]
		if lastEnd := bytes.LastIndexByte(blanks, '\n'); lastEnd >= 0 {
			col = -lastEnd
		}
		w.line, w.col = line+bytes.Count(blanks, []byte("\n")), col+len(blanks)
	}
	w.loc = append(w.loc, chars...)
}

func (w *walker) end() {
	switch {
	case w.depth == w.openLoc:
		w.openLoc = 0
		w.addLoc()
	case w.depth == entryDepth && w.entry.Local != "":
		if !w.hasLoc {
			w.batch.AddCopy(record.Empty, nil, w.entryLine)
		}
		w.entry = xml.Name{}
	}
	w.depth--
}

// A list cannot hold a line end. A browser drops a tab just as well, and no grammar takes either.
var lineEndsAsTabs = strings.NewReplacer("\n", "\t", "\r", "\t")

func (w *walker) addLoc() {
	b, url := w.batch, text.View(bytes.TrimRight(w.loc, " \t\r\n"))
	if url == "" {
		b.AddCopy(record.Empty, nil, w.line)
		return
	}
	written := lineEndsAsTabs.Replace(url)
	row := b.AddCopy(record.URL, text.As[[]byte](written), w.line)
	b.SetCell(row, 0, len(written))
	if written != url {
		b.SetURL(row, url)
	}
	b.Origins[row].Col = int32(w.col)
	b.Flags[row] |= record.Escaped
	if len(url) > w.options.MaxLine {
		w.options.BreakAsTooLong(b, row, 0)
	}
}
