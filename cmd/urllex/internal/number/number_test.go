package number

import (
	"cmp"
	"testing"
)

func TestParse(t *testing.T) {
	for cell, want := range map[string]float64{"0": 0, "404": 404, "007": 7, "\t-1.5\t": -1.5, "+12": 12, "2e-3": 0.002, ".5": 0.5, "1234567890123456": 1234567890123456} {
		if got, ok := Parse(cell); !ok || got != want {
			t.Errorf("%q is %v, %v", cell, got, ok)
		}
	}
	for _, cell := range []string{"", "-", "12ms", "1,5", "0x10", "1_000", "NaN", "Inf", "1e999", "1.2.3", "e", "1 2", "١"} {
		if got, ok := Parse(cell); ok {
			t.Errorf("%q is %v", cell, got)
		}
	}
}

func TestCompareMindsEveryDigit(t *testing.T) {
	rising := []string{"-1700000000123456790", "-1700000000123456789", "0.1", "0.10000000000000000001", "9007199254740992", " 9007199254740993"}
	for i, a := range rising {
		for j, b := range rising {
			first, _ := Parse(a)
			second, _ := Parse(b)
			if got := Compare(first, second, a, b); got != cmp.Compare(i, j) {
				t.Errorf("%s against %s gives %d", a, b, got)
			}
		}
	}
}
