package secret

import (
	"slices"

	"github.com/urllex/urllex/internal/bytes/glob"
	"github.com/urllex/urllex/internal/bytes/search"
	"github.com/urllex/urllex/internal/lazy"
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
	readsDirectly                    bool // see direct.go
	direct                           directBytes
	paths                            []pathPattern
	// These spare most slashes a look at each path.
	hasPathOnAnyHost bool
	endsPathHost     [256]bool

	// The rest is derived from those and the built-in tables, to find clues.
	quads           *search.Quads
	sieve           sieve
	fixed           fixedClues
	startsShortClue [256]bool // if a clue with this first byte fits in the tail of a text
	keys            keyFilter
	blockKeys       *search.Keys // nil if the user has named keys
	// partsOfSecretKeys has text that a key must hold, for each of secretKeys.
	partsOfSecretKeys []string
}

// Default returns the rules of the empty Policy. Its first call builds them.
func Default() *Rules { return defaultRules.Get() }

var defaultRules = lazy.Table[Rules]{Build: func() *Rules { return newRules(Policy{}, knownPaths()) }}

// IsEmpty reports whether a policy leaves the default rules as they are.
func (p *Policy) IsEmpty() bool {
	return len(p.SecretKeys)+len(p.PublicKeys)+len(p.SecretPaths) == 0 && p.KeepOnly == nil && !p.HideUser
}

// NewRules builds the default rules, changed by a policy.
func NewRules(p Policy) (*Rules, error) {
	paths := knownPaths()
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

		direct:        newDirectBytes(),
		readsDirectly: p.KeepOnly == nil && len(p.SecretPaths) == 0,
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
	quads, short := append(phraseQuads(), jwtQuad()), signs+"%5"
	for _, f := range fixed {
		quad := f.quad()
		quads = append(quads, quad)
		r.fixed.add(f)
		if quad[len(quad)-1] == "" {
			short += quad[0]
		}
	}
	r.quads = search.NewQuads(signs, joinAlike(slices.Concat(searchedEscapes(), quads)))
	quads = append(quads, escapedSigns...)
	for _, sign := range signs {
		quads = append(quads, search.Quad{string(sign)})
	}
	r.sieve.fill(quads)
	for _, b := range []byte(short) {
		r.startsShortClue[b] = true
	}
}

func builtInNames() []string {
	return slices.Concat(secretEndings, secretWords, secretPairs(), secretKeyEnds, []string{Mask})
}

var builtInKeys = lazy.Table[keyFilter]{Build: func() *keyFilter {
	return new(newKeyFilter(builtInNames(), doubtfulKeys, keyBytes.Get()))
}}

func (r *Rules) compileKeys() {
	for _, pattern := range r.secretKeys {
		longest := slices.MaxFunc(pattern, func(a, b string) int { return len(a) - len(b) })
		r.partsOfSecretKeys = append(r.partsOfSecretKeys, longest)
	}
	names := slices.Concat(builtInNames(), r.partsOfSecretKeys)
	switch {
	case r.keepsOnly:
		r.keys = newKeyFilter([]string{""}, nil, keyBytes.Get()) // every key holds that
	case len(r.secretKeys) == 0:
		r.keys = *builtInKeys.Get()
		r.blockKeys = search.NewKeys(slices.Concat(builtInNames(), doubtfulKeys), keySeparators)
	default:
		r.keys = newKeyFilter(names, doubtfulKeys, longKeyBytes())
		r.keys.symbols[';'] = escapeSymbol // it may end an entity inside a long key
	}
}
