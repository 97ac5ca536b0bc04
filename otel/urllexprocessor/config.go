package urllexprocessor

import "go.opentelemetry.io/collector/config/configopaque"

// Config configures the processor. The package's README describes each setting.
type Config struct {
	// FromAttribute names the attribute that holds the URL. Empty means the log body.
	FromAttribute string `mapstructure:"from_attribute"`
	// Sources, unless it is nil, takes the place of FromAttribute. Each is an attribute,
	// "body", or a path such as "body.request.url". The first that holds text is used.
	Sources []string `mapstructure:"sources"`
	// Find takes the first URL in the source, rather than all of it as one.
	Find bool `mapstructure:"find"`
	// LogFormat says that the source is a line of an access log, and in which format.
	LogFormat string `mapstructure:"log_format"`
	// LogFormats takes the place of LogFormat where lines differ. The first that a line fits is used.
	LogFormats []string `mapstructure:"log_formats"`
	// LogField picks another field of that line than the request's URL, such as "referer".
	LogField string `mapstructure:"log_field"`
	// LogScheme is for lines that have a host but no scheme. Empty means http.
	LogScheme string `mapstructure:"log_scheme"`
	// Grammar names a built-in grammar, or "whatwg". Empty means lenient, or target for a log.
	Grammar string `mapstructure:"grammar"`
	// GrammarFile is the path of an ABNF file to use instead.
	GrammarFile string `mapstructure:"grammar_file"`

	// Attributes are those to write: url.*, and a log line's method and status.
	Attributes []string `mapstructure:"attributes"`
	// Prefix stands before the name of each attribute that is written.
	Prefix string `mapstructure:"prefix"`
	// Overwrite, if it points to false, keeps the attributes that a record already has.
	Overwrite *bool `mapstructure:"overwrite"`
	// Routes are patterns in the syntax of net/http's ServeMux, tried before a route is guessed.
	Routes []string `mapstructure:"routes"`
	// MaxRoutes, unless it is 0, is how many routes may be guessed. Any other then becomes "/{other}".
	MaxRoutes int `mapstructure:"max_routes"`
	// RouteInSpanName renames a span to its method and route, such as "GET /users/{id}".
	RouteInSpanName bool `mapstructure:"route_in_span_name"`
	// ICANNOnly leaves the private rules of the Public Suffix List out of a host's parts.
	ICANNOnly bool `mapstructure:"icann_only"`
	// DropKeys are query keys whose pairs are removed. A '*' stands for any text.
	DropKeys []string `mapstructure:"drop_keys"`
	// DropTracking also removes utm_*, fbclid, gclid and the like.
	DropTracking bool `mapstructure:"drop_tracking"`

	// Redact hides secrets in what is written, the sources, the log body and the span name.
	Redact bool `mapstructure:"redact"`
	// RedactAttributes are other attributes to hide secrets in.
	RedactAttributes []string `mapstructure:"redact_attributes"`
	// RedactAll hides secrets in every string of a record, its scope and its resource.
	RedactAll bool `mapstructure:"redact_all"`
	// SecretKeys are more query keys whose values are secret.
	SecretKeys []string `mapstructure:"secret_keys"`
	// PublicKeys are query keys that make no value secret.
	PublicKeys []string `mapstructure:"public_keys"`
	// KeepOnly, unless it is nil, hides the values of all query keys but these.
	KeepOnly []string `mapstructure:"keep_only"`
	// SecretPaths are patterns such as "/reset/{secret}", whose {secret} is hidden.
	SecretPaths []string `mapstructure:"secret_paths"`
	// HideUser hides user names everywhere, and not only in url.full.
	HideUser bool `mapstructure:"hide_user"`
	// Hash adds a keyed hash to each mask, so that equal secrets have equal masks.
	Hash bool `mapstructure:"hash"`
	// HashKey is the key of Hash.
	HashKey configopaque.String `mapstructure:"hash_key"`

	_ struct{} // keeps unkeyed literals from tying programs to this set of fields
}

// Validate reports all that is wrong with the configuration.
func (c *Config) Validate() error {
	_, err := newPlan(c)
	return err
}
