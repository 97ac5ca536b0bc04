// Package scheme gives typed views of scanned URLs: what the tokens mean in
// http, ftp, file, mailto, news, telnet and rtsp.
//
// A view works on a URL from any grammar, only reads its spans, and allocates
// nothing. Text comes back as written, with its escapes; urlutil.AppendDecoded
// decodes it into a buffer of yours. The zero value of a view, which is what an
// As function returns with an error, reads as an empty URL.
package scheme

import (
	"errors"

	"github.com/urllex/urllex"
	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/schemes"
)

// The As functions return these errors.
var (
	// ErrOtherScheme means that the URL has another scheme than the view.
	ErrOtherScheme = errors.New("scheme: the URL has another scheme")
	// ErrMalformed means that the URL is invalid, or is valid in its grammar but
	// does not fit its scheme, as "mailto:" with no address. Each such error
	// matches ErrMalformed under errors.Is, and says what is wrong.
	ErrMalformed = errors.New("scheme: the URL does not fit its scheme")
)

type malformedError string

func (e malformedError) Error() string { return "scheme: " + string(e) }
func (e malformedError) Unwrap() error { return ErrMalformed }

const (
	errInvalid    malformedError = "the URL is invalid"
	errNoHost     malformedError = "the URL has no host"
	errFTPType    malformedError = "the ftp type is not a, i or d"
	errFilePath   malformedError = "the file URL has no absolute path"
	errFileLogin  malformedError = "a file URL takes no login or port"
	errNoAddress  malformedError = "the mailto URL has no address"
	errBadAddress malformedError = "a mail address is not local@domain"
	errNoGroup    malformedError = "the news URL names no group or article"
	errBadArticle malformedError = "a message ID is left@right, without angle brackets"
	errAuthority  malformedError = "what follows // is not a host and a port"
	errTelnetPath malformedError = "a telnet URL takes no path or query"
)

// facts returns the row of the table for a scheme's name.
func facts[T urllex.Text](name T) *schemes.Scheme { return schemes.Lookup(text.View(name)) }

// require checks that u is valid, and that its scheme has the view.
func require[T urllex.Text](u urllex.URL[T], view schemes.View) error {
	if !u.Valid() {
		return errInvalid
	}
	if schemes.Lookup(text.View(u.Scheme())).View != view {
		return ErrOtherScheme
	}
	return nil
}
