package cli

import (
	"cmp"
	"errors"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/input"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/pipeline"
	"github.com/urllex/urllex/internal/render"
)

// maxPending is how much output a worker gathers before it waits for its turn.
const maxPending = 1 << 20

var errFailFast = errors.New("stopped at the first reject")

// listJob judges the URLs of some files, on all cores.
type listJob struct {
	app     *app
	files   *input.Files
	judge   judge.Judge
	view    render.View
	options *options

	// report appends what goes to out for an item; it is not called for a valid
	// one unless reportsValid is set.
	report       func(dst []byte, it *judge.Item, v *render.View) []byte
	reportsValid bool
	format       *render.Format // that report writes, if it is one
	out          io.Writer
	split        *splitter // nil unless records are written out
	failFast     bool

	tally judge.Tally
}

func (a *app) newListJob(o *options, names []string) (job *listJob, err error) {
	job = &listJob{app: a, options: o, out: a.stdout}
	if job.judge, err = o.judge(); err != nil {
		return nil, err
	}
	if job.files, err = o.files(a.stdin, names); err != nil {
		return nil, err
	}
	job.view = o.view(job.judge.Grammar)
	return job, a.refuseLoop(job.files.Names)
}

func (job *listJob) run() error {
	err := job.app.runWorkers(job.options, job.files, func() pipeline.Worker {
		return &listWorker{job: job, judge: job.judge, view: job.view}
	})
	if errors.Is(err, errFailFast) {
		return nil
	}
	return err
}

func (a *app) runWorkers(o *options, files *input.Files, newWorker func() pipeline.Worker) error {
	defer a.screen.showProgress(files.Names, a.stdin, &files.Opener.BytesRead)()
	cores := cmp.Or(int(o.jobs), runtime.GOMAXPROCS(0))
	runtime.GOMAXPROCS(cores)
	debug.SetGCPercent(50) // little is garbage, but lines near the limit leave large pieces of it
	// A spare worker keeps a core busy while another waits for its turn.
	workers := make([]pipeline.Worker, cores+cores/2)
	for i := range workers {
		workers[i] = newWorker()
	}
	return pipeline.Run(workers)
}

type listWorker struct {
	job   *listJob
	judge judge.Judge
	view  render.View
	batch input.Batch
	lines [128]urllex.Line
	item  judge.Item

	// The results that are not yet delivered.
	out, valid, invalid []byte
	tally               judge.Tally
	finished, rejected  bool
}

func (w *listWorker) Read() bool { return w.job.files.Next(&w.batch) }

func (w *listWorker) Process(commit func() error) error {
	w.finished = false
	w.batch.Unpack()
	if err := w.processLines(commit); err != nil {
		return err
	}
	for i := range w.batch.Records {
		if w.processRecord(&w.batch.Records[i]); w.mustCommit() {
			if err := commit(); err != nil {
				return err
			}
		}
	}
	w.finished = true
	return nil
}

func (w *listWorker) processLines(commit func() error) error {
	isFinal := w.job.split == nil && w.judge.GrammarOnly() // nothing more can befall a valid URL
	for rest, number := w.batch.Lines, w.batch.FirstLine; len(rest) > 0; {
		count, advance := w.judge.Grammar.ScanLines(w.lines[:], rest)
		for i := range w.lines[:count] {
			switch line := &w.lines[i]; {
			case line.Span.Start == line.Span.End:
			case isFinal && line.Tokens.Valid() && (!w.job.reportsValid || w.reportCommon(rest, line, number+i)):
				w.tally.Valid++
			default:
				if w.processLine(rest, line, number+i); w.mustCommit() {
					if err := commit(); err != nil {
						return err
					}
				}
			}
		}
		rest, number = rest[advance:], number+count
	}
	return nil
}

// reportCommon takes the short way for a valid URL, if the format has one for it.
func (w *listWorker) reportCommon(buf []byte, line *urllex.Line, number int) (done bool) {
	if w.job.format != nil && len(w.out) <= maxPending {
		w.out, done = w.job.format.AppendCommon(w.out, &w.view, w.batch.File, number, buf[line.Span.Start:line.Span.End], &line.Tokens)
	}
	return done
}

func (w *listWorker) processLine(buf []byte, line *urllex.Line, number int) {
	start, end := line.Span.Start, line.Span.End
	for start > 0 && buf[start-1] != '\n' {
		start--
	}
	for end < len(buf) && buf[end-1] != '\n' {
		end++
	}
	w.item.Reset(w.batch.File, number, line.Span.Start-start+1, buf[line.Span.Start:line.Span.End])
	w.item.Tokens = line.Tokens
	w.judge.Settle(&w.item)
	w.record(buf[start:end])
}

func (w *listWorker) processRecord(r *input.Record) {
	w.item = judge.Item{File: w.batch.File, Line: r.Line, Col: r.Col, Escaped: r.Escaped, URL: r.URL}
	switch {
	case r.Continued:
		if w.job.split != nil {
			w.invalid = append(w.invalid, r.Raw...)
		}
		return
	case r.TooLong:
		w.item.Reject(urllex.TooLong, 0, r.Problem)
	case r.Problem != "":
		w.item.Reject(judge.BadRecord, 0, r.Problem)
	case len(r.URL) == 0:
		w.tally.Empty++
		return
	default:
		w.judge.Grammar.Scan(&w.item.Tokens, r.URL)
		w.judge.Settle(&w.item)
	}
	w.record(r.Raw)
}

// record notes the settled item, which the file writes as raw.
func (w *listWorker) record(raw []byte) {
	valid := w.item.Reason == ""
	w.tally.Count(&w.judge, &w.item)
	w.rejected = w.rejected || !valid
	if w.job.report != nil && (!valid || w.job.reportsValid) {
		w.out = w.job.report(w.out, &w.item, &w.view)
	}
	switch {
	case w.job.split == nil:
	case valid:
		w.valid = append(w.valid, raw...)
	default:
		w.invalid = append(w.invalid, raw...)
	}
}

func (w *listWorker) mustCommit() bool {
	return len(w.out) > maxPending || w.rejected && w.job.failFast
}

func (w *listWorker) Commit() (err error) {
	job, b := w.job, &w.batch
	job.tally.Take(&w.tally)
	if len(w.out) > 0 {
		_, err = job.out.Write(w.out)
	}
	if err == nil && job.split != nil {
		err = job.split.write(b, w.valid, w.invalid)
	}
	w.out, w.valid, w.invalid, b.Header = w.out[:0], w.valid[:0], w.invalid[:0], nil
	if w.finished && b.Note != "" {
		job.app.remark(fileError(b.File, errors.New(b.Note)).Error())
	}
	if w.finished && b.Err != nil {
		job.app.fail(fileError(b.File, b.Err))
	}
	if err == nil && w.rejected && job.failFast {
		return errFailFast
	}
	return err
}
