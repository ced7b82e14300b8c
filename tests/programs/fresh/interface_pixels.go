// Reads each pixel of a page through an interface method. The fix ranges over the pixels.
//
// fault: call-overhead in inkUsed or At
// build: go build
// twin-size: 5100

package main

import (
	. ".."
	"fmt"
)

type Image interface{ At(x, y int) byte }
type Page struct {
	width  int
	pixels []byte
}

func (p *Page) At(x, y int) byte { return p.pixels[y*p.width+x] } // guilty

//go:noinline
func inkUsed(image Image, width, height int) (ink int) {
	if page, plain := image.(*Page); Fixed && plain {
		for _, level := range page.pixels {
			ink += int(level)
		}
		return ink
	}
	for y := 0; y < height; y++ {
		for x := 0; x < width; x++ {
			ink += int(image.At(x, y)) // guilty
		}
	}
	return ink
}

func main() {
	passes := SizeArgument(1900)
	seed := uint64(527)
	var total uint64
	page := &Page{400, RandomBytes(400*300, seed)}
	for pass := 0; pass < passes; pass++ {
		total += uint64(inkUsed(page, 400, 300))
	}
	fmt.Println(total)
}
