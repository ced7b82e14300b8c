// Hashes uploads in one goroutine for each processor. Each takes a look at a short list,
// a logarithm, a lock and a formatted line of a buffered manifest.
//
// fault: none
// build: go build

package main

import (
	. ".."
	"bufio"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"runtime"
	"sync"
)

var kinds = []string{"image", "audio", "video", "text"}

type Manifest struct {
	mutex sync.Mutex
	out   *bufio.Writer
	total uint64
}

func tierOf(kind string) int {
	for tier, known := range kinds {
		if known == kind {
			return tier
		}
	}
	return -1
}

func (m *Manifest) store(kind string, content []byte) {
	digest, sum := sha256.Sum256(content), crc32.ChecksumIEEE(content)
	class := tierOf(kind) + int(math.Log2(float64(len(content))))
	m.mutex.Lock()
	defer m.mutex.Unlock()
	fmt.Fprintf(m.out, "%s %d %08x\n", kind, class, sum)
	m.total += uint64(digest[0]) + uint64(sum) + uint64(class)
}

func main() {
	uploads, workers := SizeArgument(8000), runtime.NumCPU()
	content := RandomBytes(1<<16, 222)
	manifest := Manifest{out: bufio.NewWriter(io.Discard)}
	var group sync.WaitGroup
	for worker := 0; worker < workers; worker++ {
		group.Add(1)
		go func(first int) {
			defer group.Done()
			for upload := first; upload < uploads; upload += workers {
				manifest.store(kinds[upload%len(kinds)], content[upload%20000:])
			}
		}(worker)
	}
	group.Wait()
	manifest.out.Flush()
	fmt.Println(manifest.total)
}
