package urllexprocessor

import (
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"

	"github.com/urllex/urllex/internal/field"
)

func TestValidate(t *testing.T) {
	must(t, componenttest.CheckConfigStruct(createDefaultConfig()))
	must(t, configure(t, nil).Validate())
	for want, settings := range map[string]raw{
		"not one of rfc1738":                           {"grammar": "rfc1"},
		"grammar or grammar_file, not both":            {"grammar": "target", "grammar_file": "a.abnf"},
		"grammar_file: open":                           {"grammar_file": "absent.abnf"},
		"grammar_file: README.md":                      {"grammar_file": "README.md"},
		"find cannot go with":                          {"grammar": "whatwg", "find": true},
		"not one of url.full":                          {"attributes": list{"url.host"}},
		"from_attribute or sources":                    {"from_attribute": "a", "sources": list{"b"}},
		"sources: an empty list":                       {"sources": list{}},
		`sources: "body."`:                             {"sources": list{"body."}},
		`sources: "attributes[`:                        {"sources": list{`attributes["a"]`}},
		"log_format: there is no":                      {"log_format": "apache"},
		"log_format: give the log's #Fields":           {"log_format": "w3c"},
		"log_field: the log has no field":              {"log_format": "combined", "log_field": "link"},
		"log_field and log_scheme need":                {"log_field": "referer"},
		"log_scheme: ":                                 {"log_format": "combined", "log_scheme": "https://"},
		"find or log_format":                           {"log_format": "combined", "find": true},
		"log_format or log_formats":                    {"log_format": "combined", "log_formats": list{"caddy"}},
		"log_formats: there is no":                     {"log_formats": list{"caddy", "apache"}},
		"needs a log_format that has the field status": {"log_format": "$request", "attributes": list{"http.response.status_code"}},
		`known_methods: "GET,PUT"`:                     {"known_methods": list{"GET,PUT"}},
		"max_routes does nothing":                      {"max_routes": 5},
		"routes do nothing":                            {"routes": list{"/a"}},
		"routes: ":                                     {"routes": list{"/{a"}, "route_in_span_name": true},
		"prefix: ":                                     {"prefix": " "},
		"public_keys: ":                                {"public_keys": list{"a"}, "secret_keys": list{"a"}},
		"secret_paths: ":                               {"secret_paths": list{"/a"}},
		"hash_key: hash needs":                         {"hash": true},
		"hash_key does nothing while hash":             {"hash_key": "k"},
		"secret_keys does nothing while redact is f":   {"redact": false, "secret_keys": list{"a"}},
		"keep_only does nothing while redact is f":     {"redact": false, "keep_only": list{}},
		"redact_all does nothing while redact is f":    {"redact": false, "redact_all": true},
	} {
		if err := configure(t, settings).Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v", settings, err)
		}
	}
}

func TestReadmeHasEverySettingAndAttribute(t *testing.T) {
	readme, err := os.ReadFile("README.md")
	must(t, err)
	var names []string
	for setting := range reflect.TypeFor[Config]().Fields() {
		names = append(names, setting.Tag.Get("mapstructure"))
	}
	for _, f := range field.Attributes() {
		names = append(names, f.Attribute)
	}
	for _, name := range names {
		if name != "" && !strings.Contains(string(readme), "`"+name+"`") {
			t.Errorf("README.md lacks %s", name)
		}
	}
}

func TestExamplesInTheReadme(t *testing.T) {
	readme, err := os.ReadFile("README.md")
	must(t, err)
	count := 0
	for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(readme, -1) {
		retrieved, err := confmap.NewRetrievedFromYAML(block[1])
		must(t, err)
		whole, err := retrieved.AsConf()
		must(t, err)
		for _, settings := range whole.Get("processors").(raw) {
			must(t, configure(t, settings.(raw)).Validate())
			count++
		}
	}
	if count == 0 {
		t.Error("README.md has no example")
	}
}
