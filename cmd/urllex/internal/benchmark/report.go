// Package benchmark measures this machine, stores the result as JSON, and
// compares the results of several machines.
package benchmark

import (
	"encoding/json"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"
)

// A stored report opens with these. Keys may be added within a version. It rises
// when a key is removed or changes its meaning.
const (
	formatName    = "urllex-bench"
	formatVersion = 1
)

// Report is one run of the benchmark. Its JSON is a stored format, which
// docs/comparing.md describes.
type Report struct {
	Format        string   `json:"format"`
	FormatVersion int      `json:"format_version"`
	Label         string   `json:"label"`
	URLLexVersion string   `json:"urllex_version"`
	GoVersion     string   `json:"go_version"`
	Machine       Machine  `json:"machine"`
	Data          Data     `json:"data"`
	Rounds        int      `json:"rounds"`
	Results       []Result `json:"results"`
}

// Machine is where a report was measured.
type Machine struct {
	CPU      string   `json:"cpu"`
	OS       string   `json:"os"`
	Arch     string   `json:"arch"`
	Cores    int      `json:"cores"`
	Kernels  []string `json:"kernels"`
	Features []string `json:"features"`
}

// Data is the list of URLs that was measured.
type Data struct {
	Name   string `json:"name"`
	Lines  int    `json:"lines"`
	Bytes  int    `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// Call is a way to use the lexer.
type Call string

// The calls. The last three are the whole command, from its start to its exit.
const (
	single         Call = "single"
	column         Call = "column"
	batch          Call = "batch"
	verdicts       Call = "verdicts"
	checkOneCore   Call = "check-one-core"
	checkSomeCores Call = "check-some-cores"
	checkAllCores  Call = "check-all-cores"
)

func (c Call) isCheck() bool { return c == checkOneCore || c == checkSomeCores || c == checkAllCores }

// baseline stands in place of a grammar for url.Parse, which has no kernel.
const baseline = "net/url"

// Result is the timing of one call, grammar and kernel.
type Result struct {
	Grammar string `json:"grammar"`
	Kernel  string `json:"kernel,omitempty"`
	Call    Call   `json:"call"`
	Cores   int    `json:"cores"`
	// Lines is how many URLs one pass reads, and Valid how many it accepts.
	Lines int `json:"lines"`
	Valid int `json:"valid"`
	// NanosPerURL is the median of Samples, which has a value for each round.
	NanosPerURL float64   `json:"ns_per_url"`
	Spread      float64   `json:"spread"`
	TimesNetURL float64   `json:"times_net_url"`
	Samples     []float64 `json:"samples"`
}

// JSON returns the report as it is stored. That is ASCII, as Windows PowerShell
// garbles all else that it redirects to a file.
func (r *Report) JSON() (string, error) {
	document, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return "", err
	}
	var ascii []byte
	for _, unit := range utf16.Encode([]rune(string(document))) {
		if unit < utf8.RuneSelf-1 { // DEL is escaped too
			ascii = append(ascii, byte(unit))
		} else {
			ascii = fmt.Appendf(ascii, `\u%04x`, unit)
		}
	}
	return string(ascii) + "\n", nil
}
