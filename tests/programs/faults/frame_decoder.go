// Decodes radio frames, of which half are cut short, and recovers from the panic that those cause.
// The fix checks the length.
//
// fault: exception-churn in payloadOf or decode or receive
// build: go build
// twin-size: 8000

package main

import (
	. ".."
	"errors"
	"fmt"
	"hash/crc32"
)

const frameSize = 1024

var errShort = errors.New("short frame")

func payloadOf(frame []byte) []byte {
	return frame[:frameSize:frameSize] // guilty
}

func decode(frame []byte) (sum uint32, err error) {
	if Fixed {
		if len(frame) < frameSize {
			return 0, errShort
		}
	} else {
		defer func() {
			if recover() != nil { // guilty
				err = errShort
			}
		}()
	}
	return crc32.ChecksumIEEE(payloadOf(frame)), nil
}

func receive(frames [][]byte) (total uint64) {
	for _, frame := range frames {
		if sum, err := decode(frame); err == nil {
			total += uint64(sum)
		}
	}
	return total
}

func main() {
	air := RandomBytes(8*frameSize, 209)
	frames := make([][]byte, 1000)
	for i := range frames {
		end := i*4 + frameSize - i%2*100
		frames[i] = air[i*4 : end : end]
	}
	var total uint64
	for second := SizeArgument(2000); second > 0; second-- {
		total += receive(frames)
	}
	fmt.Println(total)
}
