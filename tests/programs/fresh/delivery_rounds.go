// Measures a delivery round kept in a shuffled container/list, and weighs the heavy parcels with a
// branch. The fixes are a slice and a mask.
//
// fault: pointer-chase in roundLength
// fault: branch-mispredict in heavyLoad
// build: go build
// twin-size: 1600
// least-gain: 1.15

package main

import (
	. ".."
	"container/list"
	"fmt"
)

//go:noinline
func roundLength(round *list.List, legs []int) (metres int) {
	if Fixed {
		for _, leg := range legs {
			metres += leg
		}
		return metres
	}
	for stop := round.Front(); stop != nil; stop = stop.Next() { // guilty
		metres += stop.Value.(int)
	}
	return metres
}

//go:noinline
func heavyLoad(weights []byte, vans *[8]int) int {
	for i, weight := range weights {
		if Fixed {
			vans[i&7] += int(weight) & -int(weight>>7)
		} else if weight >= 128 { // guilty
			vans[i&7] += int(weight)
		}
	}
	return vans[0]
}

func main() {
	passes := SizeArgument(300)
	seed := uint64(418)
	var total uint64
	round, legs := list.New(), make([]int, 60000)
	var stops []*list.Element
	for i := range legs {
		legs[i] = int(RandomNext(&seed) % 250)
		stops = append(stops, round.PushBack(legs[i]))
	}
	for move := 0; move < 4*len(stops); move++ {
		round.MoveToBack(stops[int(RandomNext(&seed)%60000)])
	}
	weights := RandomBytes(200000, seed)
	var vans [8]int
	for pass := 0; pass < passes; pass++ {
		total += uint64(roundLength(round, legs) + heavyLoad(weights, &vans))
	}
	fmt.Println(total)
}
