package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/urllex/urllex/cmd/urllex/internal/input"
	"github.com/urllex/urllex/redact"
)

// hashKeyVariable may hold the key of --hash. No flag does, as any user can list those.
const hashKeyVariable = "URLLEX_HASH_KEY"

// secretOptions holds the flags that say what is hidden, and how.
type secretOptions struct {
	secretKeys, publicKeys, keepOnly, secretPaths []string
	hideUser, hash, showSecrets                   bool
	hashKeyFile                                   string

	// redactor is made of those before the subcommand runs. It is nil if secrets are shown.
	redactor *redact.Redactor
}

// addPolicy adds the flags of a [redact.Policy].
func (a *app) addPolicy(cmd *cobra.Command, o *secretOptions) {
	flags := cmd.Flags()
	flags.StringSliceVar(&o.secretKeys, "secret-key", nil, "also hide the values of these query `keys`, such as 'session,x-*'")
	flags.StringSliceVar(&o.publicKeys, "public-key", nil, "do not take these query `keys` for secret")
	flags.StringSliceVar(&o.keepOnly, "keep-only", nil, "hide the values of all query `keys` but these; '' hides all")
	flags.StringArrayVar(&o.secretPaths, "secret-path", nil, "also hide a part of the path, by a `pattern` such as '/reset/{secret}'")
	flags.BoolVar(&o.hideUser, "hide-user", false, "hide users as well as passwords")
	flags.BoolVar(&o.hash, "hash", false, "add a keyed hash to each mask; the key is in --hash-key-file or $"+hashKeyVariable)
	flags.StringVar(&o.hashKeyFile, "hash-key-file", "", "the `file` that holds the key of --hash")
	cmd.PreRunE = func(*cobra.Command, []string) error { return a.readPolicy(o) }
}

// addSecrets is addPolicy for a subcommand that can also show secrets.
func (a *app) addSecrets(cmd *cobra.Command, o *secretOptions) {
	a.addPolicy(cmd, o)
	cmd.Flags().BoolVar(&o.showSecrets, "show-secrets", false, "hide no secrets")
}

func (a *app) readPolicy(o *secretOptions) error {
	if o.showSecrets {
		return a.refuseHiding(o)
	}
	key, err := a.hashKey(o)
	if err != nil {
		return err
	}
	policy := redact.Policy{
		SecretKeys: trimAll(o.secretKeys),
		PublicKeys: trimAll(o.publicKeys),
		KeepOnly:   trimAll(o.keepOnly),
		HideUser:   o.hideUser,
		HashKey:    key,
	}
	for _, typed := range o.secretPaths {
		policy.SecretPaths = append(policy.SecretPaths, pathPatterns(typed)...)
	}
	o.redactor, err = policy.NewRedactor()
	a.redactor = o.redactor
	return err
}

// refuseHiding catches the flags that contradict --show-secrets.
func (a *app) refuseHiding(o *secretOptions) error {
	var flag string
	switch {
	case o.keepOnly != nil:
		flag = "--keep-only"
	case o.secretPaths != nil:
		flag = "--secret-path"
	case o.hideUser:
		flag = "--hide-user"
	case o.hash:
		flag = "--hash"
	case o.hashKeyFile != "":
		flag = "--hash-key-file"
	case o.secretKeys != nil: // scripts may rely on this pair
		a.remark("--secret-key has no effect with --show-secrets")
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
func (a *app) hashKey(o *secretOptions) ([]byte, error) {
	variable, isSet := os.LookupEnv(hashKeyVariable)
	switch {
	case !o.hash && o.hashKeyFile != "":
		return nil, errors.New("--hash-key-file needs --hash")
	case !o.hash:
		if variable != "" { // it may be set for other jobs, so this one goes on
			a.remark(hashKeyVariable + " is set, but masks have no hash without --hash")
		}
		return nil, nil
	case o.hashKeyFile != "":
		key, err := readKeyFile(o.hashKeyFile)
		if err != nil { // the name is not quoted back, as it may be the key by mistake
			return nil, fmt.Errorf("--hash-key-file: %w", input.WithoutPath(err))
		}
		return key, nil
	case !isSet:
		return nil, errors.New("--hash needs a key: give --hash-key-file FILE, or set " + hashKeyVariable)
	case variable == "":
		return nil, errors.New("--hash needs a key, but " + hashKeyVariable + " is empty")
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
