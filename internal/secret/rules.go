package secret

import (
	"slices"

	"github.com/urllex/urllex/internal/glob"
	"github.com/urllex/urllex/internal/search"
)

// Policy is what a user may change of the rules. Package redact documents it.
type Policy struct {
	SecretKeys, PublicKeys, KeepOnly []string
	SecretPaths                      []string
	HideUser                         bool
}

// Rules says what is secret. It is safe for concurrent use.
type Rules struct {
	secretKeys, publicKeys, keptKeys glob.Set
	keepsOnly                        bool
	hidesUser                        bool
	paths                            []pathPattern
	clues                            *search.Triples
	startsPathClue                   [256]bool
	// These spare most slashes a look at each path.
	hasPathOnAnyHost bool
	endsPathHost     [256]bool
}

// Default has the rules of the empty Policy.
var Default = newRules(Policy{}, knownPaths())

// NewRules returns the default rules, changed by a policy.
func NewRules(p Policy) (*Rules, error) {
	if len(p.SecretKeys)+len(p.PublicKeys)+len(p.SecretPaths) == 0 && p.KeepOnly == nil && !p.HideUser {
		return Default, nil
	}
	paths := slices.Clone(Default.paths)
	for _, pattern := range p.SecretPaths {
		path, err := parsePathPattern(pattern)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return newRules(p, paths), nil
}

func newRules(p Policy, paths []pathPattern) *Rules {
	r := &Rules{
		secretKeys: glob.NewSet(p.SecretKeys),
		publicKeys: glob.NewSet(p.PublicKeys),
		keptKeys:   glob.NewSet(p.KeepOnly),
		keepsOnly:  p.KeepOnly != nil,
		hidesUser:  p.HideUser,
		paths:      paths,
		clues:      newClues(paths),
	}
	for _, path := range paths {
		r.startsPathClue[path.clueText[path.clueOffset]] = true
		r.endsPathHost[lastLower(path.host)] = true
		r.hasPathOnAnyHost = r.hasPathOnAnyHost || path.host == ""
	}
	return r
}
