// Frames packets, and writes each header to a bufio.Writer byte by byte. The fix writes it whole.
//
// fault: stream-overhead in writeHeader
// build: go build
// twin-size: 210000
// least-gain: 1.15

package main

import (
	. ".."
	"bufio"
	"fmt"
	"hash/crc32"
	"io"
)

const payloadSize = 20000

//go:noinline
func writeHeader(out *bufio.Writer, header []byte) {
	if Fixed {
		out.Write(header)
		return
	}
	for _, octet := range header {
		out.WriteByte(octet) // guilty
	}
}

//go:noinline
func trailer(payload []byte, sequence int) uint32 {
	return crc32.Update(uint32(sequence), crc32.IEEETable, payload)
}

func main() {
	passes := SizeArgument(290000)
	seed := uint64(743)
	var total uint64
	header, payload := RandomBytes(240, 1), RandomBytes(payloadSize, seed)
	out := bufio.NewWriter(io.Discard)
	for pass := 0; pass < passes; pass++ {
		writeHeader(out, header)
		total += uint64(trailer(payload, pass)) + uint64(len(header))
	}
	fmt.Println(total)
}
