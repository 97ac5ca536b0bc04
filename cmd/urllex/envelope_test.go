package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// wrappers put a piece of a line in an envelope.
var wrappers = map[string]func(stream, piece string, goesOn bool) string{
	"docker": func(stream, piece string, goesOn bool) string {
		if !goesOn {
			piece += "\n"
		}
		written, _ := json.Marshal(piece) // a string cannot fail
		return fmt.Sprintf(`{"log":%s,"stream":%q,"time":"2026-06-14T15:58:13.1Z"}`+"\n", written, stream)
	},
	"cri": func(stream, piece string, goesOn bool) string {
		return "2026-06-14T15:58:13.1Z " + stream + map[bool]string{false: " F ", true: " P "}[goesOn] + piece + "\n"
	},
}

func wrapAll(kind, log string) string {
	var wrapped strings.Builder
	for line := range strings.Lines(log) {
		wrapped.WriteString(wrappers[kind]("stdout", strings.TrimSuffix(line, "\n"), false))
	}
	return wrapped.String()
}

func unwrapAll(t *testing.T, kind, wrapped string) string {
	t.Helper()
	var log strings.Builder
	for line := range strings.Lines(wrapped) {
		var docker struct{ Log string }
		if kind == "cri" {
			log.WriteString(strings.SplitN(line, " ", 4)[3])
		} else if err := json.Unmarshal([]byte(line), &docker); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		log.WriteString(docker.Log)
	}
	return log.String()
}

func TestAnEnvelopeChangesNoResult(t *testing.T) {
	const combined = `h - - [14/Jun/2026:15:58:13 +0000] "GET /é?a=1&token=x\x22y HTTP/1.1" 200 5 "http://u:p@h/" "Bot"` + "\n" +
		"starting, see http://h/?sig=1\n" + `h - - [14/Jun/2026:15:58:13 +0000] "GET /a b HTTP/1.1" 500 5` + "\n"
	for flags, log := range map[string]string{
		"--log combined --mixed": combined,
		"--log w3c":              "#Fields: cs-uri-stem cs-uri-query status\n/a sig=1&b=2 200\n#Fields: status cs-uri-stem\n500 /b\n",
		"--field url --mixed":    `{"url":"HTTP://h/?a=1\u0026sig=\"x","status":500}` + "\n" + `{"msg":"at /?sig=2"}` + "\nplain\n",
	} {
		log = strings.Repeat(log, 3000) // several blocks
		for kind := range wrappers {
			for job, keepsEnvelope := range map[string]bool{
				"parse --fields line,url,reason,cell:status": false, "stats --where status=5*": false,
				"redact": true, "parse --append path,cell:status": true, "check -q --valid -": true, "filter -g target --where status=5*": true,
			} {
				args := strings.Fields(job + " " + flags)
				want := runIn(t, "", log, args...)
				got := runIn(t, "", wrapAll(kind, log), append(args, "--envelope", kind)...)
				if keepsEnvelope {
					got.stdout = unwrapAll(t, kind, got.stdout)
				}
				if got.stdout != want.stdout || got.status != want.status || want.status > 1 {
					t.Errorf("%s in %s:\ngot  %.400q, %s\nwant %.400q, %s", args, kind, got.stdout, got.stderr, want.stdout, want.stderr)
				}
			}
		}
	}
}

func TestASplitLineGivesNoURLAndNoSecret(t *testing.T) {
	const line = `h - - [14/Jun/2026:15:58:13 +0000] "GET /a?token=ZZZZ&b=1 HTTP/1.1" 200 5 "ftp://u:ZZZZ@h/" "Bot"`
	for kind, wrap := range wrappers {
		var log strings.Builder
		for range 40 { // so that some pieces lie in different blocks
			for cut := range len(line) {
				log.WriteString(wrap("stdout", line[:cut], true) + wrap("stderr", line, false) + wrap("stdout", line[cut:], false))
			}
		}
		flags := []string{"--log", "combined", "--envelope", kind}
		got := runIn(t, "", log.String(), append([]string{"parse", "--valid-only", "--template", "{url}"}, flags...)...)
		if got.stdout != strings.Repeat("/a?token=REDACTED&b=1\n", 40*len(line)) {
			t.Errorf("%s gives %.200q, %s", kind, got.stdout, got.stderr)
		}
		got = runIn(t, "", log.String(), append([]string{"redact"}, flags...)...)
		if redacted := unwrapAll(t, kind, got.stdout); strings.Contains(redacted, "Z") {
			t.Errorf("%s leaks %d bytes of secrets", kind, strings.Count(redacted, "Z"))
		}
	}
}
