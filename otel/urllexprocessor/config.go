package urllexprocessor

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/field"
)

// Config configures the processor. The package's README describes each setting.
type Config struct {
	// FromAttribute names the attribute that holds the URL. Empty means the log body.
	FromAttribute string `mapstructure:"from_attribute"`
	// Find takes the first URL in the source, rather than all of it as one.
	Find bool `mapstructure:"find"`
	// Grammar names a built-in grammar; empty means lenient.
	Grammar string `mapstructure:"grammar"`
	// GrammarFile is the path of an ABNF file to use instead.
	GrammarFile string `mapstructure:"grammar_file"`
	// Attributes are the url.* attributes to write.
	Attributes []string `mapstructure:"attributes"`
	// Redact hides secrets in what is written, the source, the log body and the span name.
	Redact bool `mapstructure:"redact"`
	// RedactAttributes are other attributes to hide secrets in.
	RedactAttributes []string `mapstructure:"redact_attributes"`
	// SecretKeys are more query keys whose values are secret.
	SecretKeys []string `mapstructure:"secret_keys"`

	_ struct{} // keeps unkeyed literals from tying programs to this set of fields
}

// Validate reports all that is wrong with the configuration.
func (c *Config) Validate() error {
	_, err := c.grammar()
	for _, name := range c.Attributes {
		if !slices.Contains(attributeNames(), name) {
			err = errors.Join(err, fmt.Errorf("attributes: %q is not one of %s", name, strings.Join(attributeNames(), ", ")))
		}
	}
	if !c.Redact && len(c.RedactAttributes)+len(c.SecretKeys) > 0 {
		err = errors.Join(err, errors.New("redact_attributes and secret_keys do nothing while redact is false"))
	}
	return err
}

func (c *Config) grammar() (*urllex.Grammar, error) {
	switch {
	case c.Grammar != "" && c.GrammarFile != "":
		return nil, errors.New("set grammar or grammar_file, not both")
	case c.GrammarFile != "":
		abnf, err := os.ReadFile(c.GrammarFile)
		if err != nil {
			return nil, fmt.Errorf("grammar_file: %w", err)
		}
		return urllex.Compile(c.GrammarFile, abnf)
	case c.Grammar == "":
		return urllex.Lenient, nil
	}
	if g, ok := urllex.GrammarByName(c.Grammar); ok {
		return g, nil
	}
	var names []string
	for _, g := range urllex.Grammars() {
		names = append(names, g.Name())
	}
	return nil, fmt.Errorf("grammar: %q is not one of %s", c.Grammar, strings.Join(names, ", "))
}

func attributeNames() (names []string) {
	for _, f := range field.Attributes() {
		names = append(names, f.Attribute)
	}
	return names
}
