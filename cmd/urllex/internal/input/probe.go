package input

import (
	"io"
	"os"
)

// probeSize is enough for the magic number of an archive, a container or a compression.
const probeSize = 16

// probe opens a file once, and tells from its first bytes how it is stored. For a zip
// archive it returns the members. A pipe is not opened, as that would take its data.
func (o *Opener) probe(entry *Entry) (members []Entry, isZip bool, err error) {
	info, statErr := o.Stat(entry.Name)
	if statErr != nil || !info.Mode().IsRegular() {
		entry.IsUnreadable = statErr != nil || info.IsDir()
		return nil, false, nil
	}
	if entry.Name == Stdin {
		entry.Container = containerOf(firstBytes(o.Stdin))
		return nil, false, nil
	}
	stored := &archive{name: entry.Name}
	entry.IsUnreadable = stored.acquire() != nil
	if entry.IsUnreadable {
		return nil, false, nil
	}
	defer func() { _ = stored.Close() }() // it is only read
	head := make([]byte, probeSize)
	n, _ := stored.ReadAt(head[:min(info.Size(), probeSize)], 0) // the job reports any error in its turn
	head = head[:n]
	if startsAsZip(head) {
		members, err = o.unzip(*entry, stored, info.Size())
		return members, true, err
	}
	entry.Container = containerOf(head)
	entry.IsUnreadable = refuseCutContainer(entry.Name, info.Size()) != nil
	entry.compression = compressionOf(head)
	return nil, false, nil
}

// firstBytes leaves the offset of a regular file where it is.
func firstBytes(file *os.File) []byte {
	offset, _ := file.Seek(0, io.SeekCurrent) // a regular file has one
	head := make([]byte, probeSize)
	n, _ := file.ReadAt(head, offset) // the job reports any error in its turn
	return head[:n]
}

// Compression returns that of a listed file. Only a member of an archive is opened for it.
func (o *Opener) Compression(entry Entry) Compression {
	if _, isMember := o.members[entry.Name]; !isMember {
		return entry.compression
	}
	t, err := o.openStored(entry.Name)
	if err != nil {
		return Uncompressed // the job reports the error in its turn
	}
	defer t.Close()
	head := t.head()
	o.BytesRead.Store(0) // the job has not started
	return compressionOf(head)
}
