/** Dates that are not stored as ISO text sort wrongly, match no date, and are nothing to a date function. */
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
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2\d{4}$/;
const YEAR_FIRST = /^\d{4}\/\d\d\/\d\d( \d\d:\d\d(:\d\d)?)?$/;

interface Form {
  /** How the column is read, as the reading says it. */
  readonly words: string;
  convert(value: Expr): Expr;
}

function dateOf(year: Expr, month: Expr, day: Expr): Expr {
  return call(
    'date',
    [year, literal('-'), month, literal('-'), day].reduce((a, b) => binary(a, '||', b)),
  );
}

function slice(value: Expr, start: number, length: number): Expr {
  return call('substr', value, literal(start), literal(length));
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

/** The first two numbers of `3/15/2024`, with two digits each. */
function leadingNumbers(value: Expr, mark: string, isPadded: boolean): [Expr, Expr] {
  if (isPadded) return [slice(value, 1, 2), slice(value, 4, 2)];
  const markIn = (text: Expr): Expr => call('instr', text, literal(mark));
  const before = (text: Expr): Expr =>
    call('substr', text, literal(1), binary(markIn(text), '-', literal(1)));
  const padded = (text: Expr): Expr => call('substr', binary(literal('0'), '||', before(text)), literal(-2));
  return [padded(value), padded(call('substr', value, binary(markIn(value), '+', literal(1))))];
}

/** Nothing unless every value has one form, and the data shows which number is the day. */
function textForm(texts: readonly string[]): Form | undefined {
  if (texts.every((text) => YEAR_FIRST.test(text))) {
    const fn = texts.some((text) => text.includes(':')) ? 'datetime' : 'date';
    return {
      words: 'year/month/day',
      convert: (value) => call(fn, call('replace', value, literal('/'), literal('-'))),
    };
  }
  const parts = texts.map((text) => YEAR_LAST.exec(text));
  const mark = parts[0]?.[2];
  if (!mark || parts.some((each) => each?.[2] !== mark)) return undefined;
  const [isDayFirst, isMonthFirst] = [1, 3].map((at) => parts.some((each) => Number(each?.[at]) > 12));
  if (isDayFirst === isMonthFirst) return undefined;
  const isPadded = texts.every((text) => text.length === 'DD/MM/YYYY'.length);
  return {
    words: (isDayFirst ? ['day', 'month', 'year'] : ['month', 'day', 'year']).join(mark),
    convert(value) {
      const [first, second] = leadingNumbers(value, mark, isPadded);
      const year = call('substr', value, literal(-4));
      return isDayFirst ? dateOf(year, second, first) : dateOf(year, first, second);
    },
  };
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
