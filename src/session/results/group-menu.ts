/** What a click on one group of a summary offers: to narrow to it, or to break it down. */
import type { Catalog } from '../../engine/catalog/catalog.ts';
import { isUnique } from '../../engine/catalog/lookup.ts';
import { namingColumns } from '../../engine/catalog/naming.ts';
import type { Cell } from '../../engine/ports.ts';
import { spread, tableAt } from '../../engine/query/fields.ts';
import { inGroup } from '../../engine/query/in-group.ts';
import { binWidth } from '../../engine/query/lower/bins.ts';
import { oneOf } from '../../engine/query/normal.ts';
import { siteAt } from '../../engine/query/options/additions.ts';
import { menu, option, variants, type Menu, type Then } from '../../engine/query/options/menu.ts';
import { groupOptions } from '../../engine/query/options/values.ts';
import { datesNamed, periodAround } from '../../engine/query/periods.ts';
import { periodUnits, type Expr, type Node, type Pipeline } from '../../engine/query/query.ts';
import type { Edit } from '../../engine/query/refine.ts';
import { is, keeping, literal } from '../../engine/query/tree.ts';
import { lastSummary } from './meanings.ts';

function inBin(bins: Node<'bins'>, cell: Cell, catalog: Catalog): Expr[] {
  const { of: left, edges } = bins;
  const start = parseFloat(String(cell));
  const end =
    edges.length > 1 ? edges[edges.indexOf(start) + 1] : Number((start + binWidth(bins, catalog)).toFixed(9));
  const bound = (op: '>=' | '<', edge: number | undefined): Expr[] =>
    Number.isFinite(edge) ? [{ kind: 'compare', op, left, right: literal(edge!) }] : [];
  return [...bound('>=', start), ...bound('<', end)];
}

/** As a person would say them: a date in its period, and a row by its name where no other has it. */
export function testsFor(group: Expr, cells: readonly Cell[], catalog: Catalog): Expr[] {
  const [cell = null] = cells;
  if (is(group, 'bins') && cell !== null) return inBin(group, cell, catalog);
  if (is(group, 'period') && cell !== null) {
    const dates = group.unit === 'week' ? periodAround(String(cell), 'week') : datesNamed(String(cell));
    return [oneOf(group.of, [dates])];
  }
  const values = spread(catalog, group, 'group');
  const tests = values.map((value, at) => inGroup(value, cells[at] ?? null, catalog));
  if (!is(group, 'rows')) return tests;
  const table = tableAt(catalog, group);
  const names = namingColumns(table).map(({ name }) => name);
  const at = values.findIndex(
    (value) => is(value, 'column') && names.includes(value.column) && isUnique(table, [value.column]),
  );
  return at >= 0 && cells[at] !== null ? [tests[at]!] : tests;
}

/** `cells` are those of `groupValues`. */
export function groupMenu(pipeline: Pipeline, cells: readonly Cell[], name: string, catalog: Catalog): Menu {
  const { at, summary } = lastSummary(pipeline);
  const [groups, left] = [summary!.by, [...cells]];
  const tests = groups.flatMap((group) =>
    testsFor(group, left.splice(0, spread(catalog, group, 'group').length), catalog),
  );
  const narrowed: Edit = {
    op: 'replace',
    path: ['stages'],
    node: pipeline.stages.toSpliced(at, 0, ...keeping(tests)),
  };
  const period = groups.find((group) => is(group, 'period'));
  const place = period ? groups.indexOf(period) : 0;
  const regroup: Then = (node) => ({
    edits: [narrowed, { op: 'replace', path: ['stages', at + 1, 'by', place], node }],
  });
  const site = siteAt(catalog, pipeline, at);
  const finer = period ? periodUnits.slice(periodUnits.indexOf(period.unit) + 1) : [];
  const breakdowns = (): Menu =>
    menu(
      'Break it down by',
      variants(
        site,
        finer.map((unit) => ({ ...period!, unit })),
        regroup,
      ),
      groupOptions(site, regroup),
    );
  return menu(
    name,
    option('Narrow to it', () => ({ edits: [narrowed] })),
    option('Break it down', breakdowns),
  );
}
