package judge

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/field"
)

// Grammar takes the URLs that its rules do, as they are written. It is its own [Scanner].
type Grammar struct{ Rules *urllex.Grammar }

// Name implements [Judge].
func (g Grammar) Name() string { return g.Rules.Name() }

// Repairs implements [Judge].
func (Grammar) Repairs() bool { return false }

// Subset implements [Judge].
func (g Grammar) Subset() *urllex.Grammar { return g.Rules }

// Splitter implements [Judge].
func (g Grammar) Splitter() *urllex.Grammar { return g.Rules }

// NewScanner implements [Judge].
func (g Grammar) NewScanner() Scanner { return g }

// Scan implements [Scanner].
func (g Grammar) Scan(t *urllex.Tokens, url []byte) (judged []byte, ok bool) {
	return url, g.Rules.Scan(t, url)
}

// ScanHead implements [Scanner].
func (g Grammar) ScanHead(t *urllex.Tokens, url []byte) (judged []byte, ok bool) {
	return g.Scan(t, url)
}

// ScanColumn implements [Scanner].
func (g Grammar) ScanColumn(tokens []urllex.Tokens, buf []byte, starts, ends []int32) (judged [][]byte) {
	g.Rules.ScanColumn(&urllex.Columns{Tokens: tokens}, buf, starts, ends)
	return nil
}

// Explain implements [Scanner].
func (g Grammar) Explain(v *field.Verdict, t *urllex.Tokens, url []byte) {
	v.Fault, _ = urllex.DiagnoseScanned(g.Rules, t, url)
	v.Reject(v.Fault.Reason, v.Fault.Offset, "")
}
