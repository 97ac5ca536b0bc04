package render

import (
	"fmt"
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/escape"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/internal/secret/masked"
)

// Diagram draws a URL with a line under it for each token, or for the fault.
func Diagram(u *masked.URL, verdict *field.Verdict) string {
	width := func(span urllex.Span) int { return uniseg.StringWidth(escape.Text(u.Slice(span))) }
	isHidden := func(i int) bool { return u.Hides(urllex.Span{Start: i, End: i + 1}) }
	// What lies inside a secret is marked at the start of its mask.
	indent := func(offset int) string {
		for offset > 0 && isHidden(offset) && isHidden(offset-1) {
			offset--
		}
		return strings.Repeat(" ", width(urllex.Span{End: offset}))
	}
	out := escape.Text(u.Text()) + "\n"
	if !verdict.Passed() {
		return out + indent(verdict.Offset) + color.RedString("^ %s", escape.Text(string(verdict.AppendMessage(nil, u)))) + "\n"
	}
	for k := urllex.Scheme; k <= urllex.Fragment; k++ {
		span, present := u.Span(k)
		if !present {
			continue
		}
		mark, label := strings.Repeat("~", width(span)), k.String()
		if mark == "" {
			mark = "^"
			label += " (empty)"
		}
		out += indent(span.Start) + color.CyanString(mark) + " " + label + "\n"
	}
	return out
}

// Verdicts lists what each grammar says of a URL.
func Verdicts(grammars []judge.Judge, verdicts []field.Verdict) (out string) {
	width := 0
	for _, g := range grammars {
		width = max(width, uniseg.StringWidth(g.Name()))
	}
	for i, g := range grammars {
		verdict := color.GreenString("valid")
		if v := &verdicts[i]; !v.Passed() {
			verdict = fmt.Sprintf("%s at offset %d: %s", color.RedString("invalid"), v.Offset, v.Reason)
		}
		out += fmt.Sprintf("%-*s  %s\n", width, g.Name(), verdict)
	}
	return out
}
