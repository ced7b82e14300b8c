// One goroutine takes a mutex for each large chunk that it checksums. The fix, no lock, gains
// nothing.
//
// fault: atomic-churn in addChunk
// build: go build
// twin-size: 200000

package main

import (
	. ".."
	"fmt"
	"hash/crc32"
	"sync"
)

type Ledger struct {
	mutex sync.Mutex
	sum   uint32
}

//go:noinline
func (ledger *Ledger) addChunk(chunk []byte) uint32 {
	if !Fixed {
		ledger.mutex.Lock() // guilty
		defer ledger.mutex.Unlock()
	}
	ledger.sum = crc32.Update(ledger.sum, crc32.IEEETable, chunk)
	return ledger.sum
}

func main() {
	passes := SizeArgument(310000)
	seed := uint64(629)
	var total uint64
	chunk, ledger := RandomBytes(24000, seed), new(Ledger)
	for pass := 0; pass < passes; pass++ {
		total += uint64(ledger.addChunk(chunk))
	}
	fmt.Println(total)
}
