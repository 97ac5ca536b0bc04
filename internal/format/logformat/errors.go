package logformat

import (
	"errors"
	"fmt"
)

// No error quotes its line, which may hold a secret, and none is made for a line.
var (
	// ErrMisfit is wrapped by each error for a line of another layout.
	ErrMisfit = errors.New("the line does not fit the log format")
	// ErrBadRequest is wrapped by each error for a line that fits, but whose
	// client sent nothing that makes a URL.
	ErrBadRequest = errors.New("the request has no URL")

	// ErrNoDirective is for a row that comes before the names of the columns.
	ErrNoDirective = misfit("no #Fields line stands above it")
	errStart       = misfit("it starts with other text")
	errLead        = misfit("the fields before its first quote cannot be told apart")
	errFewerCells  = misfit("it has fewer fields than its #Fields line names")
	errMoreCells   = misfit("it has more fields than its #Fields line names")
	// ErrUnclearEnd is for a line that can be read in two ways.
	ErrUnclearEnd = misfit("a value may hold the text that parts the fields, so its end cannot be told")
	errOpenQuote  = misfit("a quote in it is not closed")
	errNoObject   = misfit("it is no JSON object, or is cut short")
	errNoTarget   = misfit("it has no field for the request")
	errNoPairs    = misfit("it has no key=value")

	errTLS        = badRequest("it is a TLS handshake, sent to a port for plain HTTP")
	errNotRequest = badRequest("it is not of the form METHOD TARGET HTTP/1.1")
	errFailure    = badRequest("the server logged an error in its place")
	// ErrBadHost is also for a host that is joined to a path elsewhere.
	ErrBadHost = badRequest("its host is not a name or an address, and would change the URL's meaning")
)

func misfit(why string) error     { return fmt.Errorf("%w: %s", ErrMisfit, why) }
func badRequest(why string) error { return fmt.Errorf("%w: %s", ErrBadRequest, why) }
