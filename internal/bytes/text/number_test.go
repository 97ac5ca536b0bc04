package text

import (
	"strconv"
	"testing"
)

func TestAppendNumber(t *testing.T) {
	for n := -2; n < 12_000; n++ {
		for _, number := range []int{n, n * 10_000, n*10_000 + 9_999, n * 7_919} {
			if got := string(AppendNumber([]byte("a"), number)); got != "a"+strconv.Itoa(number) {
				t.Fatalf("%d is %s", number, got)
			}
		}
	}
}
