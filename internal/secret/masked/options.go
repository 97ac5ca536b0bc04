package masked

import (
	"github.com/urllex/urllex"
	"github.com/urllex/urllex/redact"
	"github.com/urllex/urllex/route"
)

// Options says how URLs are shown.
type Options struct {
	// Grammar is the one that the URLs were scanned with.
	Grammar *urllex.Grammar
	// Redactor is nil if secrets are shown.
	Redactor *redact.Redactor
	// Decode makes [Column.Decode] decode.
	Decode bool
	// Normalize replaces each valid URL by its normal form.
	Normalize bool
	// DropKey, unless it is nil, picks the pairs that the query of a valid URL loses.
	DropKey func(key []byte) bool
	// ICANNOnly leaves the private rules of the Public Suffix List out of a host's parts.
	ICANNOnly bool
	// Routes are tried before a route is guessed. They may be nil.
	Routes *route.Patterns
	// Partial shows what was complete before the fault of an invalid URL.
	Partial bool
	// OnlyHead is set if nothing is read of a URL but its head: the scheme, host and port.
	OnlyHead bool
}

// HasOwnPolicy reports whether secrets are found or masked in any but the default way.
func (o *Options) HasOwnPolicy() bool { return o.Redactor != nil && *o.Redactor != redact.Redactor{} }
