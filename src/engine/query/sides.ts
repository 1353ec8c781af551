/** Measures that differ in one value of their condition: one figure, compared between periods or values. */
import { partAt, replaceAt, same, type Path } from '../sql/plan/walk.ts';
import type { Expr } from './query.ts';
import { conjuncts, is } from './tree.ts';

export interface Sides {
  /** The way from each measure to its value. */
  readonly path: Path;
  readonly values: readonly Expr[];
}

export function sidesOf(measures: readonly Expr[]): Sides | undefined {
  const [first, second] = measures;
  if (!is(first, 'where') || !second) return undefined;
  return conjuncts(first.test)
    .map((_, at): Sides => {
      const path = is(first.test, 'and') ? ['test', 'parts', at, 'right'] : ['test', 'right'];
      return { path, values: measures.map((measure) => partAt(measure, path) as Expr) };
    })
    .find(({ path, values }) =>
      values.every(
        (value, at) =>
          is(value, 'literal', 'dates', 'relative') && same(measures[at], replaceAt(first, path, value)),
      ),
    );
}
