package main

import (
	"bufio"
	"bytes"
	"os"

	"github.com/sergi/go-diff/diffmatchpatch"
)

var differ = diffmatchpatch.New()

func halves() {
	sink += len(differ.DiffMain(string(text[:len(text)/2]), string(text[len(text)/2:]), false))
}

// words prints the changes from each word to the next, through a buffer of the setting's size.
func words() {
	output := bufio.NewWriterSize(os.Stdout, setting)
	all := bytes.Fields(text)
	for i := 1; i < len(all); i++ {
		for _, change := range differ.DiffMain(string(all[i-1]), string(all[i]), false) {
			output.WriteByte("-=+"[change.Type+1])
			must(output.Write([]byte(change.Text)))
		}
	}
	check(output.Flush())
}

func main() { runJob(map[string]func(){"halves": halves, "words": words}) }
