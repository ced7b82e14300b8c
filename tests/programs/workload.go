// Package workload holds what the Go example programs share: their argument and made-up input.
package workload

import (
	"log"
	"os"
	"strconv"
)

// SizeArgument is the amount of work: the first argument, or usual without one.
func SizeArgument(usual int) int {
	if len(os.Args) < 2 {
		return usual
	}
	size, err := strconv.Atoi(os.Args[1])
	if err != nil || size < 1 {
		log.Fatal("the size must be a positive whole number")
	}
	return size
}

// RandomNext returns repeatable random bits; state is any seed.
func RandomNext(state *uint64) uint32 {
	*state = *state*6364136223846793005 + 1442695040888963407
	return uint32(*state >> 32)
}

func RandomBytes(count int, seed uint64) []byte {
	bytes := make([]byte, count)
	for i := range bytes {
		bytes[i] = byte(RandomNext(&seed))
	}
	return bytes
}
