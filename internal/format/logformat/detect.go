package logformat

import (
	"regexp"
	"strings"
	"sync"
)

// signs are what only a line of one format looks like. They are much stricter than
// the formats, since a wrong guess would refuse a good list.
var signs = sync.OnceValue(func() map[string]*regexp.Regexp {
	return map[string]*regexp.Regexp{
		"combined": regexp.MustCompile(`^(\S+ ){3,}\[\d\d/\w{3}/\d{4}:[\d:]{8} [+-]\d{4}\] "([A-Z]+ |.*" \d{3} )`),
		"w3c":      regexp.MustCompile(`^#Fields:.*\scs-uri`),
		"zeek":     regexp.MustCompile(`^#separator \S+ *$|^#fields\tts\t`),
		"alb":      regexp.MustCompile(`^(\w+ )?\d{4}-\d\d-\d\dT\S+Z \S+ \S+:\d+ (\S+ ){8}"`),
		"squid":    regexp.MustCompile(`^\d{9,}\.\d{3} +-?\d+ \S+ [A-Z_]+/\d{3} \d+ \S+ \S`),
		"logfmt":   regexp.MustCompile(`^(\S+ ){0,3}([\w.-]+=("([^"\\]|\\.)*"|[^\s"]*) +){2,}[\w.-]+=|^([\w.-]+=\S* +)+(url|uri|path)=`),
	}
})

// Detect returns the name of the format that a line is surely of, or "".
func Detect(line string) string {
	const longest = 16 << 10
	line = trimLineEnd(line[:min(len(line), longest)])
	if !strings.ContainsAny(line, " \t") {
		return "" // a list of URLs need not wait for the signs to be compiled
	}
	for _, f := range namedFormats {
		if signs()[f.name].MatchString(line) {
			return f.name
		}
	}
	return ""
}
