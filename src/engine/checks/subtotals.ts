/** Statistics often hold their own totals, as rows for "World" or "All ages", which are then counted with their parts. */
import { roleOf } from '../catalog/roles.ts';
import {
  aggregate,
  and,
  column,
  compare,
  isPresent,
  literal,
  or,
  select,
  table as source,
} from '../sql/plan/build.ts';
import { same } from '../sql/plan/walk.ts';
import { nameOf, shown, type Fault } from './check.ts';
import type { Subject } from './subject.ts';

const MOST_MEMBERS = 1000;
/** Published totals are rounded. */
const TOLERANCE = 0.02;

export async function* subtotals(subject: Subject): AsyncIterable<Fault> {
  const { catalog, probes, bound, scopes, query } = subject;
  const said = subject.nodes('literal').map(([{ value }]) => value);
  for (const scope of query ? scopes : []) {
    const { groupBy = [], limit, where } = scope.select;
    for (const [alias, { table }] of scope.members) {
      const amount = table?.columns.find(
        (each) =>
          ['amount', 'total'].includes(roleOf(table, each, catalog)) &&
          bound.reads.some((id) => id.table === table.name && id.column === each.name),
      );
      if (!table || !amount) continue;
      for (const { name, profile } of table.columns) {
        const whole = profile?.whole;
        const member = column(alias, name);
        const isGroup = groupBy.some((group) => same(group, member));
        const isSummed = subject.nodes('aggregate').some(([, owner]) => owner === scope);
        const isListed =
          (isGroup || !isSummed) && limit === undefined && subject.nodes('window').length === 0;
        if (whole === undefined || said.includes(whole) || isListed) continue;

        const label = column(table.name, name);
        const figures = [aggregate('count'), aggregate('sum', column(table.name, amount.name))];
        const plan = select([label, ...figures], {
          from: source(table.name),
          groupBy: [label],
          where: isPresent(label),
        });
        const { rows } = await probes.fact(plan, MOST_MEMBERS);
        const parts = rows.filter(([value]) => value !== whole);
        const [, count, sum] = (rows.find(([value]) => value === whole) ?? []).map(Number);
        const most = (at: number): number => Math.max(...parts.map((row) => Number(row[at])));
        // A real category of that name has rows of its own, and no reason to outweigh each other one.
        if (parts.length < 2 || !(sum! > most(2) && count! <= most(1))) continue;
        const isProved =
          Math.abs(parts.reduce((all, row) => all + Number(row[2]), 0) / sum! - 1) <= TOLERANCE;
        // Many a firm's name starts with that word.
        if (!isProved && /^total /i.test(whole)) continue;
        const others = or(compare(member, '<>', literal(whole)), { kind: 'isNull', operand: member });
        yield {
          kind: 'total-rows',
          message: `The rows where ${nameOf({ table: table.name, column: name })} is ${shown(whole)} ${isProved ? 'are' : 'may be'} totals of other rows.`,
          doubt: true,
          fix: {
            label: `Leave out ${shown(whole)}`,
            plan: scope.replaced({ ...scope.select, where: and(where, others) }),
            ...(isProved && {
              reading: `The rows for ${shown(whole)} are left out, as they total the others.`,
            }),
          },
        };
      }
    }
  }
}
