package format

// The names of columns, as users type them and as messages show them.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urllex/urllex/redact"
)

// AllColumns stands for every column of text, in a job that needs [EveryByte].
const AllColumns = "*"

// PrefixHint ends the message for an added field whose name is taken.
const PrefixHint = "; give the new fields other names with --prefix, such as --prefix url_"

// IsSameName compares two names of columns, whatever their letter case and spacing.
func IsSameName(a, b string) bool { return strings.EqualFold(PlainName(a), PlainName(b)) }

// RefuseTakenNames returns an error for an added column whose name is taken.
func RefuseTakenNames(present, added []string) error {
	for i, name := range added {
		// A name that starts like a formula is written with an apostrophe.
		isSame := func(other string) bool { return IsSameName(other, name) || IsSameName(other, "'"+name) }
		if slices.ContainsFunc(present, isSame) {
			return fmt.Errorf("there is already a column %q%s", name, PrefixHint)
		}
		if slices.ContainsFunc(added[:i], isSame) {
			return fmt.Errorf("two new columns would be named %q, in one letter case or another", name)
		}
	}
	return nil
}

// ListNames quotes names for a message. What is taken for a header may be data.
func ListNames(names []string) string {
	const most = 60
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.60q", redact.New().String(PlainName(name))))
	}
	if len(names) > most {
		quoted = append(quoted, "...")
	}
	return strings.Join(quoted, ", ")
}

// PlainName returns a name with single spaces between its words.
func PlainName(cell string) string { return strings.Join(strings.Fields(cell), " ") }
