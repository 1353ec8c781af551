/** NULL sorts as the smallest value, so "the cheapest" can be a row with no price. */
import { figure, type Fault } from './check.ts';
import { peekPlan } from './peek.ts';
import type { Subject } from './subject.ts';
import { unconverted } from './text-numbers.ts';

export async function* nullFirst(subject: Subject): AsyncIterable<Fault> {
  for (const scope of subject.scopes) {
    const { select } = scope;
    const [first, ...rest] = select.orderBy ?? [];
    const peek = peekPlan(scope, subject.context.rowCap);
    if (!peek || !first || first.descending || first.nulls) continue;
    const rows = (await subject.probes.run(peek)).rows.slice(0, -1);
    const empty = rows.filter((row) => row[select.outputs.length] === null).length;
    if (empty === 0) continue;
    const key = subject.words(unconverted(first.expr));
    yield {
      kind: 'null-trap',
      message: `Rows with no ${key} sort first, and take ${figure(empty)} of the first ${figure(rows.length)} places.`,
      fix: {
        label: 'Sort empty values last',
        plan: scope.replaced({ ...select, orderBy: [{ ...first, nulls: 'last' }, ...rest] }),
        reading: `Rows with no ${key} come last.`,
      },
    };
  }
}
