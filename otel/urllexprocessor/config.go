package urllexprocessor

import "go.opentelemetry.io/collector/config/configopaque"

// Config configures the processor. The package's README describes each setting.
type Config struct {
	// FromAttribute names the attribute that holds the URL. Empty means the log body.
	FromAttribute string `mapstructure:"from_attribute"`
	// Sources lists the places to look for the URL, in place of FromAttribute. Each is an
	// attribute's name, "body", or a path such as "body.request.url". The first source that
	// holds text is used. If Sources is nil, FromAttribute applies.
	Sources []string `mapstructure:"sources"`
	// Find takes the first URL in the source's text, instead of reading the whole text as one
	// URL.
	Find bool `mapstructure:"find"`
	// LogFormat says that the source is a line of an access log, and in which format.
	LogFormat string `mapstructure:"log_format"`
	// LogFormats lists several formats, in place of LogFormat. The first format that a line
	// fits is used.
	LogFormats []string `mapstructure:"log_formats"`
	// LogField names the field of a log line that holds the URL, such as "referer". Empty
	// means the request.
	LogField string `mapstructure:"log_field"`
	// LogScheme is the scheme for log lines that have a host but no scheme. Empty means http,
	// or https on port 443.
	LogScheme string `mapstructure:"log_scheme"`
	// Grammar names a built-in grammar, or "whatwg". Empty means lenient, or target for a log.
	Grammar string `mapstructure:"grammar"`
	// GrammarFile is the path of an ABNF file to use in place of Grammar.
	GrammarFile string `mapstructure:"grammar_file"`

	// Attributes lists the attributes to write: any of url.*, and a log line's method and
	// status.
	Attributes []string `mapstructure:"attributes"`
	// KnownMethods lists all the HTTP methods that keep their name; any other becomes
	// "_OTHER". If it is nil, the list comes from the environment variable
	// OTEL_INSTRUMENTATION_HTTP_KNOWN_METHODS, or else is the default one.
	KnownMethods []string `mapstructure:"known_methods"`
	// Prefix stands before the name of each attribute that is written.
	Prefix string `mapstructure:"prefix"`
	// Overwrite says whether to replace the attributes that a record already has. Nil means
	// true.
	Overwrite *bool `mapstructure:"overwrite"`
	// Routes are patterns in the syntax of net/http's ServeMux, tried before a route is guessed.
	Routes []string `mapstructure:"routes"`
	// MaxRoutes is how many distinct routes may be guessed. Any further route becomes
	// "/{other}". Zero means no limit.
	MaxRoutes int `mapstructure:"max_routes"`
	// RouteInSpanName renames a span to its method and route, such as "GET /users/{id}".
	RouteInSpanName bool `mapstructure:"route_in_span_name"`
	// ICANNOnly ignores the private suffixes of the Public Suffix List when a host is split.
	ICANNOnly bool `mapstructure:"icann_only"`
	// DropKeys are query keys whose pairs are removed. A '*' stands for any text.
	DropKeys []string `mapstructure:"drop_keys"`
	// DropTracking also removes utm_*, fbclid, gclid and the like.
	DropTracking bool `mapstructure:"drop_tracking"`

	// Redact hides secrets in the attributes that are written, the sources, the log body and
	// the span name.
	Redact bool `mapstructure:"redact"`
	// RedactAttributes are other attributes to hide secrets in.
	RedactAttributes []string `mapstructure:"redact_attributes"`
	// RedactAll hides secrets in every string of a record, its scope and its resource.
	RedactAll bool `mapstructure:"redact_all"`
	// SecretKeys are more query keys whose values are secret.
	SecretKeys []string `mapstructure:"secret_keys"`
	// PublicKeys are query keys that do not count as secret, even if a built-in rule says that
	// they do.
	PublicKeys []string `mapstructure:"public_keys"`
	// KeepOnly, unless it is nil, hides the values of all query keys but these.
	KeepOnly []string `mapstructure:"keep_only"`
	// SecretPaths are patterns such as "/reset/{secret}", whose {secret} is hidden.
	SecretPaths []string `mapstructure:"secret_paths"`
	// HideUser hides user names everywhere, and not only in url.full.
	HideUser bool `mapstructure:"hide_user"`
	// Hash adds a keyed hash to each mask, so that equal secrets have equal masks.
	Hash bool `mapstructure:"hash"`
	// HashKey is the secret key for the hashes that Hash adds.
	HashKey configopaque.String `mapstructure:"hash_key"`

	_ struct{} // keeps unkeyed literals from tying programs to this set of fields
}

// Validate returns an error that lists everything that is wrong with the configuration, or
// nil.
func (c *Config) Validate() error {
	_, err := newPlan(c)
	return err
}
