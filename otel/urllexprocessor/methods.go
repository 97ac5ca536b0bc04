package urllexprocessor

// The HTTP methods that are known. The conventions have all others become one, so that
// a client cannot choose just any value.

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/urllex/urllex/internal/bytes/text"
)

// knownMethodsVariable is the name that the conventions prescribe.
const knownMethodsVariable = "OTEL_INSTRUMENTATION_HTTP_KNOWN_METHODS"

var defaultMethods = []string{"GET", "POST", "PUT", "DELETE", "HEAD", "OPTIONS", "PATCH", "CONNECT", "TRACE", "QUERY"}

// planMethods takes the setting, else the variable, else the defaults. None adds to another.
func (p *plan) planMethods() error {
	setting := "known_methods"
	p.methods = p.config.KnownMethods
	if p.methods == nil {
		setting = knownMethodsVariable
		for method := range strings.SplitSeq(os.Getenv(knownMethodsVariable), ",") {
			method = strings.TrimSpace(method)
			if method != "" {
				p.methods = append(p.methods, method)
			}
		}
	}
	if p.methods == nil {
		p.methods = defaultMethods
	}
	for _, method := range p.methods {
		if !isToken(method) {
			return fmt.Errorf("%s: %q is not the name of one method, such as PROPFIND", setting, method)
		}
	}
	return nil
}

// isToken follows RFC 9110, section 5.6.2.
func isToken(s string) bool {
	for i := range len(s) {
		if !text.IsAlphanumeric(s[i]) && strings.IndexByte("!#$%&'*+-.^_`|~", s[i]) < 0 {
			return false
		}
	}
	return s != ""
}

// putMethod writes the plan's own string, as the written one may lie in reused memory.
func (b *batch) putMethod(attributes pcommon.Map, key, written string) {
	method := "_OTHER"
	if i := slices.Index(b.methods, written); i >= 0 {
		method = b.methods[i]
	}
	b.putStr(attributes, key, method)
}
