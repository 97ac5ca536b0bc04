package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/testkit"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"urllex": main}) }

func TestScripts(t *testing.T) {
	samples, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:   "testdata",
		Setup: func(env *testscript.Env) error { env.Setenv("SAMPLES", samples); return nil },
		Cmds:  map[string]func(*testscript.TestScript, bool, []string){"status": status, "write": write, "convert": convert, "zip": writeZip, "holds": holds},
	})
}

// status N ARG... runs urllex, and requires the exit status N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("urllex", args[1:]...)); ok {
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// write FILE TEXT... writes text with Go's escapes. A number repeats the text after it.
func write(ts *testscript.TestScript, _ bool, args []string) {
	content, times := "", 1
	for _, arg := range args[1:] {
		if n, err := strconv.Atoi(arg); err == nil {
			times = n
			continue
		}
		text, err := strconv.Unquote(`"` + strings.ReplaceAll(arg, `"`, `\"`) + `"`)
		ts.Check(err)
		content, times = content+strings.Repeat(text, times), 1
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(content), 0o666))
}

// convert HOW FROM TO appends FROM to TO: as it is, compressed, cut in half, or in an encoding.
func convert(ts *testscript.TestScript, _ bool, args []string) {
	data := []byte(ts.ReadFile(args[1]))
	file, err := os.OpenFile(ts.MkAbs(args[2]), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	ts.Check(err)
	var out io.WriteCloser
	switch args[0] {
	case "gzip":
		out = gzip.NewWriter(file)
	case "zstd":
		out, err = zstd.NewWriter(file)
		ts.Check(err)
	case "copy":
	case "half":
		data = data[:len(data)/2]
	default:
		encoding, err := htmlindex.Get(args[0])
		ts.Check(err)
		data, err = encoding.NewEncoder().Bytes(data)
		ts.Check(err)
	}
	if out == nil {
		_, err = file.Write(data)
	} else {
		_, err = out.Write(data)
		err = errors.Join(err, out.Close())
	}
	ts.Check(errors.Join(err, file.Close()))
}

func command(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	return exec.CommandContext(t.Context(), "urllex", args...)
}

func output(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	cmd := command(t, args...)
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() > 1 {
		t.Fatalf("%v: %v\n%.500s", args, err, out)
	}
	return advice.ReplaceAllString(string(out), "")
}

// advice matches the notes that may come with any right result. Scripts test them.
var advice = regexp.MustCompile(`(?m)^urllex: (URLs whose secrets are masked|invalid under).*\n`)

func TestParseGivesGoldenTokens(t *testing.T) {
	type row = map[string]json.RawMessage
	inputs, wanted := map[string]string{}, map[string][]row{}
	for _, r := range testkit.Rows[row](t, "scan.jsonl") {
		var grammar, input string
		if json.Unmarshal(r["grammar"], &grammar) == nil && json.Unmarshal(r["input"], &input) == nil && input != "" && input == strings.TrimSpace(input) {
			inputs[grammar], wanted[grammar] = inputs[grammar]+input+"\n", append(wanted[grammar], r)
		}
	}
	for grammar, input := range inputs {
		decoder := json.NewDecoder(strings.NewReader(output(t, input, "parse", "--show-secrets", "--grammar", grammar)))
		for _, want := range wanted[grammar] {
			var got row
			if err := decoder.Decode(&got); err != nil {
				t.Fatal(err)
			}
			for _, key := range []string{"file", "line", "url", "detail", "reason", "message", "grammar", "input"} {
				delete(got, key)
				delete(want, key)
			}
			if !maps.EqualFunc(got, want, func(a, b json.RawMessage) bool { return bytes.Equal(a, b) }) {
				t.Errorf("%s: got %s, want %s", grammar, got, want)
			}
		}
	}
}

func TestNoFieldShowsASecret(t *testing.T) {
	secrets := []string{"hunter2", "98765"}
	input := ""
	for _, url := range []string{
		"ftp://u:%s@h/a", "rtsp://u:98765#%s@h/s", "x://u:%s@h/", "rtsp://u:a/%s.x@h/s", `ftp://u:"%s@h/`, "ftp://u:a %s@h/",
		"http://h/?token=%s", "http://h/a;sig=%s/b.%[1]s", "ftp://h/a?pwd=%s/b", "mailto:a@b?token=%s", "news:a;token=%s@b",
		"http://h/?u=ftp://u:%s@h", "//u:%s@h/", "http://h/?session=%s", "http://u:554#%s@h/", "http://a.com&token=%s.org/",
	} {
		input += fmt.Sprintf(url, secrets[0]) + "\n"
	}
	all := "url,scheme,user,password,host,port,path,query,fragment,detail,message,effective_port,extension,registered_domain,query:token,query:u"
	for _, grammar := range []string{"rfc1738", "rfc3986", "reference", "lenient", "target"} {
		for _, args := range [][]string{{"parse"}, {"parse", "--fields", all, "--decode"}, {"parse", "--fields", all, "--normalize", "--format", "csv"}, {"check"}, {"stats"}} {
			out := output(t, input, append(args, "--grammar", grammar, "--secret-key", "session")...)
			for line := range strings.Lines(out) {
				if strings.Contains(line, secrets[0]) || strings.Contains(line, secrets[1]) {
					t.Errorf("%s %s: %s", grammar, args[0], line)
				}
			}
		}
	}
}

func TestOutputIsTheSameForAnyJobsAndPath(t *testing.T) {
	input := strings.Join(corpus.Web().URLs[:20_000], "\n") + "\n" + strings.Join(corpus.Schemes().URLs[:10_000], "\n")
	for _, args := range [][]string{{"check"}, {"parse"}, {"stats", "--format", "json"}, {"check", "--invalid", "-"}, {"check", "--fail-fast"}, {"find", "-n"}} {
		if output(t, input, append(args, "-j1")...) != output(t, input, append(args, "-j5")...) {
			t.Errorf("%v differs between 1 and 5 jobs", args)
		}
	}
	// Naming the default fields takes the general way, not the shortcut.
	named := "--fields=file,line,url,valid,scheme,user,password,host,port,path,query,fragment,detail,offset,reason,message"
	if output(t, input, "parse") != output(t, input, "parse", named) {
		t.Error("the default JSON differs from that of the same fields by name")
	}
}

func TestWholeJobsAreTheSameForAnyJobs(t *testing.T) {
	table, objects, log := []byte("id,url\n"), []byte{}, []byte{}
	for i, url := range corpus.Web().URLs[:25_000] { // more than stats counts exactly
		table = fmt.Appendf(table, "\"%d,\n\",%q\n", i, url)
		objects = fmt.Appendf(objects, "{\"id\":%d,\"url\":%q}\n", i, url)
		log = fmt.Appendf(log, "::1 - - [14/Jun/2026:15:58:13 -0400] \"GET %s HTTP/1.1\" 200 %d\n", url, i)
	}
	for flag, input := range map[string][]byte{"--column=url": table, "--field=url": objects, "--log=combined": log} {
		for _, args := range [][]string{{"stats", "--top=100"}, {"parse", "--append=host,route"}, {"filter", "--host=com"}} {
			alone := output(t, string(input), append(args, flag, "-j1")...)
			if len(alone) < 1000 || alone != output(t, string(input), append(args, flag, "-j5")...) {
				t.Errorf("%v %s gives %d bytes with 1 job, and others with 5", args, flag, len(alone))
			}
		}
	}
}

func TestCorpusRejects(t *testing.T) {
	for file, want := range map[string]int{"web.txt": 309, "requests.txt": 169, "schemes.txt": 117} {
		if got := strings.Count(output(t, string(testkit.Shared(t, "corpus/"+file)), "check", "--summary", "none"), "\n"); got != want {
			t.Errorf("%s: %d rejects, want %d", file, got, want)
		}
	}
}

// If a result were held back, this would wait until the test's time limit.
func TestSlowStreamIsNotHeldUp(t *testing.T) {
	for _, test := range []struct {
		args         []string
		header, line string
	}{
		{[]string{"check"}, "", "http://a-\n"},
		{[]string{"parse"}, "", "a:\n"},
		{[]string{"parse", "--column", "url"}, "id,url\n", "1,http://a\n"},
		{[]string{"parse", "--field", "u"}, "", `{"u":"http://a"}` + "\n"},
		{[]string{"parse", "--log", "combined"}, "", `::1 - - [14/Jun/2026:15:58:13 -0400] "GET / HTTP/1.1" 200 5` + "\n"},
		{[]string{"filter", "--host", "a"}, "", "http://a\n"},
		{[]string{"parse", "--append", "host"}, "", "http://a\n"},
		{[]string{"find"}, "", "see http://a\n"},
		{[]string{"redact"}, "", "a b\n"},
		{[]string{"redact", "--check"}, "", "/?sig=a\n"},
		{[]string{"redact", "--field", "u"}, "", `{"u":"http://a"}` + "\n"},
	} {
		cmd := command(t, test.args...)
		in, _ := cmd.StdinPipe()
		out, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		results := bufio.NewReader(out)
		for _, text := range []string{test.header + test.line, test.line} {
			_, writeErr := io.WriteString(in, text)
			if _, err := results.ReadString('\n'); err != nil || writeErr != nil {
				t.Errorf("%v: %v, %v", test.args, writeErr, err)
			}
		}
		_, _ = in.Close(), cmd.Wait()
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	var complaints bytes.Buffer
	cmd := command(t, "parse")
	cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Repeat("http://a\n", 100_000)), &complaints
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_ = out.Close()
	if err := cmd.Wait(); err == nil || complaints.Len() > 0 {
		t.Errorf("error %v, standard error %q", err, &complaints)
	}
}
