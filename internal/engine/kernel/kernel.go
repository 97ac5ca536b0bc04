// Package kernel lists the kernels, and is the one place that asks the CPU
// which of them it can run.
//
// A kernel is the code that scans, written for one instruction set. All kernels
// read the same tables and give the same results; they differ only in speed.
package kernel

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/cpu"
)

// Kernel describes one kernel.
type Kernel struct {
	// ID tells the kernels apart, and is less than [Count].
	ID int
	// Name is what users see, and what URLLEX_KERNEL takes.
	Name string
	// Vector is set for a kernel in assembly.
	Vector bool
	// ScanLimit is the length below which the assembly scans input itself. It hands all
	// other input back to Go, so the portable kernel has 0.
	ScanLimit int
	// HasVBMI is set if it has AVX-512's VBMI, VBMI2 and GFNI, which the first such CPUs lack.
	// Batches and some searches then use 64-byte vectors. Elsewhere,
	// avx512 runs the code of avx2.
	HasVBMI bool

	cpuHasIt bool
}

const (
	// Count is the number of kernels, on all CPUs together.
	Count = 4
	// MaxVectorBytes bounds one call into assembly, which cannot be preempted.
	MaxVectorBytes = 128 << 10
)

// Generic is the portable kernel, in plain Go.
var Generic = Kernel{Name: "generic", cpuHasIt: true}

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

var hasAVX512 = hasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW

var hasVBMI = cpu.X86.HasAVX512VBMI && cpu.X86.HasAVX512VBMI2 && cpu.X86.HasAVX512GFNI &&
	cpu.X86.HasAVX512VL && cpu.X86.HasAVX512CD && cpu.X86.HasAVX512DQ

// all has a row for each kernel, best first.
var all = [Count]Kernel{
	{ID: 3, Name: "avx512", Vector: true, ScanLimit: MaxVectorBytes, HasVBMI: hasVBMI, cpuHasIt: hasAVX512},
	{ID: 2, Name: "avx2", Vector: true, ScanLimit: MaxVectorBytes, cpuHasIt: hasAVX2},
	{ID: 1, Name: "neon", Vector: true, ScanLimit: MaxVectorBytes, cpuHasIt: cpu.ARM64.HasASIMD},
	Generic,
}

// Available holds the kernels that this build can run on this CPU, best first.
// The last is Generic. It must not be changed.
var Available = slices.DeleteFunc(slices.Clone(all[:]), func(k Kernel) bool {
	return !k.cpuHasIt || k.Vector && !hasAssembly
})

// Default is the kernel that URLLEX_KERNEL names if that is available, and
// otherwise the best one that is.
var Default = choose(os.Getenv("URLLEX_KERNEL"))

// ByName returns the available kernel with a name, in any letter case.
func ByName(name string) (k Kernel, ok bool) {
	for _, k := range Available {
		if strings.EqualFold(k.Name, name) {
			return k, true
		}
	}
	return Kernel{}, false
}

func choose(name string) Kernel {
	if k, ok := ByName(name); ok {
		return k
	}
	return Available[0]
}
