package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/cmd/urllex/internal/sink/rows"
	"github.com/urllex/urllex/internal/field"
)

const appendHelp = `

With --append, print each record as it was, with fields added as columns or
keys. Only those are masked: the rest is copied, secrets included.`

// appendOptions holds the flags of parse --append.
type appendOptions struct {
	fields []string
	prefix string
}

func (o *appendOptions) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(&o.fields, "append", nil, "copy each record, secrets included, and add these `fields` to it")
	flags.StringVar(&o.prefix, "prefix", "", "start the names of the added fields with this `text`, such as url_")
	complete(cmd, "append", field.Names()...)
}

// refuseIdleFlags catches the flags that make no sense with --append, or without it.
func (o *appendOptions) refuseIdleFlags(cmd *cobra.Command) error {
	flags := cmd.Flags()
	switch {
	case !flags.Changed("append") && flags.Changed("prefix"):
		return errors.New("--prefix needs --append")
	case !flags.Changed("append") && flags.Changed("out-dir"):
		return errors.New("--out-dir needs --append")
	case !flags.Changed("append"):
		return nil
	case len(o.fields) == 0:
		return errors.New("--append is empty")
	case flags.Changed("valid-only"):
		return errors.New("--append drops no record, so it cannot go with --valid-only; run urllex check --valid first")
	}
	for _, name := range []string{"format", "template", "fields"} {
		if flags.Changed(name) {
			return fmt.Errorf("--append names the fields and keeps the input's format, so it cannot go with --%s", name)
		}
	}
	return nil
}

func (a *app) parseAndAppend(o *options, added *appendOptions, files []string) error {
	addition, err := render.NewAddition(added.fields, added.prefix)
	if err != nil {
		return fmt.Errorf("--append: %w", err)
	}
	addition.RawCells = o.rawCells
	if err := o.refuseUnusedRoutes(addition); err != nil {
		return err
	}
	j, err := a.newListJob(o, files)
	if err != nil {
		return err
	}
	if err := j.bindCells(o, addition); err != nil {
		return err
	}
	explains := showsReasons(addition.Has)
	j.Steps = j.judging(explains)
	tally := j.newTally(explains)
	to, err := a.openParseOutputs(j, o, j.openPlainStdout)
	if err != nil {
		return err
	}
	lines := &sink.Append{To: to.main, IsFolder: to.main.IsFolder(), Addition: addition, Show: o.show(j.judge), Note: a.note}
	table := &rows.Sink{Side: rows.All, Addition: addition, Show: lines.Show}
	text := []sink.Sink{lines}
	if to.invalid != nil {
		text = append(text, &sink.Split{Files: j.outputs, Invalid: to.invalid})
	}
	j.Sinks = []sink.Sink{tally, to.sink(table, text...)}
	j.needs(format.RoomForCells, true)
	if err := a.run(j); err != nil {
		return err
	}
	a.concludeParse(o, j, tally, lines.Masked+table.Masked)
	return nil
}
