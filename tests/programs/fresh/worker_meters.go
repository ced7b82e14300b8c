// Two goroutines meter their own traffic in neighbouring elements of a slice. The fix spaces them
// out.
//
// fault: false-sharing in meter
// build: go build
// twin-size: 17000

package main

import (
	. ".."
	"fmt"
	"sync"
	"sync/atomic"
)

//go:noinline
func meter(counter *uint64, packets []byte, passes int, done *sync.WaitGroup) {
	defer done.Done()
	for pass := 0; pass < passes; pass++ {
		for _, length := range packets {
			atomic.AddUint64(counter, uint64(length)) // guilty
		}
	}
}

func main() {
	passes := SizeArgument(3500)
	seed := uint64(377)
	var total uint64
	packets := RandomBytes(8000, seed)
	counters := make([]uint64, 32)
	spacing := 1
	if Fixed {
		spacing = 16
	}
	var done sync.WaitGroup
	done.Add(2)
	for worker := 0; worker < 2; worker++ {
		go meter(&counters[worker*spacing], packets, passes, &done)
	}
	done.Wait()
	total = counters[0] + counters[spacing]
	fmt.Println(total)
}
