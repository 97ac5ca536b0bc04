package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/route"
)

// routeOptions holds the user's own routes.
type routeOptions struct {
	routes, routeFiles []string
	// patterns is nil until they are loaded, and if there are none.
	patterns *route.Patterns
}

func (o *routeOptions) addRoutes(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&o.routes, "route", nil, "a `pattern` such as /users/{name}, as in Go's ServeMux, to try before a route is guessed")
	flags.StringArrayVar(&o.routeFiles, "routes", nil, "a `file` of such patterns, one a line")
}

func (o *routeOptions) hasRoutes() bool { return len(o.routes)+len(o.routeFiles) > 0 }

// refuseUnusedRoutes catches patterns that would make no difference to the fields that are printed.
func (o *routeOptions) refuseUnusedRoutes(printed interface{ Has(name string) bool }) error {
	if o.hasRoutes() && !printed.Has("route") {
		return errors.New("--route and --routes change only the field route; ask for it, as with --template '{route}'")
	}
	return nil
}

func (o *routeOptions) loadRoutes() error {
	if !o.hasRoutes() {
		return nil
	}
	if slices.Contains(o.routeFiles, input.Stdin) {
		return errors.New("--routes needs a file, as standard input is for the URLs")
	}
	o.patterns = new(route.Patterns)
	for _, pattern := range o.routes {
		if err := o.patterns.Add(pattern); err != nil {
			return fmt.Errorf("--route: %w", err)
		}
	}
	for _, name := range o.routeFiles {
		if err := o.loadRouteFile(name); err != nil {
			return fmt.Errorf("--routes: %w", fileError(name, err))
		}
	}
	return nil
}

func (o *routeOptions) loadRouteFile(name string) error {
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
			err = o.patterns.Add(pattern)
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
