package urllexprocessor

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/glob"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/field"
	"github.com/urllex/urllex/internal/format/logformat"
	"github.com/urllex/urllex/internal/judge"
	"github.com/urllex/urllex/redact"
	"github.com/urllex/urllex/route"
	"github.com/urllex/urllex/urlutil"
)

// plan is a [Config] that has been checked and compiled. Only its routeCap changes.
type plan struct {
	config  *Config
	sources []source
	judge   judge.Judge
	// layouts is nil unless the source is a line of an access log.
	layouts []*logformat.Layout
	// requestOutputs are read from such a line.
	requestOutputs []requestOutput
	methods        []string // the known ones
	routes         *route.Patterns
	routeCap       *routeCap             // nil if there is none
	dropKey        func(key []byte) bool // nil if no key is dropped

	// fields has one for each output, and then perhaps the route for a span's name.
	fields      []field.Field
	routeColumn int
	outputs     []output
	overwrites  bool
	prefix      string
	// These are names of attributes, with the prefix.
	fullKey, queryKey, reasonKey, offsetKey string

	// Both are nil if secrets stay. The second also hides user names.
	redactor, loginRedactor *redact.Redactor
}

// newPlan starts each error with the setting that is wrong.
func newPlan(c *Config) (*plan, error) {
	p := &plan{config: c}
	p.planDropping()
	return p, errors.Join(p.planSources(), p.planLog(), p.planGrammar(), p.planOutputs(), p.planMethods(), p.planRoutes(), p.planRedaction())
}

func (p *plan) planSources() error {
	c := p.config
	switch {
	case c.Sources != nil && c.FromAttribute != "":
		return errors.New("set from_attribute or sources, not both")
	case c.FromAttribute != "":
		p.sources = []source{{path: c.FromAttribute, isOneKey: true, holds: contentOf(c.FromAttribute)}}
	case c.Sources == nil:
		p.sources = []source{{inBody: true}}
	case len(c.Sources) == 0 && !c.RedactAll:
		return errors.New("sources: an empty list is only for redact_all")
	}
	for _, name := range c.Sources {
		s, err := parseSource(name)
		if err != nil {
			return fmt.Errorf("sources: %w", err)
		}
		p.sources = append(p.sources, s)
	}
	return nil
}

func (p *plan) planLog() error {
	c := p.config
	setting, formats := "log_formats", c.LogFormats
	if c.LogFormat != "" {
		setting, formats = "log_format", []string{c.LogFormat}
	}
	switch {
	case c.LogFormat != "" && len(c.LogFormats) > 0:
		return errors.New("set log_format or log_formats, not both")
	case len(formats) == 0 && c.LogField+c.LogScheme != "":
		return errors.New("log_field and log_scheme need log_format")
	case len(formats) == 0:
		return nil
	case c.Find:
		return fmt.Errorf("set find or %s, not both", setting)
	case c.LogScheme != "" && !logformat.IsScheme(c.LogScheme):
		return fmt.Errorf("log_scheme: %q is not a scheme, such as https", c.LogScheme)
	}
	for _, format := range formats {
		layout, err := logformat.New(format, logformat.Choice{Field: c.LogField, Scheme: c.LogScheme})
		switch {
		case err != nil && c.LogField != "":
			return fmt.Errorf("%s with log_field: %w", setting, err)
		case err != nil:
			return fmt.Errorf("%s: %w", setting, err)
		case layout.Err() != nil:
			return fmt.Errorf("%s: give the log's #Fields line, in quotes, in place of %s: each record is read alone", setting, format)
		}
		if len(formats) > 1 {
			layout = layout.Strict()
		}
		p.layouts = append(p.layouts, layout)
	}
	return nil
}

func (p *plan) planGrammar() (err error) {
	c := p.config
	switch {
	case c.Grammar != "" && c.GrammarFile != "":
		return errors.New("set grammar or grammar_file, not both")
	case c.GrammarFile != "":
		p.judge, err = compileFile(c.GrammarFile)
	case c.Grammar != "":
		p.judge, err = namedJudge(c.Grammar)
	case p.layouts != nil:
		p.judge = judge.Grammar{Rules: urllex.Target}
	default:
		p.judge = judge.Grammar{Rules: urllex.Lenient}
	}
	if err == nil && c.Find && p.judge.Repairs() {
		return errors.New("find cannot go with the grammar whatwg, by which a URL need not end at a blank")
	}
	return err
}

func compileFile(name string) (judge.Judge, error) {
	abnf, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("grammar_file: %w", err)
	}
	g, err := urllex.Compile(name, abnf)
	if err != nil {
		return nil, fmt.Errorf("grammar_file: %w", err)
	}
	return judge.Grammar{Rules: g}, nil
}

func namedJudge(name string) (judge.Judge, error) {
	j, ok := judge.ByName(name)
	if !ok {
		return nil, fmt.Errorf("grammar: %q is not one of %s", name, strings.Join(judge.Names(), ", "))
	}
	return j, nil
}

func (p *plan) planOutputs() (err error) {
	c := p.config
	prefix := c.Prefix
	if strings.ContainsFunc(prefix, unicode.IsSpace) {
		return fmt.Errorf("prefix: %q has white space", prefix)
	}
	if last, _ := utf8.DecodeLastRuneInString(prefix); prefix != "" && !unicode.IsPunct(last) {
		prefix += "."
	}
	p.prefix = prefix
	p.fullKey = prefix + "url.full"
	p.queryKey = prefix + "url.query"
	p.reasonKey = prefix + reasonKey
	p.offsetKey = prefix + offsetKey
	p.overwrites = c.Overwrite == nil || *c.Overwrite

	var known []string
	for _, f := range field.Attributes() {
		known = append(known, f.Attribute)
		if slices.Contains(c.Attributes, f.Attribute) {
			p.fields = append(p.fields, f)
			p.outputs = append(p.outputs, output{key: prefix + f.Attribute, holds: contentOf(f.Attribute)})
		}
	}
	isRoute := func(f field.Field) bool { return f.Attribute == "url.template" }
	if all := field.Attributes(); c.RouteInSpanName && !slices.ContainsFunc(p.fields, isRoute) {
		p.fields = append(p.fields, all[slices.IndexFunc(all, isRoute)])
	}
	p.routeColumn = slices.IndexFunc(p.fields, isRoute)
	for _, out := range requestOutputs {
		known = append(known, out.key)
		if slices.Contains(c.Attributes, out.key) {
			err = errors.Join(err, p.addRequestOutput(out))
		}
	}
	for _, name := range c.Attributes {
		if !slices.Contains(known, name) {
			err = errors.Join(err, fmt.Errorf("attributes: %q is not one of %s", name, strings.Join(known, ", ")))
		}
	}
	return err
}

func (p *plan) planRoutes() (err error) {
	c := p.config
	const unless = " unless attributes has url.template, or route_in_span_name is set"
	showsRoutes := c.RouteInSpanName || slices.Contains(c.Attributes, "url.template")
	switch {
	case c.MaxRoutes < 0:
		return errors.New("max_routes must not be negative")
	case c.MaxRoutes > 0 && !showsRoutes:
		return errors.New("max_routes does nothing" + unless)
	case len(c.Routes) > 0 && !showsRoutes:
		return errors.New("routes do nothing" + unless)
	case c.MaxRoutes > 0:
		p.routeCap = newRouteCap(c.MaxRoutes, c.Routes)
	}
	if len(c.Routes) == 0 {
		return nil
	}
	p.routes = new(route.Patterns)
	for _, pattern := range c.Routes {
		if wrong := p.routes.Add(pattern); wrong != nil {
			err = errors.Join(err, fmt.Errorf("routes: %w", wrong))
		}
	}
	return err
}

func (p *plan) planDropping() {
	patterns, dropsTracking := glob.NewSet(p.config.DropKeys), p.config.DropTracking
	if patterns == nil && !dropsTracking {
		return
	}
	p.dropKey = func(key []byte) bool {
		return dropsTracking && urlutil.IsTrackingKey(key) || patterns.Matches(text.View(key))
	}
}

func (p *plan) planRedaction() (err error) {
	c := p.config
	// As in the command's --hash-key-file, what an editor adds is no part of the key.
	hashKey := strings.TrimPrefix(string(c.HashKey), "\ufeff")
	hashKey = strings.TrimSuffix(strings.TrimSuffix(hashKey, "\n"), "\r")
	switch {
	case !c.Redact:
		return refuseRedaction(c)
	case c.Hash && hashKey == "":
		return errors.New("hash_key: hash needs a key, but this is empty")
	case !c.Hash && hashKey != "":
		return errors.New("hash_key does nothing while hash is false")
	}
	for _, key := range c.PublicKeys {
		if slices.Contains(c.SecretKeys, key) {
			return fmt.Errorf("public_keys: %q is also in secret_keys", key)
		}
	}
	policy := redact.Policy{
		SecretKeys:  c.SecretKeys,
		PublicKeys:  c.PublicKeys,
		KeepOnly:    c.KeepOnly,
		SecretPaths: c.SecretPaths,
		HideUser:    c.HideUser,
	}
	if c.Hash {
		policy.HashKey = []byte(hashKey)
	}
	p.redactor, err = policy.NewRedactor()
	if err != nil {
		return fmt.Errorf("secret_paths: %w", err)
	}
	policy.HideUser = true
	p.loginRedactor, err = policy.NewRedactor()
	return err
}

// refuseRedaction names the settings that contradict "redact: false".
func refuseRedaction(c *Config) (err error) {
	for _, setting := range []struct {
		name  string
		isSet bool
	}{
		{"redact_attributes", len(c.RedactAttributes) > 0},
		{"redact_all", c.RedactAll},
		{"secret_keys", len(c.SecretKeys) > 0},
		{"public_keys", len(c.PublicKeys) > 0},
		{"keep_only", c.KeepOnly != nil},
		{"secret_paths", len(c.SecretPaths) > 0},
		{"hide_user", c.HideUser},
		{"hash", c.Hash},
		{"hash_key", c.HashKey != ""},
	} {
		if setting.isSet {
			err = errors.Join(err, fmt.Errorf("%s does nothing while redact is false", setting.name))
		}
	}
	return err
}
