// Syncs a till's journal after every sale. The fix syncs once, at closing time.
//
// fault: sync-io in recordSale
// build: go build
// twin-size: 12000

package main

import (
	. ".."
	"bufio"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

//go:noinline
func recordSale(journal *os.File, out *bufio.Writer, receipt []byte) byte {
	seal := sha256.Sum256(receipt)
	out.Write(seal[:])
	if !Fixed {
		check(out.Flush())
		check(journal.Sync()) // guilty
	}
	return seal[0]
}

func main() {
	passes := SizeArgument(3200)
	seed := uint64(522)
	var total uint64
	journal, err := os.Create("till.journal")
	check(err)
	check(os.Remove("till.journal"))
	receipt, out := RandomBytes(12000, seed), bufio.NewWriter(journal)
	for pass := 0; pass < passes; pass++ {
		receipt[pass%len(receipt)]++
		total += uint64(recordSale(journal, out, receipt))
	}
	check(out.Flush())
	check(journal.Sync())
	fmt.Println(total)
}
