/** Controls for the conditions of a select. */
import type { Column } from '../catalog/catalog.ts';
import { isKey } from '../catalog/roles.ts';
import { holdsDates } from '../catalog/contents.ts';
import { and, literal } from '../sql/plan/build.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { isNumeric, isTemporal } from '../sql/plan/types.ts';
import { same } from '../sql/plan/walk.ts';
import { conditionOf, inputFor, pathOfValue, testOf, type Operator, type Test } from './conditions.ts';
import type { Choice, Control } from './controls.ts';
import { inPeriod, periodsBetween, type PeriodTest } from './periods.ts';
import { hasAggregate, localised, storedColumn, withinReach } from './sources.ts';
import { choice, columnOptions, type Site } from './term-controls.ts';
import { formulasOf, labelOf, operatorLabel } from './wording.ts';

const mostPeriods = 60;
const forAny: readonly Operator[] = ['=', '<>', 'null', 'not-null'];
const forOrdered: readonly Operator[] = ['>', '>=', '<', '<=', 'between', 'not-between'];
const forText: readonly Operator[] = ['contains', 'not-contains', 'starts', 'ends'];

/** A first test of a column, which keeps some rows and is meant to be changed. */
function startingTest(subject: Expr, stored: Column | undefined): Test {
  const { min = null, frequent = [] } = stored?.profile ?? {};
  if (stored && holdsDates(stored) && typeof min === 'string') {
    return { subject, op: '>=', values: [literal(min.slice(0, 10), 'date')] };
  }
  if (typeof min === 'number') return { subject, op: '>=', values: [literal(min)] };
  const commonest = frequent.find(({ value }) => value !== null);
  return commonest
    ? { subject, op: '=', values: [literal(commonest.value)] }
    : { subject, op: 'not-null', values: [] };
}

/** Filters on other columns, and the catalog's own, in place of `from`. */
export function filterChoices(from: Expr | undefined, site: Site): Choice[] {
  const { select, catalog } = site;
  const places = withinReach(select, catalog);
  const named = formulasOf(catalog, 'filter')
    .filter(({ table }) => places.some((place) => place.table.name === table))
    .map(({ name, table, expr }) =>
      choice(
        site,
        { label: name, group: table },
        { kind: 'filter', from, to: localised(expr, select, catalog) },
      ),
    );
  const columns = columnOptions(
    places,
    (column, { table, distance }) => distance === 0 || !isKey(table, column, catalog),
  );
  return [
    ...named,
    ...columns.map((option) =>
      choice(site, option, {
        kind: 'filter',
        from,
        to: conditionOf(startingTest(option.expr, option.stored)),
      }),
    ),
  ];
}

export function periodControls({ subject, grain, name, bounds }: PeriodTest, site: Site): Control[] {
  const { select, bound, catalog } = site;
  const from = and(...bounds);
  const { min, max } = storedColumn(subject, select, catalog)?.profile ?? {};
  const dates = columnOptions(withinReach(select, catalog), holdsDates).filter(
    ({ expr }) => !same(expr, subject),
  );
  const operators = [
    { label: operatorLabel('>=', true), to: bounds[0] },
    { label: operatorLabel('<', true), to: { ...bounds[0], op: '<' } as Expr },
    { label: 'is not in', to: { kind: 'not', operand: from } as const },
  ];
  return [
    {
      name: 'Column',
      label: labelOf(subject, bound, catalog),
      choices: dates.map((option) =>
        choice(site, option, { kind: 'filter', from, to: inPeriod(option.expr, name) }),
      ),
    },
    {
      name: 'Operator',
      label: grain === 'day' ? 'is on' : 'is in',
      choices: operators.map(({ label, to }) => choice(site, { label }, { kind: 'filter', from, to })),
    },
    {
      name: 'Period',
      label: name,
      choices: periodsBetween(min, max, grain, mostPeriods)
        .filter((other) => other !== name)
        .map((label) => choice(site, { label }, { kind: 'filter', from, to: inPeriod(subject, label) })),
      input: { type: 'text', value: name, edit: { kind: 'period', filter: from, subject, at: site.at } },
    },
  ];
}

export function filterControls(condition: Expr, site: Site): Control[] {
  const { select, bound, catalog } = site;
  const test = testOf(condition);
  if (!test) return [{ name: 'Filter', label: labelOf(condition, bound, catalog) }];

  const stored = storedColumn(test.subject, select, catalog);
  const type = bound.typeOf(test.subject);
  const onDates = isTemporal(type) || (stored !== undefined && holdsDates(stored));
  const to = (label: string, next: Test): Choice =>
    choice(site, { label }, { kind: 'filter', from: condition, to: conditionOf(next) });

  const [known = startingTest(test.subject, stored).values[0] ?? literal(isNumeric(type) ? 0 : '')] =
    test.values;
  const isOrdered = onDates || isNumeric(type) || test.subject.kind === 'bucket';
  const operators = [...forAny, ...(isOrdered ? forOrdered : type === 'text' ? forText : [])]
    .filter((op) => op !== test.op)
    .map((op) => {
      const keepsList = (op === '=' || op === '<>') && (test.op === '=' || test.op === '<>');
      const values = keepsList || (op.endsWith('between') && test.values.length > 1) ? test.values : [known];
      return to(operatorLabel(op, onDates), { ...test, op, values });
    });

  const frequent = stored && !isOrdered ? (stored.profile?.frequent ?? []) : [];
  const picksText = type === 'text' && !onDates && (test.op === '=' || test.op === '<>');
  const column = picksText && test.subject.kind === 'column' ? bound.originOf(test.subject) : undefined;
  const values = test.values.map((value, index): Control => {
    const before = index === 0 ? '' : test.op.endsWith('between') ? 'and ' : 'or ';
    const label = before + labelOf(value, bound, catalog);
    if (value.kind !== 'literal' && value.kind !== 'relativeTime') return { name: 'Value', label };
    const choices = frequent
      .filter(
        (other) =>
          other.value !== null &&
          !test.values.some((own) => own.kind === 'literal' && own.value === other.value),
      )
      .map((other) =>
        to(String(other.value), { ...test, values: test.values.with(index, literal(other.value)) }),
      );
    const input = {
      type: inputFor(value, bound),
      value: value.kind === 'literal' ? String(value.value ?? '') : '',
      edit: {
        kind: 'value',
        filter: condition,
        operand: pathOfValue(condition, index),
        at: site.at,
      } as const,
      ...(column && { column }),
    };
    return { name: 'Value', label, input, ...(choices.length > 0 && { choices }) };
  });

  const subjects = hasAggregate(condition) ? undefined : filterChoices(condition, site);
  return [
    { name: 'Column', label: labelOf(test.subject, bound, catalog), choices: subjects },
    { name: 'Operator', label: operatorLabel(test.op, onDates), choices: operators },
    ...values,
  ];
}
