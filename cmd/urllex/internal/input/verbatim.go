package input

// Reading drops a byte order mark, skips titles and headers, and turns CR line
// ends into LF. A job that copies the text needs them all back. So under
// Lines.Verbatim what is skipped is kept, and CR and LF change places, which
// can be undone.

import (
	"errors"
	"io"
)

const maxSkipped = 16 << 20

type verbatim struct {
	keepsSkipped bool
	skipped      []byte
	isSwapped    bool
}

func (v *verbatim) keepSkipped(text []byte) {
	if v.keepsSkipped && len(v.skipped) <= maxSkipped {
		v.skipped = append(v.skipped, text...)
	}
}

// TakeSkipped returns all that stands before the first block, as it is written.
func (f *File) TakeSkipped() ([]byte, error) {
	skipped := f.skipped
	f.skipped = nil
	f.keepsSkipped = false
	if len(skipped) > maxSkipped {
		return nil, errors.New("the lines above the first row are over the limit of 16 MiB")
	}
	f.RestoreLineEnds(skipped)
	return skipped, nil
}

// RestoreLineEnds gives some of the file's text its own line ends back, in place.
func (f *File) RestoreLineEnds(text []byte) {
	if f.isSwapped {
		swapLineEnds(text)
	}
}

type swapReader struct{ src io.Reader }

func (r swapReader) Read(p []byte) (int, error) {
	n, err := r.src.Read(p)
	swapLineEnds(p[:n])
	return n, err
}

func swapLineEnds(text []byte) {
	for i, b := range text {
		switch b {
		case '\r':
			text[i] = '\n'
		case '\n':
			text[i] = '\r'
		}
	}
}
