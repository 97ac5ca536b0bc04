package plan

// Which steps each command takes. Those that go by a record's other cells come first, then
// those that go by its URL alone, and last those that note its fate.

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/urllex/urllex/cmd/urllex/internal/format"
	"github.com/urllex/urllex/cmd/urllex/internal/record"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/internal/bytes/glob"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/urlutil"
	"github.com/urllex/urllex/whatwg"
)

// planSteps also plans the format, which the steps ask for cells, and which says whether a URL is a request's target.
func (p *planner) planSteps() error {
	if p.Command == Find {
		return p.planFind()
	}
	layout, err := p.logLayout()
	if err != nil {
		return err
	}
	p.planRejects()
	if err := p.planWhere(); err != nil {
		return err
	}
	var ofURL []step.Step
	if p.Command == Redact {
		ofURL = p.redacting()
	} else {
		ofURL, err = p.judging(layout != nil && layout.ReadsTarget() || p.HostColumn != "")
	}
	if err != nil {
		return err
	}
	if p.HostColumn == "" && p.BaseColumn == "" { // with those, two rows with the same link may have different URLs
		ofURL = []step.Step{step.OncePerEntry(ofURL...)}
	}
	p.Steps = append(p.Steps, ofURL...)
	p.planFates()
	return p.planFormat(layout)
}

func (p *planner) planRejects() {
	switch p.Command {
	case Check:
		p.PrintsRejects = !p.Quiet && p.Valid != "-" && p.Invalid != "-"
		p.Explains = p.PrintsRejects || p.Summary != SummaryNone
	case Clean:
		// The rejects share standard error with the summary, and would spoil its JSON.
		p.PrintsRejects = !p.Quiet && p.Summary != SummaryJSON
		p.Explains = p.PrintsRejects || p.Summary == SummaryJSON
	case Parse:
		p.Explains = !p.ValidOnly && p.shows("offset", "col", "reason", "message") || p.Summary != SummaryNone
	case Stats:
		p.Explains = p.By == nil || p.shows("offset", "col", "reason", "message")
	default:
		p.Explains = true
	}
}

func (p *planner) planWhere() error {
	var conditions []step.Condition
	for _, typed := range p.Where {
		c, err := step.ParseCondition(typed)
		if err != nil {
			return fmt.Errorf("--where: %w", err)
		}
		c.Cell = p.cellIndex(format.CellName{Flag: "--where", Name: c.Name})
		conditions = append(conditions, c)
	}
	if conditions != nil {
		p.Steps = append(p.Steps, step.Where(conditions))
	}
	return nil
}

// hostCell returns the index of the --host-column, or -1.
func (p *planner) hostCell() int {
	if p.HostColumn == "" {
		return -1
	}
	return p.cellIndex(format.CellName{Flag: "--host-column", Name: p.HostColumn, IsOther: true})
}

func (p *planner) redacting() []step.Step {
	steps := []step.Step{step.FindSecrets(p.Redactor, p.OnlyCheck, p.hostCell())}
	if p.OnlyCheck {
		return steps
	}
	return append(steps, step.Mask(p.Redactor))
}

// judging returns the steps that complete a URL, give it its verdict, and work on it further.
func (p *planner) judging(readsTargets bool) (steps []step.Step, err error) {
	steps, err = p.completing(readsTargets)
	if err != nil || p.Command == Bench {
		return steps, err
	}
	schemes, err := p.schemeNames()
	if err != nil {
		return nil, err
	}
	steps = append(steps, step.Judge(p.Judge, p.Explains))
	if p.Command == Filter { // whose schemes are a test, and no policy
		if err := p.planFilter(schemes); err != nil || p.countsMatches() {
			return steps, err
		}
		return append(steps, p.Filter.Step), nil
	}
	p.Policy = step.NewPolicy(schemes, p.Ranges)
	if !p.Policy.AllowsAll() {
		steps = append(steps, p.Policy.Step)
	}
	if (p.Added != nil || p.Command == Stats) && !p.Has("grammar") {
		steps = append(steps, step.TakeLenientParts(p.Policy))
	}
	if p.Added != nil {
		steps = append(steps, step.AddURLFields(record.FieldsOf(p.Added), p.Show))
	}
	return append(steps, p.editing()...), nil
}

// completing gives no default scheme to a server's requests, as that would make a host of their "//a/b".
func (p *planner) completing(readsTargets bool) (steps []step.Step, err error) {
	scheme, err := p.defaultScheme()
	if err != nil {
		return nil, err
	}
	if p.HostColumn != "" {
		steps = append(steps, step.JoinHost(p.hostCell(), cmp.Or(scheme, "http")))
	}
	if p.Refang {
		steps = append(steps, step.Refang)
	}
	switch {
	case p.Command == Clean:
		resolving, err := p.resolving(scheme, readsTargets)
		return append(steps, resolving...), err
	case scheme != "" && !readsTargets:
		return append(steps, step.DefaultScheme(p.Judge, scheme)), nil
	}
	return steps, nil
}

func (p *planner) resolving(scheme string, readsTargets bool) (steps []step.Step, err error) {
	if readsTargets {
		steps = append(steps, step.TargetsAsLinks())
	}
	resolver := &step.Resolver{HasOwnBases: p.BaseColumn != "", DefaultScheme: scheme}
	if resolver.HasOwnBases {
		resolver.BaseCell = p.cellIndex(format.CellName{Flag: "--base-column", Name: p.BaseColumn, IsOther: true})
	}
	if p.Base != "" {
		err = resolver.SetBase(p.Base)
	}
	if fault, ok := errors.AsType[whatwg.Fault](err); ok {
		return nil, errors.New("--base: " + fault.Message())
	}
	if !resolver.IsIdle() {
		steps = append(steps, resolver.Step)
	}
	return steps, err
}

// editing returns the edits of clean.
func (p *planner) editing() (steps []step.Step) {
	if p.Command == Clean && p.Normalize {
		steps = append(steps, step.Normalize)
	}
	editor := &step.Editor{SortQuery: p.SortQuery, DropFragment: p.DropFragment}
	if patterns, dropsTracking := glob.NewSet(trimAll(p.DropKeys)), p.DropTracking; patterns != nil || dropsTracking {
		editor.DropKey = func(key []byte) bool {
			return dropsTracking && urlutil.IsTrackingKey(key) || patterns.Matches(text.View(key))
		}
	}
	if !editor.IsIdle() {
		steps = append(steps, editor.Step)
	}
	return steps
}

// planFates adds the steps that must see every record, even if it shares a dictionary's entry.
func (p *planner) planFates() {
	switch {
	case p.Added != nil:
		p.Steps = append(p.Steps, step.AddPlaceFields(record.FieldsOf(p.Added), p.Show), step.KeepAll.Step)
	case p.Command == Redact && !p.OnlyCheck:
		p.Steps = append(p.Steps, step.KeepAll.Step)
	case p.Command == Clean:
		p.Steps = append(p.Steps, step.KeepRewritten.Step)
	case p.Command == Filter && p.countsMatches():
		p.Steps = append(p.Steps, p.Filter.Step, step.KeepSelected.Step)
	case p.Command == Filter:
		p.Steps = append(p.Steps, step.KeepSelected.Step)
	case p.splitsRecords():
		p.Steps = append(p.Steps, step.KeepValid.Step)
	}
	if p.FailFast {
		p.Steps = append(p.Steps, step.FailFast())
	}
}

// splitsRecords reports whether a flag names a file for the valid records, or for the invalid ones.
func (f *Flags) splitsRecords() bool { return f.Valid != "" || f.Invalid != "" || f.OutDir != "" }
