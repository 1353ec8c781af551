/** Dates that are not stored as ISO text sort wrongly, match no date, and are nothing to a date function. */
import { asDate, dateFormOf, dateOf, slice } from '../catalog/written-dates.ts';
import { binary, call, literal } from '../sql/plan/build.ts';
import { functionNamed } from '../sql/plan/functions.ts';
import type { Expr, Scalar } from '../sql/plan/schema.ts';
import { isTemporal } from '../sql/plan/types.ts';
import { isPlan, mapChildren, type Path, type PlanNode } from '../sql/plan/walk.ts';
import { parseMoment } from '../sql/moments.ts';
import { nameOf, shown, type Fault } from './check.ts';
import { valuesIn } from './facts.ts';
import type { Stored, Subject } from './subject.ts';
import { isOrdered, storedColumns, withConverted } from './uses.ts';

const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?';
const WRITTEN_DATE = new RegExp(
  `^(\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}|\\d\\d?/\\d\\d?/\\d\\d|\\d{4}/\\d\\d?/\\d\\d?|\\d\\d?[- ]${MONTH}[- ]\\d{2,4}|${MONTH} \\d\\d?,? \\d{4})($| )`,
  'i',
);

interface Form {
  /** How the column is read, as the reading says it. */
  readonly words: string;
  convert(value: Expr): Expr;
}

/** The ranges reach from 1973, or 1900, to 2100. Only a use as a date makes such numbers dates. */
const numberForms: readonly (Form & { readonly range: readonly [number, number] })[] = [
  {
    range: [19_000_101, 21_001_231],
    words: 'year, month and day',
    convert: (value) => dateOf(slice(value, 1, 4), slice(value, 5, 2), slice(value, 7, 2)),
  },
  {
    range: [1e8, 4.1e9],
    words: 'seconds since 1970, in UTC',
    convert: (value) => call('datetime', value, literal('unixepoch')),
  },
  {
    range: [1e11, 4.1e12],
    words: 'milliseconds since 1970, in UTC',
    convert: (value) => call('datetime', binary(value, '/', literal(1000, 'real')), literal('unixepoch')),
  },
];

function textForm(texts: readonly string[]): Form | undefined {
  const form = dateFormOf(texts);
  return form && { words: form.order.join(form.mark), convert: (value) => asDate(value, form) };
}

function isTakenAsDate({ bound }: Subject, parent: PlanNode, [, index]: Path): boolean {
  if (parent.kind === 'bucket') return true;
  if (parent.kind === 'call') {
    const isConverted = parent.args.some(
      (arg) => arg.kind === 'literal' && /^(unixepoch|auto)$/.test(String(arg.value)),
    );
    return !isConverted && functionNamed(parent.fn)?.takes[Number(index)] === 'moment';
  }
  if (parent.kind !== 'compare' && parent.kind !== 'between' && parent.kind !== 'in') return false;
  let meetsDate = false;
  mapChildren(parent, (side) => {
    if (isPlan(side)) return side;
    meetsDate ||=
      isTemporal(bound.typeOf(side)) || (side.kind === 'literal' && Boolean(parseMoment(String(side.value))));
    return side;
  });
  return meetsDate;
}

function isWritten(value: Scalar | undefined): value is string {
  return typeof value === 'string' && value.trim() !== '';
}

function holdsWrittenDates({ column: { type, profile } }: Stored): boolean {
  const texts = type === 'text' ? (profile?.frequent ?? []).map(({ value }) => value).filter(isWritten) : [];
  return texts.filter((text) => WRITTEN_DATE.test(text)).length > texts.length / 2;
}

function numberForm({ column: { type, profile } }: Stored): Form | undefined {
  if (!profile || (type !== 'integer' && type !== 'real')) return undefined;
  return numberForms.find(
    ({ range: [low, high] }) => Number(profile.min) >= low && Number(profile.max) <= high,
  );
}

export async function* otherDates(subject: Subject): AsyncIterable<Fault> {
  for (const { stored, value } of storedColumns(subject)) {
    const isText = holdsWrittenDates(stored);
    if (!isText && !numberForm(stored)) continue;
    const matters = (parent: PlanNode, path: Path): boolean =>
      isTakenAsDate(subject, parent, path) || (isText && isOrdered(parent, path));
    if (!withConverted(subject, stored, { matters, convert: (each) => ({ ...each }) })) continue;

    const all = isText ? await valuesIn(subject, stored) : undefined;
    const texts = all?.values.map(([text]) => text).filter(isWritten) ?? [];
    const form = all ? (all.complete ? textForm(texts) : undefined) : numberForm(stored);
    const plan = form && withConverted(subject, stored, { matters, convert: form.convert });
    const example = shown(texts[0] ?? stored.column.profile?.max);
    yield {
      kind: 'date-affinity',
      message: `${nameOf(stored.id)} holds dates such as ${example}, which the database takes for ${isText ? 'text' : 'numbers'} and not for dates.`,
      doubt: true,
      fix: form &&
        plan && {
          label: `Read it as ${form.words}`,
          plan,
          reading: `${subject.words(value)} is read as ${form.words}.`,
        },
    };
  }
}
