package output

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var testRecord = filepath.Join("o", recordName)

func TestATornLineCostsOneShard(t *testing.T) {
	inNewDir(t, "in/a", "in/b", "other/b")
	wantMade(t, 2, cleanJob, "in", "o")
	for _, tear := range []struct {
		lost   int
		filler string
	}{{1, ""}, {2, ""}, {100, ""}, {20, "\x00\x00\n"}} {
		text := read(t, testRecord)
		write(t, testRecord, text[:len(text)-tear.lost]+tear.filler)
		wantRefused(t, "other", "o", anotherInput)
		wantMade(t, 1, cleanJob, "in", "o")
		wantMade(t, 0, cleanJob, "in", "o")
	}
}

func TestARecordThatCannotBeReadIsRefused(t *testing.T) {
	inNewDir(t, "in/a")
	for text, cause := range map[string]string{
		"urllex shards 2\n":             "a newer urllex wrote this record, in version 2",
		"":                              "is damaged",
		"urllex shards 1 SALT\n\"a\"\n": "is damaged",
	} {
		write(t, testRecord, text)
		wantRefused(t, "in", "o", cause)
		wantText(t, testRecord, text)
	}
}

func TestTheRecordDoesNotGrow(t *testing.T) {
	inNewDir(t, "in/a", "gone/b")
	wantMade(t, 1, cleanJob, "gone", "o")
	must(t, os.Remove("o/b"))
	for _, job := range []Job{cleanJob, redactJob, cleanJob} {
		wantMade(t, 1, job, "in", "o")
		if text := read(t, testRecord); strings.Count(text, "\n") != 3 {
			t.Fatalf("want a header and two lines, got\n%s", text)
		}
	}
}

func TestTheRecordHidesTheDigestAndTheWorkingDirectory(t *testing.T) {
	inNewDir(t, "in/a")
	job := Job{Command: "redact", Digest: [32]byte([]byte(strings.Repeat("KEY!", 8)))}
	wantMade(t, 1, job, "in", "o")
	text := read(t, testRecord)
	if strings.Contains(text, "KEY!") || strings.Contains(text, hex.EncodeToString(job.Digest[:4])) || strings.Contains(text, "TestTheRecord") {
		t.Errorf("the record tells too much:\n%s", text)
	}
	if strings.Contains(text, startJob(t, job, "in", "other").folder.job) {
		t.Error("two folders write one job alike")
	}
}

func TestAnEntryKeepsAnyName(t *testing.T) {
	want := entry{path: "a\tb\n\"\xff\x00", source: source{member: `\`}}
	if got, err := parseEntry(string(want.appendLine(nil))); got != want || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}
