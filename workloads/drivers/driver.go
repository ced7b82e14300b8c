// Runs one instance of a Go template: sets it up, repeats its step and prints SECONDS UNITS.
// The generator writes instances.go beside this file.
package main

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"workload/prelude"
)

// The clock is read about this often, so that reading it takes no noticeable time.
const batchTime = 200 * time.Microsecond

func repeat(step func() int, seconds float64) (elapsed time.Duration, units int) {
	start, batch := time.Now(), 1
	for units == 0 || elapsed.Seconds() < seconds {
		for i := 0; i < batch; i++ {
			prelude.Keep(step())
		}
		units += batch
		before := elapsed
		if elapsed = time.Since(start); elapsed-before < batchTime/2 {
			batch *= 2
		}
	}
	return elapsed, units
}

func main() {
	index, err := strconv.Atoi(os.Args[len(os.Args)-1])
	if err != nil || index < 0 || index >= len(instances) {
		fmt.Fprintln(os.Stderr, "usage: program INSTANCE, a number below", len(instances))
		os.Exit(2)
	}
	seconds := 1.0
	if text, found := os.LookupEnv("ADVISE_SECONDS"); found {
		seconds = prelude.Must(strconv.ParseFloat(text, 64))
	}
	report := os.Stdout // a template may replace it

	defer prelude.RemoveScratchPaths()
	step := instances[index]()
	prelude.Keep(step()) // maps the pages that only the step touches
	elapsed, units := repeat(step, seconds)
	fmt.Fprintf(report, "\n%.9f %d\n", elapsed.Seconds(), units)
}
