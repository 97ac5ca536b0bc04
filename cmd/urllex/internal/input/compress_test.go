package input

import (
	"bytes"
	"encoding/base64"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const twoURLs = "http://a.example/1\nhttp://b.example/2\n"

// These are twoURLs as the commands compress it; the xz file has two blocks.
var archives = map[string]string{
	"bzip2": "QlpoOTFBWSZTWSlZ+9sAAAtZgAAQAAGwEDJGREAgACEqaNDRk9QpgAB31vZBAUMhqJJMnBCGEdPi7kinChIFKz97YA==",
	"xz":    "/Td6WFoAAATm1rRGAgAhAQwAAACPmEGcAQASaHR0cDovL2EuZXhhbXBsZS8xCgAAQXKDblw3fxgCACEBDAAAAI+YQZwBABJodHRwOi8vYi5leGFtcGxlLzIKAABUSNhAzELLQwACKxMrEwAA8ePF0bHEZ/sCAAAAAARZWg==",
}

func decoded(t *testing.T, encoded string) []byte {
	t.Helper()
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readAll(t *testing.T, data []byte) (string, error) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(name, data, 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := new(Opener).Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	return string(content), err
}

func TestStreamsAreReadInARow(t *testing.T) {
	for format, encoded := range archives {
		got, err := readAll(t, bytes.Repeat(decoded(t, encoded), 3))
		if err != nil || got != strings.Repeat(twoURLs, 3) {
			t.Errorf("%s: got %q, %v", format, got, err)
		}
	}
}

func TestEveryCutIsReported(t *testing.T) {
	const magic = 10
	for format, encoded := range archives {
		data := bytes.Repeat(decoded(t, encoded), 2)
		for n := magic; n < len(data); n++ {
			_, err := readAll(t, data[:n])
			if n != len(data)/2 && (err == nil || err.Error() != "the "+format+" data is cut short") {
				t.Errorf("%s, %d of %d bytes: %v", format, n, len(data), err)
			}
		}
	}
}

func TestNoDamageGoesUnnoticed(t *testing.T) {
	const magic = 10
	for format, encoded := range archives {
		for i := magic; i < len(decoded(t, encoded)); i++ {
			data := decoded(t, encoded)
			data[i] ^= 0x10
			got, err := readAll(t, data)
			if err == nil && got != twoURLs || err != nil && !strings.HasPrefix(err.Error(), "the "+format+" data is ") {
				t.Errorf("%s, byte %d: got %q, %v", format, i, got, err)
			}
		}
	}
}

func TestLargeDictionaryIsRefused(t *testing.T) {
	const needs192MiB = "/Td6WFoAAATm1rRGAgAhAR8AAAD+YO3e4AAlAB5dADQdCtbNwGlKkC3bSSCvUZDC15YKPFw9AjVl7RWfYAAAADLDWrhHH2v3AAE6Jq/uItcftvN9AQAAAAAEWVo="
	_, err := readAll(t, decoded(t, needs192MiB))
	if err == nil || !strings.Contains(err.Error(), "over the limit of 128 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestOtherFiltersAreLeftToXZ(t *testing.T) {
	const x86 = "/Td6WFoAAATm1rRGAgEEACEBFgANhjUfAQAIaHR0cDovL2EKAAAAAJzSIfUEzjsiAAEhCWwYxdUftvN9AQAAAAAEWVo="
	_, err := readAll(t, decoded(t, x86))
	if err == nil || !strings.HasSuffix(err.Error(), "through xz -dc") {
		t.Errorf("got %v", err)
	}
}
