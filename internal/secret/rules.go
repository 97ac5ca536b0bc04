package secret

import (
	"slices"

	"github.com/urllex/urllex/internal/bytes/glob"
	"github.com/urllex/urllex/internal/bytes/search"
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
	// These spare most slashes a look at each path.
	hasPathOnAnyHost bool
	endsPathHost     [256]bool

	// The rest is derived from those and the built-in tables, to find clues.
	quads           *search.Quads
	fixed           fixedClues
	startsShortClue [256]bool // if a clue with this first byte fits in the tail of a text
	keys            keyFilter
	// partsOfSecretKeys has text that a key must hold, for each of secretKeys.
	partsOfSecretKeys []string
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
	}
	for _, path := range paths {
		r.endsPathHost[lastLower(path.host)] = true
		r.hasPathOnAnyHost = r.hasPathOnAnyHost || path.host == ""
	}
	r.compileClues()
	r.compileKeys()
	return r
}

func (r *Rules) compileClues() {
	fixed := tokenClues()
	for _, path := range r.paths {
		if !slices.Contains(fixed, path.clue) {
			fixed = append(fixed, path.clue)
		}
	}
	quads, short := slices.Concat(escapedSigns, []search.Quad{jwtQuad}), signs+"%"
	for _, f := range fixed {
		quad := f.quad()
		quads = append(quads, quad)
		r.fixed.add(f)
		if quad[len(quad)-1] == "" {
			short += quad[0]
		}
	}
	r.quads = search.NewQuads(signs, quads)
	for _, b := range []byte(short) {
		r.startsShortClue[b] = true
	}
}

var (
	builtInNames = slices.Concat(secretEndings, secretWords, secretPairs(), secretKeyEnds, []string{Mask})
	builtInKeys  = newKeyFilter(builtInNames, doubtfulKeys, &isKeyByte)
)

func (r *Rules) compileKeys() {
	for _, pattern := range r.secretKeys {
		longest := slices.MaxFunc(pattern, func(a, b string) int { return len(a) - len(b) })
		r.partsOfSecretKeys = append(r.partsOfSecretKeys, longest)
	}
	names := slices.Concat(builtInNames, r.partsOfSecretKeys)
	switch {
	case r.keepsOnly:
		r.keys = newKeyFilter([]string{""}, nil, &isKeyByte) // every key holds that
	case len(r.secretKeys) == 0:
		r.keys = builtInKeys
	default:
		r.keys = newKeyFilter(names, doubtfulKeys, &isLongKeyByte)
		r.keys.symbols[';'] = escapeSymbol // it may end an entity inside a long key
	}
}
