package step

import (
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/logformat"
)

// JoinHost puts a scheme and the host of a cell before each path.
func JoinHost(hostCell int, scheme string) Step {
	return shared(func(b *record.Batch) {
		for _, row := range b.Selected {
			path := text.View(b.URL(row))
			if !strings.HasPrefix(path, "/") {
				continue
			}
			switch host := b.Cell(row, hostCell); {
			case host == "", host == "-":
			case logformat.IsHost(host):
				b.SetURL(row, scheme, "://", host, path)
				b.Origins[row].Added += int32(len(b.URL(row)) - len(path))
			default:
				b.Break(row, record.BadRecord, logformat.ErrBadHost.Error())
			}
		}
	})
}
