// Goroutines checksum uploads while they hold the index's mutex. The fix takes it afterwards.
//
// fault: lock-contention in Store
// build: go build
// twin-size: 14000

package main

import (
	. ".."
	"fmt"
	"hash/crc32"
	"sync"
)

type Index struct {
	mutex sync.Mutex
	sums  [256]uint32
}

//go:noinline
func (index *Index) Store(id int, upload []byte) {
	var sum uint32
	if Fixed {
		sum = crc32.Update(uint32(id), crc32.IEEETable, upload)
	}
	index.mutex.Lock() // guilty
	defer index.mutex.Unlock()
	if !Fixed {
		sum = crc32.Update(uint32(id), crc32.IEEETable, upload) // guilty
	}
	index.sums[id%256] += sum
}

func main() {
	passes := SizeArgument(11000)
	seed := uint64(942)
	var total uint64
	upload := RandomBytes(300000, seed)
	index := new(Index)
	var done sync.WaitGroup
	for worker := 0; worker < 2; worker++ {
		done.Add(1)
		go func(first int) {
			defer done.Done()
			for n := 0; n < passes; n++ {
				index.Store(2*n+first, upload)
			}
		}(worker)
	}
	done.Wait()
	for _, sum := range index.sums {
		total += uint64(sum)
	}
	fmt.Println(total)
}
