//go:build purego || !(amd64 || arm64)

package kernel

const hasAssembly = false
