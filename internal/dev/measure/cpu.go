package measure

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/klauspost/cpuid/v2"
)

// CPU describes the processor.
func CPU() string {
	c := &cpuid.CPU
	switch {
	case c.BrandName != "":
		return fmt.Sprintf("%s (family %d, model %d)", c.BrandName, c.Family, c.Model)
	case runtime.GOARCH == "arm64" && c.VendorString != "":
		// An Arm core has no name, but a part number above four bits of revision.
		return fmt.Sprintf("%s arm64 (part %#x)", c.VendorString, c.Model>>4)
	}
	return runtime.GOARCH
}

// Features returns the processor's features, such as "avx2", in order of name.
func Features() []string {
	features := cpuid.CPU.FeatureSet()
	for i, name := range features {
		features[i] = strings.ToLower(name)
	}
	if !cpuid.CPU.Has(cpuid.AMXTILE) { // which every AMX feature needs; cpuid finds "amxfp8" on a Skylake
		features = slices.DeleteFunc(features, func(name string) bool { return strings.HasPrefix(name, "amx") })
	}
	slices.Sort(features)
	return features
}
