package automaton

// A single scan follows a lane with a branch for each turn that the input may
// take. A batch instead sums up what follows each URL's prefix in a few bits, its
// shape, and looks the result up:
//
//	https://  www.example.com  :8443     /a/b.html  ?x=1
//	          Labels           WithPort  OpensRun   InSecondRun
//
// The name and the port are the head. The stop is the first byte from the head's
// end on that is not in the set First, or the last byte that the batch has looked at.
// The rest of the URL is its tail. If a shape has InSecondRun, or else InRun, then the
// matching one of the Tails is proved to stay in the ending's state.

// Shape is one of the kinds of name, and any of the other bits.
type Shape uint8

// The kinds of name.
const (
	// AnyName is one or more bytes of the Name set. Only a machine that has a
	// DottedName tells the next two apart from it.
	AnyName Shape = iota
	// Labels is a DottedName whose last label starts with no Number byte.
	Labels
	// Numbers is a DottedName of NumericLabels labels, which have only Number bytes.
	Numbers
	// EmptyName has no bytes.
	EmptyName
)

// The other bits of a Shape.
const (
	// WithPort is set if Colon and from 1 to HeadPort Number bytes follow the name.
	WithPort Shape = 4 << iota
	// InRun is set if the byte after the head is in the set First.
	InRun
	// OpensRun is set if that byte is Opener.
	OpensRun

	// InSecondRun is set if the stop is SecondOpener, and the batch has passed it.
	InSecondRun
	// NumShapes is one more than the greatest Shape.
	NumShapes
)

const (
	// NumericLabels is the number of labels in a name of the kind Numbers.
	NumericLabels = 4
	// HeadPort is the length of the longest port in a head.
	HeadPort = 5
)

// Name returns the kind of name.
func (s Shape) Name() Shape { return s & EmptyName }

// Places are the positions that a batch notes for one URL, a byte each. The first
// three are cuts 1 to 3 as the prefix and a login leave them.
const (
	// NameStartPlace is needed only until the name's end is known, which then replaces it.
	NameStartPlace = 3
	NameEndPlace   = 3
	HeadEndPlace   = 4
	StopPlace      = 5
	// LengthPlace alone has two bytes.
	LengthPlace = 6
	// NoPlace, in a shuffle of the places, gives zero.
	NoPlace = 0x80
)

// LoginShifts are in bits. One of 32 moves a position past the first four places.
type LoginShifts struct{ UserEnd, At uint8 }

// Ending is what the table walk does on all input of one lane and shape, if the input
// then stays in one state to its end. It is laid out as the result of a scan is, which a
// kernel can then write whole. A store to one cut would have an address that depends on
// loads, and on many servers all later loads must wait for such an address.
type Ending struct {
	// Layout has the tokens of such input, which is Valid.
	Layout Layout
	Valid  bool
	// State is that state's row, divided by the machine's Stride. It is 0 if input
	// that goes on at the stop must be scanned anew.
	State uint16
	// Places is a shuffle that puts each cut's place into its lowest bytes.
	Places [NumCuts][4]uint8
}

// Signs are two small sets. With the Name set, they tell apart all the bytes on
// which a shape depends:
//
//	            first     second    both
//	in Name     Number    Dot       Dash
//	not in it   Colon     At        Opener
type Signs [2]SmallSet
