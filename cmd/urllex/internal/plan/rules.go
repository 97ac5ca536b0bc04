package plan

// Which flags need or exclude which others. All of that is in one table, and the first
// rule that a command line breaks is reported.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// rule returns nil if the flags keep to it.
type rule func(f *Flags) error

// filterTests are the flags of which filter needs one, unless it has --where.
var filterTests = []string{"host", "hosts", "urls", "public", "scheme", "path-prefix", "extension", "has-key"}

var rules = []rule{
	// A value that is an unset variable must not turn a flag off. A block list would then block nothing.
	in(Filter, noEmptyValue(append([]string{"column", "field", "default-scheme", "invalid", "dropped"}, filterTests...)...)),
	in(Clean, notEmpty("column", "field", "base", "base-column", "default-scheme", "invalid")),
	in(Redact, notEmpty("column", "field")),
	notEmpty("append", "envelope", "host-column", "out-dir"),
	refuse("--grammar is empty", func(f *Flags) bool { return f.Has("grammar") && f.Grammar == "" && f.Command != Bench }),
	refuse("--log is empty; put a format with $ in single quotes", func(f *Flags) bool { return f.ReadsLog() && f.Log == "" }),
	refuse("--field is empty", func(f *Flags) bool { return f.ReadsLog() && f.Has("field") && f.field() == "" }),

	oneOf("summary", SummaryText, SummaryJSON, SummaryNone),
	oneOf("quotes", "double", "backslash"),
	in(Stats, oneOf("format", "text", "json", "csv")),

	// Reading.
	excludes("log", "; --field picks a log's field, and --skip-rows skips lines", "column", "plain", "header"),
	refuse("--delimiter needs --column", func(f *Flags) bool { return f.Delimiter != "" && f.column() == "" }),
	refuse("--no-quotes needs --column", func(f *Flags) bool { return f.NoQuotes && f.column() == "" }),
	eachNeeds("--column", func(f *Flags) bool { return f.column() != "" }, "quotes"),
	excludes("quotes", "", "no-quotes"),
	refuse("--envelope needs a record on each line, so it cannot go with --column, --header, or a --field with []", func(f *Flags) bool {
		return f.Envelope != "" && (f.column() != "" || f.Header || f.namesArray())
	}),
	refuse("--mixed needs --log, --envelope, or a --field with no []", func(f *Flags) bool {
		return f.Mixed && (f.column() != "" || f.namesArray() || !f.hasCells() && f.Envelope == "")
	}),
	excludes("host-column", ", whose format says where the host is", "log"),
	refuse("--host-column needs --column or --field", func(f *Flags) bool { return f.HostColumn != "" && !f.hasCells() }),
	refuse("--host-column: that is the field of the paths themselves", func(f *Flags) bool { return f.HostColumn != "" && f.HostColumn == f.field() }),
	refuse("--where"+needsCells, func(f *Flags) bool { return f.Where != nil && !f.hasCells() }),
	in(Redact, eachNeeds("--column or --field, or --log; --column '*' takes all columns", (*Flags).hasCells, "header", "no-header")),
	in(Redact, eachNeeds("--column or --field, or --log, or --envelope; --column '*' takes all columns", func(f *Flags) bool {
		return f.hasCells() || f.Envelope != ""
	}, "skip-rows", "comment", "max-line")),

	// Writing.
	excludes("out-dir", "", "valid", "fail-fast", "count", "check"),
	refuse("--resume needs --out-dir", func(f *Flags) bool { return f.Resume && f.OutDir == "" }),
	refuse("--resume cannot go with --unique, which would not know the URLs of the inputs that it passes over", func(f *Flags) bool {
		return f.Resume && f.Unique
	}),

	// The commands' own.
	in(Parse, eachNeeds("--append", func(f *Flags) bool { return f.Has("append") }, "prefix", "out-dir", "summary")),
	refuse("--append drops no record, so it cannot go with --valid-only; run urllex check --valid first", func(f *Flags) bool {
		return f.Has("append") && f.Has("valid-only")
	}),
	excludes("append", "; it names the fields itself, and keeps the input's format", "format", "template", "fields"),
	in(Stats, noEmptyValue("by", "measure")),
	in(Stats, eachNeeds("--by", func(f *Flags) bool { return f.By != nil }, "measure", "raw-cells")),
	in(Stats, refuse("--format csv needs --by", func(f *Flags) bool { return f.Format == "csv" && f.By == nil })),
	refuse("--measure"+needsCells, func(f *Flags) bool { return f.Measure != "" && !f.hasCells() }),
	in(Find, refuse("-n and -H would break the format; use the fields line and file", func(f *Flags) bool {
		return (f.Format != "" || f.Fields != nil) && (f.LineNumbers || f.FileNames) && !f.Count
	})),
	excludes("base-column", "; give --base", "log"),
	refuse("--base-column needs --column or --field", func(f *Flags) bool { return f.BaseColumn != "" && !f.hasCells() }),
	refuse("--base-column: that is the field of the links themselves", func(f *Flags) bool { return f.BaseColumn != "" && f.BaseColumn == f.field() }),
	eachNeeds("--unique", func(f *Flags) bool { return f.Unique }, "max-unique"),
	in(Clean, refuse("--max-unique must be at least 1", func(f *Flags) bool { return f.MaxUnique < 1 })),
	in(Filter, refuse("filter needs a test: --"+strings.Join(filterTests, ", --")+", --where", func(f *Flags) bool { return !f.hasTest() && !f.Has("where") })),
	in(Filter, refuse("-v does not invert --where, and there is no other test", func(f *Flags) bool { return !f.hasTest() && f.Has("invert-match") })),
	in(Filter, refuse("--dropped does not get what --where skips, and there is no other test", func(f *Flags) bool { return !f.hasTest() && f.Has("dropped") })),
}

const needsCells = " needs --column, --field or --log"

func (f *Flags) namesArray() bool { return !f.ReadsLog() && strings.Contains(f.field(), "[]") }
func (f *Flags) hasTest() bool    { return slices.ContainsFunc(filterTests, f.Has) }

func (f *Flags) check() error {
	for _, holds := range rules {
		if err := holds(f); err != nil {
			return err
		}
	}
	return nil
}

// in limits a rule to one command.
func in(command Command, holds rule) rule {
	return func(f *Flags) error {
		if f.Command != command {
			return nil
		}
		return holds(f)
	}
}

func refuse(message string, isBroken func(f *Flags) bool) rule {
	return func(f *Flags) error {
		if isBroken(f) {
			return errors.New(message)
		}
		return nil
	}
}

// forGiven refuses the first of some flags that is given, and breaks the rule. The message has a %s for its name.
func forGiven(names []string, message string, isBroken func(f *Flags, values []string) bool) rule {
	return func(f *Flags) error {
		for _, name := range names {
			if values, isGiven := f.Given[name]; isGiven && isBroken(f, values) {
				return fmt.Errorf(message, name)
			}
		}
		return nil
	}
}

func notEmpty(names ...string) rule {
	return forGiven(names, "--%s is empty", func(_ *Flags, values []string) bool { return last(values) == "" && len(values) < 2 })
}

func noEmptyValue(names ...string) rule {
	return forGiven(names, "--%s has an empty value", func(_ *Flags, values []string) bool { return len(values) == 0 || slices.Contains(values, "") })
}

func eachNeeds(needed string, isMet func(f *Flags) bool, names ...string) rule {
	return forGiven(names, "--%s needs "+needed, func(f *Flags, _ []string) bool { return !isMet(f) })
}

func excludes(name, advice string, others ...string) rule {
	return forGiven(others, "--"+name+" cannot go with --%s"+advice, func(f *Flags, _ []string) bool { return f.Has(name) })
}

func oneOf(name string, choices ...string) rule {
	return func(f *Flags) error {
		if typed := last(f.Given[name]); f.Has(name) && !slices.Contains(choices, typed) {
			return fmt.Errorf("--%s: %q is not %s or %s", name, typed, strings.Join(choices[:len(choices)-1], ", "), last(choices))
		}
		return nil
	}
}
