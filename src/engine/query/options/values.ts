/** The values and groups that a stage can see. */
import type { Catalog } from '../../catalog/catalog.ts';
import { namingColumns } from '../../catalog/naming.ts';
import { isQuantity, roleOf } from '../../catalog/roles.ts';
import { capitalised, spoken } from '../../text/wording.ts';
import { isCarried } from '../check.ts';
import { columnIn, formulasOf, rivalKeys, storedColumn, tableAt } from '../fields.ts';
import { cycleParts, periodUnits, type Expr, type Field, type Place } from '../query.ts';
import { isMeasure, sortOf, type Sort } from '../sorts.ts';
import { figure, is, isField } from '../tree.ts';
import { menu, option, variants, type Menu, type Option, type Site, type Step, type Then } from './menu.ts';

/** The tables that keys connect to `home`, first those of which it has one row, each in every role that it has. */
function placesAround(catalog: Catalog, home: string): Place[] {
  const names = new Set([home]);
  for (const goesDown of [false, true])
    for (const near of names)
      for (const { from, to } of catalog.joins)
        if (from.table === near || (goesDown && to.table === near)) names.add(from.table).add(to.table);
  return [...names].flatMap((table) => {
    const keys = rivalKeys(catalog, table).map(({ from }) => ({
      table: from.table,
      column: from.columns[0]!,
    }));
    const isClear = table === home || keys.every((key) => key.table === table);
    const places = [...(isClear ? [{ table }] : []), ...keys.map((via) => ({ table, via }))];
    return tableAt(catalog, { table }).hidden ? [] : places;
  });
}

export function fieldsAt({ catalog, sight }: Site): Field[] {
  return placesAround(catalog, sight.table).flatMap((place): Field[] => {
    const table = tableAt(catalog, place);
    const isKey = (column: (typeof table.columns)[number]): number =>
      Number(roleOf(table, column, catalog) === 'identifier');
    const columns = table.columns.filter(({ hidden }) => !hidden).sort((a, b) => isKey(a) - isKey(b));
    const named = formulasOf(catalog).filter((formula) => formula.table === table.name);
    return [
      { kind: 'rows', ...place },
      ...named.map(({ name }): Field => ({ kind: 'named', ...place, name })),
      ...columns.map(({ name }) => columnIn(place, name)),
    ];
  });
}

export function valuesAt(site: Site, ...sorts: Sort[]): Expr[] {
  const { groups, figures } = site.sight;
  const fields = fieldsAt(site).filter((field) => !isMeasure(site.catalog, field));
  const all = groups
    ? [...figures.map((_, at) => figure(at + 1)), ...groups.filter((group) => !isField(group))]
    : [];
  all.push(...fields.filter((field) => !groups || isCarried(groups, field)));
  return all.filter((value) => sorts.length === 0 || sorts.includes(sortAt(site, value)));
}

export const sortAt = ({ catalog, sight }: Site, expr: Expr): Sort => sortOf(catalog, expr, sight.figures);

/** Whether it is a number that measures something, and is no key, code or year. */
export function measuresSomething(site: Site, expr: Expr): boolean {
  if (expr.kind !== 'column') return sortAt(site, expr) === 'number' && !is(expr, 'cycle');
  return isQuantity(tableAt(site.catalog, expr), storedColumn(site.catalog, expr), site.catalog);
}

export const quantitiesAt = (site: Site): Expr[] =>
  valuesAt(site).filter((it) => measuresSomething(site, it));

/** Fields stand under the name of their table. */
export function choices({ phrases, catalog }: Site, values: readonly Expr[], then: Then): Option[] {
  return values.map((value) => {
    const label =
      value.kind === 'column' ? spoken(value.column) : is(value, 'named') ? value.name : undefined;
    const owner = isField(value) && catalog.tables.length > 1 && { ...value, kind: 'rows' as const };
    const group = owner ? capitalised(phrases.text(owner)) : undefined;
    return option(label ?? phrases.text(value), () => then(value), group);
  });
}

export function datePartOptions(site: Site, of: Expr, then: Then): Option[] {
  const periods = periodUnits.map((unit): Expr => ({ kind: 'period', unit, of }));
  return variants(site, [...periods, ...cycleParts.map((part): Expr => ({ kind: 'cycle', part, of }))], then);
}

export function durationOption(site: Site, then: Then): Option[] {
  const dates = valuesAt(site, 'date');
  const until = (left: Expr): Menu => {
    const ends = [...dates.filter((date) => date !== left), { kind: 'now' } as const];
    return menu(
      'To',
      choices(site, ends, (right) => then({ kind: 'duration', unit: 'day', left, right })),
    );
  };
  return dates.length > 0
    ? [option('days between two dates', () => menu('From', choices(site, dates, until)))]
    : [];
}

/** A date is grouped by its periods, and a quantity by its ranges. */
export function groupOptions(site: Site, then: Then): Option[] {
  function cut(of: Expr): Step {
    const each = option('each value', () => then(of));
    if (sortAt(site, of) === 'date') return menu('Period', datePartOptions(site, of, then), each);
    const ranges = option('ranges', () => then({ kind: 'bins', of, edges: [] }));
    return measuresSomething(site, of) ? menu('Group by', ranges, each) : then(of);
  }
  // Nothing tells the rows of a flat file apart, so they make no groups.
  const isGroup = (value: Expr): boolean =>
    !is(value, 'rows') ||
    site.catalog.joins.length > 0 ||
    namingColumns(tableAt(site.catalog, value)).length > 0;
  return [...choices(site, valuesAt(site).filter(isGroup), cut), ...durationOption(site, cut)];
}
