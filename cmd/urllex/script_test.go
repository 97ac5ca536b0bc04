package main

// The scripts' commands for archives.

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/rogpeppe/go-internal/testscript"
)

// zip ARCHIVE MEMBER=FILE... writes one.
func writeZip(ts *testscript.TestScript, _ bool, args []string) {
	var stored bytes.Buffer
	archive := zip.NewWriter(&stored)
	for _, pair := range args[1:] {
		name, file, _ := strings.Cut(pair, "=")
		member, err := archive.Create(name)
		ts.Check(err)
		_, err = io.WriteString(member, ts.ReadFile(file))
		ts.Check(err)
	}
	ts.Check(archive.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), stored.Bytes(), 0o666))
}

// holds gzip|zstd COMPRESSED FILE requires that the first is the second, compressed in that way.
func holds(ts *testscript.TestScript, _ bool, args []string) {
	stored := ts.ReadFile(args[1])
	var text io.Reader
	var err error
	if args[0] == "gzip" {
		text, err = gzip.NewReader(strings.NewReader(stored))
	} else {
		text, err = zstd.NewReader(strings.NewReader(stored), zstd.WithDecoderConcurrency(1))
	}
	ts.Check(err)
	got, err := io.ReadAll(text)
	ts.Check(err)
	if stored == "" || string(got) != ts.ReadFile(args[2]) {
		ts.Fatalf("%s has %d bytes, and holds %.200q", args[1], len(stored), got)
	}
}
