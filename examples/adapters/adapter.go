// An adapter that also decodes, to bytes. Try it: tokspec check bytes -e 'cmd:go run adapter.go'
package main

import (
	"encoding/json"
	"io"
	"log"
	"os"
)

// Call your tokenizer in these two. This one gives each byte its own id.
func encode(text string) (ids []int) {
	for _, b := range []byte(text) {
		ids = append(ids, int(b))
	}
	return ids
}

func decode(ids []int) []byte {
	text := []byte{}
	for _, id := range ids {
		text = append(text, byte(id))
	}
	return text
}

type request struct {
	Op    string
	Texts []string
	Ids   [][]int
}

func reply(r request) map[string]any {
	if r.Op == "hello" {
		ops := []string{"encode", "decode"}
		return map[string]any{"protocol": 1, "name": "go-example", "version": "1.0", "ops": ops}
	}
	var results []any
	for _, text := range r.Texts {
		results = append(results, encode(text))
	}
	for _, ids := range r.Ids {
		// JSON strings cannot carry broken UTF-8. encoding/json writes a []byte as base64.
		results = append(results, map[string][]byte{"base64": decode(ids)})
	}
	return map[string]any{"results": results}
}

func main() {
	// A Decoder reads lines of any length. With a Scanner, the longest texts would be left out.
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var r request
		if err := in.Decode(&r); err == io.EOF {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		if err := out.Encode(reply(r)); err != nil {
			log.Fatal(err)
		}
	}
}
