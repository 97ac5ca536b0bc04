package output

import (
	"errors"
	"fmt"
	"time"
)

var errIrregular = errors.New("this is no regular file")

// stamp is what git goes by to tell that a file has not changed. The zero stamp is that of
// a pipe or a missing file, of which this is never known.
type stamp struct {
	size              int64
	modified, changed time.Time
	inode             uint64
}

func (s stamp) String() string {
	if s.modified.IsZero() {
		return ""
	}
	return fmt.Sprintf("%d %d %d %d", s.size, s.modified.UnixNano(), s.changed.UnixNano(), s.inode)
}

// untilSettled returns how long a write to the file could still leave the stamp as it is,
// because the file system's clock has not moved on.
func (s stamp) untilSettled(now time.Time) time.Duration {
	tick := 10 * time.Millisecond
	if s.changed.Nanosecond() == 0 && s.modified.Nanosecond() == 0 {
		tick = 2 * time.Second // as on FAT
	}
	var wait time.Duration
	for _, at := range []time.Time{s.modified, s.changed} {
		if age := now.Sub(at); age >= 0 && age < tick {
			wait = max(wait, tick-age)
		}
	}
	return wait
}
