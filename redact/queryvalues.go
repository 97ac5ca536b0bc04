package redact

// A url.Values is printed as a map, in which no rule for text sees a query:
//
//	map[page:[2] token:[abc]]        {"page":["2"],"token":["abc"]}
//
// So each of its keys is judged as a query's, and is replaced together with its values.

import (
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
)

var valuesType = reflect.TypeFor[url.Values]()

// queryKey is a key of a url.Values, and its values.
type queryKey struct {
	name   string
	values []string
}

func (w *urlWalk) addValues(query reflect.Value) {
	for name, values := range query.Seq2() {
		key := queryKey{name: name.String()}
		for i := range values.Len() {
			key.values = append(key.values, values.Index(i).String())
		}
		w.keys = append(w.keys, key)
	}
}

func (k queryKey) asText() string { return fmt.Sprintf("%s:%v", k.name, k.values) }

func (k queryKey) asJSON() string {
	values, _ := encodeJSON(k.values) // strings always can be
	return jsonString(k.name) + ":" + values
}

// hideQueryValues replaces the keys that have a secret value. Show gives a key as it was printed.
func (r *Redactor) hideQueryValues(printed string, keys []queryKey, show func(queryKey) string) string {
	var pairs []string
	for _, key := range keys {
		masked, lead := queryKey{key.name, slices.Clone(key.values)}, "?"+url.QueryEscape(key.name)+"="
		for i, value := range key.values {
			if found := r.AppendURLRanges(nil, lead+url.QueryEscape(value)); len(found) > 0 && found[0].Start <= len(lead) {
				masked.values[i] = string(r.AppendMask(nil, value))
			}
		}
		if !slices.Equal(masked.values, key.values) {
			pairs = append(pairs, show(key), show(masked))
		}
	}
	if len(pairs) == 0 {
		return printed
	}
	return strings.NewReplacer(pairs...).Replace(printed)
}
