//go:build !purego

package streams

import "github.com/urllex/urllex/internal/kernel"

func run(_ kernel.Kernel, p *Program, r *Round, buf []byte) { runNEON(p, r, &buf[0]) }

//go:noescape
func runNEON(p *Program, r *Round, buf *byte)
