package schemes

import (
	"strings"
	"testing"
)

func TestLookup(t *testing.T) {
	for i, row := range All {
		if Lookup(row.Name) != &All[i] || Lookup(strings.ToUpper(row.Name)) != &All[i] {
			t.Errorf("%s does not lead to its row", row.Name)
		}
	}
	for _, name := range []string{"", "htt", "httpss", "(ttp", "wſ"} {
		if row := Lookup(name); *row != (Scheme{}) {
			t.Errorf("%q: got %+v", name, row)
		}
	}
}
