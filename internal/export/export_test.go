package export

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
)

func write(t *testing.T, w Writer, rows ...[]string) {
	t.Helper()
	for _, row := range rows {
		if err := w.Write(row); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
}

func TestCSVDefusesFormulas(t *testing.T) {
	var file bytes.Buffer
	write(t, CSV.NewWriter(&file), []string{"=1+1", "+1", "-1+1", "@a", " =1", "\t1", "-12.50", "a=b", "审,\"批\""})
	if want := "\uFEFF'=1+1,'+1,'-1+1,'@a,' =1,'\t1,-12.50,a=b,\"审,\"\"批\"\"\"\n"; file.String() != want {
		t.Errorf("got %q, want %q", file.String(), want)
	}
}

func TestXLSXKeepsEveryCellAsText(t *testing.T) {
	var file bytes.Buffer
	w := newXLSX(&file)
	w.rowsPerSheet = 3
	header := strings.Split("abcdefghijklmnopqrstuvwxyz0123", "")
	awkward := []string{"=1+1", "007", "", " <a&b>\r\n", "🙂审", "\x1a", "_x0041_", "9999999999999999.99"}
	long := strings.Repeat("🙂", 20_000)
	write(t, w, header, awkward, []string{"first", long})

	book, err := excelize.OpenReader(&file)
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	const fits = unitsPerCell / 2 * len("🙂")
	for sheet, want := range map[string][][]string{
		"Sheet1": {header, awkward, {"first", long[:fits]}},
		"Sheet2": {header, {"", long[fits:]}},
	} {
		got, err := book.GetRows(sheet)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%.2000s", sheet, err, diff)
		}
	}
	if formula, err := book.GetCellFormula("Sheet1", "A2"); formula != "" || err != nil {
		t.Errorf("A2 has the formula %q (%v)", formula, err)
	}
}
