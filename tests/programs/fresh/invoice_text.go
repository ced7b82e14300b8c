// Builds an invoice with += on a string, and rounds amounts by formatting and parsing them. The
// fixes are a strings.Builder and math.Round.
//
// fault: redundant-copy in joinLines
// fault: text-conversion in roundedCents
// build: go build
// twin-size: 7500
// least-gain: 1.15

package main

import (
	. ".."
	"fmt"
	"math"
	"strconv"
	"strings"
)

//go:noinline
func joinLines(lines []string) int {
	if Fixed {
		var text strings.Builder
		for _, line := range lines {
			text.WriteString(line)
		}
		return text.Len()
	}
	text := ""
	for _, line := range lines {
		text += line // guilty
	}
	return len(text)
}

//go:noinline
func roundedCents(amounts []float64) (cents int) {
	for _, amount := range amounts {
		if !Fixed {
			amount, _ = strconv.ParseFloat(strconv.FormatFloat(amount, 'f', 2, 64), 64) // guilty
		}
		cents += int(math.Round(amount * 100))
	}
	return cents
}

func main() {
	passes := SizeArgument(550)
	seed := uint64(114)
	var total uint64
	lines, amounts := make([]string, 300), make([]float64, 1500)
	for i := range lines {
		lines[i] = strings.Repeat("item ", 8+int(RandomNext(&seed)%8))
	}
	for i := range amounts {
		amounts[i] = float64(int(RandomNext(&seed)%90000)) / 7
	}
	for pass := 0; pass < passes; pass++ {
		total += uint64(joinLines(lines) + roundedCents(amounts))
	}
	fmt.Println(total)
}
