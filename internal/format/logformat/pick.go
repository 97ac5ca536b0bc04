package logformat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Finding the fields that a choice asks for.

// pick finds the fields that the choice asks for, and plans how to read them.
func (l *Layout) pick() error {
	if err := l.choose(); err != nil {
		return err
	}
	return l.plan()
}

func (l *Layout) choose() error {
	l.picks = picks{}
	name := l.choice.Field
	l.values = l.findAll(name)
	switch {
	case l.values != nil:
	case name == "", isURLName(name):
		l.pickURL()
	case isRequestName(name):
		l.pickRequest()
	case l.TakesAnyName():
		l.addKeys(name)
	default:
		l.pickSynonym(strings.ToLower(name))
	}
	switch {
	case l.values == nil && name == "":
		return errors.New("the log has no field for the request's URL; its fields are " + l.listFields())
	case l.values == nil:
		return fmt.Errorf("the log has no field %q; its fields are %s", name, l.listFields())
	}
	return nil
}

// addKeys picks a field of a format whose lines may have any.
func (l *Layout) addKeys(name string) {
	for _, key := range append([]string{name}, synonyms[name]...) {
		l.values = append(l.values, len(l.fields))
		l.fields = append(slices.Clip(l.fields), field{name: key, path: key})
	}
}

func (l *Layout) pickSynonym(name string) {
	for i := 0; l.values == nil && i < len(synonyms[name]); i++ {
		l.values = l.findAll(synonyms[name][i])
	}
	if l.values == nil && name == "method" {
		l.values = l.withRoles(request)
		l.wantsMethod = true
	}
}

func (l *Layout) plan() error {
	l.needed = l.wanted()
	l.first, l.last = slices.Min(l.needed), slices.Max(l.needed)
	switch l.syntax {
	case byPattern:
		return l.planPattern()
	case byJSON:
		return l.planJSON()
	case byPairs:
		for i := range l.fields {
			l.keyBits |= keyBit(l.fields[i].name)
		}
	default:
	}
	return nil
}

func (p *picks) wanted() []int {
	return slices.Concat(p.values, p.queries, p.hosts, p.ports, p.schemes)
}

// pickRequest picks the target with no host, in a format that has no request line.
func (l *Layout) pickRequest() {
	l.pickTarget()
	if l.syntax == byPairs { // a line may have one all the same
		l.values = append(l.values, len(l.fields))
		l.fields = append(slices.Clip(l.fields), field{name: "request", role: request})
	}
}

func (l *Layout) pickTarget() {
	l.values = l.withRoles(targetRoles...)
	if l.values == nil {
		return
	}
	if l.syntax != byPairs { // whose lines each have keys of their own
		l.values = l.values[:1]
	}
	if l.fields[l.values[len(l.values)-1]].role.lacksQuery() || l.syntax == byW3C { // whose cs-uri may lack it
		l.queries = l.withRoles(query, markedQuery)
	}
}

func (l *Layout) pickURL() {
	l.pickTarget()
	l.hosts = l.withRoles(askedHost, host, serverName)
	if l.hosts == nil {
		return
	}
	l.ports = l.withRoles(port)
	l.schemes = l.withRoles(urlScheme, scheme, tlsFlag, protocol, httpsFlag, tlsDetail)
	if l.schemes == nil || l.syntax != byPattern { // a pattern would be read further for nothing
		l.schemes = append(l.schemes, l.withRoles(port, serverPort)...)
	}
}

// ownFields leaves out those that a choice has added, so that one choice cannot change another.
func (l *Layout) ownFields() []field {
	if l.TakesAnyName() {
		return l.fields[:l.named]
	}
	return l.fields
}

// withRoles returns the fields that have some roles, in the order of the roles.
func (l *Layout) withRoles(roles ...role) (indexes []int) {
	for _, wanted := range roles {
		for i := range l.ownFields() {
			if l.fields[i].role == wanted {
				indexes = append(indexes, i)
			}
		}
	}
	return indexes
}

// findAll is find, but in JSON one name may stand for several fields.
func (l *Layout) findAll(name string) (indexes []int) {
	first := l.find(name)
	for i := first; i >= 0 && i < len(l.ownFields()); i++ {
		if i == first || l.syntax == byJSON && l.fields[i].name == l.fields[first].name {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// find returns the index of the field with a name, or -1.
func (l *Layout) find(name string) int {
	exact := slices.IndexFunc(l.ownFields(), func(f field) bool { return f.name == name || f.path != "" && f.path == name })
	if exact >= 0 || name == "" || l.syntax == byPairs {
		return exact
	}
	if letter, ok := strings.CutPrefix(name, "%"); ok {
		if named, _, err := apacheField(letter); err == nil {
			name = named.name
		}
	}
	name = plainName(name)
	return slices.IndexFunc(l.ownFields(), func(f field) bool { return plainName(f.name) == name })
}

// plainName gives one spelling for $http_referer, cs(Referer) and referrer.
func plainName(name string) string {
	name = strings.ToLower(strings.Trim(name, "${}"))
	name = strings.ReplaceAll(name, "-", "_")
	if header, ok := strings.CutPrefix(name, "cs("); ok {
		name = strings.TrimSuffix(header, ")")
	}
	name = strings.TrimPrefix(name, "http_")
	if name == "referrer" {
		return "referer"
	}
	return name
}

func (l *Layout) listFields() string {
	const most = 40
	var names []string
	for _, f := range l.fields[:min(len(l.fields), most)] {
		names = append(names, f.name)
	}
	if len(l.fields) > most {
		names = append(names, "...")
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// otherURLs returns a layout for each field that holds a URL or a part of one,
// and that l does not read.
func (l *Layout) otherURLs() (others []*Layout) {
	const most = 16 // each reads the line again
	alwaysAddsQuery := l.values != nil && l.fields[l.values[0]].role.lacksQuery()
	for _, i := range l.withRoles(slices.Concat([]role{link}, targetRoles, []role{query, markedQuery})...) {
		isRead := slices.Contains(l.values, i) || alwaysAddsQuery && slices.Contains(l.queries, i)
		if isRead && l.syntax != byPairs || len(others) == most {
			continue
		}
		other := *l
		other.picks = picks{values: []int{i}}
		if other.plan() == nil {
			others = append(others, &other)
		}
	}
	return others
}
