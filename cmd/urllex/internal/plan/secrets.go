package plan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/redact"
)

// HashKeyVariable may hold the key of --hash. No flag does, as any user can list those.
const HashKeyVariable = "URLLEX_HASH_KEY"

// NewRedactor returns what hides the secrets, or nil if they are to be shown.
func (f *Flags) NewRedactor(remark func(note string)) (*redact.Redactor, error) {
	if f.ShowSecrets {
		return nil, f.refuseHiding(remark)
	}
	key, err := f.hashKey(remark)
	if err != nil {
		return nil, err
	}
	policy := redact.Policy{
		SecretKeys: trimAll(f.SecretKeys),
		PublicKeys: trimAll(f.PublicKeys),
		KeepOnly:   trimAll(f.KeepOnly),
		HideUser:   f.HideUser,
		HashKey:    key,
	}
	for _, typed := range f.SecretPaths {
		policy.SecretPaths = append(policy.SecretPaths, pathPatterns(typed)...)
	}
	return policy.NewRedactor()
}

// refuseHiding catches the flags that contradict --show-secrets.
func (f *Flags) refuseHiding(remark func(string)) error {
	var flag string
	switch {
	case f.KeepOnly != nil:
		flag = "--keep-only"
	case f.SecretPaths != nil:
		flag = "--secret-path"
	case f.HideUser:
		flag = "--hide-user"
	case f.Hash:
		flag = "--hash"
	case f.HashKeyFile != "":
		flag = "--hash-key-file"
	case f.SecretKeys != nil: // scripts may rely on this pair
		remark("--secret-key has no effect with --show-secrets")
		return nil
	default:
		return nil
	}
	return fmt.Errorf("--show-secrets hides nothing, so it cannot go with %s", flag)
}

// trimAll drops the blanks around a list's items, and the empty ones. Only nil gives nil.
func trimAll(list []string) []string {
	trimmed := list[:0:0]
	for _, item := range list {
		if item := strings.TrimSpace(item); item != "" {
			trimmed = append(trimmed, item)
		}
	}
	return trimmed
}

// pathPatterns takes a comma for part of a path, unless it stands between whole patterns.
func pathPatterns(typed string) []string {
	parts := trimAll(strings.Split(typed, ","))
	if _, err := (redact.Policy{SecretPaths: parts}).NewRedactor(); err == nil && len(parts) > 0 {
		return parts
	}
	return []string{strings.TrimSpace(typed)}
}

// hashKey returns nil if masks are to have no hash.
func (f *Flags) hashKey(remark func(string)) ([]byte, error) {
	variable, isSet := os.LookupEnv(HashKeyVariable)
	switch {
	case !f.Hash && f.HashKeyFile != "":
		return nil, errors.New("--hash-key-file needs --hash")
	case !f.Hash:
		if variable != "" { // it may be set for other jobs, so this one goes on
			remark(HashKeyVariable + " is set, but masks have no hash without --hash")
		}
		return nil, nil
	case f.HashKeyFile != "":
		key, err := readKeyFile(f.HashKeyFile)
		if err != nil { // the name is not quoted back, as it may be the key by mistake
			return nil, fmt.Errorf("--hash-key-file: %w", input.WithoutPath(err))
		}
		return key, nil
	case !isSet:
		return nil, errors.New("--hash needs a key: give --hash-key-file FILE, or set " + HashKeyVariable)
	case variable == "":
		return nil, errors.New("--hash needs a key, but " + HashKeyVariable + " is empty")
	}
	return []byte(variable), nil
}

// readKeyFile leaves out what an editor adds: a byte order mark, and a final line end.
func readKeyFile(name string) ([]byte, error) {
	const longest = 64 << 10
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it is only read
	key, err := io.ReadAll(io.LimitReader(file, longest+1))
	if err != nil {
		return nil, err
	}
	if len(key) > longest {
		return nil, errors.New("the key is over the limit of 64 KiB")
	}
	key = bytes.TrimPrefix(key, []byte("\ufeff"))
	key = bytes.TrimSuffix(bytes.TrimSuffix(key, []byte("\n")), []byte("\r"))
	if len(key) == 0 {
		return nil, errors.New("the key is empty")
	}
	return key, nil
}
