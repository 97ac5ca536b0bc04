package cli

// stats --by, which counts the URLs for each combination of some fields.

import (
	"fmt"
	"math"
	"slices"

	"github.com/urllex/urllex/cmd/urllex/internal/groups"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/render"
	"github.com/urllex/urllex/cmd/urllex/internal/sink"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/field"
)

func (j *job) statsBy() error {
	by := j.Printed.Fields()
	tally := &sink.Tally{}
	counts := &sink.Groups{Keys: j.Printed, Show: j.Show, Choice: record.WithParts, Measure: j.MeasureCell, Limit: sink.MostGroups}
	if slices.ContainsFunc(by, func(f field.Field) bool { return f.OfRejects }) {
		counts.Choice = record.Judged
	}
	isPartial, err := j.runUntilInterrupt(tally, counts)
	if err != nil {
		return err
	}
	all, noNumber, err := counts.Close()
	if err != nil {
		return err
	}
	report := &groups.Report{Ranking: all.Rank(int(min(j.Top, math.MaxInt32))), By: by, IsMeasured: j.MeasureCell >= 0}
	if err := j.printGroups(report, all.Len(), tally, isPartial); err != nil {
		return err
	}
	if report.Len() < all.Len() && (j.Format == "text" || !j.Has("top")) {
		j.remark(fmt.Sprintf("these are the first %d of %d groups; --top 0 prints all", report.Len(), all.Len()))
	}
	if leftOut := tally.Valid + tally.Invalid - report.Total; leftOut > 0 && !isPartial {
		j.remark(fmt.Sprintf("records that are invalid, and so in no group: %d; --by reason counts them", leftOut))
	}
	if tally.Empty > 0 {
		j.remark(fmt.Sprintf("records that have no URL, and so are in no group: %d", tally.Empty))
	}
	if noNumber > 0 {
		j.remark(fmt.Sprintf("--measure: records with no number in %s: %d; they are counted, but not measured", escape.Text(j.Measure), noNumber))
	}
	j.notePartial(isPartial)
	return nil
}

func (j *job) printGroups(report *groups.Report, groupCount int, tally *sink.Tally, isPartial bool) error {
	switch j.Format {
	case "json":
		members := fmt.Sprintf(`"total":%d,"valid":%d,"invalid":%d,"empty":%d,"grouped":%d,"group_count":%d`,
			tally.Valid+tally.Invalid, tally.Valid, tally.Invalid, tally.Empty, report.Total, groupCount)
		if isPartial {
			members += `,"partial":true`
		}
		return report.WriteJSON(j.stdout, members)
	case "csv":
		guarded, err := report.WriteCSV(j.stdout, j.RawCells)
		if guarded > 0 {
			j.remark(render.GuardNote(guarded))
		}
		return err
	}
	return report.WriteText(j.stdout)
}
