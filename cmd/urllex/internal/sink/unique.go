package sink

import (
	"fmt"

	"github.com/urllex/urllex/cmd/urllex/internal/seen"
)

// Unique keeps only the first record with each URL, across all inputs. Workers hash,
// but only a delivery knows what came before.
type Unique struct {
	Seen *seen.Set
	// Max is the number of distinct URLs past which the job ends.
	Max        int64
	Duplicates int64
}

// Visit calls drop with the index of each hash that is no first. It returns how many it took,
// which are all unless there is an error.
func (u *Unique) Visit(hashes []seen.Hash, drop func(index int)) (taken int, err error) {
	const group = 32
	for i, hash := range hashes {
		if i%group == 0 {
			u.Seen.Prefetch(hashes[i:min(i+group, len(hashes))])
		}
		if !u.Seen.Add(hash) {
			u.Duplicates++
			drop(i)
		} else if u.Seen.Len() > u.Max {
			return i, fmt.Errorf("there are more than %d distinct URLs; raise --max-unique, at up to 40 bytes of memory for each, "+
				"or share the job among machines with Spark, as examples/spark does", u.Max)
		}
	}
	return len(hashes), nil
}
