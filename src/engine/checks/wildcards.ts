/** A `%` or `_` inside a LIKE pattern that the data shows to be meant as itself. */
import { column, literal, select, table } from '../sql/plan/build.ts';
import { nameOf, shown, type Fault } from './check.ts';
import type { Subject } from './subject.ts';

export async function* wildcards(subject: Subject): AsyncIterable<Fault> {
  for (const [condition, scope] of subject.nodes('like')) {
    const { operand, pattern, escape } = condition;
    const stored = subject.stored(operand);
    if (!stored || escape !== undefined || pattern.kind !== 'literal') continue;
    const [, start = '', text = '', end = ''] = /^(%?)(.*?)(%?)$/s.exec(String(pattern.value)) ?? [];
    if (!/[%_]/.test(text)) continue;

    const exact = {
      ...condition,
      pattern: literal(start + text.replace(/[%_\\]/g, '\\$&') + end),
      escape: '\\',
    };
    const value = column(stored.id.table, stored.id.column);
    const where = { ...exact, operand: value, negated: false };
    const { rows } = await subject.probes.fact(
      select([value], { from: table(stored.id.table), where, limit: 1 }),
    );
    if (rows.length === 0) continue;
    yield {
      kind: 'wildcard',
      message: `In ${shown(pattern.value)}, % and _ match any text, though ${nameOf(stored.id)} holds ${shown(text)} itself, as in ${shown(rows[0]?.[0])}.`,
      fix: {
        label: `Match ${shown(text)} as it is`,
        plan: scope.swapped(condition, exact),
        reading: `${shown(text)} is matched as it is written, with no wildcards.`,
      },
    };
  }
}
