package main

import (
	"os"

	"github.com/golang/snappy"
)

var buffer = make([]byte, 1<<20)

func blocks() {
	for at := 0; at+64 <= len(text); at += 64 {
		target := buffer
		if setting != 0 {
			target = nil
		}
		sink += len(snappy.Encode(target, text[at:at+64]))
	}
}

func stream() {
	writer := snappy.NewBufferedWriter(os.Stdout)
	for at := 0; at+16 <= len(text); at += 16 {
		must(writer.Write(text[at : at+16]))
		if setting != 0 {
			check(writer.Flush())
		}
	}
	check(writer.Close())
}

func main() {
	runJob(map[string]func(){"blocks": blocks, "stream": stream,
		"pack": func() { sink += len(snappy.Encode(buffer, text)) }})
}
