export interface Day {
  date: string;
  submitted: number;
  ended: number;
}

/** Beyond this many days, a column stands for a week. */
const maxDailyColumns = 45;

/** Weeks are counted back from the last day, so that only the first can be short. */
export function bucketsOf(days: readonly Day[]) {
  const length = days.length > maxDailyColumns ? 7 : 1;
  const buckets = [];
  for (let end = days.length; end > 0; end -= length) {
    const part = days.slice(Math.max(end - length, 0), end);
    const sum = (name: 'submitted' | 'ended') => part.reduce((total, day) => total + day[name], 0);
    buckets.unshift({
      from: part[0]?.date ?? '',
      to: part.at(-1)?.date ?? '',
      submitted: sum('submitted'),
      ended: sum('ended'),
    });
  }
  return buckets;
}

/** The top of a scale: a round number at or above the value, whose half is whole. */
export function roundUp(value: number): number {
  const step = 2 * 10 ** Math.floor(Math.log10(Math.max(value / 2, 1)));
  return Math.max(Math.ceil(value / step), 1) * step;
}
