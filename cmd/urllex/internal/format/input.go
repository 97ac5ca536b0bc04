package format

import "github.com/urllex/urllex/cmd/urllex/internal/input"

// Input is a file that is open in its format.
type Input struct {
	Name string
	File *input.File
	// Container is nil for text.
	Container *input.Container
	Options   *Options
	Source    Source
	Head      Head
	// Writing is nil if only the URLs are needed.
	Writing Writing
}

// Open opens a file in a format. The caller closes its File.
func Open(kind Format, opener *input.Opener, name string) (*Input, error) {
	o := kind.Settings()
	f, err := opener.OpenFile(name, input.Lines{Max: o.MaxLine, OnlyLF: o.IsFreeText, Uncounted: o.Unnumbered, KeepsSkipped: o.Need >= RoomForCells})
	if err != nil {
		return nil, err
	}
	in := &Input{Name: name, File: f, Container: f.Container(), Options: o}
	in.Source, in.Head, err = kind.Open(f)
	if err == nil && o.Need >= RoomForCells {
		in.Head.Text, err = f.TakeSkipped()
	}
	if err == nil && o.Need >= Records {
		in.Writing, err = in.Source.Writing(in)
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return in, nil
}
