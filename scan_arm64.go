//go:build !purego

package urllex

import "golang.org/x/sys/cpu"

const vectorKernel = "neon"

var hasVector = cpu.ARM64.HasASIMD
