package redact_test

import (
	"fmt"
	"log"
	"log/slog"
	"os"

	"github.com/urllex/urllex/redact"
)

func ExampleRedactor_String() {
	fmt.Println(redact.New("session").String("dial postgres://app:s3cret@db/x, then GET /cb?session=42&lang=en"))
	// Output: dial postgres://app:REDACTED@db/x, then GET /cb?session=REDACTED&lang=en
}

func ExamplePolicy() {
	redactor, err := redact.Policy{
		KeepOnly:    []string{"page", "utm_*"},
		SecretPaths: []string{"/reset/{secret}"},
	}.NewRedactor()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(redactor.String("GET /reset/7f3a?email=a@example.org&page=2"))
	// Output: GET /reset/REDACTED?email=REDACTED&page=2
}

func ExampleRedactor_AppendSecrets() {
	for _, secret := range redact.New().AppendSecrets(nil, "ftp://anon:pw@example.org/?apiKey=1") {
		fmt.Printf("%v %s %q\n", secret.Range, secret.Kind, secret.Key)
	}
	// Output:
	// {11 13} password ""
	// {34 35} value "apiKey"
}

func ExampleWriter() {
	w := redact.New().NewWriter(os.Stdout)
	log.New(w, "", 0).Print("GET /cb?token=abc")
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
	// Output: GET /cb?token=REDACTED
}

func ExampleRedactor_ReplaceAttr() {
	redactor := redact.New()
	logger := slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{
		ReplaceAttr: func(groups []string, a slog.Attr) slog.Attr {
			if a.Key == slog.TimeKey {
				return slog.Attr{} // only to keep this example's output fixed
			}
			return redactor.ReplaceAttr(groups, a)
		},
	}))
	logger.Info("fetch", "url", "ftp://anon:pw@example.org/")
	// Output: level=INFO msg=fetch url=ftp://anon:REDACTED@example.org/
}

func ExampleRedactor_URL() {
	fmt.Println(redact.New().URL(`https://example.com/login?user=ann&password=ab"cd`))
	// Output: https://example.com/login?user=ann&password=REDACTED
}
