// Checksums requests, and asks the file system about its settings before each. The fix asks once
// in a thousand.
//
// fault: small-syscalls in configSize
// build: go build
// twin-size: 77000
// least-gain: 1.15

package main

import (
	. ".."
	"fmt"
	"hash/crc32"
	"log"
	"os"
)

const requestSize = 56000

var knownSize int64

//go:noinline
func configSize(request int) int64 {
	if Fixed && request%1000 != 0 {
		return knownSize
	}
	info, err := os.Stat("/dev/null") // guilty
	if err != nil {
		log.Fatal(err)
	}
	knownSize = info.Size()
	return knownSize
}

//go:noinline
func serve(body []byte, salt uint32) uint32 { return crc32.Update(salt, crc32.IEEETable, body) }

func main() {
	passes := SizeArgument(85000)
	seed := uint64(828)
	var total uint64
	body := RandomBytes(requestSize, seed)
	for pass := 0; pass < passes; pass++ {
		total += uint64(serve(body, uint32(pass)+uint32(configSize(pass))))
	}
	fmt.Println(total)
}
