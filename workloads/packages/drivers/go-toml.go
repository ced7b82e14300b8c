package main

import (
	"bytes"
	"io"
	"os"
	"testing/iotest"

	"github.com/BurntSushi/toml"
)

var document map[string]interface{}

func parse() { check(toml.Unmarshal(text, &document)) }

// load reads the file a byte at a time if the setting is not zero.
func load() {
	file := must(os.Open(os.Args[4]))
	defer file.Close()
	var source io.Reader = file
	if setting != 0 {
		source = iotest.OneByteReader(file)
	}
	must(toml.NewDecoder(source).Decode(&document))
}

// consult reads a setting for each line, from a file that is parsed each time or once.
func consult() {
	for _, line := range bytes.Split(text, []byte("\n")) {
		if setting != 0 || document == nil {
			parse()
		}
		sink += len(document) + len(line)
	}
}

func main() { runJob(map[string]func(){"parse": parse, "load": load, "consult": consult}) }
