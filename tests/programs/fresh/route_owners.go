// Counts the lines of documents, after it has scanned a slice for each one's owner. The fix uses a
// map.
//
// fault: linear-search in ownerOf
// build: go build
// twin-size: 250000
// least-gain: 1.15

package main

import (
	. ".."
	"bytes"
	"fmt"
)

const documentSize = 64000

type Route struct {
	path  string
	owner int
}

//go:noinline
func ownerOf(routes []Route, owners map[string]int, path string) int {
	if Fixed {
		return owners[path]
	}
	for _, route := range routes {
		if route.path == path { // guilty
			return route.owner
		}
	}
	return -1
}

//go:noinline
func countLines(document []byte) int { return bytes.Count(document, []byte{'\n'}) }

func main() {
	passes := SizeArgument(260000)
	seed := uint64(167)
	var total uint64
	document := RandomBytes(documentSize, seed)
	var routes []Route
	owners := map[string]int{}
	for i := 0; i < 400; i++ {
		path := fmt.Sprintf("/docs/%04d", i)
		routes = append(routes, Route{path, i % 17})
		owners[path] = i % 17
	}
	for pass := 0; pass < passes; pass++ {
		total += uint64(ownerOf(routes, owners, routes[int(RandomNext(&seed)%400)].path) + countLines(document))
	}
	fmt.Println(total)
}
