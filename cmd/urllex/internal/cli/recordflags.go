package cli

// The flags that go by a record's other cells.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/bytes/glob"
)

// recordOptions holds them.
type recordOptions struct {
	hostColumn string
	where      []string
}

func (o *recordOptions) addHostColumn(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.hostColumn, "host-column", "", "join each path to the host in the column or field of this `name`")
}

func (o *recordOptions) addWhere(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&o.where, "where", nil, "keep only the records whose cell matches, by `NAME=PATTERN`, such as 'status=5*'")
}

func (o *inputOptions) hasCells() bool {
	return o.column.value != "" || o.field.value != "" || o.readsLog()
}

const needsCells = " needs --column, --field or --log"

// cellIndex asks the job's format for a cell.
func (j *job) cellIndex(name format.CellName) int {
	settings := j.Format.Settings()
	index := slices.Index(settings.Cells, name)
	if index >= 0 {
		return index
	}
	settings.Cells = append(settings.Cells, name)
	return len(settings.Cells) - 1
}

// printsFields is the output of a subcommand.
type printsFields interface {
	BindCells(indexOf func(name string) int)
}

// bindCells asks for the cells that are printed.
func (j *job) bindCells(o *options, printed printsFields) (err error) {
	printed.BindCells(func(name string) int {
		if !o.hasCells() {
			err = errors.New("the field cell:" + name + needsCells)
		}
		return j.cellIndex(format.CellName{Flag: "cell:" + name, Name: name})
	})
	return err
}

// hostCell returns the index of the --host-column, or -1.
func (j *job) hostCell(o *options) (int, error) {
	switch {
	case !o.isGiven("host-column"):
		return -1, nil
	case o.hostColumn == "":
		return -1, errors.New("--host-column is empty")
	case o.readsLog():
		return -1, errors.New("--host-column cannot go with --log, whose format says where the host is")
	case !o.hasCells():
		return -1, errors.New("--host-column needs --column or --field")
	case o.hostColumn == o.field.value:
		return -1, errors.New("--host-column: that is the field of the paths themselves")
	}
	return j.cellIndex(format.CellName{Flag: "--host-column", Name: o.hostColumn, IsOther: true}), nil
}

// planCells sets the steps that come before all others.
func (j *job) planCells(o *options) error {
	var conditions []step.Condition
	for _, typed := range o.where {
		name, pattern, isPair := strings.Cut(typed, "=")
		name = strings.TrimPrefix(strings.TrimSpace(name), "cell:")
		switch {
		case !isPair || name == "" || strings.ContainsAny(name[len(name)-1:], "!<>"):
			return fmt.Errorf("--where: %q is not NAME=PATTERN, such as 'status=5*'", typed)
		case !o.hasCells():
			return errors.New("--where" + needsCells)
		}
		index := j.cellIndex(format.CellName{Flag: "--where", Name: name})
		conditions = append(conditions, step.Condition{Cell: index, Pattern: glob.New(pattern)})
	}
	if conditions != nil {
		j.firstSteps = append(j.firstSteps, step.Where(conditions))
	}
	host, err := j.hostCell(o)
	if host < 0 {
		return err
	}
	scheme, err := schemeName("--default-scheme", cmp.Or(o.defaultScheme, o.logScheme, "http"))
	j.firstSteps = append(j.firstSteps, step.JoinHost(host, scheme))
	return err
}
