package cli

import "io"

// pendingWriter gathers output until the input is about to be read again. So a
// file costs few writes, and a slow stream's results are never held back.
type pendingWriter struct {
	dst io.Writer
	buf []byte
	err error
}

func (w *pendingWriter) Write(p []byte) (int, error) {
	w.buf = append(w.buf, p...)
	return len(p), nil
}

func (w *pendingWriter) flush() {
	if len(w.buf) > 0 && w.err == nil {
		_, w.err = w.dst.Write(w.buf)
	}
	w.buf = w.buf[:0]
}

type flushingReader struct {
	src io.Reader
	out *pendingWriter
}

func (r flushingReader) Read(p []byte) (int, error) {
	if r.out.flush(); r.out.err != nil {
		return 0, r.out.err
	}
	return r.src.Read(p)
}

// eachText hands each file to process, as text. A file that cannot be read is
// reported and the others are still read; an error in writing ends the job.
func (a *app) eachText(o *options, names []string, out *pendingWriter, process func(name string, text io.Reader) error) error {
	opener, err := o.opener(a.stdin)
	if err != nil {
		return err
	}
	if err := a.refuseLoop(names); err != nil {
		return err
	}
	defer a.screen.showProgress(names, a.stdin, &opener.BytesRead)()
	for _, name := range names {
		text, err := opener.Open(name)
		if err == nil {
			err = process(name, flushingReader{text, out})
			text.Close()
		}
		if out.flush(); out.err != nil {
			return out.err
		}
		if err != nil {
			a.fail(fileError(name, err))
		}
	}
	return nil
}
