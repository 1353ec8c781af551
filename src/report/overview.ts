/** A first board for any data, from the roles of its columns: totals, their trend, the largest categories and what is odd. */
import type { Catalog } from '../engine/catalog/catalog.ts';
import { storedColumn } from '../engine/query/fields.ts';
import { normalise } from '../engine/query/normal.ts';
import type { Expr, PeriodUnit, Query } from '../engine/query/query.ts';
import { sortOf } from '../engine/query/sorts.ts';
import { is, rowsOf } from '../engine/query/tree.ts';
import { same } from '../engine/sql/plan/walk.ts';
import { subjectsOf, type Subject } from '../engine/suggest/subjects.ts';
import { capitalised } from '../engine/text/wording.ts';
import type { Tile } from './board.ts';
import { clockOfTable } from './clock.ts';
import { faultIn } from './scope.ts';

interface Said {
  readonly said: string;
  readonly measure: Expr;
}

const most = { totals: 4, categories: 4 };
/** The longest span, in days, that each unit draws well. */
const spans: readonly [PeriodUnit, number][] = [
  ['day', 45],
  ['week', 120],
  ['month', 6 * 366],
  ['quarter', 12 * 366],
];

function trendGroup(clock: Expr, catalog: Catalog): { group: Expr; unit: PeriodUnit } {
  if (!is(clock, 'column') || sortOf(catalog, clock) !== 'date') return { group: clock, unit: 'year' };
  const { min, max, distinct = Infinity } = storedColumn(catalog, clock).profile ?? {};
  const days = (Date.parse(String(max).slice(0, 10)) - Date.parse(String(min).slice(0, 10))) / 86_400_000;
  // Monthly figures would leave most weeks empty.
  const gap = days / Math.max(1, distinct - 1);
  const isFineEnough = (unit: PeriodUnit): boolean =>
    !(gap > { day: 3, week: 8, month: 32, quarter: 93, year: Infinity }[unit]);
  const [unit = 'year'] = spans.find(([each, longest]) => !(days > longest) && isFineEnough(each)) ?? [];
  return { group: { kind: 'period', unit, of: clock }, unit };
}

function totalsOf({ table, figures, counted, owners }: Subject): Said[] {
  const count = ({ many, of }: Pick<Subject['owners'][number], 'many' | 'of'>): Said => ({
    said: many,
    measure: { kind: 'count', of },
  });
  const thing = counted ?? owners.find(({ isNamed }) => !isNamed);
  const rows = count(thing ?? { many: 'rows', of: rowsOf(table) });
  const [lead, ...others] = figures;
  if (!lead?.adds) return [rows, ...figures];
  const average: Said =
    thing?.of.kind === 'rows' && thing.of.table === table && lead.isOfRow
      ? { said: `average ${lead.words}`, measure: { kind: 'aggregate', fn: 'avg', of: lead.of } }
      : {
          said: `${lead.words} per ${thing?.one ?? 'row'}`,
          measure: { kind: 'arithmetic', op: '/', left: lead.measure, right: rows.measure },
        };
  const entities = owners.filter(({ of, isNamed }) => is(of, 'column') && isNamed).map(count);
  const second = others.filter(({ adds }) => adds).slice(0, 1);
  return [
    lead,
    rows,
    ...second,
    ...entities.slice(0, 1),
    average,
    ...others.filter((each) => each !== second[0]),
  ];
}

/** Tiles of a row share its width. */
const widthAmong = (count: number): Tile['width'] => ([12, 6, 4, 3] as const)[count - 1] ?? 3;

/** None where there is no table to look at. */
export function overviewTiles(catalog: Catalog): Tile[] {
  const [subject] = subjectsOf(catalog);
  if (!subject) return [];
  const { table } = subject;
  const summary = (measure: Expr, ...by: Expr[]): Query =>
    normalise({ kind: 'pipeline', table, stages: [{ kind: 'summarise', measures: [measure], by }] }, catalog);
  const tile = (kind: 'answer' | 'why', title: string, query: Query, width: Tile['width']): Tile => ({
    id: crypto.randomUUID(),
    kind,
    title: capitalised(title),
    query,
    width,
  });

  const totals = totalsOf(subject)
    .filter(({ measure }) => !faultIn(summary(measure), catalog))
    .slice(0, most.totals);
  const [{ said, measure } = { said: 'rows', measure: { kind: 'count', of: rowsOf(table) } as Expr }] =
    totals;
  const clock = clockOfTable(table, catalog);
  const groups = [
    ...subject.groups,
    ...subject.owners
      .filter(({ isNamed }) => isNamed)
      .sort((a, b) => a.size - b.size)
      .map(({ one, of }) => ({ words: one, of })),
  ]
    .filter(({ words }, at, all) => all.findIndex((other) => other.words === words) === at)
    .filter(({ of }) => !faultIn(summary(measure, of), catalog))
    .filter(({ of }) => !same(of, clock))
    .slice(0, most.categories);
  const trend = clock && trendGroup(clock, catalog);
  const isOdd = groups.length % 2 === 1;

  return [
    ...totals.map((each) => tile('answer', each.said, summary(each.measure), widthAmong(totals.length))),
    ...(trend
      ? [
          tile('answer', `${said} by ${trend.unit}`, summary(measure, trend.group), 6),
          tile('why', 'Where the latest change came from', summary(measure, trend.group), 6),
        ]
      : []),
    ...groups.map(({ words, of }) => tile('answer', `${said} by ${words}`, summary(measure, of), 6)),
    {
      id: crypto.randomUUID(),
      kind: 'oddities',
      title: 'What is odd in the data',
      table,
      width: isOdd ? 6 : 12,
    },
  ];
}
