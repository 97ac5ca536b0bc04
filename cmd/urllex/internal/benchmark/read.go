package benchmark

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"
)

const (
	// A report has some fifty results, and grows by a kilobyte a round.
	maxReportBytes = 16 << 20
	maxResults     = 1000

	// No clock gives a time outside these. Within them, every ratio can be printed and drawn.
	minNanos, maxNanos = 1e-6, 1e12
	maxSpread          = 1e6
)

var errNoReport = errors.New("this is not a result of urllex bench --format json")

// Read reads a stored report from UTF-8 text.
func Read(text io.Reader) (*Report, error) {
	document, err := io.ReadAll(io.LimitReader(text, maxReportBytes+1))
	if err != nil {
		return nil, err
	}
	if len(document) > maxReportBytes {
		return nil, fmt.Errorf("%w: it is over %d MiB", errNoReport, maxReportBytes>>20)
	}
	document = bytes.TrimPrefix(document, []byte("\ufeff"))
	if err := checkFormat(document); err != nil {
		return nil, err
	}
	if !utf8.Valid(document) {
		return nil, errors.New("this result is not UTF-8; save it as UTF-8")
	}
	if countResults(document) > maxResults {
		return nil, fmt.Errorf("this file has more than the limit of %d results", maxResults)
	}
	var r Report
	if err := json.Unmarshal(document, &r); err != nil {
		return nil, describe(err, document)
	}
	if err := r.validate(); err != nil {
		return nil, fmt.Errorf("this result is damaged: %w", err)
	}
	return &r, nil
}

// checkFormat reads only the keys that every version has, as a later one may
// have changed the others.
func checkFormat(document []byte) error {
	start := bytes.TrimSpace(document)
	if len(start) == 0 {
		return fmt.Errorf("%w: it is empty", errNoReport)
	}
	if start[0] != '{' {
		return fmt.Errorf("%w: it does not start with {", errNoReport)
	}
	var header struct {
		Format  json.RawMessage `json:"format"`
		Version json.RawMessage `json:"format_version"`
	}
	decoder := json.NewDecoder(bytes.NewReader(document))
	if err := decoder.Decode(&header); err != nil {
		return describe(err, document)
	}
	var name string
	if json.Unmarshal(header.Format, &name) != nil || name != formatName {
		return fmt.Errorf(`%w: it has no "format": %q`, errNoReport, formatName)
	}
	var version float64
	if json.Unmarshal(header.Version, &version) != nil || version < 1 {
		return errors.New("this result is damaged: format_version is not a number from 1 up")
	}
	if version > formatVersion {
		return fmt.Errorf("this result has format version %v, and this urllex reads only up to %d; use a newer urllex", version, formatVersion)
	}
	if decoder.More() {
		return errors.New("there is more text after the result; save each result in a file of its own")
	}
	return nil
}

// countResults takes no memory for them. Errors are left to the full reading.
func countResults(document []byte) int {
	var outline struct {
		Results []struct{} `json:"results"`
	}
	_ = json.Unmarshal(document, &outline)
	return len(outline.Results)
}

// describe words an error of encoding/json for users.
func describe(err error, document []byte) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the JSON is cut short")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(document[:min(int(syntax.Offset), len(document))], []byte("\n"))
		return fmt.Errorf("line %d is not valid JSON: %w", line, err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("this result is damaged: %s cannot be a JSON %s", wrong.Field, shorten(wrong.Value, nameWidth))
	}
	return err
}

// validate requires what a comparison cannot do without.
func (r *Report) validate() error {
	switch {
	case r.Data.SHA256 == "":
		return errors.New("data.sha256 is missing")
	case r.URLLexVersion == "":
		return errors.New("urllex_version is missing")
	case len(r.Results) == 0:
		return errors.New("results is missing or empty")
	}
	for i, result := range r.Results {
		switch {
		case result.Grammar == "" || result.Call == "":
			return fmt.Errorf("results[%d] has no grammar or no call", i)
		case result.NanosPerURL < minNanos || result.NanosPerURL > maxNanos:
			return fmt.Errorf("results[%d].ns_per_url is missing or out of range", i)
		case result.Spread < 0 || result.Spread > maxSpread:
			return fmt.Errorf("results[%d].spread is out of range", i)
		case result.Lines < 1:
			return fmt.Errorf("results[%d].lines is missing or out of range", i)
		}
	}
	return nil
}
