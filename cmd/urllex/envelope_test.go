package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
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

// splitAtRandom gives each line to one of two streams, cuts it anywhere, and mixes the streams' pieces.
// It also returns the lines in the order in which they end.
func splitAtRandom(random *rand.Rand, kind string, lines []string) (wrapped, ended string) {
	var log, inOrder strings.Builder
	var open [2]struct{ whole, rest string }
	for len(lines) > 0 || open[0].whole != "" || open[1].whole != "" {
		stream := random.IntN(2)
		line := &open[stream]
		if line.whole == "" && len(lines) > 0 {
			line.whole, line.rest, lines = lines[0], lines[0], lines[1:]
		}
		if line.whole == "" {
			continue
		}
		cut := random.IntN(2 * (len(line.rest) + 1))
		goesOn := cut <= len(line.rest)
		for cut = min(cut, len(line.rest)); cut < len(line.rest) && !utf8.RuneStart(line.rest[cut]); {
			cut--
		}
		log.WriteString(wrappers[kind]([]string{"stdout", "stderr"}[stream], line.rest[:cut], goesOn))
		line.rest = line.rest[cut:]
		if !goesOn {
			inOrder.WriteString(line.whole + "\n")
			line.whole = ""
		}
	}
	return log.String(), inOrder.String()
}

// joinAll returns the inner lines in the order in which they end.
func joinAll(t *testing.T, kind, wrapped string) string {
	t.Helper()
	var log strings.Builder
	open := map[bool]string{}
	for line := range strings.Lines(wrapped) {
		isStderr, piece := strings.Contains(line, "stderr"), unwrapAll(t, kind, line)
		if strings.Contains(line, "stdout P ") || strings.Contains(line, "stderr P ") {
			piece = strings.TrimSuffix(piece, "\n")
		}
		open[isStderr] += piece
		if strings.HasSuffix(piece, "\n") {
			log.WriteString(open[isStderr])
			open[isStderr] = ""
		}
	}
	return log.String()
}

func TestSplittingChangesNoResult(t *testing.T) {
	random := rand.New(rand.NewPCG(29, 2))
	for flags, samples := range map[string][]string{
		"--log combined": {
			`h - - [14/Jun/2026:15:58:13 +0000] "GET /é?token=ZZZZ&b=1 HTTP/1.1" 200 5 "ftp://u:ZZZZ@h/" "Bot"`,
			`h - - [14/Jun/2026:15:58:13 +0000] "GET /harmless HTTP/1.1" 500 5 "-" "Bot"`,
		},
		"--field url": {`{"url":"HTTP://h/é?sig=\"ZZ\u0026b","status":500}`, `{"status":200,"url":"http://h/"}`},
	} {
		lines := make([]string, 6000) // several blocks
		for i := range lines {
			lines[i] = pick(random, samples...)
		}
		for kind := range wrappers {
			wrapped, plain := splitAtRandom(random, kind, lines)
			for job, keepsEnvelope := range map[string]bool{
				"parse --fields url,reason,cell:status": false, "redact --summary": true, "parse --append path,cell:status": true,
				"check -q -g target --valid -": true, "clean --base http://h/": flags == "--field url",
			} {
				args := strings.Fields(job + " " + flags)
				want, got := runIn(t, "", plain, args...), runIn(t, "", wrapped, append(args, "--envelope", kind, "-j3")...)
				if keepsEnvelope {
					got.stdout = joinAll(t, kind, got.stdout)
				}
				if got != want || want.stdout == "" {
					t.Errorf("%s in %s:\ngot  %.400q, %s\nwant %.400q, %s", args, kind, got.stdout, got.stderr, want.stdout, want.stderr)
				}
			}
			// With no flag, redact knows the envelope, and moves no line.
			redacted := runIn(t, "", wrapped, "redact").stdout
			if joinAll(t, kind, redacted) != runIn(t, "", plain, "redact").stdout || runIn(t, "", redacted, "redact").stdout != redacted {
				t.Errorf("redact on %s gives %.400q", kind, redacted)
			}
		}
	}
}

func TestLinesThatCannotBeJoined(t *testing.T) {
	for kind, wrap := range wrappers {
		filler := wrap("stdout", strings.Repeat("x ", 400), true)
		long := wrap("stdout", "http://a/ ", true) + filler + wrap("stdout", strings.Repeat("y ", 150)+"/?tok", true) + wrap("stdout", "en=ZZZZ", false)
		log := wrap("stdout", "http://b/", false) + long + wrap("stdout", "http://c/", false)
		got := runIn(t, "", log, "check", "--max-line", "1KiB", "--envelope", kind, "--invalid", "-", "--summary", "json")
		if got.stdout != long || !strings.Contains(got.stderr, `"total":3,"valid":2,"invalid":1,"empty":0,"reasons":{"too_long":1}`) {
			t.Errorf("%s: a long line gives %.200q, %s", kind, got.stdout, got.stderr)
		}
		got = runIn(t, "", log, "redact", "--log", "combined", "--mixed", "--max-line", "1KiB", "--envelope", kind)
		if strings.Contains(got.stdout, "ZZ") || !strings.Contains(got.stdout, filler) {
			t.Errorf("%s: a long line is redacted as %q, %s", kind, got.stdout, got.stderr)
		}
	}
	cut := wrappers["cri"]("stdout", "http://a/", false) + wrappers["cri"]("stdout", "ftp://u:ZZ", true)
	if got := runIn(t, "", cut, "check", "--envelope", "cri"); !strings.HasPrefix(got.stdout, "-:2:1: the runtime has split this line") {
		t.Errorf("a last piece that goes on gives %q", got.stdout)
	}
	if got := runIn(t, "", cut, "redact"); strings.Contains(got.stdout, "ZZ") {
		t.Errorf("half a login is redacted as %q", got.stdout)
	}
}

func TestTheRestOfAnEnvelopeIsRedactedAsText(t *testing.T) {
	const line = `{"from":"ftp://u:%[1]s@h/","a":{"message":"/?token=%[1]s"},"attrs":{"u":"/?sig=%[1]s"}}` + "\n"
	got := runIn(t, "", fmt.Sprintf(line, "ZZ"), "redact", "--envelope", "json:a.message")
	if want := fmt.Sprintf(line, "REDACTED"); got.stdout != want {
		t.Errorf("got %q, %s", got.stdout, got.stderr)
	}
}

// A public key that no line has changes no answer, but makes redact unwrap every line.
func TestRedactPassesOverOnlyEnvelopesWithNothingToHide(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	const harmless = `h - - "GET /a?b=1&c=2 HTTP/1.1" 200 "http://h/"`
	secrets := []string{"/?a=1&token=ZZ b", `{"password": "Z Z"}`, "a\tsig=ZZ", "ftp://u:ZZ@h/\r", `{"url":"\/?a\u0026sig=ZZ"}`}
	for kind, wrap := range wrappers {
		for _, oneSplitIn := range []int{50, 9000} {
			log, rest := []byte(wrap("stdout", harmless, false)), ""
			for range 30_000 { // several blocks
				switch {
				case rest == "" && random.IntN(oneSplitIn) == 0:
					log, rest = append(log, wrap("stderr", "/?tok", true)...), "en=ZZ"
				case rest != "" && random.IntN(oneSplitIn) == 0: // it may come in a later block, and has no clue
					log, rest = append(log, wrap("stderr", rest, false)...), ""
				case random.IntN(200) == 0:
					log = append(log, wrap("stdout", pick(random, secrets...), false)...)
				case random.IntN(150) == 0:
					log = append(log, pick(random, "\n", "bare\n", "bare /?sig=ZZ\r\n", wrap("stdout", "stdout P \\n", false))...)
				default:
					log = append(log, wrap("stdout", harmless, false)...)
				}
			}
			input := string(log) + wrap("stderr", rest, false) + strings.TrimSuffix(wrap("stdout", "/?pwd=ZZ", false), "\n")
			for _, flag := range []string{"--summary", "--summary=json", "--check"} {
				got, want := runIn(t, "", input, "redact", flag), runIn(t, "", input, "redact", flag, "--public-key=unused")
				if got != want || got.status > 1 || strings.Contains(got.stdout, "ZZ") {
					t.Errorf("%s in %s: passing over lines gives %.300q, %s; want %.300q, %s", flag, kind, got.stdout, got.stderr, want.stdout, want.stderr)
				}
			}
		}
	}
}
