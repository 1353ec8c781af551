/** Every date that has no time of day falls in the hour 0. */
import { holdsDays } from '../catalog/contents.ts';
import { nameOf, type Fault } from './check.ts';
import type { Subject } from './subject.ts';

export function* noTime(subject: Subject): Iterable<Fault> {
  for (const [{ fn, args }] of subject.nodes('call')) {
    const stored = fn === 'hour' && subject.stored(args[0]!);
    if (!stored || !holdsDays(stored.column)) continue;
    yield { kind: 'date-affinity', message: `${nameOf(stored.id)} holds no time of day.`, doubt: true };
  }
}
