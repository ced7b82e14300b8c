// Archives the requests that were slower than last week's tenth percentile, which it works out
// anew for each request. The fix works it out once.
//
// fault: repeated-work in percentile or archiveSlow
// build: go build
// twin-size: 300000

package main

import (
	. ".."
	"fmt"
	"hash/crc32"
	"sort"
)

func percentile(latencies []float64, percent int) float64 {
	sorted := append([]float64(nil), latencies...)
	sort.Float64s(sorted) // guilty
	return sorted[len(sorted)*percent/100]
}

func archiveSlow(requests int, lastWeek []float64, trace []byte) (archive uint32) {
	seed := uint64(205)
	var limit float64
	for request := 0; request < requests; request++ {
		if !Fixed || request == 0 {
			limit = percentile(lastWeek, 10) // guilty
		}
		if latency := float64(RandomNext(&seed) % 900); latency > limit {
			archive = crc32.Update(archive, crc32.IEEETable, trace)
		}
	}
	return archive
}

func main() {
	seed := uint64(206)
	lastWeek := make([]float64, 1000)
	for i := range lastWeek {
		lastWeek[i] = float64(RandomNext(&seed)%90000) / 100
	}
	fmt.Println(archiveSlow(SizeArgument(7000), lastWeek, RandomBytes(16384, seed)))
}
