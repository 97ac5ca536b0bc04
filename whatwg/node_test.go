package whatwg

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os/exec"
	"testing"
)

var (
	node      = flag.String("node", "", "the `path` of Node.js 26 or later, to compare with")
	nodeCases = flag.Int("node-cases", 200_000, "how many inputs to give it")
)

const nodeScript = `
const cases = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(cases.map(({Input, Base}) => {
	const u = URL.parse(Input, Base || undefined);
	return u ? {href: u.href, protocol: u.protocol, username: u.username, password: u.password, hostname: u.hostname,
		port: u.port, pathname: u.pathname, search: u.search, hash: u.hash, origin: u.origin} : {};
})));`

func TestAgainstNode(t *testing.T) {
	if *node == "" {
		t.Skip("give -node to run this")
	}
	type link struct{ Input, Base string }
	random, links := rand.New(rand.NewPCG(5, 6)), make([]link, *nodeCases)
	for i := range links {
		links[i].Input = randomURL(random)
		if random.IntN(3) == 0 {
			links[i].Base = bases[random.IntN(len(bases))]
		}
	}
	encoded, err := json.Marshal(links)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), *node, "-e", nodeScript)
	cmd.Stdin = bytes.NewReader(encoded)
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var answers []parts
	if err := json.Unmarshal(output, &answers); err != nil || len(answers) != len(links) {
		t.Fatalf("%d answers: %v", len(answers), err)
	}

	for i, l := range links {
		base, _ := Parse(l.Base)
		var got parts
		if u, err := base.Resolve(l.Input); err == nil {
			got = partsOf(u)
		}
		if got != answers[i] {
			t.Errorf("%q on %q:\ngot  %+q\nNode %+q", l.Input, l.Base, got, answers[i])
		}
	}
}
