package suffix

import "testing"

func TestIsTopLevel(t *testing.T) {
	// Only longer rules end in ck and za.
	for label, want := range map[string]bool{"com": true, "ck": true, "za": true, "photography": true, "xn--p1ai": true, "php": false, "html": false, "2": false, "": false} {
		if IsTopLevel(label) != want {
			t.Errorf("IsTopLevel(%q) = %v", label, !want)
		}
	}
}
