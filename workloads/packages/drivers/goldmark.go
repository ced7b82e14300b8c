package main

import (
	"bytes"
	"io"
	"os"

	"github.com/yuin/goldmark"
)

var converter = goldmark.New()

func comments() {
	for _, comment := range bytes.Split(text, []byte("\n\n")) {
		if setting != 0 {
			converter = goldmark.New()
		}
		check(converter.Convert(comment, io.Discard))
	}
}

func main() {
	runJob(map[string]func(){"comments": comments,
		"page": func() { check(converter.Convert(text, os.Stdout)) }})
}
