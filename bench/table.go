package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
)

// table collects samples, with a row for each figure and a column for each contender, in the order
// in which they first appear.
type table struct {
	figures, contenders []string
	samples             map[cell][]float64
}

type cell struct {
	figure, contender string
}

func (t *table) add(figure, contender string, sample float64) {
	if t.samples == nil {
		t.samples = map[cell][]float64{}
	}
	if !slices.Contains(t.figures, figure) {
		t.figures = append(t.figures, figure)
	}
	if !slices.Contains(t.contenders, contender) {
		t.contenders = append(t.contenders, contender)
	}
	at := cell{figure, contender}
	t.samples[at] = append(t.samples[at], sample)
}

// print writes the medians in Markdown, and the ratio of the first contender to each of the others.
func (t *table) print(w io.Writer) error {
	first, others := t.contenders[0], t.contenders[1:]
	header := []string{"", first}
	for _, other := range others {
		header = append(header, other, "ratio")
	}
	rows := [][]string{header}
	for _, figure := range t.figures {
		ours := t.median(figure, first)
		row := []string{figure, format(ours)}
		for _, other := range others {
			theirs := t.median(figure, other)
			row = append(row, format(theirs), format(ours/theirs))
		}
		rows = append(rows, row)
	}
	return printRows(w, rows)
}

// printRows writes a Markdown table whose header is the first row.
func printRows(w io.Writer, rows [][]string) error {
	aligned := tabwriter.NewWriter(w, 0, 0, 1, ' ', 0)
	for _, cells := range slices.Insert(rows, 1, slices.Repeat([]string{"---"}, len(rows[0]))) {
		fmt.Fprintf(aligned, "| %s\t|\n", strings.Join(cells, "\t| "))
	}
	return aligned.Flush()
}

func (t *table) median(figure, contender string) float64 {
	samples := t.samples[cell{figure, contender}]
	if len(samples) == 0 {
		return math.NaN()
	}
	return median(samples)
}

// median sorts the values and returns the middle one, or the greater of two.
func median[T cmp.Ordered](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}

// tail sorts the values and returns their 99th percentile.
func tail(values []float64) float64 {
	slices.Sort(values)
	return values[(len(values)-1)*99/100]
}

func format(value float64) string {
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return "-"
	case value >= 20 || value == math.Trunc(value):
		return fmt.Sprintf("%.0f", value)
	default:
		return fmt.Sprintf("%.2f", value)
	}
}
