// Reads a file with one system call for each block, and signs the block. The fix, one read for
// all, gains nothing.
//
// fault: small-syscalls in signBlock
// build: go build
// twin-size: 5100

package main

import (
	. ".."
	"crypto/sha256"
	"fmt"
	"log"
	"os"
)

const blockSize = 16384

//go:noinline
func signBlock(file *os.File, block []byte, first bool) byte {
	if !Fixed || first {
		if _, err := file.ReadAt(block, 0); err != nil { // guilty
			log.Fatal(err)
		}
	}
	inner := sha256.Sum256(block)
	outer := sha256.Sum256(block[inner[0]%8:])
	return outer[0]
}

func main() {
	passes := SizeArgument(7500)
	seed := uint64(919)
	var total uint64
	block := RandomBytes(blockSize, seed)
	if err := os.WriteFile("blocks.bin", block, 0o600); err != nil {
		log.Fatal(err)
	}
	file, err := os.Open("blocks.bin")
	if err != nil {
		log.Fatal(err)
	}
	os.Remove("blocks.bin")
	for pass := 0; pass < passes; pass++ {
		total += uint64(signBlock(file, block, pass == 0))
	}
	fmt.Println(total)
}
