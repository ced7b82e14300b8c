// Package prelude holds what Go templates may use besides the standard library.
package prelude

import (
	"fmt"
	"math/bits"
	"math/rand"
	"os"
	"strings"
	"sync"
	"syscall"
)

// Sink makes what is assigned to it escape to the heap.
var Sink any

// Keep makes the compiler compute x. It costs a comparison, and no store that threads would share.
func Keep(x int) {
	if x == -0x5eed5eed {
		Sink = nil
	}
}

// Opaque returns x, of which the compiler then knows nothing.
//
//go:noinline
func Opaque[T any](x T) T { return x }

func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Bit is 1 for true and 0 for false, and compiles to no branch.
func Bit(condition bool) (bit int) {
	if condition {
		bit = 1
	}
	return bit
}

// Scramble is a hash that is never negative.
func Scramble(n int) int {
	x := uint64(n) * 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	return int((x ^ x>>27) * 0x94d049bb133111eb >> 1)
}

// Crunch is healthy work of a few cycles a round. The result is below 256.
func Crunch(seed, rounds int) int {
	a, b, c := uint(seed), uint(1), uint(2)
	for i := uint(0); i < uint(rounds); i++ {
		a += i ^ c>>3
		b = bits.RotateLeft(b, 7) ^ i*41
		c += (i | 5) & b
	}
	return int((a ^ b ^ c) & 255)
}

var draws int

// Below draws the same sequence in every run.
func Below(limit int) int {
	draws++
	high, _ := bits.Mul64(uint64(Scramble(draws))<<1, uint64(limit))
	return int(high)
}

// Real is above 0, and at most 1.
func Real() float64 { return float64(Below(1<<53)+1) / (1 << 53) }

func Make[T any](n int, element func(i int) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = element(i)
	}
	return all
}

// Filled writes every element, so that the pages are mapped.
func Filled[T any](n int, value T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = value
	}
	return all
}

func Ints(n, limit int) []int { return Make(n, func(int) int { return Below(limit) }) }
func Bytes(n int) []byte      { return Make(n, func(int) byte { return byte(Below(256)) }) }
func Reals(n int) []float64   { return Make(n, func(int) float64 { return Real() }) }
func Words(n int) []string    { return Make(n, func(int) string { return Word() }) }
func Sequence(n int) []int    { return Make(n, func(i int) int { return i }) }
func Shuffled(n int) []int    { return rand.New(rand.NewSource(int64(Below(1 << 30)))).Perm(n) }

// Word has three to ten lower-case letters.
func Word() string {
	return string(Make(3+Below(8), func(int) byte { return byte('a' + Below(26)) }))
}

func inLines(items []string) string {
	var text strings.Builder
	for i, item := range items {
		text.WriteString(item)
		text.WriteByte("       \n"[i%8])
	}
	return text.String()
}

// Text has so many words, eight to a line.
func Text(n int) string { return inLines(Words(n)) }

// Numbers has so many integers, eight to a line.
func Numbers(n int) string {
	return inLines(Make(n, func(int) string { return fmt.Sprint(Below(1e6)) }))
}

// Rows each have a word, an integer and a real number, with commas between.
func Rows(n int) []string {
	return Make(n, func(int) string { return fmt.Sprintf("%s,%d,%.3f", Word(), Below(1e5), Real()*100) })
}

func newFile(contents []byte) *os.File {
	file := Must(os.CreateTemp("", "advise-workload-"))
	Must(file.Write(contents))
	return file
}

// Scratch is an open temporary file that has no name.
func Scratch[T string | []byte](contents T) *os.File {
	file := newFile([]byte(contents))
	os.Remove(file.Name())
	return file
}

var scratchPaths []string

// ScratchPath names a temporary file that the driver removes at the end.
func ScratchPath(contents string) string {
	file := newFile([]byte(contents))
	defer file.Close()
	scratchPaths = append(scratchPaths, file.Name())
	return file.Name()
}

func RemoveScratchPaths() {
	for _, path := range scratchPaths {
		os.Remove(path)
	}
}

func Rewind(file *os.File) *os.File {
	Must(file.Seek(0, 0))
	return file
}

func SocketPair() (near, far *os.File) {
	ends := Must(syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0))
	return os.NewFile(uintptr(ends[0]), "near"), os.NewFile(uintptr(ends[1]), "far")
}

// Parallel runs job once in each of so many goroutines, and waits for them.
func Parallel(goroutines int, job func(id int) (sum int)) {
	var all sync.WaitGroup
	all.Add(goroutines)
	for id := 0; id < goroutines; id++ {
		go func(id int) {
			defer all.Done()
			Keep(job(id))
		}(id)
	}
	all.Wait()
}
