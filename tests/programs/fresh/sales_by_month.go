// Totals each product's sales by going down its column of a large table. The fix goes along the
// rows.
//
// fault: strided-access in productTotals
// build: go build
// twin-size: 60

package main

import (
	. ".."
	"fmt"
)

const shops, products = 3000, 1500

//go:noinline
func productTotals(sales [][]int64, totals []int64) {
	if Fixed {
		for _, row := range sales {
			for product, sold := range row {
				totals[product] += sold
			}
		}
		return
	}
	for product := range totals {
		for shop := range sales {
			totals[product] += sales[shop][product] // guilty
		}
	}
}

func main() {
	passes := SizeArgument(17)
	seed := uint64(898)
	var total uint64
	sales := make([][]int64, shops)
	totals := make([]int64, products)
	for shop := range sales {
		sales[shop] = make([]int64, products)
		for product := range sales[shop] {
			sales[shop][product] = int64(int(RandomNext(&seed) % 50))
		}
	}
	for pass := 0; pass < passes; pass++ {
		productTotals(sales, totals)
		total += uint64(totals[pass%products])
	}
	fmt.Println(total)
}
