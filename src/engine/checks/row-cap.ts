/** A result that the row cap cut short. */
import { aggregate, select } from '../sql/plan/build.ts';
import { figure, rowCount, type Fault } from './check.ts';
import type { Subject } from './subject.ts';

export function cutShort(shownRows: number, total?: number): Fault {
  const of = total === undefined ? 'are shown, and there are more' : `of ${figure(total)} are shown`;
  return {
    kind: 'row-cap',
    message: `Only the first ${rowCount(shownRows)} ${of}. Filter or group to see the rest.`,
  };
}

export async function* rowCap(subject: Subject): AsyncIterable<Fault> {
  const { rows, truncated } = await subject.result();
  if (!truncated) return;
  const all = select([aggregate('count')], {
    from: { kind: 'query', query: subject.bound.plan, alias: 'result' },
  });
  yield cutShort(rows.length, subject.isLarge ? undefined : (await subject.probes.counts(all))[0]);
}
