/** Periods as a person would say them. */
import { UTCDate } from '@date-fns/utc';
import { format } from 'date-fns';
import pluralize from 'pluralize';
import { movedBy, nameOfDates, type Period } from '../periods.ts';

function spokenMoment(moment: string, pattern = 'd MMMM yyyy'): string {
  return `${format(new UTCDate(`${moment.slice(0, 10)}T00:00:00Z`), pattern)} ${moment.slice(11)}`.trim();
}

export function isOneDay(period: Period): boolean {
  if (period.kind === 'dates') return movedBy(period.start, 'day', 1) === period.end;
  return period.unit === 'day' && period.end - period.start === 1 && !period.moving;
}

export function spokenPeriod(period: Period): string {
  if (period.kind === 'dates') {
    const { start, end } = period;
    const name = nameOfDates(period);
    const pattern = name.includes('Q') ? 'QQQ yyyy' : { 4: 'yyyy', 7: 'MMMM yyyy' }[name.length];
    if (!name.includes('..')) return spokenMoment(start, pattern);
    const last = end.length > 10 ? `just before ${spokenMoment(end)}` : spokenMoment(movedBy(end, 'day', -1));
    return `${spokenMoment(start)} to ${last}`;
  }
  const { unit, start, end, moving } = period;
  const units = (count: number): string => pluralize(unit, Math.abs(count), true);
  const away = (count: number): string => `${units(count)} ${count < 0 ? 'ago' : 'from now'}`;
  if (moving) {
    if (end === 0) return `the ${units(start)} up to now`;
    return start === 0 ? `the ${units(end)} from now` : `the time from ${away(start)} to ${away(end)}`;
  }
  const near =
    unit === 'day'
      ? ['yesterday', 'today', 'tomorrow']
      : ['last', 'this', 'next'].map((it) => `${it} ${unit}`);
  const one = (at: number): string => near[at + 1] ?? `the ${unit} ${away(at)}`;
  if (end - start === 1) return one(start);
  if (end === 0) return `the ${units(start)} before ${one(0)}`;
  return end === 1 ? `${one(0)} and the ${units(start)} before` : `${one(start)} through ${one(end - 1)}`;
}
