package spreadsheet

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"
)

func readXLSX(content []byte, layout Layout) (tables []Table, err error) {
	defer func() {
		// excelize trusts the indexes in a workbook, and panics on some damaged ones.
		if recover() != nil {
			tables, err = nil, errors.New("the workbook is damaged")
		}
	}()
	// Equal limits keep people's data out of temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(content),
		excelize.Options{UnzipSizeLimit: maxUnpackedSize, UnzipXMLSizeLimit: maxUnpackedSize})
	if err != nil {
		return nil, fmt.Errorf("the workbook cannot be read: %w", err)
	}
	defer book.Close()

	var spent budget
	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		table, err := readSheet(book, sheet, layout, &spent)
		if err != nil {
			return nil, fmt.Errorf("sheet %s: %w", sheet, err)
		}
		tables = append(tables, table)
	}
	return tables, nil
}

func readSheet(book *excelize.File, sheet string, layout Layout, spent *budget) (Table, error) {
	var rows []Row
	err := eachRow(book, sheet, excelize.Options{}, func(line int, cells []string) error {
		rows = appendRow(rows, Row{Line: line, Cells: cells})
		return spent.spend(len(cells))
	})
	if err != nil {
		return Table{}, err
	}
	table := newTable(rows, layout)
	table.Sheet = sheet

	var numeric []int
	for column, heading := range table.Header.Cells {
		if layout.Numeric(heading) {
			numeric = append(numeric, column)
		}
	}
	if len(numeric) > 0 {
		if err := readNumbers(book, table, numeric); err != nil {
			return Table{}, err
		}
	}
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return Table{}, err
	}
	table.date1904 = properties.Date1904 != nil && *properties.Date1904
	return table, explainBlanks(book, table, spent)
}

// readNumbers takes a second pass, as excelize gives either what cells show or what they hold.
func readNumbers(book *excelize.File, table Table, columns []int) error {
	// Digits past those that a spreadsheet keeps are the noise of binary fractions.
	const significantDigits = 15
	rest := table.Rows
	return eachRow(book, table.Sheet, excelize.Options{RawCellValue: true}, func(line int, cells []string) error {
		if len(rest) == 0 || rest[0].Line != line {
			return nil
		}
		rest[0].Numbers = map[int]string{}
		for _, column := range columns {
			// A cell that shows what it holds may be text, such as 25.000 from a German keyboard.
			held := Row{Cells: cells}.Cell(column)
			if number, err := strconv.ParseFloat(held, 64); err == nil && held != rest[0].Cell(column) {
				rest[0].Numbers[column] = strconv.FormatFloat(number, 'g', significantDigits, 64)
			}
		}
		rest = rest[1:]
		return nil
	})
}

// Date returns the day that one of a row's [Row.Numbers] stands for.
func (t Table) Date(number string) (time.Time, error) {
	days, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return time.Time{}, err
	}
	return excelize.ExcelDateToTime(days, t.date1904)
}

// eachRow visits the rows that have cells.
func eachRow(book *excelize.File, sheet string, options excelize.Options, visit func(line int, cells []string) error) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	defer rows.Close()
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns(options)
		switch {
		case err == nil && line > excelize.TotalRows:
			err = ErrTooLarge
		case err == nil && len(cells) > 0:
			err = visit(line, cells)
		}
		if err != nil {
			return err
		}
	}
	return rows.Error()
}
