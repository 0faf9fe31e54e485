package dal

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"countersign/domain/form"
	"countersign/domain/org"
)

// sqlDateTime is what MySQL reads as a DATETIME(6), and sorts correctly as SQLite's text.
const sqlDateTime = "2006-01-02 15:04:05.000000"

// driverTime undoes the RFC 3339 in which MySQL's dates and times are scanned as text.
var driverTime = strings.NewReplacer("T", " ", "Z", "")

// store returns a value as a parameter for its column.
func (t *FormTable) store(value form.Value) any {
	switch value := value.(type) {
	case decimal.Decimal:
		if t.Scaled {
			return value.CoefficientInt64()
		}
		return value.String()
	case org.Date:
		return value.String()
	case time.Time:
		return value.Format(sqlDateTime)
	case org.UserID:
		return int64(value)
	case form.DocumentID:
		return int64(value)
	case []form.Value:
		return jsonText(value)
	default:
		return value
	}
}

// load is the inverse of [FormTable.store], for a column that was scanned as text.
func (column columnType) load(text string) (form.Value, error) {
	if column.Many {
		return loadList(column.Type, text)
	}
	switch column.Type {
	case form.TypeInteger:
		return strconv.ParseInt(text, 10, 64)
	case form.TypeDecimal:
		units, err := strconv.ParseInt(strings.Replace(text, ".", "", 1), 10, 64)
		return decimal.New(units, -int32(column.Scale)), err
	case form.TypeBoolean:
		return strconv.ParseBool(text)
	case form.TypeDate:
		day, _, _ := strings.Cut(driverTime.Replace(text), " ")
		return org.ParseDate(day)
	case form.TypeDateTime:
		return time.Parse(time.DateTime, driverTime.Replace(text))
	case form.TypeUser:
		id, err := strconv.ParseInt(text, 10, 64)
		return org.UserID(id), err
	case form.TypeDocument:
		id, err := strconv.ParseInt(text, 10, 64)
		return form.DocumentID(id), err
	default:
		return text, nil
	}
}

func loadList(entryType form.FieldType, text string) (form.Value, error) {
	switch entryType {
	case form.TypeUser:
		return listOf[org.UserID](text)
	case form.TypeDocument:
		return listOf[form.DocumentID](text)
	default:
		return listOf[string](text)
	}
}

func listOf[T any](text string) (form.Value, error) {
	var entries []T
	err := json.Unmarshal([]byte(text), &entries)
	values := make([]form.Value, len(entries))
	for i, entry := range entries {
		values[i] = entry
	}
	return values, err
}
