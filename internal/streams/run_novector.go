//go:build purego || !(amd64 || arm64)

package streams

import "github.com/urllex/urllex/internal/kernel"

func run(kernel.Kernel, *Program, *Round, []byte) { panic("streams: no vector kernel") }
