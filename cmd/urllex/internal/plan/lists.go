package plan

// The lists of hosts and of URLs that filter tests.

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/cmd/urllex/internal/step"
	"github.com/urllex/urllex/cmd/urllex/internal/urllist"
	"github.com/urllex/urllex/hostlist"
	"github.com/urllex/urllex/internal/host/hostset"
)

// countsMatches reports whether the matches of each list are counted. One list of all is faster otherwise.
func (f *Flags) countsMatches() bool { return f.Summary == SummaryJSON }

// refuseSharedStdin keeps a second reader from finding standard input empty.
func (p *planner) refuseSharedStdin() error {
	first := slices.Index(p.Lists, input.Stdin)
	switch hasRecords := slices.Contains(p.Inputs.Read, input.Stdin); {
	case hasRecords && slices.Contains(p.HostFiles, input.Stdin):
		return errors.New("--hosts: standard input cannot hold both the hosts and the records")
	case hasRecords && slices.Contains(p.URLFiles, input.Stdin):
		return errors.New("--urls: standard input cannot hold both the list and the records")
	case slices.Contains(p.Lists[first+1:], input.Stdin):
		return errors.New("standard input cannot hold two lists")
	}
	return nil
}

// loadList passes the text of a list to load, and to the digest.
func (p *planner) loadList(flag, name string, load func(io.Reader) error) error {
	if strings.Contains(name, "://") {
		return fmt.Errorf("%s: %s is a URL, not a file; download the list first", flag, name)
	}
	file, err := (&input.Opener{Stdin: p.Stdin, Refangs: p.Refang}).Open(name)
	if err != nil {
		// --encoding is that of the records, so advice to give it would mislead.
		cause, _, advises := strings.Cut(input.FileError(name, err).Error(), "; read it with --encoding")
		if advises {
			cause += "; save it as UTF-8"
		}
		return errors.New(flag + ": " + cause)
	}
	defer file.Close()
	var text io.Reader = file
	if p.OutDir != "" {
		_, _ = io.WriteString(p.digest, "\x00"+flag) // a digest takes all
		text = io.TeeReader(file, p.digest)
	}
	if err := load(text); err != nil {
		return fmt.Errorf("%s: %w", flag, input.FileError(name, err))
	}
	return nil
}

// loadHosts returns nil if the host is not tested.
func (p *planner) loadHosts() (lists []*step.HostList, err error) {
	setFor := func(name string) *hostlist.Set {
		if lists == nil || p.countsMatches() {
			lists = append(lists, &step.HostList{Name: name, Hosts: new(hostset.Table)})
		}
		return (*hostlist.Set)(lists[len(lists)-1].Hosts)
	}
	if p.Hosts != nil {
		set := setFor("--host")
		for _, typed := range p.Hosts {
			if err := set.Add(strings.TrimSpace(typed)); err != nil {
				return nil, fmt.Errorf("--host: %w", err)
			}
		}
	}
	for _, name := range p.HostFiles {
		if err := p.loadList("--hosts", name, func(text io.Reader) error { return p.addHosts(setFor(name), name, text) }); err != nil {
			return nil, err
		}
	}
	return lists, nil
}

func (p *planner) addHosts(set *hostlist.Set, name string, text io.Reader) error {
	skipped, err := set.Load(text)
	for _, s := range skipped {
		p.Note(name, fmt.Sprintf("%s are left out: %d, the first on line %d", s.Kind, s.Count, s.FirstLine))
	}
	if err == nil && set.Len() == 0 {
		p.Note(name, "this list has no hosts")
	}
	return err
}

// loadURLs returns nil if there is no --urls.
func (p *planner) loadURLs() (lists []*step.URLList, err error) {
	var builder *urllist.Builder
	for i, name := range p.URLFiles {
		if builder == nil {
			builder = urllist.NewBuilder()
		}
		if err := p.loadList("--urls", name, func(text io.Reader) error { return p.addURLs(builder, name, text) }); err != nil {
			return nil, err
		}
		if p.countsMatches() || i == len(p.URLFiles)-1 {
			lists = append(lists, &step.URLList{Name: name, URLs: builder.Build()})
			builder = nil
		}
	}
	return lists, nil
}

func (p *planner) addURLs(builder *urllist.Builder, name string, text io.Reader) error {
	loaded, err := builder.Load(text)
	if err == nil && loaded.Entries == 0 {
		p.Note(name, "this list has no URLs")
	}
	if err == nil && loaded.LikeRows > 0 {
		p.Note(name, fmt.Sprintf("entries that end in a comma or semicolon and a word are each read as one URL: %d, the first on line %d", loaded.LikeRows, loaded.FirstLikeRow))
	}
	if err == nil && loaded.WithBlanks > 0 {
		p.Note(name, fmt.Sprintf("entries with a blank inside are each read as one URL: %d, the first on line %d; a comment starts with #",
			loaded.WithBlanks, loaded.FirstWithBlank))
	}
	return err
}
