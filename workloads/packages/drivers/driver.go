// The arguments of the Go drivers: PROGRAM JOB ROUNDS [SETTING [FILE]].
package main

import (
	"log"
	"os"
	"strconv"
)

var (
	setting int
	text    []byte
	sink    int // keeps results from being optimised away
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// runJob repeats the job that the command line names.
func runJob(jobs map[string]func()) {
	if len(os.Args) < 3 || jobs[os.Args[1]] == nil {
		log.Fatal("usage: JOB ROUNDS [SETTING [FILE]]")
	}
	if len(os.Args) > 3 {
		setting = must(strconv.Atoi(os.Args[3]))
	}
	if len(os.Args) > 4 {
		text = must(os.ReadFile(os.Args[4]))
	}
	for rounds := must(strconv.Atoi(os.Args[2])); rounds > 0; rounds-- {
		jobs[os.Args[1]]()
	}
}
