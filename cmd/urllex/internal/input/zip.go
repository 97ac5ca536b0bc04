package input

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
)

const (
	zipMagic      = "PK\x03\x04"
	emptyZipMagic = "PK\x05\x06"
)

func startsAsZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte(zipMagic)) || bytes.HasPrefix(head, []byte(emptyZipMagic))
}

// unzip returns the files in a zip archive, in its order, each named ARCHIVE/MEMBER. The
// Opener can then open those.
func (o *Opener) unzip(entry Entry, stored *archive, size int64) ([]Entry, error) {
	r, err := zip.NewReader(stored, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // such a name is never written to
		return nil, errors.New("this is a workbook or a zip archive that is cut short or corrupt")
	}
	r.RegisterDecompressor(zip.Deflate, flate.NewReader)
	if err := refuseDocument(r); err != nil {
		return nil, err
	}
	return o.addMembers(entry, stored, r.File)
}

// refuseDocument catches the office files, which are zip archives too.
func refuseDocument(r *zip.Reader) error {
	has := func(name string) bool {
		return slices.ContainsFunc(r.File, func(f *zip.File) bool { return f.Name == name })
	}
	switch {
	case has("xl/workbook.xml"), has("xl/workbook.bin"):
		return errors.New("this is a workbook; save the sheet as CSV")
	case has("[Content_Types].xml"), has("mimetype") && has("content.xml"), has("Index/Document.iwa"):
		return errors.New("this is a workbook or another office document; save it as CSV or text")
	}
	return nil
}

func (o *Opener) addMembers(entry Entry, stored *archive, files []*zip.File) (members []Entry, err error) {
	folder := strings.TrimSuffix(entry.Below, filepath.Ext(entry.Below))
	if !strings.EqualFold(filepath.Ext(entry.Below), ".zip") {
		folder = entry.Below
	}
	own := map[string]member{}
	for _, f := range files {
		inner := strings.ReplaceAll(f.Name, `\`, "/")
		if !f.Mode().IsRegular() || strings.HasSuffix(inner, "/") || isMarkerMember(inner) {
			continue
		}
		name := entry.Name + "/" + inner
		if _, isTaken := own[name]; isTaken {
			return nil, fmt.Errorf("the archive has two files named %q; unpack it", inner)
		}
		own[name] = member{f, stored}
		next := Entry{Name: name, IsUnnamed: true}
		if filepath.IsLocal(filepath.FromSlash(inner)) {
			next.Below = filepath.Join(folder, filepath.FromSlash(inner))
		}
		members = append(members, next)
	}
	if o.members == nil {
		o.members = map[string]member{}
	}
	maps.Copy(o.members, own)
	return members, nil
}

// Origin returns the file on disk that holds an input, and for a member of an archive its path in there.
func (o *Opener) Origin(name string) (file, inner string) {
	if m, isMember := o.members[name]; isMember {
		return m.archive.name, strings.TrimPrefix(name, m.archive.name+"/")
	}
	return name, ""
}

type member struct {
	*zip.File
	archive *archive
}

func (m member) open(t *Text) error {
	const isEncrypted = 1
	if m.Flags&isEncrypted != 0 {
		return errors.New("this file of the archive is encrypted; unpack it")
	}
	if err := m.archive.acquire(); err != nil {
		return WithoutPath(err)
	}
	t.closers = append(t.closers, m.archive)
	r, err := m.Open()
	if err != nil {
		t.Close()
		if errors.Is(err, zip.ErrAlgorithm) {
			return errors.New("this file of the archive is compressed by another method than Deflate; unpack it")
		}
		return damaged("zip", err)
	}
	t.closers = append(t.closers, r)
	t.isMember = true
	t.wrap(&fileReader{file: &archiveReader{src: r, format: "zip"}, count: t.bytesRead})
	return nil
}

// archive is a file that is open only while it is in use, as a job may have thousands.
type archive struct {
	name  string
	mu    sync.Mutex
	file  *os.File
	users int
}

// acquire must be followed by Close, unless it fails.
func (a *archive) acquire() (err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.users == 0 {
		a.file, err = os.Open(a.name)
	}
	if err == nil {
		a.users++
	}
	return err
}

func (a *archive) Close() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.users--
	if a.users > 0 {
		return nil
	}
	return a.file.Close()
}

func (a *archive) ReadAt(p []byte, offset int64) (int, error) { return a.file.ReadAt(p, offset) }
