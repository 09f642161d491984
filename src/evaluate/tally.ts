/** The two fractions of a score, kept apart so that articles can be added up. */
export interface Counts {
  readonly recalled: number;
  readonly gold: number;
  readonly precise: number;
  readonly predicted: number;
}

export type Tally = Record<string, Counts>;

export interface Score {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  /** As the 2019 shared task totalled it, with precision's numerator as recall's true positives too. */
  readonly taskF1: number;
}

export const counts = (right: number, gold: number, predicted: number): Counts => ({
  recalled: right,
  gold,
  precise: right,
  predicted,
});

export function addTallies(tallies: readonly Tally[]): Tally {
  const total: Tally = {};
  for (const [name, one] of tallies.flatMap((tally) => Object.entries(tally))) {
    const { recalled, gold, precise, predicted } = total[name] ?? counts(0, 0, 0);
    total[name] = {
      recalled: recalled + one.recalled,
      gold: gold + one.gold,
      precise: precise + one.precise,
      predicted: predicted + one.predicted,
    };
  }
  return total;
}

export const percent = (part: number, whole: number): number => (whole === 0 ? 0 : (100 * part) / whole);

export function scoresOf(tally: Tally): Record<string, Score> {
  const harmonic = (a: number, b: number): number => percent(2 * a * b, a + b) / 100;
  const scoreOf = ({ recalled, gold, precise, predicted }: Counts): Score => {
    const [precision, recall] = [percent(precise, predicted), percent(recalled, gold)];
    return {
      precision,
      recall,
      f1: harmonic(precision, recall),
      taskF1: harmonic(precision, percent(precise, precise + gold - recalled)),
    };
  };
  return Object.fromEntries(Object.entries(tally).map(([name, one]) => [name, scoreOf(one)]));
}
