package stats

import "fmt"

// LeftOut is the summary of a job that writes its valid records, less some
// duplicates. It is empty if nothing was left out.
func (v *Verdicts) LeftOut(duplicates int64, keepsEmpty bool) string {
	if v.Invalid+v.Skipped+duplicates == 0 {
		return ""
	}
	out := fmt.Sprintf("%s: %d written, %d invalid", plural(v.Valid+v.Invalid, "URL"), v.Valid-duplicates, v.Invalid)
	if duplicates > 0 {
		out += ", " + plural(duplicates, "duplicate")
	}
	if v.Empty > 0 {
		fate := "skipped"
		if keepsEmpty {
			fate = "kept"
		}
		out += fmt.Sprintf("; %s %s", plural(v.Empty, "empty record"), fate)
	}
	return out + skippedLines(v.Skipped, v.SkippedOnRequest) + "\n"
}

func skippedLines(all, onRequest int64) (text string) {
	if all > onRequest {
		text += fmt.Sprintf("\n%s skipped as comments, or above the header", plural(all-onRequest, "line"))
	}
	if onRequest > 0 {
		text += fmt.Sprintf("\n%s skipped by --mixed or --where", plural(onRequest, "line"))
	}
	return text
}
