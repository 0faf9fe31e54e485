package expression

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/shopspring/decimal"
)

// quotientScale is the decimals to which a division that does not come out even is rounded.
const quotientScale = 24

var (
	errDigits       = fmt.Errorf("a number has more than %d digits", MaxDigits)
	errDivideByZero = errors.New("a number is divided by zero")
)

var numeral = regexp.MustCompile(`^[-+]?\d*\.?\d*([eE][-+]?\d+)?$`)

func parseNumber(text string) (decimal.Decimal, bool) {
	if len(text) > MaxDigits || !numeral.MatchString(text) {
		return decimal.Decimal{}, false
	}
	number, err := decimal.NewFromString(text)
	return number, err == nil && isBounded(number)
}

func isBounded(n decimal.Decimal) bool {
	exponent := int(n.Exponent())
	return -exponent <= MaxDigits && n.NumDigits()+max(exponent, 0) <= MaxDigits
}

func bounded(n decimal.Decimal) (any, error) {
	if !isBounded(n) {
		return nil, errDigits
	}
	return n, nil
}

func (c *compiler) number(t term) evaluator[decimal.Decimal] {
	return operand[decimal.Decimal](c, t, numberKind)
}

func (c *compiler) arithmetic(operator string, left, right term) term {
	if operator == "**" || operator == "^" {
		return binary(numberType, c.number(left), c.whole(right), power)
	}
	return binary(numberType, c.number(left), c.number(right), func(_ *machine, a, b decimal.Decimal) (any, error) {
		switch operator {
		case "+":
			return bounded(a.Add(b))
		case "-":
			return bounded(a.Sub(b))
		case "*":
			return bounded(a.Mul(b))
		case "/":
			return divide(a, b)
		default:
			return remainder(a, b)
		}
	})
}

// divide drops the quotient's trailing zeros, so that they do not pile up, but for one decimal,
// so that it is always a decimal in JSON.
func divide(a, b decimal.Decimal) (any, error) {
	if b.IsZero() {
		return nil, errDivideByZero
	}
	quotient, ok := parseNumber(a.DivRound(b, quotientScale).String())
	if !ok {
		return nil, errDigits
	}
	return quotient.Round(max(1, -quotient.Exponent())), nil
}

func remainder(a, b decimal.Decimal) (any, error) {
	if b.IsZero() {
		return nil, errDivideByZero
	}
	return a.Mod(b), nil
}

func power(m *machine, base decimal.Decimal, exponent int) (any, error) {
	times := max(exponent, -exponent)
	if err := m.spend(times); err != nil {
		return nil, err
	}
	one := decimal.NewFromInt(1)
	product := one
	for range times {
		if product = product.Mul(base); !isBounded(product) {
			return nil, errDigits
		}
	}
	if exponent < 0 {
		return divide(one, product)
	}
	return product, nil
}

// round goes half away from zero, as is usual for money.
func round(_ *machine, n decimal.Decimal, places int) (any, error) {
	if places < -MaxDigits || places > MaxDigits {
		return nil, errDigits
	}
	return bounded(n.Round(int32(places)))
}
