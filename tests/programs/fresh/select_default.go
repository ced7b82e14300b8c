// Goroutines wait for shutdown in a select with a default, and crowd out the one that works. The
// fix drops the default.
//
// fault: spin-wait in awaitShutdown
// build: go build
// twin-size: 16000

package main

import (
	. ".."
	"fmt"
	"hash/crc32"
	"runtime"
)

//go:noinline
func awaitShutdown(shutdown <-chan struct{}) {
	if Fixed {
		<-shutdown
		return
	}
	for {
		select {
		case <-shutdown: // guilty
			return
		default:
		}
	}
}

//go:noinline
func archive(data []byte, passes int) (sum uint32) {
	for pass := 0; pass < passes; pass++ {
		sum = crc32.Update(sum, crc32.IEEETable, data)
	}
	return sum
}

func main() {
	passes := SizeArgument(13000)
	seed := uint64(462)
	var total uint64
	shutdown := make(chan struct{})
	for listener := 0; listener < 2*runtime.NumCPU(); listener++ {
		go awaitShutdown(shutdown)
	}
	total = uint64(archive(RandomBytes(200000, seed), passes))
	close(shutdown)
	fmt.Println(total)
}
