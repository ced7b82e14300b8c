// Signs order lines for the warehouse, finding each article by walking the catalogue.
// The fix indexes the catalogue with a map.
//
// fault: linear-search in findArticle or signOrders
// build: go build
// twin-size: 1000

package main

import (
	. ".."
	"fmt"
	"hash/crc32"
)

type Article struct {
	Code  string
	Cents int
	Label []byte
}

type Catalogue struct {
	articles []Article
	byCode   map[string]*Article
}

func (c *Catalogue) findArticle(code string) *Article {
	if Fixed {
		return c.byCode[code]
	}
	for i := range c.articles {
		if c.articles[i].Code == code { // guilty
			return &c.articles[i]
		}
	}
	return nil
}

func signOrders(catalogue *Catalogue, orders []string, signature uint32) uint32 {
	for _, code := range orders {
		article := catalogue.findArticle(code)
		signature = crc32.ChecksumIEEE(article.Label) + signature*31 + uint32(article.Cents)
	}
	return signature
}

func main() {
	days := SizeArgument(80)
	seed := uint64(201)
	labels := RandomBytes(8192, seed)
	catalogue := Catalogue{make([]Article, 1500), map[string]*Article{}}
	for i := range catalogue.articles {
		code := fmt.Sprintf("ART-%06d", i*37)
		catalogue.articles[i] = Article{code, int(RandomNext(&seed) % 9000), labels[i : i+2048]}
		catalogue.byCode[code] = &catalogue.articles[i]
	}
	orders := make([]string, 2000)
	for i := range orders {
		orders[i] = fmt.Sprintf("ART-%06d", RandomNext(&seed)%1500*37)
	}
	var signature uint32
	for day := 0; day < days; day++ {
		signature = signOrders(&catalogue, orders, signature)
	}
	fmt.Println(signature)
}
