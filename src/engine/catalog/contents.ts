/** What a column holds, going by its type and its values. */
import type { Scalar } from '../sql/plan/schema.ts';
import { isNumeric, isTemporal } from '../sql/plan/types.ts';
import { nameWords } from '../text/name-words.ts';
import { fold } from '../text/spelling.ts';
import type { Column } from './catalog.ts';
import { remembered } from '../remembered.ts';
import { YEAR_LAST } from './written-dates.ts';
import vocabulary from './name-words.json' with { type: 'json' };

function allMatch({ profile }: Column, pattern: RegExp): boolean {
  const values = (profile?.frequent ?? []).filter(({ value }) => value !== '');
  return values.length > 0 && values.every(({ value }) => pattern.test(String(value)));
}

export const holdsDates = remembered((column: Column): boolean => {
  const { type, profile } = column;
  const isIso = profile?.textHolds === 'date' || profile?.textHolds === 'timestamp';
  return isTemporal(type) || isIso || holdsWrittenDates(column);
});

/** Also where the data does not show which number is the day. */
export function holdsWrittenDates(column: Column): boolean {
  return column.profile?.dateForm !== undefined || allMatch(column, YEAR_LAST);
}

/** Whether its dates are known to have no time of day. */
export function holdsDays(column: Column): boolean {
  return allMatch(column, /^\d{4}-\d\d-\d\d( 00:00:00)?$|^\d+[-/.]\d+[-/.]\d+$/);
}

/** `17:58` or `9:05:30`. */
export function holdsTimesOfDay(column: Column): boolean {
  return allMatch(column, /^([01]?\d|2[0-3]):\d\d(:\d\d)?$/);
}

/** Also true of text such as "12 kg", and of a column with no values to judge by. */
export const mayHoldNumbers = remembered((column: Column): boolean => {
  if (isNumeric(column.type) || column.type === 'boolean' || column.profile?.textHolds === 'number')
    return true;
  if (holdsDates(column)) return false;
  const values = column.profile?.frequent ?? [];
  return values.filter(({ value }) => /^\s*[-+.]?\d/.test(String(value))).length * 2 >= values.length;
});

export function holdsYears({ profile }: Column): boolean {
  return [profile?.min, profile?.max].every((end) => /^(1[5-9]|2[01])\d\d$/.test(String(end)));
}

/** How a yes-or-no column stores "yes"; nothing for any other column. */
export function yesValues(column: Column): Scalar[] | undefined {
  const { profile } = column;
  const stored = (profile?.frequent ?? [])
    .map(({ value }) => value)
    .filter((value) => value !== null && value !== '');
  const among = (list: readonly string[]): Scalar[] =>
    stored.filter((value) => list.includes(fold(String(value))));
  const [yes, no] = [among(vocabulary.yes), among(vocabulary.no)];
  if (column.type === 'boolean') return yes.length > 0 ? yes : [true];
  const isUnknown = (value: Scalar): boolean => /^(u|unk|unknown|n\/?a|\?|not? .+)$/i.test(String(value));
  const unknown = yes.length > 0 && no.length > 0 ? stored.filter(isUnknown) : [];
  if (!profile || stored.length === 0 || yes.length + no.length + unknown.length < stored.length)
    return undefined;

  const words = nameWords(column.name);
  const isOther = words.some((word) => /^(id|sex|gender|quantity|count|number)$/.test(word));
  if (isOther && !/^(is|has)$/.test(words[0]!)) return undefined;
  const saysSo = words.some((word) => /^(is|has|flag|yn|if)$|ed$/.test(word));
  if (yes.length > 0) return no.length > 0 || saysSo || column.type === 'text' ? yes : undefined;
  return saysSo && column.type === 'integer' ? [1] : undefined;
}
