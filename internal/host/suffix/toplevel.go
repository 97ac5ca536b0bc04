package suffix

// IsTopLevel reports whether some rule ends in a label, which is in lower-case ASCII.
func IsTopLevel(label string) bool {
	if label == "" {
		return false
	}
	_, tail := lastLabel(label, len(label))
	return lookUp(label, extendHash(0, tail)) != 0
}
