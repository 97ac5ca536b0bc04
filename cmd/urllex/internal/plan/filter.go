package plan

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/urlutil"
)

func (p *planner) planFilter(schemes []string) (err error) {
	p.Filter, err = p.testsOfParts()
	if err != nil {
		return err
	}
	p.Filter.Judge = p.Judge
	p.Filter.Schemes = schemes
	if err := p.refuseSharedStdin(); err != nil {
		return err
	}
	p.Filter.Lists, err = p.loadHosts()
	if err != nil {
		return err
	}
	p.Filter.URLLists, err = p.loadURLs()
	return err
}

// testsOfParts returns a filter with the tests that need no file.
func (f *Flags) testsOfParts() (*step.Filter, error) {
	filter := &step.Filter{Invert: f.Invert, Public: f.Public}
	for _, value := range f.PathPrefixes {
		// A comma is part of a path, unless another path follows it.
		for typed := range strings.SplitSeq(strings.ReplaceAll(value, ",/", "\x00/"), "\x00") {
			prefix, err := step.PathPrefix(typed)
			if err != nil {
				return nil, fmt.Errorf("--path-prefix: %q %w", typed, err)
			}
			filter.PathPrefixes = append(filter.PathPrefixes, prefix)
		}
	}
	for _, typed := range f.Extensions {
		extension, err := step.Extension(typed)
		if err != nil {
			return nil, fmt.Errorf("--extension: %q %w", typed, err)
		}
		filter.Extensions = append(filter.Extensions, extension)
	}
	for _, typed := range f.Keys {
		key := strings.TrimSpace(typed)
		if key == "" || strings.ContainsAny(key, "=&") {
			return nil, errors.New("--has-key takes the names of keys, with no = or &")
		}
		filter.Keys = append(filter.Keys, urlutil.Decode(key))
	}
	return filter, nil
}
