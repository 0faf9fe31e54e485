package export

import (
	"bufio"
	"encoding/csv"
	"io"
	"regexp"
)

var (
	// formula is how a cell begins if a spreadsheet might evaluate it.
	formula = regexp.MustCompile(`\A(\s*[=+\-@＝＋－＠]|[\t\r])`)
	// negative is the one thing that begins like a formula and is harmless.
	negative = regexp.MustCompile(`\A-\d+(\.\d+)?\z`)
)

type csvWriter struct{ rows *csv.Writer }

func newCSV(w io.Writer) csvWriter {
	buffer := bufio.NewWriter(w)
	// Excel reads UTF-8 only after a byte order mark. The buffer keeps any error for the next write.
	_, _ = buffer.WriteString("\uFEFF")
	return csvWriter{csv.NewWriter(buffer)}
}

func (w csvWriter) Write(cells []string) error {
	safe := make([]string, len(cells))
	for i, cell := range cells {
		safe[i] = cell
		if formula.MatchString(cell) && !negative.MatchString(cell) {
			safe[i] = "'" + cell
		}
	}
	return w.rows.Write(safe)
}

func (w csvWriter) Close() error {
	w.rows.Flush()
	return w.rows.Error()
}
