package logformat

// A user's own format, as nginx or Apache has it. People paste the bare string,
// the string with its quotes, or the whole statement:
//
//	log_format main escape=json '$host ' '"$request"';
//	LogFormat "%v \"%r\"" short

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
)

var (
	nginxStatement  = regexp.MustCompile(`^(?:log_format\s+\S+\s+)?(?:escape=(\w+)\s+)?`)
	apacheStatement = regexp.MustCompile(`^(?i:LogFormat|CustomLog\s+(?:"[^"]*"|\S+))\s+`)
	// apacheString is all of a format in its quotes, perhaps with a nickname.
	apacheString = regexp.MustCompile(`(?s)^"((?:[^"\\]|\\.)*)"(?:\s+[\w=!.-]+)*$`)
	// nginxString is the next string of a statement, its end, or a comment.
	nginxString   = regexp.MustCompile(`(?s)^(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|;|#[^\n]*)\s*`)
	nginxVariable = regexp.MustCompile(`\$(?:(\w+)|\{(\w+)\})`)
	// apacheDirective follows a %: conditions, an argument, and a letter.
	apacheDirective = regexp.MustCompile(`^[<>!,\d]*(?:\{([^}]*)\})?[<>]?(\^..|[A-Za-z])`)
	// paddedNumber is one that strftime fills up with a space.
	paddedNumber = regexp.MustCompile(`%[ekl_]`)

	configEscapes = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\\`, `\`, `\t`, "\t", `\n`, "\n", `\r`, "\r", "\\\r\n", "", "\\\n", "")
)

func readOwnFormat(format string) (*Layout, error) {
	l := &Layout{escapes: backslashes, unset: "-"}
	var err error
	if nginxVariable.MatchString(format) && !apacheStatement.MatchString(format) {
		err = l.addNginx(l.unwrapNginx(format))
	} else {
		err = l.addApache(unwrapApache(format))
	}
	if err != nil {
		return nil, err
	}
	l.finishPattern()
	return l, nil
}

// unwrapNginx returns the pattern of a statement, and notes how it escapes values.
func (l *Layout) unwrapNginx(format string) string {
	statement := nginxStatement.FindStringSubmatch(format)
	format = format[len(statement[0]):]
	if statement[1] == "none" {
		l.escapes = noEscapes
	}
	body, hasEnd := strings.CutSuffix(format, ";")
	isStatement := statement[0] != "" || hasEnd
	if statement[0] != "" {
		format = body
	}
	// With no sign of a statement, double quotes are the log's own: "$request" "$host".
	if pattern, ok := joinStrings(body); ok && (isStatement || body[0] == '\'' || strings.Contains(body, `\"`)) {
		format = pattern
	}
	return configEscapes.Replace(format)
}

// joinStrings joins quoted strings, if there is nothing else.
func joinStrings(quoted string) (joined string, ok bool) {
	for quoted != "" {
		match := nginxString.FindStringSubmatch(quoted)
		if match == nil {
			return "", false
		}
		joined += match[1] + match[2]
		quoted = quoted[len(match[0]):]
	}
	return joined, joined != ""
}

func unwrapApache(format string) string {
	statement := apacheStatement.FindString(format)
	format = format[len(statement):]
	match := apacheString.FindStringSubmatch(format)
	if match != nil && (statement != "" || strings.Count(match[1], "%") > 1) { // "%r" alone has the log's own quotes
		format = match[1]
	}
	return configEscapes.Replace(format)
}

func (l *Layout) addNginx(pattern string) error {
	for {
		at := nginxVariable.FindStringIndex(pattern)
		if at == nil {
			return l.addText(pattern)
		}
		if err := l.addText(pattern[:at[0]]); err != nil {
			return err
		}
		l.addField(variable(strings.Trim(pattern[at[0]:at[1]], "${}")))
		pattern = pattern[at[1]:]
	}
}

func variable(name string) field {
	name = strings.ToLower(name)
	f := variables[name]
	f.name = name
	if strings.HasPrefix(name, "upstream_") {
		f.shape = list
	}
	if strings.HasPrefix(name, "http_") && f.role == unrelated && f.shape == anything {
		f.content = phrase
	}
	return f
}

func (l *Layout) addApache(pattern string) error {
	for {
		before, rest, found := strings.Cut(pattern, "%")
		if err := l.addText(before); err != nil || !found {
			return err
		}
		if strings.HasPrefix(rest, "%") {
			*l.lastText() += "%"
			pattern = rest[1:]
			continue
		}
		f, width, err := apacheField(rest)
		if err != nil {
			return err
		}
		if f.name == "time_local" { // %t writes its own brackets
			*l.lastText() += "["
			f.after = "]"
		}
		l.addField(f)
		pattern = rest[width:]
	}
}

// apacheField reads the directive at the start of s, which follows a %.
func apacheField(s string) (f field, width int, err error) {
	match := apacheDirective.FindStringSubmatch(s)
	if match == nil {
		return f, 0, fmt.Errorf("%q is not a directive of Apache's LogFormat", "%"+s[:text.IndexFrom(s, 0, ' ')])
	}
	argument, letter := match[1], match[2][0]
	prefix, takesName := apachePrefixes[letter]
	switch name, isKnown := apacheLetters[letter]; {
	case takesName && argument != "":
		f = variable(prefix + strings.ReplaceAll(argument, "-", "_"))
	case letter == 't' && argument != "":
		f = timeField(argument)
	case letter == 'p' && argument == "remote":
		f = field{name: "remote_port"}
	case isKnown:
		f = variable(name)
	default: // a module's own
		f = field{name: match[2]}
	}
	if letter == 'q' {
		f.role = markedQuery
	}
	return f, len(match[0]), nil
}

// timeField describes what strftime writes for a format, in the C locale.
func timeField(format string) field {
	format = strings.NewReplacer("%%", "%%", "%c", "%a %b %e %T %Y", "%r", "%I:%M:%S %p").Replace(format)
	f := field{name: "time"}
	f.content = moment
	f.spaces = strings.Count(format, " ")
	f.hasPadding = paddedNumber.MatchString(format)
	return f
}

// lastText returns the fixed text at the end of the pattern so far.
func (l *Layout) lastText() *string {
	if len(l.fields) == 0 {
		return &l.start
	}
	return &l.fields[len(l.fields)-1].after
}

func (l *Layout) addText(fixed string) error {
	if strings.Contains(fixed, "\n") {
		return errors.New("the log format has a line break, but an entry must be one line")
	}
	*l.lastText() += fixed
	return nil
}

func (l *Layout) addField(f field) {
	if len(l.fields) == 0 {
		l.fields = append(l.fields, f)
		return
	}
	previous := &l.fields[len(l.fields)-1]
	switch {
	case previous.name == "is_args" && previous.after == "" && f.role == query:
		f.role = markedQuery
		f.dashIfEmpty = true
		*previous = f
		return
	case previous.after == "://" && f.role.isHost() && !previous.role.isTarget():
		previous.role = urlScheme
	case previous.role.isHost() && previous.after == ":" && f.role == serverPort:
		f.role = port
	}
	l.fields = append(l.fields, f)
}
