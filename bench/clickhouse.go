package main

import (
	"bufio"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

//go:embed clickhouse.js
var clickHouseScript string

// clickHouse is one session of the embedded ClickHouse. It outlives its queries,
// so that none of them pays for starting Node.js or for loading the library.
type clickHouse struct {
	node    *exec.Cmd
	queries io.WriteCloser
	answers *bufio.Reader
}

// startClickHouse loads the npm package chdb, which is installed in a folder.
func startClickHouse(folder string) *clickHouse {
	node := exec.Command("node", "-e", clickHouseScript, must(filepath.Abs(folder))) //nolint:noctx // close ends it
	node.Stderr = os.Stderr
	c := &clickHouse{node: node, queries: must(node.StdinPipe()), answers: bufio.NewReader(must(node.StdoutPipe()))}
	if err := node.Start(); err != nil {
		log.Fatalf("ClickHouse: %v", err)
	}
	c.query(fmt.Sprint("SET max_threads = ", runtime.NumCPU()))
	return c
}

// query runs a query whose answer is at most one line, and returns that.
func (c *clickHouse) query(sql string) string {
	must(fmt.Fprintln(c.queries, sql))
	answer, err := c.answers.ReadString('\n')
	if err != nil {
		log.Fatalf("ClickHouse, which needs `npm install chdb` in the folder that -chdb names, gave no answer to %s: %v", sql, err)
	}
	return strings.TrimSpace(answer)
}

func (c *clickHouse) close() {
	if err := errors.Join(c.queries.Close(), c.node.Wait()); err != nil {
		log.Printf("ClickHouse: %v", err)
	}
}
