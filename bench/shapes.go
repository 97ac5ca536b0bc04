package main

import (
	_ "embed"
	"fmt"
	"log"
	"net/url"
	"slices"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/dev/corpus"
	"github.com/urllex/urllex/internal/dev/measure"
)

//go:embed http.abnf
var userHTTP []byte

// shapesSuite prints a row for each shape of URL and each grammar. -only is
// matched against a cell's name, such as "port rfc3986 single avx2".
func shapesSuite([]string) {
	user := must(urllex.Compile("user", userHTTP))
	kernels := slices.Compact([]string{urllex.RFC3986.Kernel(), urllex.RFC3986.Generic().Kernel()})
	var columns []shapeColumn
	for _, kernel := range kernels {
		columns = append(columns, shapeColumn{"single", kernel}, shapeColumn{"column", kernel}, shapeColumn{"batch", kernel})
	}
	columns = append(columns, shapeColumn{"verdicts", kernels[0]})

	fmt.Print("\nTimes as fast as net/url, and ns a URL. The grammar \"user\" is bench/http.abnf.\n\n")
	header, rule := "| shape      | grammar | bytes | net/url |", "|---|---|--:|--:|"
	for _, column := range columns {
		header += fmt.Sprintf(" %15s |", column)
		rule += "--:|"
	}
	fmt.Printf("%s\n%s\n", header, rule)

	measured := false
	for _, shape := range corpus.Shapes() {
		grammars := []*urllex.Grammar{urllex.RFC3986, urllex.RFC1738}
		if shape.HTTP {
			grammars = append(grammars, user)
		}
		grammars = slices.DeleteFunc(grammars, func(g *urllex.Grammar) bool {
			return !slices.ContainsFunc(columns, func(c shapeColumn) bool { return isSelected(c.cell(shape, g)) })
		})
		if len(grammars) > 0 {
			compareOnShape(shape, grammars, columns)
			measured = true
		}
	}
	if !measured {
		log.Fatalf(`-only %q matches no name such as "port rfc3986 %s"`, *only, columns[0])
	}
}

type shapeColumn struct{ call, kernel string }

func (c shapeColumn) String() string { return c.call + " " + c.kernel }

func (c shapeColumn) cell(shape corpus.Shape, g *urllex.Grammar) string {
	return shape.Name + " " + g.Name() + " " + c.String()
}

func compareOnShape(shape corpus.Shape, grammars []*urllex.Grammar, columns []shapeColumn) {
	c := shape.Corpus()
	buf := []byte(c.Text)
	contenders := []measure.Contender{{Name: "net/url", Pass: measure.NetURL(url.Parse, c.URLs)}}
	for _, best := range grammars {
		for _, column := range columns {
			g, _ := best.WithKernel(column.kernel)
			passes := map[string]func() int{
				"single":   measure.EachURL(g, c.URLs),
				"column":   measure.Column(g, buf),
				"batch":    measure.Batch(g, buf),
				"verdicts": measure.Verdicts(g, buf),
			}
			contenders = append(contenders, measure.Contender{Name: column.cell(shape, g), Pass: passes[column.call]})
		}
	}
	results, count := race(contenders), float64(len(c.URLs))
	byName := map[string]measure.Result{}
	for _, r := range results {
		if r.Accepted != len(c.URLs) {
			log.Fatalf("%s accepted %d of %d valid URLs", r.Name, r.Accepted, len(c.URLs))
		}
		byName[r.Name] = r
	}
	for _, g := range grammars {
		fmt.Printf("| %-10s | %-7s | %5.0f | %7.0f |", shape.Name, g.Name(), c.MeanLength(), results[0].Median()/count)
		for _, column := range columns {
			cell := ""
			if r, ok := byName[column.cell(shape, g)]; ok {
				cell = fmt.Sprintf("%.1fx (%5.1f)", r.Speedup(results[0]), r.Median()/count)
			}
			fmt.Printf(" %15s |", cell)
		}
		fmt.Println()
	}
}
