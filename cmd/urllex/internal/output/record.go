package output

// A folder's record says which input and which job made each shard. It is a line with the
// version and a salt, and then lines of quoted fields, of which the last for a shard counts.
//
// Before its first shard, a job writes the record anew, with a line for each shard that it
// plans, and syncs it. So no shard is ever on disk without the name of its input. Once a shard
// has its name, the job appends a line with its stamp. That needs no sync: if the line is lost
// or torn, the shard is only made again.

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	recordVersion = 1
	recordHeader  = "urllex shards %d %s\n"
)

var errDamagedRecord = errors.New("this record of the shards is damaged; remove it to have them all made again")

type record struct {
	realDir string
	salt    string
	// entries goes by entryKey.
	entries map[string]entry
	// log is open once the record has been written anew.
	log *os.File
}

// entry is about one shard. Only path and source are set for one that is merely planned.
type entry struct {
	// path is below the folder, with slashes.
	path   string
	source source
	// command and job say what made the shard, and nextJob what last set out to replace it.
	command, job, nextJob  string
	inputStamp, shardStamp string
}

func entryKey(path string) string { return sameSpelling(filepath.ToSlash(path)) }

func (e *entry) fields() []*string {
	return []*string{
		&e.path, &e.command, &e.source.file.relative, &e.source.member, &e.source.target.relative,
		&e.source.file.absolute, &e.source.target.absolute, &e.job, &e.nextJob, &e.inputStamp, &e.shardStamp,
	}
}

// appendLine quotes as Go does, because a file's name need not be UTF-8.
func (e *entry) appendLine(line []byte) []byte {
	for _, field := range e.fields() {
		line = append(strconv.AppendQuote(line, *field), '\t')
	}
	line[len(line)-1] = '\n'
	return line
}

func parseEntry(line string) (e entry, err error) {
	quoted, fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t"), e.fields()
	if len(quoted) != len(fields) {
		return e, errDamagedRecord
	}
	for i, field := range fields {
		*field, err = strconv.Unquote(quoted[i])
		if err != nil {
			return e, errDamagedRecord
		}
	}
	return e, nil
}

// readRecord returns an empty record for a folder that has none.
func readRecord(realDir string) (*record, error) {
	r := &record{realDir: realDir, entries: map[string]entry{}}
	text, err := os.ReadFile(r.path())
	if errors.Is(err, fs.ErrNotExist) {
		r.salt = rand.Text()
		return r, nil
	}
	if err == nil {
		err = r.parse(string(text))
	}
	return r, named(r.path(), err)
}

func (r *record) path() string { return filepath.Join(r.realDir, recordName) }

func (r *record) parse(text string) error {
	var version int
	header, rest, _ := strings.Cut(text, "\n")
	_, err := fmt.Sscanf(header+"\n", recordHeader, &version, &r.salt)
	switch {
	case version > recordVersion:
		return fmt.Errorf("a newer urllex wrote this record, in version %d, and this one reads version %d; upgrade, or write to another directory", version, recordVersion)
	case err != nil, version != recordVersion:
		return errDamagedRecord
	}
	for line := range strings.Lines(rest) {
		// A loss of power can leave zeros in place of what was appended.
		if isTorn := !strings.HasSuffix(line, "\n") || strings.Contains(line, "\x00"); isTorn {
			continue
		}
		e, err := parseEntry(line)
		if err != nil {
			return err
		}
		r.entries[entryKey(e.path)] = e
	}
	return nil
}

// digest is salted, so that it cannot be looked up, nor compared with that of another folder.
func (r *record) digest(text string) string {
	sum := sha256.Sum256([]byte(r.salt + "\x00" + text))
	return hex.EncodeToString(sum[:16])
}

// rewrite replaces the record on disk in one step, and opens it for [record.add].
func (r *record) rewrite(readers audience) error {
	path := r.path()
	draft := path + ".new"
	file, err := readers.create(draft)
	if err != nil {
		return named(draft, err)
	}
	w := bufio.NewWriter(file)
	_, _ = fmt.Fprintf(w, recordHeader, recordVersion, r.salt) // Flush reports the error
	for _, key := range slices.Sorted(maps.Keys(r.entries)) {
		e := r.entries[key]
		_, _ = w.Write(e.appendLine(w.AvailableBuffer()))
	}
	err = cmp.Or(w.Flush(), file.Sync(), file.Close())
	if err == nil {
		err = errors.Unwrap(os.Rename(draft, path))
	}
	if err != nil {
		_ = os.Remove(draft) // the next job replaces one that stays
		return named(path, err)
	}
	syncDir(filepath.Dir(path))
	r.log, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	return named(path, err)
}

// syncDir does what it can, as Windows and some file systems sync no directory.
func syncDir(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

func (r *record) add(e entry) error {
	r.entries[entryKey(e.path)] = e
	_, err := r.log.Write(e.appendLine(nil))
	return named(r.log.Name(), err)
}

func (r *record) close() error {
	if r == nil || r.log == nil {
		return nil
	}
	return named(r.log.Name(), r.log.Close())
}
