// Projects savings with math.Pow for each year, and seals each statement. The fix looks the growth
// up.
//
// fault: math-library in project
// build: go build
// twin-size: 55000
// least-gain: 1.15

package main

import (
	. ".."
	"fmt"
	"hash/crc32"
	"math"
)

const statementSize = 86944

var growth [40]float64

//go:noinline
func project(deposit float64) (sum int) {
	for year := range growth {
		factor := growth[year]
		if !Fixed {
			factor = math.Pow(1.035, float64(year)+0.5) // guilty
		}
		sum += int(deposit * factor)
	}
	return sum
}

//go:noinline
func seal(statement []byte, balance int) uint32 {
	return crc32.Update(uint32(balance), crc32.IEEETable, statement)
}

func main() {
	passes := SizeArgument(58000)
	seed := uint64(653)
	var total uint64
	statement := RandomBytes(statementSize, seed)
	for year := range growth {
		growth[year] = math.Pow(1.035, float64(year)+0.5)
	}
	for pass := 0; pass < passes; pass++ {
		total += uint64(seal(statement, project(float64(100+pass%900))))
	}
	fmt.Println(total)
}
