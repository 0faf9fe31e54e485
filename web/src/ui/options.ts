export interface Option {
  value: string;
  label: string;
}

/** The options of a picker, from their labels by value. */
export function optionsFrom(labels: Record<string, string>): Option[] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}
