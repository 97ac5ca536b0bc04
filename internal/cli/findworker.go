package cli

import (
	"bytes"
	"cmp"
	"io"
	"strconv"
	"sync"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/find"
	"github.com/urllex/urllex/internal/input"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/render"
	"github.com/urllex/urllex/redact"
)

// findJob searches blocks of lines on all cores. No URL spans two lines.
type findJob struct {
	*findOptions
	app    *app
	files  *input.Files
	format *render.Format
	// reading stays locked while a worker streams a long line.
	reading       sync.Mutex
	total, inFile int64
}

type findWorker struct {
	job     *findJob
	judge   judge.Judge
	view    render.View
	finder  find.Finder
	batch   input.Batch
	item    judge.Item
	secrets []redact.Range
	prefix  []byte

	// The results that are not yet delivered.
	out      []byte
	found    int64
	finished bool
}

func (w *findWorker) Read() bool {
	w.job.reading.Lock()
	w.batch.Records = w.batch.Records[:0]
	more := w.job.files.Next(&w.batch)
	if len(w.batch.Records) == 0 {
		w.job.reading.Unlock()
	}
	return more
}

func (w *findWorker) Process(commit func() error) (err error) {
	if w.finished, w.prefix = false, w.prefix[:0]; w.job.fileNames {
		w.prefix = append(w.prefix, placeColour.Sprint(render.Text(w.batch.File)+":")...)
	}
	if len(w.batch.Records) > 0 {
		err = w.searchLongLine(commit)
	} else {
		err = w.searchBlock(commit)
	}
	w.finished = true
	return err
}

func (w *findWorker) searchBlock(commit func() error) error {
	needsLines := w.job.lineNumbers || w.job.format.Has("line")
	line, counted := w.batch.FirstLine, int64(0)
	for m := range w.finder.All(w.batch.Lines) {
		if needsLines {
			line, counted = line+bytes.Count(w.batch.Lines[counted:m.Start], []byte("\n")), m.Start
		}
		if w.report(m, line); len(w.out) > maxPending {
			if err := commit(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *findWorker) searchLongLine(commit func() error) error {
	defer w.job.reading.Unlock()
	first := w.batch.Records[0]
	s := w.finder.NewScanner(&longLine{w.job.files, &w.batch, first.Raw, bytes.HasSuffix(first.Raw, []byte("\n"))})
	for s.Scan() { // an error in reading is left in the batch
		if w.report(s.Match(), first.Line); len(w.out) > maxPending {
			if err := commit(); err != nil {
				return err
			}
		}
	}
	return nil
}

// longLine reads the pieces of one line, through a worker's batch.
type longLine struct {
	files       *input.Files
	batch       *input.Batch
	piece       []byte
	isLastPiece bool
}

func (l *longLine) Read(p []byte) (int, error) {
	for len(l.piece) == 0 {
		if l.isLastPiece || !l.files.Next(l.batch) || l.batch.Last {
			return 0, cmp.Or(l.batch.Err, io.EOF)
		}
		l.piece = l.batch.Records[0].Raw
		l.isLastPiece = bytes.HasSuffix(l.piece, []byte("\n"))
	}
	n := copy(p, l.piece)
	l.piece = l.piece[n:]
	return n, nil
}

func (w *findWorker) report(m *find.Match, line int) {
	job := w.job
	if m.Tokens.Valid() == job.invalidOnly || !m.TooLong && !w.judge.AllowsScheme(m.Value) {
		return
	}
	if w.found++; job.count {
		return
	}
	w.item.Reset(w.batch.File, line, 0, m.Value)
	if w.item.Tokens = m.Tokens; m.TooLong {
		w.item.Reject(urllex.TooLong, 0, "the URL is longer than 1 MiB")
	} else if job.invalidOnly {
		w.judge.Settle(&w.item)
	}
	if w.out = append(w.out, w.prefix...); job.lineNumbers {
		w.out = append(strconv.AppendInt(w.out, int64(line), 10), ':')
	}
	if w.secrets = w.secrets[:0]; m.Embedded && w.view.Redactor != nil {
		w.secrets = m.AppendSecrets(w.secrets, w.view.Redactor)
	}
	w.view.Set(&w.item, w.secrets...)
	w.out = job.format.Append(w.out, &w.view)
}

func (w *findWorker) Commit() (err error) {
	job, b := w.job, &w.batch
	job.total, job.inFile, w.found = job.total+w.found, job.inFile+w.found, 0
	if w.finished && b.Last {
		if job.count && (b.Err == nil || job.inFile > 0) {
			w.out = append(strconv.AppendInt(append(w.out, w.prefix...), job.inFile, 10), '\n')
		}
		job.inFile = 0
	}
	if len(w.out) > 0 {
		_, err = job.app.stdout.Write(w.out)
	}
	if w.out = w.out[:0]; w.finished && b.Err != nil {
		job.app.fail(fileError(b.File, b.Err))
	}
	return err
}
