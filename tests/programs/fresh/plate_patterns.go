// Checks number plates with regexp.MatchString, which compiles the pattern each time. The fix
// compiles it once.
//
// fault: repeated-work in countValid
// build: go build
// twin-size: 19000

package main

import (
	. ".."
	"fmt"
	"regexp"
)

const platePattern = `^[A-Z]{2}[0-9]{2} ?[A-Z]{3}$`

var compiled = regexp.MustCompile(platePattern)

//go:noinline
func countValid(plates []string) (valid int) {
	for _, plate := range plates {
		var matched bool
		if Fixed {
			matched = compiled.MatchString(plate)
		} else {
			matched, _ = regexp.MatchString(platePattern, plate) // guilty
		}
		if matched {
			valid++
		}
	}
	return valid
}

func main() {
	passes := SizeArgument(330)
	seed := uint64(219)
	var total uint64
	plates := make([]string, 200)
	for i := range plates {
		plates[i] = fmt.Sprintf("K%c%d XYZ", 'A'+int(RandomNext(&seed)%26), int(RandomNext(&seed)%130))
	}
	for pass := 0; pass < passes; pass++ {
		total += uint64(countValid(plates))
	}
	fmt.Println(total)
}
