package main

import (
	"bufio"
	"os"

	"gopkg.in/yaml.v2"
)

var document interface{}

func parse() { check(yaml.Unmarshal(text, &document)) }

func emit() {
	if document == nil {
		parse()
	}
	output := bufio.NewWriterSize(os.Stdout, setting)
	check(yaml.NewEncoder(output).Encode(document))
	check(output.Flush())
}

func main() { runJob(map[string]func(){"parse": parse, "emit": emit}) }
