/** Controls for the values that a select outputs, groups and sorts by. */
import type { Catalog, Column } from '../catalog/catalog.ts';
import { isKey, isQuantity } from '../catalog/roles.ts';
import { holdsDates } from '../catalog/contents.ts';
import { nounFor, spoken } from '../text/wording.ts';
import type { BoundPlan } from '../sql/plan/bound.ts';
import { aggregate } from '../sql/plan/build.ts';
import type { AggregateExpr, Expr, Select } from '../sql/plan/schema.ts';
import { isNumeric } from '../sql/plan/types.ts';
import { collect, same, type Path } from '../sql/plan/walk.ts';
import type { Change, Choice, Control } from './controls.ts';
import { byRows, byValue, type Grouping } from './groupings.ts';
import { columnsAt, hasAggregate, localised, tablesOf, withinReach, type Place } from './sources.ts';
import { isGrouped, valuesOf } from '../sql/plan/select-parts.ts';
import { aggregateWords, formulasOf, labelOf } from './wording.ts';

/** One select of a bound plan. */
export interface Site {
  readonly select: Select;
  readonly at: Path;
  readonly bound: BoundPlan;
  readonly catalog: Catalog;
}

export interface Option {
  readonly label: string;
  readonly group: string;
  readonly expr: Expr;
  readonly stored?: Column;
}

const grains = ['year', 'quarter', 'month', 'week', 'day'] as const;
const mostOptions = 300;

export function choice(
  { at }: Site,
  { label, group }: { label: string; group?: string },
  change: Change,
): Choice {
  return { label, ...(group && { group }), edit: { ...change, at } };
}

export function columnOptions(
  places: readonly Place[],
  fits: (column: Column, place: Place) => boolean,
): Option[] {
  const options = places.flatMap((place) =>
    columnsAt(place)
      .filter(({ stored }) => stored.type !== 'blob' && fits(stored, place))
      .map(({ expr, stored }) => ({ label: spoken(stored.name), group: place.table.name, expr, stored })),
  );
  return options.slice(0, mostOptions);
}

/** Numbers to add up, from the select's own tables. */
function quantityOptions({ select, catalog }: Site): Option[] {
  const places = tablesOf(select, catalog);
  const measures = formulasOf(catalog, 'measure')
    .filter(({ table, expr }) => places.some((place) => place.table.name === table) && !hasAggregate(expr))
    .map(({ name, table, expr }) => ({ label: name, group: table, expr: localised(expr, select, catalog) }));
  return [...measures, ...columnOptions(places, (column, { table }) => isQuantity(table, column, catalog))];
}

/** What could be shown beside the select's outputs. */
export function outputOptions(site: Site): Option[] {
  const { select, catalog } = site;
  if (!isGrouped(select)) return columnOptions(withinReach(select, catalog), () => true);
  const figures = quantityOptions(site).flatMap((option) =>
    (['sum', 'avg'] as const).map((fn) => ({
      label: `${aggregateWords[fn]} ${option.label}`,
      group: option.group,
      expr: aggregate(fn, option.expr),
    })),
  );
  // A left join's row of NULLs would count as one.
  const countsTruly = !select.joins?.some(({ type }) => type === 'left');
  return [
    ...(countsTruly ? [{ label: countLabel(site), group: '', expr: aggregate('count') }] : []),
    ...figures,
  ];
}

/** The one condition inside a measure, as "status is paid" is in the percentage of paid orders. */
export function ownFilterOf(term: Expr): Expr | undefined {
  const [first, ...others] = collect(term, 'aggregate').flatMap(({ filter }) => filter ?? []);
  return others.every((other) => same(other, first)) ? first : undefined;
}

export function outputControls(term: Expr, site: Site): Control[] {
  const name = ownFilterOf(term) && valuesOf(site.select).find(({ expr }) => same(expr, term))?.name;
  if (name) return [{ name: 'Measure', label: spoken(name) }];
  if (term.kind === 'aggregate' && term.args.length <= 1 && !term.filter)
    return aggregateControls(term, site);
  const isFree = term.kind === 'column' && !isGrouped(site.select);
  const choices = isFree ? replacements(term, outputOptions(site), site) : undefined;
  return [{ name: 'Column', label: labelOf(term, site.bound, site.catalog), choices }];
}

/** A term in the words of its own controls, so that a sort is seen to be by what is shown. */
export function termLabel(term: Expr, site: Site): string {
  if (term.kind === 'bucket') return `${term.unit} of ${labelOf(term.operand, site.bound, site.catalog)}`;
  return outputControls(term, site)
    .map(({ label }) => label)
    .join(' ');
}

function countLabel({ select }: Site): string {
  const { from, joins = [] } = select;
  return `number of ${from?.kind === 'table' && joins.length === 0 ? nounFor(from.table).many : 'rows'}`;
}

function replacements(term: Expr, options: readonly Pick<Option, 'label' | 'expr'>[], site: Site): Choice[] {
  return options
    .filter(({ expr }) => !same(expr, term))
    .map((option) => choice(site, option, { kind: 'replace-term', from: term, to: option.expr }));
}

function aggregateControls(term: AggregateExpr, site: Site): Control[] {
  const { select, bound, catalog } = site;
  const [value] = term.args;
  if (!value)
    return [
      { name: 'Measure', label: countLabel(site), choices: replacements(term, outputOptions(site), site) },
    ];

  const words = new Map<string, string>(Object.entries(aggregateWords));
  const label = words.get(term.distinct ? `${term.fn}-distinct` : term.fn);
  if (!label) return [{ name: 'Measure', label: labelOf(term, bound, catalog) }];
  const calculations = [...words]
    .filter(([fn]) => isNumeric(bound.typeOf(value)) || !['sum', 'avg', 'median'].includes(fn))
    .map(([fn, text]) => ({
      label: text,
      expr: fn === 'count-distinct' ? { ...aggregate('count', value), distinct: true } : aggregate(fn, value),
    }));
  const anyColumns = columnOptions(
    tablesOf(select, catalog),
    (column) => term.fn === 'count' || holdsDates(column),
  );
  const takesAny = ['count', 'min', 'max'].includes(term.fn);
  const values = [...(term.fn === 'count' ? [] : quantityOptions(site)), ...(takesAny ? anyColumns : [])];
  const ofOthers = values.map((option) => ({ ...option, expr: { ...term, args: [option.expr] } }));
  return [
    {
      name: 'Calculation',
      label: label === 'total' && /total/.test(labelOf(value, bound, catalog)) ? 'sum of' : label,
      choices: replacements(term, calculations, site),
    },
    { name: 'Column', label: labelOf(value, bound, catalog), choices: replacements(term, ofOthers, site) },
  ];
}

/** What the select could be grouped by, in place of the keys `from`. */
export function groupingChoices(from: readonly Expr[], site: Site): Choice[] {
  const { select, catalog } = site;
  const places = withinReach(select, catalog);
  const isCategory = (column: Column, { table }: Place): boolean =>
    !isKey(table, column, catalog) && column.type !== 'real';
  const options: (Grouping & { label: string; group: string })[] = [
    ...places
      .filter(({ table }) => catalog.joins.some(({ to }) => to.table === table.name))
      .map((place) => ({ ...byRows(place), label: nounFor(place.table.name).one, group: 'Tables' })),
    ...columnOptions(places, isCategory).map(({ label, group, expr, stored }) =>
      stored && holdsDates(stored)
        ? { ...byValue({ kind: 'bucket', unit: 'month', operand: expr }), label: `month of ${label}`, group }
        : { ...byValue(expr), label, group },
    ),
  ];
  return options
    .filter(({ to }) => !to.every((key) => select.groupBy?.some((other) => same(other, key))))
    .map(({ to, shown, ...option }) => choice(site, option, { kind: 'grouping', from, to, shown }));
}

export function groupingControls(keys: readonly Expr[], rowsOf: Place | undefined, site: Site): Control[] {
  const { bound, catalog } = site;
  const choices = groupingChoices(keys, site);
  const [key] = keys;
  if (rowsOf || !key) return [{ name: 'Grouping', label: nounFor(rowsOf?.table.name ?? '').one, choices }];
  if (key.kind !== 'bucket') return [{ name: 'Grouping', label: labelOf(key, bound, catalog), choices }];
  const units = grains.map((unit) => ({ label: unit, expr: { ...key, unit } }));
  return [
    { name: 'Period', label: key.unit, choices: replacements(key, units, site) },
    { name: 'Grouping', label: `of ${labelOf(key.operand, bound, catalog)}`, choices },
  ];
}
