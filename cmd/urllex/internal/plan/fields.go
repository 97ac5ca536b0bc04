package plan

// Which fields a job prints or adds, and which other cells of a record it reads.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/groups"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
)

func (p *planner) planFields() (err error) {
	askForRoute := "--template '{route}'"
	switch {
	case p.Append != nil:
		err = p.planAdded()
	case p.Command == Parse, p.Command == Find:
		err = p.planPrinted()
	case p.By != nil:
		askForRoute = "--by route"
		err = p.planGroups()
	default:
		return nil
	}
	switch {
	case err != nil:
		return err
	case len(p.Routes)+len(p.RouteFiles) > 0 && !p.shows("route"):
		return errors.New("--route and --routes change only the field route; ask for it, as with " + askForRoute)
	case len(p.cells) > 0 && p.Command == Find:
		return fmt.Errorf("free text has no cells, so there is no field %s; try parse", p.cells[0].Flag)
	case len(p.cells) > 0 && !p.hasCells():
		return errors.New("the field " + p.cells[0].Flag + needsCells)
	}
	return nil
}

func (p *planner) planAdded() (err error) {
	p.Added, err = render.AddedColumns(p.Append, p.Prefix)
	if err != nil {
		return fmt.Errorf("--append: %w", err)
	}
	for i, c := range p.Added {
		if c.Cell != "" {
			p.Added[i].CellIndex = p.shownCell(c.Cell)
		}
	}
	return nil
}

func (p *planner) planPrinted() (err error) {
	switch isBareFind := p.Command == Find && p.Format == "" && p.Fields == nil; {
	case p.Template != "":
		p.Printed, err = render.NewTemplate(p.Template)
	case isBareFind && p.InvalidOnly:
		p.Printed, err = render.NewTemplate(`{url}\t{reason}\t{message}`)
	case isBareFind:
		p.Printed, err = render.NewTemplate("{url}")
	default:
		p.Printed, err = render.NewFormat(cmp.Or(p.Format, "jsonl"), p.Fields)
	}
	if err != nil {
		return err
	}
	if p.RawCells {
		p.Printed.KeepCellsRaw()
	}
	p.Printed.BindCells(p.shownCell)
	return nil
}

// planGroups takes an absent value for an empty one in CSV, which cannot tell them apart.
func (p *planner) planGroups() (err error) {
	absent := groups.Absent
	if p.Format == "csv" {
		absent = ""
	}
	p.Printed, err = render.NewKeys(p.By, groups.Separator, absent)
	if err != nil {
		return fmt.Errorf("--by: %w", err)
	}
	p.Printed.BindCells(p.shownCell)
	p.MeasureCell = -1
	if p.Measure != "" {
		p.MeasureCell = p.cellIndex(format.CellName{Flag: "--measure", Name: strings.TrimPrefix(strings.TrimSpace(p.Measure), "cell:")})
	}
	return nil
}

// shows reports whether the job prints or adds any of some fields.
func (p *planner) shows(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return p.Printed != nil && p.Printed.Has(name) || slices.ContainsFunc(p.Added, func(c record.AddedColumn) bool { return c.Name == name })
	})
}

func (p *planner) shownCell(name string) int {
	return p.cellIndex(format.CellName{Flag: "cell:" + name, Name: name})
}

// cellIndex asks the format for a cell.
func (p *planner) cellIndex(name format.CellName) int {
	if !slices.Contains(p.cells, name) {
		p.cells = append(p.cells, name)
	}
	return slices.Index(p.cells, name)
}
