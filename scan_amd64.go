//go:build !purego

package urllex

import "golang.org/x/sys/cpu"

const vectorKernel = "avx2"

var hasVector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT
