package streams

// An outline is a guess at what the lines of a list look like, such as
//
//	letters "://" a name, and perhaps "/" and more
//
// It is no grammar: it says where to look, and allows far too much. The
// automaton decides which bytes each part may take, and which parts remain (see
// fit.go). So a change here alters speed, and never an answer.

// kind is the sort of a part, in an outline or in the pattern fitted to it.
type kind uint8

const (
	lineEnd kind = iota
	oneByte      // one byte of a set
	loop         // any number of bytes of a set
	anyOf        // all of the branches
	firstOf      // the first branch that fits
)

// outline is one part, with all that follows it.
type outline struct {
	kind  kind
	bytes set
	// joining are those of the bytes that count only after a letter or digit,
	// as the dots and hyphens of a host name do.
	joining set
	// needs are the bytes without which a loop does not fit.
	needs set
	// alike keeps only the most bytes that all lead to the same states.
	alike bool
	// unless is a line. A branch of anyOf is left out if an earlier one takes it.
	unless string

	next     *outline
	branches []*outline
}

const (
	lowerLetters = "abcdefghijklmnopqrstuvwxyz"
	upperLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	decimals     = "0123456789"

	escapeByte   = '%'
	escapeDigits = 2
)

var (
	lower        = setOf(lowerLetters)
	letters      = setOf(lowerLetters + upperLetters)
	digits       = setOf(decimals)
	alphanumeric = letters.or(digits)
	hexDigits    = setOf(decimals + "abcdefABCDEF")
	separators   = setOf(".-")
	// Blanks are trimmed from a line before it is scanned, so no part takes them.
	unblank = setOf(" \t\r\n").not()
)

// breadth says how many kinds of line an outline covers. Each includes the last.
type breadth int

const (
	plainLinks  breadth = iota // a scheme, a name in lower case, a path and a query, with escapes
	webLinks                   // ports, fragments, numeric hosts, capitals in names
	serverLinks                // logins, and other schemes with a host
	allLinks                   // schemes with no host
)

var end = &outline{kind: lineEnd}

func one(bytes set, next *outline) *outline {
	return &outline{kind: oneByte, bytes: bytes, next: next}
}

func many(bytes set, next *outline) *outline {
	return &outline{kind: loop, bytes: bytes, next: next}
}

func some(bytes set, next *outline) *outline { return one(bytes, many(bytes, next)) }

func either(branches ...*outline) *outline { return &outline{kind: anyOf, branches: branches} }

func literal(text string, next *outline) *outline {
	for i := len(text) - 1; i >= 0; i-- {
		next = one(setOf(text[i:i+1]), next)
	}
	return next
}

// optional is a delimiter and a loop, or nothing.
func optional(delimiter string, bytes set, next *outline) *outline {
	return either(literal(delimiter, many(bytes, next)), next)
}

// fallback marks a branch as needless if an earlier one takes the line.
func fallback(line string, branch *outline) *outline {
	return &outline{kind: anyOf, branches: []*outline{branch}, unless: line}
}

// line returns the outline of a whole line.
func (b breadth) line() *outline {
	server := literal("://", b.server())
	scheme := many(lower, server)
	if b >= serverLinks {
		scheme = many(lower.or(digits).or(setOf("+-.")), server)
	}
	scheme.needs = lower
	branches := []*outline{one(lower, scheme)}
	if b < webLinks {
		// If this fits, it spares three letters their streams.
		branches = append(branches, fallback("https://a.example/", literal("h", scheme)))
	}
	branches = append(branches,
		fallback("https://a.example/", literal("http", either(literal("s", server), server))),
		literal("/", either(one(unblank.minus(setOf("/?#%")), many(unblank, b.query())), b.query())))
	if b >= serverLinks {
		branches = append(branches,
			fallback("ftp://a.example/", literal("ftp", server)),
			fallback("rtsp://a.example/", literal("rtsp", server)))
	}
	if b >= allLinks {
		rest := many(unblank, b.query())
		opaque := one(unblank.minus(setOf("/?#%")), rest)
		slashes := literal("/", many(unblank, end))
		slashes.next.needs = setOf("/:@")
		other := one(lower, many(scheme.bytes, literal(":", either(opaque, slashes))))
		other.alike = true
		mailbox := some(unblank.minus(setOf("@?")), literal("@", b.host(b.query())))
		branches = append(branches, other,
			fallback("file:///a", literal("file:///", rest)),
			fallback("mailto:a@b.example", literal("mailto:", mailbox)),
			fallback("news:a.b", literal("news:", one(letters, many(alphanumeric.or(separators), end)))))
	}
	return either(branches...)
}

// server returns the outline of what follows "://".
func (b breadth) server() *outline {
	path := literal("/", many(unblank, b.query()))
	if b < webLinks {
		return b.host(either(path, end))
	}
	rest := either(path, b.query())
	host := b.host(either(literal(":", some(digits, rest)), rest))
	if b == webLinks {
		return host
	}
	user := unblank.minus(setOf("/?#@"))
	return either(many(user, optional(":", user, literal("@", host))), host)
}

// host returns the outline of a host: any run of a name's bytes if the grammar
// allows that, and otherwise labels.
func (b breadth) host(next *outline) *outline {
	initials, name := lower, lower.or(digits).or(separators)
	if b >= webLinks {
		initials, name = letters, alphanumeric.or(separators)
	}
	free := some(name, next)
	if b >= webLinks {
		free = some(name.or(setOf("_")), next)
	}
	free.next.needs = setOf(".")

	top := some(initials, next)
	dot := literal(".", top)
	dot.joining = dot.bytes
	labels := many(name, dot)
	labels.joining = separators
	if b >= serverLinks {
		labels = either(labels, one(initials, many(alphanumeric, next)))
	}
	if b >= webLinks {
		number := some(digits, next)
		for range 3 {
			number = some(digits, literal(".", number))
		}
		labels = either(labels, number)
	}
	return &outline{kind: firstOf, branches: []*outline{free, labels}}
}

// query returns the outline of what follows a path.
func (b breadth) query() *outline {
	if b < webLinks {
		return optional("?", unblank, end)
	}
	return optional("?", unblank, optional("#", unblank, end))
}
