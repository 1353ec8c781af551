/** The Query for the rows that one figure of a summary was worked out from. */
import type { Catalog } from '../../engine/catalog/catalog.ts';
import { roleOf } from '../../engine/catalog/roles.ts';
import { columnIn, spread, storedColumn, tableAt } from '../../engine/query/fields.ts';
import { inGroup } from '../../engine/query/in-group.ts';
import { negated, unique } from '../../engine/query/normal.ts';
import { shownValues } from '../../engine/query/outputs.ts';
import type { Expr, Field, Pipeline, Query, Stage } from '../../engine/query/query.ts';
import { isMeasure } from '../../engine/query/sorts.ts';
import { collect, is, keeping, ownFields } from '../../engine/query/tree.ts';
import { compact, same } from '../../engine/sql/plan/walk.ts';
import type { Cell } from '../../engine/ports.ts';
import { lastSummary, type Meaning } from './meanings.ts';

/** The indexes of the columns whose cells have rows behind them. */
export function columnsWithRows(query: Query | undefined, meanings: readonly Meaning[] = []): number[] {
  const measures = query?.kind === 'pipeline' ? (lastSummary(query).summary?.measures.length ?? 0) : 0;
  return meanings.flatMap(({ figure = Infinity }, at) => (figure <= measures ? at : []));
}

/** The values that tell the groups of the last summary apart. */
export function groupValues(pipeline: Pipeline, catalog: Catalog): Expr[] {
  return (lastSummary(pipeline).summary?.by ?? []).flatMap((group) => spread(catalog, group, 'group'));
}

/** What a measure is taken of, and the conditions that it adds. A ratio is made of all the group's rows. */
function takenIn(measure: Expr): { core: Expr; tests: Expr[] } {
  if (measure.kind !== 'where') return { core: measure, tests: [] };
  const { core, tests } = takenIn(measure.of);
  return { core, tests: [...tests, measure.test] };
}

/** `cells` are those of `groupValues`. `summed` is the value whose sum the figure is, or rests on. */
export function rowsBehind(
  pipeline: Pipeline,
  figure: number,
  cells: readonly Cell[],
  catalog: Catalog,
): { query: Pipeline; summed?: Expr } {
  const { at, summary } = lastSummary(pipeline);
  const before = pipeline.stages.slice(0, at);
  const { core, tests } = takenIn(summary!.measures[figure - 1]!);
  const value = is(core, 'aggregate', 'percentile') ? core.of : undefined;
  const summed = is(core, 'aggregate') && (core.fn === 'sum' || core.fn === 'avg') ? core.of : undefined;
  const kept = keeping([
    ...groupValues(pipeline, catalog).map((group, index) => inGroup(group, cells[index] ?? null, catalog)),
    ...tests,
    ...(value && !is(value, 'rows') ? [negated({ kind: 'empty', of: value })] : []),
  ]);
  const extras = [...(value ? [value] : []), ...(core.kind === 'rate' ? [core.test] : [])];
  const listing = (
    table: string,
    values: readonly Expr[],
    distinct = false,
  ): { query: Pipeline; summed?: Expr } => {
    const show: Stage = compact({ kind: 'show', values: unique([...values, ...extras]), distinct });
    return { query: { ...pipeline, table, stages: [...before, ...kept, show] }, summed };
  };
  if (before.some(({ kind }) => kind === 'summarise'))
    return listing(pipeline.table, shownValues({ ...pipeline, stages: before }));

  let base = core;
  while (is(base, 'where', 'rate', 'arithmetic') && isMeasure(catalog, base))
    base = base.kind !== 'arithmetic' ? base.of : is(base.left, 'literal') ? base.right : base.left;
  const fields = ownFields(base);
  const home = finest(fields, catalog) ?? { table: pipeline.table };
  const place = compact({ table: home.table, via: (home as Field).via });
  // An order's freight stands on each of its lines, and was taken once.
  const [entity, other] = unique(
    fields.map((field) => is(field, 'column') && storedColumn(catalog, field).per),
  );
  const table =
    place.via || collect(pipeline, 'has').length > 0 || before.some(({ kind }) => kind !== 'keep')
      ? pipeline.table
      : place.table;
  if (entity && other === undefined && summed && isTakenOnce(fields, catalog)) {
    const own = tableAt(catalog, place).columns.filter(
      ({ name, per, hidden }) => name === entity || (per === entity && !hidden),
    );
    return listing(
      table,
      own.map(({ name }) => columnIn(place, name)),
      true,
    );
  }
  return listing(table, [{ kind: 'rows', ...place, whole: true }], !same(place, { table }));
}

function isTakenOnce(fields: readonly Field[], catalog: Catalog): boolean {
  return fields.every(
    (field) =>
      is(field, 'column') &&
      ['amount', 'total'].includes(roleOf(tableAt(catalog, field), storedColumn(catalog, field), catalog)),
  );
}

/** The field whose table no other one's points at. */
function finest(fields: readonly Field[], { joins }: Catalog): Field | undefined {
  const isPointedAt = ({ table }: Field): boolean =>
    joins.some(
      ({ from, to }) =>
        to.table === table && from.table !== table && fields.some((field) => field.table === from.table),
    );
  return fields.find((field) => !isPointedAt(field)) ?? fields[0];
}
