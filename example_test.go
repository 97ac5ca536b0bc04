package urllex_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/urllex/urllex"
)

func ExampleParse() {
	u, err := urllex.Parse(urllex.RFC3986, "https://example.com:8443/docs?lang=en#top")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Scheme(), u.Host(), u.Port(), u.Path(), u.Query(), u.Fragment())
	// Output: https example.com 8443 /docs lang=en top
}

func ExampleFault() {
	u, err := urllex.Parse(urllex.RFC1738, "https://example.com/bid?u=a%22%")
	if fault, ok := errors.AsType[urllex.Fault](err); ok {
		fmt.Println(fault.Offset, fault.Part, fault.Reason)
	}
	fmt.Println(u.Host()) // a bad query does not cost the host
	// Output:
	// 31 query bad_escape
	// example.com
}

func ExampleDiagnoseScanned() {
	buf := []byte("https://example.com/\nhttps://example.com/a|b\n")
	var invalid [16]urllex.InvalidLine
	var message []byte
	counts := urllex.RFC3986.CheckLines(invalid[:], buf)
	for _, line := range invalid[:counts.Invalid] {
		fault, _ := urllex.DiagnoseScanned(urllex.RFC3986, &line.Tokens, buf[line.Span.Start:line.Span.End])
		message = fault.AppendMessage(message[:0])
		fmt.Printf("%d: %s\n", line.Index+1, message)
	}
	// Output: 2: `|` in the path must be written %7C under rfc3986; lenient allows it
}

func ExampleDiagnose() {
	fault, _ := urllex.Diagnose(urllex.RFC1738, "rtsp://admin:ab#12@192.0.2.1/ch")
	fmt.Println(fault.Message())
	// Output: `#` in a password must be written %23
}

func ExampleGrammar_Scan() {
	line := []byte("/search?q=go")
	var t urllex.Tokens
	if urllex.Target.Scan(&t, line) {
		path, _ := t.Span(urllex.Path)
		fmt.Printf("%s\n", line[path.Start:path.End])
	}
	// Output: /search
}

func ExampleGrammar_ScanColumn() {
	// An Arrow string column is one buffer, and the offsets between its values.
	buf := []byte("https://example.com/amailto:me@example.orghttp://example.net/a b")
	offsets := []int32{0, 21, 42, 64}
	rows := len(offsets) - 1

	out := urllex.Columns{Valid: make([]bool, rows), Offset: make([]int, rows)}
	out.Spans[urllex.Host] = make([]urllex.Span, rows)
	valid := urllex.RFC3986.ScanColumn(&out, buf, offsets[:rows], offsets[1:])

	fmt.Println(valid, "of", rows, "are valid")
	for i, host := range out.Spans[urllex.Host] {
		if out.Valid[i] {
			fmt.Printf("host %q\n", buf[host.Start:host.End])
		} else {
			fmt.Println("fault at byte", out.Offset[i])
		}
	}
	// Output:
	// 2 of 3 are valid
	// host "example.com"
	// host ""
	// fault at byte 20
}

func ExampleGrammar_ScanLines() {
	buf := []byte("https://example.com/\r\nnot a url\nftp://example.org")
	var lines [128]urllex.Line
	for len(buf) > 0 {
		count, advance := urllex.RFC3986.ScanLines(lines[:], buf)
		for _, line := range lines[:count] {
			fmt.Printf("%t %s\n", line.Tokens.Valid(), buf[line.Span.Start:line.Span.End])
		}
		buf = buf[advance:]
	}
	// Output:
	// true https://example.com/
	// false not a url
	// true ftp://example.org
}

func ExampleScanner() {
	s := urllex.NewScanner(urllex.RFC3986, strings.NewReader("https://example.com/\n\nwww.example.org\n"))
	for s.Scan() {
		if s.Tokens().Valid() {
			fmt.Printf("%d: %s\n", s.Line(), s.URL().Host())
		} else if fault, invalid := s.Fault(); invalid {
			fmt.Printf("%d: %s\n", s.Line(), fault.Reason)
		}
	}
	if err := s.Err(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1: example.com
	// 3: no_scheme
}

func ExampleCompile() {
	policy, err := urllex.Compile("policy", []byte(`
		@import rfc3986
		policy = {scheme: "https"} "://" {host: *( label "." ) "example.com"} {path: path-abempty} query-fragment
		label  = 1*( ALPHA / DIGIT / "-" )`))
	if err != nil {
		log.Fatal(err)
	}
	for _, link := range []string{"https://docs.example.com/a", "https://example.com.evil.test/"} {
		_, err := urllex.Parse(policy, link)
		fmt.Println(err)
	}
	// Output:
	// <nil>
	// urllex: offset 29: policy does not allow this host
}

func ExampleMustParse() {
	home := urllex.MustParse(urllex.RFC3986, "https://example.com/docs")
	fmt.Println(home.Host())
	// Output: example.com
}

func ExampleGrammarByName() {
	g, ok := urllex.GrammarByName("RFC3986")
	fmt.Println(g.Name(), ok)
	// Output: rfc3986 true
}

func ExampleKernels() {
	names := urllex.Kernels() // such as avx2 and generic
	fmt.Println(names[len(names)-1])
	// Output: generic
}

func ExampleGrammar_WithKernel() {
	g, ok := urllex.RFC3986.WithKernel("generic")
	if !ok {
		log.Fatal("this CPU cannot run the kernel")
	}
	fmt.Println(g.Kernel(), urllex.MustParse(g, "https://example.com/").Host())
	// Output: generic example.com
}

func ExampleGrammar_CheckLines() {
	list := []byte("https://example.com/\n\nhttp://a b/\r\nmailto:me@example.com\n")
	var invalid [64]urllex.InvalidLine
	for first := 1; len(list) > 0; {
		counts := urllex.RFC3986.CheckLines(invalid[:], list)
		for _, line := range invalid[:counts.Invalid] {
			url := list[line.Span.Start:line.Span.End]
			fmt.Printf("line %d, byte %d: %s\n", first+line.Index, line.Tokens.Offset(), url)
		}
		fmt.Println(counts.Valid, "valid")
		first += counts.Lines
		list = list[counts.Advance:]
	}
	// Output:
	// line 3, byte 8: http://a b/
	// 2 valid
}
