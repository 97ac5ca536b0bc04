//go:build !race

package main

import (
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestMemoryIsBounded(t *testing.T) {
	const inputBytes, limitKiB = 128 << 20, 64 << 10
	for _, test := range []struct {
		args          []string
		start, filler string
	}{
		{[]string{"check", "-j2", "--invalid", os.DevNull}, "http://a/", "b"},
		{[]string{"check", "-j2", "--column", "url", "--max-line", "1MiB"}, "id,url\n1,a:\n2,\"never closed", strings.Repeat("b", 999) + "\n"},
		{[]string{"parse", "-j2"}, "", "https://example.com/" + strings.Repeat("a", 200) + "\n"},
		{[]string{"stats", "-j2", "--log", "combined"}, "", `::1 - - [14/Jun/2026:15:58:13 -0400] "GET /a/1?b=c HTTP/1.1" 200 5 "-" "Bot"` + "\n"},
		{[]string{"filter", "-j2", "--host", "example.com"}, "", "https://example.com/" + strings.Repeat("a", 200) + "\n"},
		{[]string{"parse", "-j2", "--column", "url", "--append", "host"}, "id,url\n", "1,https://example.com/" + strings.Repeat("a", 200) + "\n"},
		{[]string{"check", "-j2", "--field", "[].url"}, "[", `{"url":"http://a/` + strings.Repeat("a", 200) + `"},`},
		{[]string{"redact", "-j2", "--field", "url"}, "", `{"url":"http://a/` + strings.Repeat("a", 200) + "\"}\n"},
		{[]string{"find", "-j2"}, "http://", "a"},
		{[]string{"redact", "-j2"}, "", "a"},
	} {
		cmd := command(t, test.args...)
		in, _ := cmd.StdinPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		_, err := io.WriteString(in, test.start)
		chunk := strings.Repeat(test.filler, 1<<20/len(test.filler))
		for written := 0; written < inputBytes && err == nil; written += len(chunk) {
			_, err = io.WriteString(in, chunk)
		}
		// Unlike rusage, this peak leaves out the memory of the process that forked it.
		status, _ := os.ReadFile("/proc/" + strconv.Itoa(cmd.Process.Pid) + "/status")
		_, _ = in.Close(), cmd.Wait()
		peak := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)
		if err != nil || peak == nil {
			t.Fatalf("%v ended early: %v", test.args, err)
		}
		if kib, _ := strconv.Atoi(string(peak[1])); kib > limitKiB {
			t.Errorf("%v: a peak of %d KiB", test.args, kib)
		}
	}
}
