package plan

// Command is a subcommand that reads files.
type Command string

// The commands.
const (
	Check  Command = "check"
	Parse  Command = "parse"
	Stats  Command = "stats"
	Find   Command = "find"
	Redact Command = "redact"
	Clean  Command = "clean"
	Filter Command = "filter"
	Bench  Command = "bench"
)

// The values of --summary.
const (
	SummaryText = "text"
	SummaryJSON = "json"
	SummaryNone = "none"
)

// Flags is a command line as it was typed. Nothing in it has been checked. A command
// leaves the flags that it does not take at their zero values.
type Flags struct {
	Command Command
	Files   []string
	// Given has the values of each flag that was on the command line, by its name.
	Given map[string][]string

	Shaping
	Running
}

// Shaping holds the flags that decide what a job makes of an input. A shard is made again if one of them changes.
type Shaping struct {
	// These say how a file is read.
	Encoding, Delimiter, MaxLine, Comment string
	Columns, Field                        []string
	Log, Envelope, HostColumn, Quotes     string
	Plain, Header, NoHeader, NoQuotes     bool
	Mixed, Refang                         bool
	SkipRows                              uint32
	Where                                 []string

	// These say which URLs are valid.
	Grammar, DefaultScheme string
	Schemes                []string
	Ranges                 bool

	// These say what is hidden.
	SecretKeys, PublicKeys, KeepOnly, SecretPaths []string
	HideUser, Hash, ShowSecrets                   bool

	// These say which fields are printed or added, and how.
	Format, Template, Prefix               string
	Fields, Append, Routes                 []string
	Decode, Normalize, ICANNOnly, RawCells bool
	Partial, ValidOnly                     bool

	// These are the edits of clean.
	Base, BaseColumn                              string
	DropKeys                                      []string
	DropTracking, DropFragment, SortQuery, Unique bool

	// These are the tests of filter.
	Hosts, PathPrefixes, Extensions, Keys []string
	Invert, Public                        bool
}

// Running holds the other flags. Of the files that some of them name, only the content shapes a shard.
type Running struct {
	Recursive bool
	Include   []string
	Jobs      uint8

	HostFiles, URLFiles, RouteFiles []string
	HashKeyFile                     string

	OutDir, Valid, Invalid, Dropped string
	Resume                          bool
	MaxUnique                       int64

	Summary                             string
	Quiet, FailFast, Count, OnlyCheck   bool
	LineNumbers, FileNames, InvalidOnly bool

	// These are the questions of stats.
	By      []string
	Measure string
	Top     uint32
}

// Has reports whether a flag was on the command line.
func (f *Flags) Has(name string) bool {
	_, isGiven := f.Given[name]
	return isGiven
}

func last(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}

// column and field return the values that count, as either flag may be given twice.
func (f *Flags) column() string { return last(f.Columns) }
func (f *Flags) field() string  { return last(f.Field) }

// ReadsLog is also true for an empty --log, which is refused and not ignored.
func (f *Flags) ReadsLog() bool { return f.Has("log") }

func (f *Flags) hasCells() bool { return f.column() != "" || f.field() != "" || f.ReadsLog() }
