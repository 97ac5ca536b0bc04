package envelope

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestFirstPieceIsTheFirstThatParsingFinds(t *testing.T) {
	const docker, cri = `","stream":"stdout","time":"2026-06-14T15:58:13.1Z"}`, "2026-06-14T15:58:13.1Z "
	random := rand.New(rand.NewPCG(5, 6))
	for kind, lines := range map[Kind][]string{ // the first of each is the usual line
		Docker: {
			`{"log":"a \"b\"\n` + docker, `{"log":"a` + docker, `{"log":"a\\n` + docker, `{"log":"a\\\n` + docker, `{"log":"a\nb` + docker,
			`{"log":"\n\",\"stream\":` + docker, `{"log":"a\r\n` + docker + "\r", `{"log":"a"}`, `{"log":"a\n","stream":"std`, "",
			`{"log":"a","note":"x\n` + docker, `{"log":"a\\","note":"x\n` + docker, `{ "log" : "" , "note":"x\n` + docker, `{"log":"a_"` + "\t" + `,"b":"\n"}`,
			`{"note":"x\n","log":"a` + docker, `{"log":"a\n","l\u006fg":"b` + docker, `{"log":"a","attrs":{"b":"x\n` + docker + "}", `{"log":"é"}`,
		},
		CRI: {cri + "stdout F a", cri + "stdout P a", cri + "stderr P", cri + "stderr P:x a", cri + "stdout F put Paris", "stdout P", ""},
	} {
		for range 5000 {
			var log strings.Builder
			for range random.IntN(8) {
				log.WriteString(lines[random.IntN(2)*random.IntN(len(lines))] + "\n")
			}
			src := strings.TrimSuffix(log.String(), "\n"[:random.IntN(2)])
			var r Reader
			want := len(src)
			for r.Reset(kind, src); want == len(src) && r.Next(); {
				if r.IsEnvelope && r.GoesOn {
					want = r.LineStart
				}
			}
			if got := r.FirstPiece(kind, src); got != want {
				t.Fatalf("%q: got %d, want %d", src, got, want)
			}
		}
	}
}
