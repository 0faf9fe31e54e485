import type { ScalarTag } from 'yaml';

const decimal = /^-?\d+(?:\.\d+)?$/;

/** A number kept as it was written. The engine's decimals have 18 digits, more than a float holds. */
export class Digits {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  toString(): string {
    return this.text;
  }
}

export function isDecimal(text: string): boolean {
  return decimal.test(text);
}

/** What to write for a text that is meant as a number if it looks like one, such as a vote's `need`. */
export function numberOrText(text: string): Digits | string {
  return isDecimal(text) ? new Digits(text) : text;
}

/** Makes the YAML library read and write plain numbers as {@link Digits}. */
export const digitsTag: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  test: decimal,
  identify: (value) => value instanceof Digits,
  resolve: (text) => new Digits(text),
  stringify: (node) => String(node.value),
};
