package weblog

// A log in the wrong format, or read as a list, gives a reject for every line.
// This file looks at the first lines to name the cause instead.

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/format/envelope"
	"github.com/urllex/urllex/internal/format/logformat"
)

// checkHead reads up to the first line that fits, so a slow log is not held up.
func (l *Format) checkHead(f *input.File) error {
	// A few requests in a row may be a scanner's junk, but so many are another field.
	const manyBadRequests = 10
	var p logformat.Parser
	p.Use(l.Layout)
	var lines []string
	var firstErr error
	badRequests := 0
	for end := 0; len(lines) < format.MaxHeadRows && end < format.MaxHead; {
		head, err := f.HeadLine(end)
		if err != nil { // the blocks report it, unless it is the file's end
			break
		}
		line := string(head[end:])
		kind := l.kindOf(head[end:])
		end = len(head)
		if kind == record.Directive {
			p.Use(p.Layout().After(line))
			if err := l.refuseOtherLog(line); err != nil {
				return err
			}
			// A log that names its columns is of this format, whatever its rows are like.
			if err := p.Layout().Err(); !errors.Is(err, logformat.ErrNoDirective) {
				return cmp.Or(err, l.checkCells(p.Layout()))
			}
		}
		if kind != record.URL {
			continue
		}
		_, err = p.Parse(line)
		switch {
		case err == nil:
			return l.refuseOtherLog(line)
		case errors.Is(err, logformat.ErrBadRequest):
			badRequests++
		}
		if firstErr == nil {
			firstErr = err
		}
		lines = append(lines, line)
	}
	name := detect(lines)
	isOwn := name != "" && l.Layout.Reads(name)
	mayBeJunk := badRequests > 0 && badRequests < manyBadRequests
	if firstErr == nil || isOwn || mayBeJunk {
		return nil
	}
	return wrongFormat(lines, firstErr, name)
}

// refuseOtherLog catches a line that one named format can read in part, though it
// is of another. Any log may end in the pairs of logfmt.
func (l *Format) refuseOtherLog(line string) error {
	own, name := l.Layout.Name, logformat.Detect(line)
	// A format that finds another's requests may still take its other fields for its own.
	wrapper, isWrapped := envelope.Detect(line)
	switch hasCells := len(l.Cells) > 0 && own != "" && own != "logfmt" && own != logformat.Anywhere; {
	case hasCells && isWrapped:
		return errors.New("the lines are in envelopes; try --envelope " + wrapper.Name())
	case hasCells && name != "" && name != "logfmt" && !l.Layout.ReadsAllOf(name):
		return errors.New("the log format is wrong; try --log " + name)
	}
	if own == "" || name == "" || l.Layout.Reads(name) || own == "logfmt" || name == "logfmt" {
		return nil
	}
	return errors.New("the log format is wrong; try --log " + name)
}

func wrongFormat(lines []string, firstErr error, name string) error {
	advice := "give the server's own log_format or LogFormat string as --log"
	wrapper, isWrapped := envelope.Detect(lines[0])
	switch {
	case isWrapped:
		advice = "try --envelope " + wrapper.Name()
	case name != "":
		advice = "try --log " + name
	case strings.HasPrefix(lines[0], "{"):
		advice = "for JSON Lines, give --field and no --log"
	case errors.Is(firstErr, logformat.ErrUnclearEnd):
		advice = "name all of a line's fields in --log, or have the server put the URL in quotes"
	case errors.Is(firstErr, logformat.ErrNoDirective):
		advice = "give the log's #Fields line as --log"
	}
	advice += format.OrMixed
	_, why, _ := strings.Cut(firstErr.Error(), ": ")
	if len(lines) == 1 {
		return fmt.Errorf("the log format is wrong: the only line does not fit (%s); %s", why, advice)
	}
	return fmt.Errorf("the log format is wrong: none of the first %d lines fits (the first: %s); %s", len(lines), why, advice)
}

// detect returns the format of a directive among some lines, or of half of them, or "".
func detect(lines []string) string {
	counts := map[string]int{}
	for _, line := range lines {
		name := logformat.Detect(line)
		counts[name]++
		if name != "" && (line[0] == '#' || 2*counts[name] >= len(lines)) {
			return name
		}
	}
	return ""
}

// RefuseAsList catches a log that is read as a list.
func RefuseAsList(lines []string) error {
	if name := detect(lines); name != "" {
		return fmt.Errorf("this looks like an access log; give --log %s%s", name, format.OrPlain)
	}
	return nil
}

// IsJSONLog reports whether a line is of a named format in JSON.
func IsJSONLog(line string) bool {
	layout, err := logformat.New(logformat.Detect(line), logformat.Choice{})
	return err == nil && layout.IsJSON()
}
