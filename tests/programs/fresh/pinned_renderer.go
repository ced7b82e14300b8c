// Sends each stroke to a goroutine that is locked to its thread, and waits for the answer. The fix
// sends whole drawings.
//
// fault: context-switches in render or drawAll
// build: go build
// twin-size: 250

package main

import (
	. ".."
	"fmt"
	"runtime"
)

//go:noinline
func render(strokes <-chan []byte, inked chan<- int) {
	runtime.LockOSThread()
	for batch := range strokes { // guilty
		ink := 0
		for _, length := range batch {
			ink += int(length) * 3
		}
		inked <- ink // guilty
	}
}

//go:noinline
func drawAll(drawing []byte, strokes chan<- []byte, inked <-chan int) (ink int) {
	step := 4096
	if Fixed {
		step = len(drawing)
	}
	for at := 0; at < len(drawing); at += step {
		strokes <- drawing[at : at+step] // guilty
		ink += <-inked                   // guilty
	}
	return ink
}

func main() {
	passes := SizeArgument(50)
	seed := uint64(416)
	var total uint64
	drawing := RandomBytes(1<<21, seed)
	strokes, inked := make(chan []byte), make(chan int)
	go render(strokes, inked)
	for pass := 0; pass < passes; pass++ {
		total += uint64(drawAll(drawing, strokes, inked))
	}
	fmt.Println(total)
}
