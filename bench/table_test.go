package main

import (
	"strings"
	"testing"
)

func TestTableShowsMediansAndRatios(t *testing.T) {
	var results table
	for _, sample := range []float64{900, 10, 600.4} {
		results.add("rate", "ours", sample)
		results.add("rate", "peer", 250)
	}
	results.add("memory", "ours", 1.5)

	var got strings.Builder
	if err := results.print(&got); err != nil {
		t.Fatal(err)
	}
	const want = `|        | ours | peer | ratio |
| ---    | ---  | ---  | ---   |
| rate   | 600  | 250  | 2.40  |
| memory | 1.50 | -    | -     |
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", got.String(), want)
	}
}
