//go:build purego || !amd64

package logformat

const hasSurveyKernel = false

func takeSurvey(*survey, string) { panic("logformat: no vector kernel") }
