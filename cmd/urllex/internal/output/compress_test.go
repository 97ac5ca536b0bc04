package output

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
)

func TestCompressedFilesReadBack(t *testing.T) {
	inNewDir(t)
	for _, name := range []string{"out.gz", "out.ZST"} {
		for _, cause := range []error{nil, errors.New("stopped")} {
			for _, count := range []int{0, 1, 3000} { // the last takes several pieces
				file := openFile(t, name)
				must(t, file.files.Start())
				var want strings.Builder
				for i := range count {
					record := fmt.Appendf(nil, "%999d\n", i)
					want.Write(record)
					must(t, file.WriteRecords(record, 0))
				}
				if cause != nil && count > 0 {
					must(t, file.WriteRecords([]byte("unfinished"), len("unfinished")))
				}
				if err := file.files.Close(cause); (err == nil) != (cause == nil) {
					t.Fatalf("Close(%v) gives %v", cause, err)
				}
				if got := decompressed(t, name); got != want.String() || read(t, name) == got {
					t.Errorf("%s, %d records, ended by %v: %d bytes read back, want %d", name, count, cause, len(got), want.Len())
				}
			}
		}
	}
}

func decompressed(t *testing.T, name string) string {
	t.Helper()
	text, err := new(input.Opener).Open(name)
	must(t, err)
	defer text.Close()
	all, err := io.ReadAll(text)
	must(t, err)
	return string(all)
}
