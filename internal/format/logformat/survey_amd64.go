//go:build !purego

package logformat

const hasSurveyKernel = true

// takeSurvey needs AVX2, and a line of at least surveyBytes.
//
//go:noescape
func takeSurvey(s *survey, line string)
