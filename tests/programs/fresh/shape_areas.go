// Sums the areas of shapes behind an interface, whose kinds come in no order. The fix groups them
// by kind once.
//
// fault: indirect-branch in totalArea or Area
// build: go build
// twin-size: 4900

package main

import (
	. ".."
	"fmt"
	"sort"
)

type Shape interface{ Area() int }
type Square struct{ side int }
type Oblong struct{ width, height int }
type Wedge struct{ base, height int }
type Disc struct{ radius int }

func (s *Square) Area() int { return s.side * s.side }
func (s *Oblong) Area() int { return s.width * s.height }
func (s *Wedge) Area() int  { return s.base * s.height >> 1 }
func (s *Disc) Area() int   { return s.radius * s.radius * 201 >> 6 }

//go:noinline
func totalArea(shapes []Shape) (area int) {
	for _, shape := range shapes {
		area += shape.Area() // guilty
	}
	return area
}

func main() {
	passes := SizeArgument(2300)
	seed := uint64(476)
	var total uint64
	codes := make([]int, 30000)
	for i := range codes {
		codes[i] = int(RandomNext(&seed) % 400)
	}
	if Fixed {
		sort.Ints(codes)
	}
	var shapes []Shape
	for _, code := range codes {
		size := code % 100
		switch code / 100 {
		case 0:
			shapes = append(shapes, &Square{size})
		case 1:
			shapes = append(shapes, &Oblong{size, 7})
		case 2:
			shapes = append(shapes, &Wedge{size, 9})
		default:
			shapes = append(shapes, &Disc{size})
		}
	}
	for pass := 0; pass < passes; pass++ {
		total += uint64(totalArea(shapes))
	}
	fmt.Println(total)
}
