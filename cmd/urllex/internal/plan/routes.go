package plan

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/route"
)

// loadRoutes returns nil if the user has no routes of their own.
func (p *planner) loadRoutes() (*route.Patterns, error) {
	if len(p.Routes)+len(p.RouteFiles) == 0 {
		return nil, nil
	}
	if slices.Contains(p.RouteFiles, input.Stdin) {
		return nil, errors.New("--routes needs a file, as standard input is for the URLs")
	}
	patterns := new(route.Patterns)
	for _, pattern := range p.Routes {
		if err := patterns.Add(pattern); err != nil {
			return nil, fmt.Errorf("--route: %w", err)
		}
	}
	for _, name := range p.RouteFiles {
		if err := p.loadRouteFile(patterns, name); err != nil {
			return nil, fmt.Errorf("--routes: %w", input.FileError(name, err))
		}
	}
	return patterns, nil
}

func (p *planner) loadRouteFile(patterns *route.Patterns, name string) error {
	const longestLine, mostLines = 4 << 10, 100_000
	file, err := new(input.Opener).OpenFile(name, input.Lines{Max: longestLine})
	if err != nil {
		return err
	}
	defer file.Close()
	for file.Line() <= mostLines+1 {
		line, err := file.HeadLine(0)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, input.ErrLongLine):
			return fmt.Errorf("line %d is over the limit of %d bytes", file.Line(), longestLine)
		case err != nil:
			return err
		}
		if pattern := withoutComment(string(line)); pattern != "" {
			_, _ = io.WriteString(p.digest, pattern+"\n") // a digest takes all
			err = patterns.Add(pattern)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", file.Line(), err)
		}
		file.Skip(len(line))
	}
	return fmt.Errorf("it is over the limit of %d lines", mostLines)
}

// withoutComment cuts a line at a '#' that starts a word.
func withoutComment(line string) string {
	words := strings.Fields(line)
	if i := slices.IndexFunc(words, func(word string) bool { return word[0] == '#' }); i >= 0 {
		words = words[:i]
	}
	return strings.Join(words, " ")
}
