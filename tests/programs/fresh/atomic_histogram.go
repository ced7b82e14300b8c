// One goroutine fills a histogram with atomic additions. The fix uses plain ones.
//
// fault: atomic-churn in countLevels
// build: go build
// twin-size: 18000

package main

import (
	. ".."
	"fmt"
	"sync/atomic"
)

//go:noinline
func countLevels(levels []byte, bins *[256]uint64, light *uint64) {
	var sum uint64
	for _, level := range levels {
		if Fixed {
			bins[level]++
			sum += uint64(level)
		} else {
			atomic.AddUint64(&bins[level], 1)      // guilty
			atomic.AddUint64(light, uint64(level)) // guilty
		}
	}
	*light += sum
}

func main() {
	passes := SizeArgument(3800)
	seed := uint64(444)
	var total uint64
	levels := RandomBytes(30000, seed)
	var bins [256]uint64
	for pass := 0; pass < passes; pass++ {
		countLevels(levels, &bins, &total)
		total += bins[pass%256]
	}
	fmt.Println(total)
}
