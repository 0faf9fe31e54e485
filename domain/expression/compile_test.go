package expression_test

import (
	"slices"
	"strings"
	"testing"

	"countersign/domain/expression"
)

func TestUnsoundExpressionsAreRefused(t *testing.T) {
	scope, _ := setup(t)
	for source, want := range map[string]string{
		`f.amount >`:                     "cannot be read at character",
		`f.amount = 1`:                   "compare with ==",
		`${f.amount > 1}`:                "without the braces",
		`amount > 1`:                     "did you mean f.amount?",
		`line.amount`:                    "there is no attachment line; did you mean lines?",
		`f.amonut > 1`:                   "f has no field amonut; did you mean amount?",
		`any(lines, .price > 1)`:         "has no field price",
		`initiator.email`:                "has no field email",
		`steps.yse.approved`:             "there is no step yse",
		`steps.yes.done`:                 "only approved",
		`steps`:                          "steps.ID.approved",
		`row.amount`:                     "row cannot be read here",
		`$env`:                           "there is no attachment",
		`f.amount > "5"`:                 "is text, where a number is needed",
		`f.day > "2027-01-01"`:           "is text, where a date is needed",
		`f.note == 1`:                    "mixes text with a number",
		`f.note + 1`:                     "where text is needed",
		`f.day + 1`:                      "is a date, where a number is needed",
		`f.urgent < true`:                "cannot be put in order",
		`f.n && true`:                    "where true or false is needed",
		`f.n ?? "none"`:                  "mixes a number with text",
		`f.kind == "anual"`:              "did you mean annual?",
		`f.kind in ["sick", "bad"]`:      "not one of the field's options",
		`"x" in f.note`:                  "use contains",
		`f == f`:                         "objects cannot be compared",
		`lines.amount > 1`:               "a list cannot be put in order",
		`min()`:                          "min(list) or min(a, b)",
		`sum(lines)`:                     "where a number is needed",
		`now()`:                          "there is no function now",
		`repeat("a", 9)`:                 "there is no function repeat",
		`f.day.Year()`:                   "methods cannot be called",
		`days(f.day)`:                    "days(from, to)",
		`date("2027-02-29")`:             "is not a date",
		`f.note matches f.note`:          "quoted text",
		`f.note matches "("`:             "missing closing )",
		`f.note matches "(abcdef){999}"`: "repeats written out",
		`1; 2`:                           "not supported",
		`1e-300`:                         "more than 200 digits",

		strings.Repeat("1+", expression.MaxLength) + "1":                 "is longer than",
		strings.Repeat("(", 60) + "true" + strings.Repeat("?:true)", 60): "too complex",
	} {
		if _, err := expression.Compile(source, scope); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", source, err, want)
		}
	}
}

func TestPathsAreAllThatAnExpressionCanReveal(t *testing.T) {
	scope, _ := setup(t)
	for source, want := range map[string]string{
		`f.amount > 1 && f["n"] > 1`:         "f.amount f.n",
		`len(lines) + len(files)`:            "lines._id files",
		`filter(lines, .tax > 0)[0].what`:    "lines._id lines.tax lines.what",
		`let t = f; t.note`:                  "f.note",
		`{all: f}.all.n`:                     "f.n",
		`{all: [f]}`:                         "f",
		`lines[0]`:                           "lines._id lines",
		`f["no" + "te"]`:                     "f",
		`(result.x ?? f).note`:               "f",
		`(f.urgent ? lines : empty)[0].what`: "f.urgent lines._id empty._id lines empty",
		`initiator.name`:                     "",
	} {
		if got := strings.Join(compile(t, source, scope).Paths().Strings(), " "); got != want {
			t.Errorf("%s reads %q, want %q", source, got, want)
		}
	}
	steps := compile(t, `steps.no.approved || steps.yes.approved || steps.no.approved`, scope).Steps()
	if !slices.Equal(steps, []string{"no", "yes"}) {
		t.Errorf("the steps read are %v", steps)
	}
}

func FuzzExpression(f *testing.F) {
	for _, seed := range []string{
		`sum(lines, .amount) / 3 > f.amount ** 2`, `let a = lines[1:]; map(a, ({x: .what + "!", i: #index}))`,
		`max(f.day, addDays(f.at, -3)) >= date(result.on)`, `f.kind in ["sick"] ? 1..f.n : [nil]`,
		`result.items[0]?.sku matches "A" || not steps.yes.approved`, `round(1.5e3 % 7, 2) ?? min([])`,
		`initiator.roles | filter(# contains "a") | count(true)`,
	} {
		f.Add(seed)
	}
	scope, env := setup(f)
	f.Fuzz(func(t *testing.T, source string) {
		compiled, err := expression.Compile(source, scope)
		if err != nil {
			return
		}
		if _, err := compiled.JSON(env); err != nil && strings.Contains(err.Error(), "secret") && !strings.Contains(source, "secret") {
			t.Errorf("%s: the error quotes a value: %v", source, err)
		}
	})
}
