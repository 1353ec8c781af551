/** Files of measurements write "not known" as a number such as -9999, which then enters averages and wins rankings. */
import { and, column, compare, literal, or } from '../sql/plan/build.ts';
import { collect, same } from '../sql/plan/walk.ts';
import { nameOf, type Fault } from './check.ts';
import type { Subject } from './subject.ts';

export function* placeholders(subject: Subject): Iterable<Fault> {
  for (const scope of subject.query ? subject.scopes : []) {
    const { where, orderBy = [], limit } = scope.select;
    for (const [alias, { table }] of scope.members) {
      for (const { name, profile } of table?.columns ?? []) {
        const value = profile?.placeholder;
        if (value === undefined) continue;
        const cell = column(alias, name);
        const harmless = ['count', value < 0 ? 'max' : 'min'];
        const isTaken = subject
          .nodes('aggregate')
          .some(
            ([{ fn, args }, owner]) =>
              owner === scope && !harmless.includes(fn) && args.some((arg) => same(arg, cell)),
          );
        const isRanked =
          limit !== undefined &&
          orderBy.some(({ expr, descending }) => same(expr, cell) && Boolean(descending) === value > 0);
        const tests = where ? collect(where, 'compare').filter(({ left }) => same(left, cell)) : [];
        const passes = tests.map(({ op }) => op.startsWith(value < 0 ? '<' : '>') && op !== '<>');
        if (passes.includes(false) || !(isTaken || isRanked || passes.length > 0)) continue;
        const known = or(compare(cell, '<>', literal(value)), { kind: 'isNull', operand: cell });
        yield {
          kind: 'placeholder',
          message: `${nameOf({ table: table!.name, column: name })} holds ${value}, which may stand for “not known”.`,
          doubt: true,
          fix: {
            label: `Leave out ${value}`,
            plan: scope.replaced({ ...scope.select, where: and(where, known) }),
          },
        };
      }
    }
  }
}
