package parquetfile

// Arrow and pandas take a column's categories from its dictionaries. Polars lists the members
// of an Enum in Arrow's schema, and cannot read a value that is not among them.

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go/format"
)

// The keys of Polars in a field's metadata. The oldest says only that the dictionary has an Enum's members.
const (
	enumKey, olderEnumKey, oldestEnumKey = "_PL_ENUM_VALUES2", "_PL_ENUM_VALUES", "POLARS.CATEGORICAL_TYPE"
	categoricalKeyPrefix                 = "_PL_CATEGORICAL"
)

func listsMembers(pair keyValue) bool { return pair.Key == enumKey || pair.Key == olderEnumKey }

func isAboutCategories(pair keyValue) bool {
	return listsMembers(pair) || pair.Key == oldestEnumKey || strings.HasPrefix(pair.Key, categoricalKeyPrefix)
}

func (c *Column) isCategorical() bool {
	return c.arrow.isCategorical() && c.element.Type.V == format.ByteArray
}

func (c *Column) hasOrderedCategories() bool {
	return c.isCategorical() && (c.arrow.isOrdered || c.arrow.metadata.has(oldestEnumKey))
}

func (f *arrowField) dropCategories() {
	f.indexType = arrowType{}
	f.isOrdered = false
	f.metadata = f.metadata.without(isAboutCategories)
}

// enumMembers returns those that the metadata lists, each after its length and a semicolon.
func (f *arrowField) enumMembers() (members []string) {
	for _, pair := range f.metadata {
		for rest := pair.Value.V; listsMembers(pair) && rest != ""; {
			digits, after, _ := strings.Cut(rest, ";")
			length, err := strconv.Atoi(digits)
			if err != nil || length < 0 || length > len(after) {
				break
			}
			members, rest = append(members, after[:length]), after[length:]
		}
	}
	return members
}

// categoryLog gathers the categories that a column of the output has been given.
type categoryLog struct {
	seen valueSet
	// isDisordered is set if the groups do not all list the categories in one order from the start.
	isDisordered bool
	isChanged    bool
}

func (l *categoryLog) add(c *editedChunk) {
	l.isChanged = l.isChanged || c.isChanged
	for i := int32(0); c.categories != nil && i < c.categories.count(); i++ {
		if l.seen.intern(c.categories.at(i)) != i {
			l.isDisordered = true
		}
	}
}

// mend makes a categorical field true of what was written.
func (l *categoryLog) mend(f *arrowField, outlasts func(category []byte) bool) {
	if f.metadata.has(enumKey) || f.metadata.has(olderEnumKey) {
		l.mendEnum(f, outlasts)
		return
	}
	if l.isDisordered {
		f.isOrdered = false
		f.metadata = f.metadata.without(func(pair keyValue) bool { return pair.Key == oldestEnumKey })
	}
	if bits := f.indexType.parameters[0]; bits < 32 && int64(l.seen.count()) >= 1<<max(bits-f.indexType.parameters[1], 0) {
		f.indexType = arrowInteger(32, true)
		f.metadata = f.metadata.without(isAboutCategories) // which name the old width
	}
}

// mendEnum keeps the order of the members that stay. New ones follow those.
func (l *categoryLog) mendEnum(f *arrowField, outlasts func(category []byte) bool) {
	var members valueSet
	for _, member := range f.enumMembers() {
		if member := []byte(member); l.seen.has(member) || !l.isChanged && outlasts(member) {
			members.intern(member)
		}
	}
	for i := range l.seen.count() {
		members.intern(l.seen.at(i))
	}
	var listed []byte
	for i := range members.count() {
		listed = fmt.Appendf(listed, "%d;%s", len(members.at(i)), members.at(i))
	}
	// With the older key, indexes always have 32 bits. With the newer one, they are as narrow as can be.
	key, bits := olderEnumKey, int32(32)
	if f.metadata.has(enumKey) {
		key = enumKey
		if members.count() <= math.MaxUint8 {
			bits = 8
		} else if members.count() <= math.MaxUint16 {
			bits = 16
		}
	}
	f.indexType = arrowInteger(bits, false)
	f.metadata = append(f.metadata.without(listsMembers), newPair(key, string(listed)))
}
