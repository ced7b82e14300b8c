package main

import (
	"math/rand"

	"github.com/google/btree"
)

var (
	tree *btree.BTree
	keys []btree.Item
)

// cycle removes each key and puts it back, in a tree whose degree is the setting.
func cycle() {
	if tree == nil {
		tree = btree.New(setting)
		for _, key := range rand.Perm(10000) {
			keys = append(keys, btree.Int(key))
			tree.ReplaceOrInsert(btree.Int(key))
		}
	}
	for _, key := range keys {
		tree.ReplaceOrInsert(tree.Delete(key))
	}
}

func main() { runJob(map[string]func(){"cycle": cycle}) }
