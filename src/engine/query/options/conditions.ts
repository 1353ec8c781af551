/** New conditions, and what the subject, the verb and the values of one can become. */
import { yesValues } from '../../catalog/contents.ts';
import { same } from '../../sql/plan/walk.ts';
import { cycleName, Phrases } from '../describe/phrases.ts';
import { storedColumn } from '../fields.ts';
import { membership, negated, oneOf, unique } from '../normal.ts';
import { numberLiteral } from '../notation/parse.ts';
import { datesNamed } from '../periods.ts';
import { comparisons, patterns, type Expr, type Field, type Node } from '../query.ts';
import { is, literal } from '../tree.ts';
import {
  menu,
  option,
  typedNumber,
  variants,
  type Menu,
  type Option,
  type Site,
  type Step,
  type Then,
} from './menu.ts';
import { choices, datePartOptions, durationOption, measuresSomething, sortAt, valuesAt } from './values.ts';

const mostYears = 12;
const recent: readonly Node<'relative'>[] = [
  ...(['year', 'quarter', 'month', 'week', 'day'] as const).flatMap((unit) =>
    [0, -1].map((start) => ({ kind: 'relative' as const, unit, start, end: start + 1 })),
  ),
  ...[-7, -30, -90].map((start) => ({ kind: 'relative', unit: 'day', start, end: 0, moving: true }) as const),
];

export function subjectOf(test: Expr | undefined): Expr | undefined {
  return is(test, 'compare')
    ? test.left
    : is(test, 'between', 'in', 'like', 'empty', 'yes')
      ? test.of
      : undefined;
}

function constantsOf(test: Expr): readonly Expr[] {
  if (test.kind === 'between') return [test.low, test.high];
  if (test.kind === 'like') return [literal(test.text)];
  return test.kind === 'compare' ? [test.right] : test.kind === 'in' ? test.values : [];
}

export function textMenu(then: Then<string>): Menu {
  return { name: 'Text', options: [], input: { hint: 'Any text', read: then } };
}

/** What `subject` can be compared with. */
export function constantMenu(site: Site, subject: Expr, then: Then, name = 'Value'): Menu {
  const sort = sortAt(site, subject);
  const stored = subject.kind === 'column' ? storedColumn(site.catalog, subject) : undefined;
  const others = valuesAt(site, sort).filter((value) => !same(value, subject));
  const another =
    others.length > 0 && option('another column', () => menu('Column', choices(site, others, then)), 'Or');
  if (sort === 'date') {
    const [first = 1, last = 0] = [stored?.profile?.min, stored?.profile?.max].map((end) =>
      parseInt(String(end)),
    );
    const years = Array.from({ length: mostYears }, (_, back) => last - back).filter(
      (year) => year >= Math.max(first, 1000),
    );
    const periods = [...years.map((year) => datesNamed(String(year))), ...recent, { kind: 'now' } as const];
    const read = (text: string): Step => then(datesNamed(text.trim().replace(/[- ]?q/i, '-Q')));
    return {
      ...menu(name, variants(site, periods, then), another),
      input: { hint: '2024, 2024-Q1, 2024-03-31', read },
    };
  }
  const isAmount = measuresSomething(site, subject);
  const isText = sort !== 'number' || (stored?.type === 'text' && !isAmount);
  const names = Array.from({ length: 13 }, (_, value) => {
    const label = is(subject, 'cycle') && cycleName(subject, value);
    return label ? [option(label, () => then(literal(value)))] : [];
  });
  const held = unique([
    ...(stored?.profile?.frequent.map(({ value }) => value) ?? []),
    ...(stored?.values ?? []),
  ]);
  const average: Expr = { kind: 'overall', of: { kind: 'aggregate', fn: 'avg', of: subject }, within: [] };
  const options = isAmount
    ? [option('the average', () => then(average))]
    : held.flatMap((value) =>
        value === null || value === '' ? [] : option(String(value), () => then(literal(value))),
      );
  const read = (text: string): Step => then(isText ? literal(text) : numberLiteral(typedNumber(text)));
  const column =
    isText && subject.kind === 'column' ? { table: subject.table, column: subject.column } : undefined;
  return {
    ...menu(name, names.flat(), options, another),
    input: { hint: isText ? 'Any text' : 'A number', column, read },
  };
}

/** Each verb keeps the values that it can use, and asks for those that it lacks. */
export function verbOptions(site: Site, of: Expr, old: Expr | undefined, then: Then): Option[] {
  const sort = sortAt(site, of);
  const known = old ? constantsOf(old) : [];
  const given = (at: number, next: Then, name?: string): Step =>
    known[at] ? next(known[at]) : constantMenu(site, of, next, name);
  const some = known[0] ?? (sort === 'date' ? datesNamed('2000') : literal(''));
  const withOpposite = (test: Expr): Expr[] => [test, negated(test)];
  const isFlag = of.kind === 'column' && yesValues(storedColumn(site.catalog, of)) !== undefined;
  const ops = comparisons.slice(0, isFlag ? 0 : sort === 'text' ? 2 : undefined);
  const verbs: Expr[] = [
    ...(isFlag ? withOpposite({ kind: 'yes', of }) : []),
    ...ops.map((op): Expr => ({ kind: 'compare', op, left: of, right: some })),
    ...(ops.length > 2 ? withOpposite({ kind: 'between', of, low: some, high: some }) : []),
    ...(sort === 'text' && !isFlag
      ? patterns.flatMap((how) => withOpposite({ kind: 'like', of, how, text: '' }))
      : []),
    ...withOpposite({ kind: 'empty', of }),
  ];
  return variants(site, verbs, (verb) => {
    const test = verb.kind === 'not' ? verb.of : verb;
    const done: Then = (filled) => then(verb === test ? filled : negated(filled));
    if (test.kind === 'between')
      return given(0, (low) => given(1, (high) => done({ ...test, low, high }), 'Through'), 'From');
    if (test.kind === 'like')
      return known.length === 1 && is(known[0], 'literal')
        ? done({ ...test, text: String(known[0].value) })
        : textMenu((text) => done({ ...test, text }));
    if (test.kind !== 'compare') return then(verb);
    if (is(old, 'in') && (test.op === '=' || test.op === '<>'))
      return then(test.op === '=' ? old : negated(old));
    return given(0, (right) => then({ ...test, right }));
  });
}

export function conditionOn(site: Site, subject: Expr, then: Then): Step {
  if (sortAt(site, subject) === 'test') return then(subject);
  if (subject.kind === 'rows') {
    const has: Expr = { kind: 'has', of: subject };
    return menu(
      'Condition',
      option('has some', () => then(has)),
      option('has none', () => then(negated(has))),
    );
  }
  const verbs = menu('Comparison', verbOptions(site, subject, undefined, then));
  if (measuresSomething(site, subject) || verbs.options[0]?.label === 'is yes') return verbs;
  const values = constantMenu(site, subject, (value) => then(oneOf(subject, [value])));
  const parts = (): Menu =>
    menu('Part', datePartOptions(site, subject, (part) => conditionOn(site, part, then)).slice(5));
  const more = [
    option('another comparison', () => verbs, 'Or'),
    ...(sortAt(site, subject) === 'date' ? [option('a weekday, hour or month', parts, 'Or')] : []),
  ];
  return { ...values, options: [...values.options, ...more] };
}

export function conditionOptions(site: Site, then: Then): Option[] {
  const isOther = (value: Expr): boolean => !is(value, 'rows') || value.table !== site.sight.table;
  const on: Then = (subject) => conditionOn(site, subject, then);
  return [...choices(site, valuesAt(site).filter(isOther), on), ...durationOption(site, on)];
}

export const conditionMenu = (site: Site, then: Then): Menu =>
  menu('Condition', conditionOptions(site, then));

/** The site of a condition on the related rows of a `has`. */
export function siteWithin(site: Site, { of }: Node<'has'>): Site {
  const { table } = of as Field;
  const phrases = new Phrases({ ...site.phrases.setting, home: table });
  return { ...site, sight: { table, figures: [] }, phrases };
}

/** The verb and the values stay where the new subject can have them. `anew` takes the place of the whole condition. */
export function subjectOptions(site: Site, test: Expr, then: Then, anew: Then): Option[] {
  const field = test.kind === 'compare' ? 'left' : 'of';
  const values = membership(test.kind === 'compare' && test.op === '<>' ? negated(test) : test)?.values;
  return choices(site, valuesAt(site, 'text', 'number', 'date', 'label'), (subject) => {
    const [old, sort] = [sortAt(site, subjectOf(test)!), sortAt(site, subject)];
    const kept = { ...test, [field]: subject };
    if (values?.every((value) => is(value, 'literal')) && subject.kind === 'column' && sort !== 'date') {
      const withValue: Then = (right) =>
        then(is(kept, 'compare') ? { ...kept, right } : oneOf(subject, [right]));
      const otherwise = (): Menu => constantMenu(site, subject, withValue);
      return { ...then(kept), needs: { test: oneOf(subject, values), otherwise } };
    }
    const fits = is(test, 'empty') || (old === sort && !is(test, 'yes') && !is(subjectOf(test), 'cycle'));
    return fits ? then(kept) : conditionOn(site, subject, anew);
  });
}
