package form

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/shopspring/decimal"
)

const (
	// maxNumeral bounds the length and the exponent of a written number, since "1e999999999" is
	// short to send and enormous to work with.
	maxNumeral = 100
	// floatDigits is how many digits are sure to survive the way through a float64.
	floatDigits = 15
)

var errNotNumber = errors.New("must be a number")

func (f *Field) readInteger(raw any) (Value, error) {
	if _, isText := raw.(string); isText {
		return nil, errors.New("must be a number, not text")
	}
	number, err := f.readBounded(raw)
	if err != nil {
		return nil, err
	}
	if !number.IsInteger() {
		return nil, errors.New("must be a whole number")
	}
	whole := number.BigInt()
	if !whole.IsInt64() || whole.Int64() > MaxInteger || whole.Int64() < -MaxInteger {
		return nil, fmt.Errorf("must be within ±%d", MaxInteger)
	}
	return whole.Int64(), nil
}

func (f *Field) readDecimal(raw any) (Value, error) {
	number, err := f.readBounded(raw)
	if err != nil {
		return nil, err
	}
	scale := int32(f.Scale)
	units := number.Shift(scale)
	if !units.IsInteger() {
		return nil, fmt.Errorf("must have at most %d decimals", f.Scale)
	}
	const tooMany = 1e18 // the first number with more than MaxDigits
	whole := units.BigInt()
	if !whole.IsInt64() || whole.Int64() >= tooMany || whole.Int64() <= -tooMany {
		return nil, fmt.Errorf("must have at most %d digits before the point", MaxDigits-f.Scale)
	}
	return decimal.NewFromBigInt(whole, -scale), nil
}

func (f *Field) readBounded(raw any) (decimal.Decimal, error) {
	number, err := readNumber(raw)
	switch {
	case err != nil:
		return number, err
	case f.Min != nil && number.LessThan(*f.Min):
		return number, fmt.Errorf("must be at least %s", f.Min)
	case f.Max != nil && number.GreaterThan(*f.Max):
		return number, fmt.Errorf("must be at most %s", f.Max)
	}
	return number, nil
}

func readNumber(raw any) (decimal.Decimal, error) {
	switch raw := raw.(type) {
	case decimal.Decimal:
		return raw, nil
	case int64:
		return decimal.NewFromInt(raw), nil
	case int:
		return decimal.NewFromInt(int64(raw)), nil
	case float64:
		return readFloat(raw)
	case json.Number:
		return readNumeral(string(raw))
	case string:
		return readNumeral(raw)
	}
	return decimal.Zero, errNotNumber
}

func readNumeral(text string) (decimal.Decimal, error) {
	// The library would read ".-5" as -0.05.
	if len(text) > maxNumeral || strings.Contains(text, ".-") || strings.Contains(text, ".+") {
		return decimal.Zero, errNotNumber
	}
	number, err := decimal.NewFromString(text)
	if err != nil || number.Exponent() > maxNumeral || number.Exponent() < -maxNumeral {
		return decimal.Zero, errNotNumber
	}
	return number, nil
}

// readFloat reads a number whose digits were lost to a parser, if they can be told from what is left.
func readFloat(float float64) (decimal.Decimal, error) {
	if math.IsNaN(float) || math.IsInf(float, 0) {
		return decimal.Zero, errNotNumber
	}
	number := decimal.NewFromFloat(float)
	if exact := number.IsInteger() && math.Abs(float) <= MaxInteger; !exact && number.NumDigits() > floatDigits {
		return decimal.Zero, errors.New("has too many digits to be read exactly; send it in a variable, or as a string")
	}
	return number, nil
}
