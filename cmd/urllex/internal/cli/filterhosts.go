package cli

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/fsm"
	"github.com/urllex/urllex/hostlist"
	"github.com/urllex/urllex/internal/host/hostset"
)

// loadHosts returns nil if the host is not tested. One list of all is faster, unless
// the matches of each are to be counted.
func (a *app) loadHosts(o *filterOptions, inputs []string) (lists []*step.HostList, err error) {
	setFor := func(name string) *hostlist.Set {
		if lists == nil || o.summary == summaryJSON {
			lists = append(lists, &step.HostList{Name: name, Hosts: new(hostset.Table)})
		}
		return (*hostlist.Set)(lists[len(lists)-1].Hosts)
	}
	if o.hosts != nil {
		set := setFor("--host")
		for _, typed := range o.hosts {
			if err := set.Add(strings.TrimSpace(typed)); err != nil {
				return nil, fmt.Errorf("--host: %w", err)
			}
		}
	}
	for _, name := range o.hostFiles {
		if name == input.Stdin && slices.Contains(inputs, input.Stdin) {
			return nil, errors.New("--hosts: standard input cannot hold both the hosts and the records")
		}
		if err := a.loadHostFile(setFor(name), name, o.refang); err != nil {
			return nil, fmt.Errorf("--hosts: %w", err)
		}
	}
	return lists, nil
}

func (a *app) loadHostFile(set *hostlist.Set, name string, refangs bool) error {
	if strings.Contains(name, "://") {
		return fmt.Errorf("%s is a URL, not a file; download the list first", name)
	}
	file, err := (&input.Opener{Stdin: a.stdin, Refangs: refangs}).Open(name)
	if err != nil {
		// --encoding is that of the records, so advice to give it would mislead.
		cause, _, advises := strings.Cut(fileError(name, err).Error(), "; read it with --encoding")
		if advises {
			cause += "; save it as UTF-8"
		}
		return errors.New(cause)
	}
	defer file.Close()
	skipped, err := set.Load(file)
	for _, s := range skipped {
		a.note(name, fmt.Sprintf("%s are left out: %d, the first on line %d", s.Kind, s.Count, s.FirstLine))
	}
	if err != nil {
		return fileError(name, err)
	}
	if set.Len() == 0 {
		a.note(name, "this list has no hosts")
	}
	return nil
}

// suggestHostList adds advice to the refusal of a grammar that is too large, if it
// has so many strings that they are likely to be names.
func suggestHostList(err error, abnf []byte) error {
	const manyStrings = 100
	fault, ok := errors.AsType[*fsm.Error](err)
	if !ok || !strings.Contains(fault.Message, "the limit of") || bytes.Count(abnf, []byte(`"`)) < 2*manyStrings {
		return err
	}
	return fmt.Errorf("%w; for a list of host names, use urllex filter --hosts FILE", err)
}
