package jsonline

// The paths form a tree, with a node for each run of keys that spells the start of one:
//
//	path a.b.c     a - b - c     a - b.c     a.b - c     a.b.c
//
// A node notes where its latest value starts. A value counts only if no later one
// has come to its node, or to a node above it.

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/urllex/urllex/internal/bytes/text"
	"github.com/urllex/urllex/internal/format/cell"
)

type node struct {
	parent *node
	key    string
	// prefix is what the paths below it start with, and paths lists those that end at it.
	prefix string
	paths  []int
	// isNested is set if no key on the way has a dot. Such a value counts before any other.
	isNested bool

	// The children are made when they are first needed, as there are two ways to read each dot.
	isExpanded bool
	children   []*node
	keyLengths uint64 // has a bit for the length of each child's key, modulo 64

	lastStart int
}

// match is a value at the end of a path.
type match struct {
	node       *node
	start, end cursor
}

// expand gives a node its children, and returns it.
func (r *Reader) expand(n *node) *node {
	if !n.isExpanded {
		n.addChildren(r.paths)
	}
	return n
}

func (n *node) addChildren(paths []string) {
	n.isExpanded = true
	for i, path := range paths {
		rest, isBelow := strings.CutPrefix(path, n.prefix)
		for end := 0; isBelow && end <= len(rest); end++ {
			end = text.IndexFrom(rest, end, '.')
			key := rest[:end]
			child := n.child(key)
			if child == nil {
				child = &node{parent: n, key: key, prefix: n.prefix + key + ".", isNested: n.isNested && !strings.Contains(key, ".")}
				n.children = append(n.children, child)
				n.keyLengths |= 1 << (len(key) % 64)
			}
			if key == rest {
				child.paths = append(child.paths, i)
			}
		}
	}
}

func (n *node) mayHaveKeyOf(length int) bool {
	return n != nil && n.keyLengths>>(uint(length)%64)&1 != 0
}

func (n *node) child(key string) *node {
	for _, child := range n.children {
		if child.key == key {
			return child
		}
	}
	return nil
}

func (r *Reader) childByEscapedKey(n *node, written string) *node {
	if n == nil {
		return nil
	}
	r.key = cell.JSON.AppendDecoded(r.key[:0], written)
	return n.child(text.View(r.key))
}

func (r *Reader) childByIndex(n *node, index int) *node {
	r.key = strconv.AppendInt(r.key[:0], int64(index), 10)
	return n.child(text.View(r.key))
}

// chooseMatches finds the one that counts for each path.
func (r *Reader) chooseMatches() {
	for i := range r.found {
		r.found[i].node = nil
	}
	for i := range r.matches {
		m := &r.matches[i]
		if m.isReplaced() {
			r.HasRepeats = true
			continue
		}
		for _, path := range m.node.paths {
			rival := r.found[path].node
			r.HasRepeats = r.HasRepeats || rival != nil
			if rival == nil || !rival.isNested {
				r.found[path] = *m
			}
		}
	}
}

func (m *match) isReplaced() bool {
	n := m.node
	for n.parent != nil && n.lastStart <= m.start.pos {
		n = n.parent
	}
	return n.parent != nil
}

// All is [Reader.Value] for each value at a path, in order, whether it counts or not.
// It also says whether a later key has replaced it.
func (r *Reader) All(path int) iter.Seq2[cell.Span, bool] {
	return func(yield func(value cell.Span, isReplaced bool) bool) {
		matches := r.found[path : path+1]
		if r.HasRepeats {
			matches = r.matches
		}
		for i := range matches {
			m := &matches[i]
			if r.Answer != Invalid && m.node != nil && slices.Contains(m.node.paths, path) && !yield(r.spanOf(m), r.HasRepeats && m.isReplaced()) {
				return
			}
		}
	}
}
