// Serves map tiles from a cache whose keys it makes with Sprintf. The fix packs them in a number.
//
// fault: text-conversion in keyOf or serve
// build: go build
// twin-size: 2000000

package main

import (
	. ".."
	"fmt"
	"hash/crc32"
)

const side = 16

type Cache struct {
	byName   map[string][]byte
	byNumber map[uint64][]byte
}

func keyOf(latitude, longitude float64) string {
	return fmt.Sprintf("%.2f/%.2f", latitude, longitude) // guilty
}

func numberOf(latitude, longitude float64) uint64 {
	return uint64(latitude*100)<<32 | uint64(longitude*100)
}

func serve(cache *Cache, latitude, longitude float64) uint32 {
	if Fixed {
		return crc32.ChecksumIEEE(cache.byNumber[numberOf(latitude, longitude)])
	}
	return crc32.ChecksumIEEE(cache.byName[keyOf(latitude, longitude)])
}

func place(tile int) (latitude, longitude float64) {
	return 48 + float64(tile/side)/4, 11 + float64(tile%side)/4
}

func main() {
	pixels := RandomBytes(16384, 211)
	cache := Cache{map[string][]byte{}, map[uint64][]byte{}}
	for tile := 0; tile < side*side; tile++ {
		cache.byName[keyOf(place(tile))] = pixels[tile*16:][:2048]
		cache.byNumber[numberOf(place(tile))] = pixels[tile*16:][:2048]
	}
	var total uint64
	for request := SizeArgument(900000); request > 0; request-- {
		latitude, longitude := place(request % (side * side))
		total += uint64(serve(&cache, latitude, longitude))
	}
	fmt.Println(total)
}
