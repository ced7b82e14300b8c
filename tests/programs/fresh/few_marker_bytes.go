// Writes the four marker bytes of each signed record one at a time. The fix, one write, gains
// nothing.
//
// fault: stream-overhead in writeRecord
// build: go build
// twin-size: 80000

package main

import (
	. ".."
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"
)

//go:noinline
func writeRecord(out *bufio.Writer, record []byte) byte {
	signature := sha256.Sum256(record)
	if Fixed {
		out.Write(record[:4])
	} else {
		for _, marker := range record[:4] {
			out.WriteByte(marker) // guilty
		}
	}
	return signature[0]
}

func main() {
	passes := SizeArgument(120000)
	seed := uint64(721)
	var total uint64
	record, out := RandomBytes(2000, seed), bufio.NewWriter(io.Discard)
	for pass := 0; pass < passes; pass++ {
		record[pass%2000]++
		total += uint64(writeRecord(out, record))
	}
	fmt.Println(total)
}
