// Adds meter readings to a thread-safe register from one goroutine, locking for each reading.
// The fix locks once for a batch.
//
// fault: atomic-churn in Add or ingest
// build: go build
// twin-size: 240000

package main

import (
	. ".."
	"fmt"
	"sync"
)

const meters = 2048

type Register struct {
	mutex  sync.Mutex
	totals [meters]uint64
}

func (r *Register) Add(meter int, reading byte) {
	r.mutex.Lock() // guilty
	defer r.mutex.Unlock()
	r.totals[meter] += uint64(reading)
} // guilty

func (r *Register) AddAll(readings []byte) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for meter, reading := range readings[:meters] {
		r.totals[meter] += uint64(reading)
	}
}

func ingest(register *Register, readings []byte) {
	if Fixed {
		register.AddAll(readings)
		return
	}
	for meter, reading := range readings {
		register.Add(meter, reading)
	}
}

func main() {
	readings := RandomBytes(2*meters, 218)
	register := new(Register)
	for hour := SizeArgument(33000); hour > 0; hour-- {
		ingest(register, readings[hour%meters:][:meters])
	}
	var total uint64
	for _, sum := range register.totals {
		total = total*31 + sum
	}
	fmt.Println(total)
}
