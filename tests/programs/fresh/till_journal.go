// Syncs a till's journal after every sale. The fix syncs once for each basket of two hundred.
//
// fault: sync-io in recordSales
// build: go build
// twin-size: 1

package main

import (
	. ".."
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
func recordSales(journal *os.File, sales []byte) (written int) {
	const saleSize = 32
	for at := 0; at < len(sales); at += saleSize {
		count, err := journal.WriteAt(sales[at:at+saleSize], int64(at))
		check(err)
		written += count
		if !Fixed {
			check(journal.Sync()) // guilty
		}
	}
	check(journal.Sync())
	return written
}

func main() {
	passes := SizeArgument(1)
	seed := uint64(522)
	var total uint64
	journal, err := os.Create("till.journal")
	check(err)
	check(os.Remove("till.journal"))
	sales := RandomBytes(200*32, seed)
	for pass := 0; pass < passes; pass++ {
		total += uint64(recordSales(journal, sales))
	}
	fmt.Println(total)
}
