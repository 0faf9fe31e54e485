import { type Field, fieldsOf, fieldTypeOf, isNumeric } from './fields';
import type { Place } from './place';

/** The formulas that can be put together by picking fields. A and B stand for those fields. */
const patterns = {
  product: 'A * B',
  plus: 'A + B',
  minus: 'A - B',
  total: 'sum(A)',
  days: 'days(A, B) + 1',
  workdays: 'workdays(A, B)',
};

export type FormulaKind = keyof typeof patterns;
export const formulaKinds = Object.keys(patterns) as FormulaKind[];

interface Formula {
  kind: FormulaKind;
  operands: string[];
}

/** The fields that a kind of formula in a computed field can use, as its expression names them. */
export function operandsFor(kind: FormulaKind, root: Place, computed: Place): { value: string; label: string }[] {
  const inSameRow = (field: Field) => field.inRows && field.place.parent?.id === computed.parent?.id;
  const fits = (field: Field) => {
    if (kind === 'total') return field.inRows && !inSameRow(field) && isNumeric(field.type);
    const wantsDate = kind === 'days' || kind === 'workdays';
    return (!field.inRows || inSameRow(field)) && (wantsDate ? field.type === 'date' : isNumeric(field.type));
  };
  return fieldsOf(root)
    .filter((field) => isNumeric(fieldTypeOf(computed)) && field.place.id !== computed.id && fits(field))
    .map((field) => ({
      value: inSameRow(field) ? `row.${field.place.at('key').text}` : field.path,
      label: field.label,
    }));
}

export function operandCount(kind: FormulaKind): number {
  return patterns[kind].includes('B') ? 2 : 1;
}

export function writeFormula({ kind, operands }: Formula): string {
  return patterns[kind].replace(/[AB]/g, (slot) => operands[slot === 'A' ? 0 : 1] ?? '');
}

/** Spells `sum(lines, .amount)` as `sum(lines.amount)`, which is the same. */
export function withPlainSums(expression: string): string {
  return expression.replace(/^sum\((\w+), *#?(\.\w+)\)/, 'sum($1$2)');
}

/** Undefined if the expression is none of the formulas. */
export function readFormula(written: string): Formula | undefined {
  const expression = withPlainSums(written);
  const operands = expression.match(/\w+\.\w+/g) ?? [];
  const bare = (text: string) => text.replace(/\s/g, '');
  const kind = formulaKinds.find((kind) => bare(writeFormula({ kind, operands })) === bare(expression));
  return kind && operands.length === operandCount(kind) ? { kind, operands } : undefined;
}

/** A chain of managers ends at the first whose attribute, such as a spending limit, covers an amount. */
export interface Authority {
  attribute: string;
  amount: string;
}

export function writeAuthority({ attribute, amount }: Authority): string {
  return `(person.attributes.${attribute} ?? 0) >= ${amount}`;
}

export function readAuthority(expression: string): Authority | undefined {
  const [, attribute, amount] =
    /^\(person\.attributes\.(\w+) \?\? 0\) >= (\w+\.\w+|sum\(\w+\.\w+\))$/.exec(expression) ?? [];
  return attribute && amount ? { attribute, amount } : undefined;
}
