package output

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// lastWriteTimeout is how long a signal waits for a write, which may be to a full pipe.
const lastWriteTimeout = 2 * time.Second

// Guard keeps signals from ending the files unnoticed, until stop is called.
// If a reader of one output leaves, the others are still completed. An interrupt
// ends them at a whole record, is reported, and then ends the process as usual.
func (f *Files) Guard(report func(error)) (stop func()) {
	if len(f.files)+len(f.folders) == 0 {
		return func() {}
	}
	if len(f.files) > 1 || !f.UseStdout() {
		signal.Ignore(syscall.SIGPIPE)
		f.screen.Stdout.mayClose.Store(true)
		f.screen.Stderr.mayClose.Store(true)
	}
	signals := make(chan os.Signal, 1)
	for _, each := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(each) { // as under nohup
			signal.Notify(signals, each)
		}
	}
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		if received, ok := <-signals; ok {
			f.interrupt(received, report)
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
		<-stopped
	}
}

// interrupt ignores further signals while it works, as timeout(1) sends two at once.
func (f *Files) interrupt(received os.Signal, report func(error)) {
	time.AfterFunc(2*lastWriteTimeout, func() { dieBy(received) }) // standard error may be a full pipe too
	cause := errors.New("stopped by a signal (" + received.String() + ")")
	select {
	case f.lock <- struct{}{}: // it is never let go, so nothing more is written
	case <-time.After(lastWriteTimeout):
		cause = fmt.Errorf("%w while waiting for a reader, which may get half a record", cause)
	}
	report(f.close(cause))
	dieBy(received)
}

// dieBy lets the signal itself end the process, as only then does a shell stop its script.
func dieBy(received os.Signal) {
	signal.Reset(received)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(received) == nil {
		time.Sleep(lastWriteTimeout)
	}
	number, _ := received.(syscall.Signal)
	os.Exit(128 + int(number))
}

// CatchInterrupt returns a channel that an interrupt closes, in place of ending the process.
// That ends, as it would have, when finish is called.
func CatchInterrupt() (interrupted <-chan struct{}, finish func()) {
	if signal.Ignored(os.Interrupt) {
		return nil, func() {}
	}
	caught, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	return caught.Done(), func() {
		if caught.Err() != nil {
			dieBy(os.Interrupt)
		}
		stop()
	}
}
