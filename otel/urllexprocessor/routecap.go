package urllexprocessor

import (
	"hash/maphash"
	"strings"
	"sync"
)

// otherRoute stands for all routes past the cap.
const otherRoute = "/{other}"

// routeCap admits the routes that come first. It keeps only their hashes, as a route may be long.
type routeCap struct {
	seed maphash.Seed

	mu       sync.RWMutex
	admitted map[uint64]bool
	room     int
}

// newRouteCap admits the routes of some patterns on top of so many others.
func newRouteCap(most int, patterns []string) *routeCap {
	c := &routeCap{seed: maphash.MakeSeed(), admitted: map[uint64]bool{}, room: most}
	for _, pattern := range patterns {
		_, path, _ := strings.Cut(strings.TrimSpace(pattern), "/")
		c.admitted[maphash.String(c.seed, "/"+path)] = true
	}
	return c
}

func (c *routeCap) admits(route string) bool {
	hash := maphash.String(c.seed, route)
	c.mu.RLock()
	isAdmitted, isFull := c.admitted[hash], c.room == 0
	c.mu.RUnlock()
	if isAdmitted || isFull {
		return isAdmitted
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.room > 0 && !c.admitted[hash] {
		c.admitted[hash] = true
		c.room--
	}
	return c.admitted[hash]
}

func (p *plan) cappedRoute(route string) string {
	if p.routeCap != nil && route != "" && !p.routeCap.admits(route) {
		return otherRoute
	}
	return route
}
