package expression_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"countersign/domain/expression"
)

func TestConditionsThatHold(t *testing.T) {
	scope, env := setup(t)
	for _, source := range []string{
		`0.1 + 0.2 == 0.3`, `0.1000000000000000000001 > 0.1`, `1_000.5 == 1000.50`, `.5 == 5e-1`, `"é北" != "" && 0.1 * 3 == 0.3`,
		`7 / 2 == 3.5`, `7 % 4 == 3`, `2 ** 10 == 1024`, `2 ^ -2 == 0.25`, `-f.n == 0 - 7`, `1 < f.n <= 7`,
		`round(2.345, 2) == 2.35 && round(-2.5) == -3 && abs(-1) == 1`,
		`sum(map(lines, .amount)) == 0.3`, `sum(lines, .amount) == sum(lines.amount)`, `lines | map(#.amount) | sum() == 0.3`,
		`sum(empty, .amount) == 0 && max(empty.amount) == nil && len(empty) == 0 && sum([]) == 0`,
		`min(lines.amount) == 0.1 && max(1, f.n, 3) == 7 && min(f.day, today()) == today()`,
		`any(lines, .what == "taxi") && all(lines, .amount > 0) && none(lines, .amount > 1) && all(empty, false)`,
		`count(lines, .tax == null) == 1 && filter(lines, .amount > 0.1)[0].what == "hotel"`,
		`all(lines, let mine = .amount; count(lines, .amount == mine) == 1)`, `map(lines, #index) == [0, 1]`,
		`lines[-1].what == "hotel" && lines[5].what == nil && len(lines[1:]) == 1 && f.note[-2:] == "北京"`,
		`len(f.note) == 9 && upper("é") == "É" && lower("A") + "b" == "ab"`,
		`f.note contains "北" && f.note startsWith "s" && f.note not endsWith "s" && f.note matches "^s.+"`,
		`f.kind in ["annual", "sick"] && f.n in 1..7 && "a" not in f.tags && f.tags == [] && files == []`,
		`f.blank == null && f.blank != 0 && (f.blank ?? 5) == 5 && f.blank not in [1]`,
		`f.blank != nil && f.blank > 1 || true`, `f.urgent ? true : f.blank > 1`,
		`f.who == "Mia" && f.who == person.username && f.unit == "SALES" && "a" != "A"`,
		`initiator.department == "Finance" && "PAYER" in initiator.roles && "mixed" in initiator.groups`,
		`initiator.attributes.limit == 1000.5 && initiator.attributes.grade > 9 && person.attributes["limit"] == nil`,
		`today() == date("2027-02-01") && days(date("2028-02-27"), date("2028-03-01")) == 3`,
		`workdays(f.day, addDays(f.day, 6)) == 4 && addDays(f.day, -10) == date("2027-02-28")`,
		`date(f.at) == date("2027-03-11") && f.at > f.day && days(f.at, addDays(f.at, 2)) == 2`,
		`steps.yes.approved && steps.no.approved == false && steps.later.approved == nil`,
		`instance.reference == "R-1"`,
		`result.price * result.rate == 225 && result.price + result.price == 1800 && result.price < 1000`,
		`result.on > f.day && result.word + "!" == "secret!" && result.word != 1 && (result.a.b?.c ?? 1) == 1`,
		`sum(result.items, .n) == 5 && {a: 1}.a == 1`,
	} {
		if holds, err := compile(t, source, scope).Holds(env); err != nil || !holds {
			t.Errorf("%s: %v, %v", source, holds, err)
		}
	}
}

func TestNullIsAnErrorThatCanBeToldApart(t *testing.T) {
	scope, env := setup(t)
	for _, source := range []string{
		`f.blank > 100`, `100 >= f.blank`, `f.blank + 1 == 1`, `-f.blank == 0`, `f.unset`, `!f.unset`, `f.unset || true`,
		`f.unset ? true : true`, `sum(lines, .tax) > 0`, `max(lines.tax) > 0`, `steps.later.approved`,
		`len(result.missing) == 0`, `any(result.missing, true)`, `days(f.day, result.missing) > 0`, `person.attributes.limit > 0`,
	} {
		if _, err := compile(t, source, scope).Holds(env); !errors.Is(err, expression.ErrNull) {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestFailuresNeverQuoteValues(t *testing.T) {
	doubling := "let s = f.note; " + strings.Repeat("let s = s + s; ", 60) + "s"
	scope, env := setup(t)
	for source, want := range map[string]string{
		`f.amount > f.blank`:              "f.blank has no value",
		`f.amount / (f.n - f.n)`:          "divided by zero",
		`f.amount % 0`:                    "divided by zero",
		`result.word > 1`:                 "result.word is not a number",
		`date(f.note)`:                    "f.note is not a date",
		`addDays(f.day, f.amount)`:        "f.amount is not a whole number",
		`addDays(f.day, f.n * 1000000)`:   "outside the years",
		`f.amount ** 1000`:                "more than 200 digits",
		`round(f.amount, 2000000000)`:     "more than 200 digits",
		`result.huge`:                     "more than 200 digits",
		`1..2000000000`:                   "operations",
		`all(1..900, all(1..900, # > 0))`: "operations",
		`let a = 1..900; map(a, a)`:       "operations",
		doubling:                          "operations",
	} {
		_, err := compile(t, source, scope).Value(env)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") || strings.Contains(err.Error(), "77") {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

func TestJSONIsAsInTheAPI(t *testing.T) {
	scope, env := setup(t)
	for source, want := range map[string]string{
		`[f.amount, f.n, f.blank, f.n * 2, f.n / 7, 1 / 3]`: `["1277.50",7,null,14,"1.0","0.333333333333333333333333"]`,
		`{day: f.day, at: f.at, who: f.who}`:                `{"at":"2027-03-10T23:30:00Z","day":"2027-03-10","who":"mia"}`,
		`lines[:1]`:                                         `[{"amount":"0.10","tax":null,"what":"taxi"}]`,
		`map(result.items, ({code: .sku}))`:                 `[{"code":"A"},{"code":"B"}]`,
		`empty`:                                             `[]`,
	} {
		value, err := compile(t, source, scope).JSON(env)
		if got, _ := json.Marshal(value); err != nil || string(got) != want {
			t.Errorf("%s: got %s, %v; want %s", source, got, err, want)
		}
	}
}

func TestADateBeginsInTheOrganizationsZone(t *testing.T) {
	scope, env := setup(t)
	for source, want := range map[string]string{
		`f.day`: "2027-03-09T16:00:00Z", `addDays(f.at, 1)`: "2027-03-11T23:30:00Z", `result.on`: "2027-03-11T16:00:00Z",
	} {
		if got, err := compile(t, source, scope).Moment(env); err != nil || got.Format(time.RFC3339) != want {
			t.Errorf("%s: got %v, %v; want %s", source, got, err, want)
		}
	}
}

func TestAStoredProfileStandsInForTheInitiator(t *testing.T) {
	scope, env := setup(t)
	stored, err := json.Marshal(expression.ProfileOf(env.Directory, env.Initiator))
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(stored, &env.Profile); err != nil {
		t.Fatal(err)
	}
	env.Initiator = env.Directory.UserNamed("mia").ID
	condition := compile(t, `initiator.attributes.limit == 1000.5 && initiator.attributes.grade + "" == "12" && "payer" in initiator.roles`, scope)
	if holds, err := condition.Holds(env); !holds || err != nil || !condition.ReadsInitiator() {
		t.Errorf("with %s: %v, %v", stored, holds, err)
	}
}

func TestTemplates(t *testing.T) {
	scope, env := setup(t)
	for source, want := range map[string]string{
		"{{ f.kind }} for {{f.who}}: {{ f.n + 1 }}": "Annual leave for Mia Berg: 8",
		"A\n{{ f.blank + 1 }}  B {{ lines.what }}":  "A B taxi, hotel",
		"{{ f.blank }} ":         "fallback",
		strings.Repeat("北", 300): strings.Repeat("北", expression.MaxTitleLength-1) + "…",
	} {
		template, err := expression.CompileTemplate(source, "fallback", scope)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		if got := template.Render(env); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
	for _, source := range []string{"{{ f.n", "{{ }}", "{{ f }}", "{{ lines }}", "{{ f.typo }}"} {
		if _, err := expression.CompileTemplate(source, "", scope); err == nil {
			t.Errorf("%s was accepted", source)
		}
	}
}
