// Package number reads the number in a cell.
package number

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"
)

const mostExactDigits = 15

// Parse takes a decimal number with any blanks around it, such as 404, -1.5 or 2e-3.
// It takes no unit, no hex digits, no infinity and no NaN.
func Parse(cell string) (n float64, ok bool) {
	whole, isWhole := int64(0), cell != "" && len(cell) <= mostExactDigits
	for i := 0; i < len(cell) && isWhole; i++ {
		digit := cell[i] - '0'
		whole, isWhole = 10*whole+int64(digit), digit <= 9
	}
	if isWhole {
		return float64(whole), true
	}
	cell = strings.Trim(cell, " \t")
	if !strings.ContainsAny(cell, "0123456789") || strings.TrimLeft(cell, "0123456789.+-eE") != "" {
		return 0, false
	}
	n, err := strconv.ParseFloat(cell, 64)
	return n, err == nil
}

// Compare returns the order of two cells, given the numbers that [Parse] has found in them.
// Where those are equal, it also minds the digits that they have lost, as a time in nanoseconds does.
func Compare(a, b float64, cellA, cellB string) int {
	const mostDigits, precision = 100, 400
	if longest := max(len(cellA), len(cellB)); a != b || longest <= mostExactDigits || longest > mostDigits {
		return cmp.Compare(a, b)
	}
	exactA, _, errA := big.ParseFloat(strings.Trim(cellA, " \t"), 10, precision, big.ToNearestEven)
	exactB, _, errB := big.ParseFloat(strings.Trim(cellB, " \t"), 10, precision, big.ToNearestEven)
	if errA != nil || errB != nil { // an exponent is too small for anything
		return 0
	}
	return exactA.Cmp(exactB)
}
