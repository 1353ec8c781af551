/** A question says "over 20%", and the column holds fractions, as a spreadsheet's percentages do. */
import { literal } from '../sql/plan/build.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { nameOf, shown, type Fault } from './check.ts';
import { swapped } from './scopes.ts';
import type { Subject } from './subject.ts';
import { valueTest } from './value-tests.ts';

export function* fractions(subject: Subject): Iterable<Fault> {
  const { numbers = [] } = subject.links ?? {};
  if (!numbers.some(({ unit }) => unit === 'percent')) return;
  for (const [condition, scope] of subject.nodes('compare', 'between')) {
    const test = valueTest(condition);
    const stored = test && subject.stored(test.operand);
    const { min, max } = stored?.column.profile ?? {};
    if (!test || stored?.column.type !== 'real' || typeof min !== 'number' || typeof max !== 'number')
      continue;
    // In "between 10 and 20%", only one number has the sign.
    const said = test.values.map(({ value }) => numbers.find((number) => number.value === value));
    const percentage = said.find((number) => number?.unit === 'percent' && number.value !== 0)?.value;
    if (min < -1 || max > 1 || percentage === undefined || said.includes(undefined)) continue;

    const fraction = (value: unknown): number => Number((Number(value) / 100).toPrecision(15));
    const fixed = test.values.reduce<Expr>(
      (sofar, value) => swapped(sofar, value, literal(fraction(value.value))),
      condition,
    );
    // 0.5% may well be stored as 0.5.
    const isClear = test.values.some(({ value }) => Math.abs(Number(value)) > 1);
    yield {
      kind: 'fraction',
      message: `${nameOf(stored.id)} runs from ${shown(min)} to ${shown(max)}, so it seems to hold fractions, and not percentages.`,
      doubt: !isClear,
      fix: {
        label: `Take ${percentage}% as ${fraction(percentage)}`,
        plan: scope.swapped(condition, fixed),
        ...(isClear && { reading: `${percentage}% is taken as ${fraction(percentage)}.` }),
      },
    };
  }
}
