/** What a Query or its rows may hold that people seldom mean. The fitted weights say how much each counts. */
import type { Outcome } from '../../answer.ts';
import type { Catalog, Role } from '../../catalog/catalog.ts';
import { namingColumns } from '../../catalog/naming.ts';
import { roleOf } from '../../catalog/roles.ts';
import type { Links } from '../../link/links.ts';
import { rowNouns } from '../../link/name-index.ts';
import type { Asked } from '../../link/readings.ts';
import { rivalKeys, storedColumn, tableAt } from '../../query/fields.ts';
import { unique } from '../../query/normal.ts';
import { meaningsAt, shownValues, writtenOut } from '../../query/outputs.ts';
import type { Expr, Node, Query } from '../../query/query.ts';
import {
  collect,
  conjuncts,
  is,
  ownFields,
  partsOf,
  pipelinesOf,
  stagesOf,
  type Part,
} from '../../query/tree.ts';
import { same } from '../../sql/plan/walk.ts';
import { nameWords } from '../../text/name-words.ts';
import { reversedBounds } from '../coverage/bounds.ts';

/** A number or a moment with more values than this makes no useful groups. */
const mostGroups = 60;

/** Words for an end of a scale. "Best" and "oldest" are not, as their end depends on what is measured. */
const ends = { high: /^(highest|largest|biggest|greatest|most)$/, low: /^(lowest|smallest|least|fewest)$/ };

/** The rankings that start from the other end than the only one that the question names. */
function upsideDown(query: Query, { words, cues }: Links): number {
  const said = cues.filter(({ from, to }) => to === from + 1).map(({ from }) => words[from]!.reads);
  const [high, low] = [ends.high, ends.low].map((end) => said.some((word) => end.test(word)));
  const tops = pipelinesOf(query).flatMap((pipeline) => stagesOf(pipeline, 'top'));
  return high === low ? 0 : tops.filter(({ order: [first] }) => first && Boolean(first.down) !== high).length;
}

const plannedDate = /^(due|required|promised|scheduled|planned|expected|estimated|target|deadline)$/;

/** The comparisons that find what is early where the question says late, or the reverse. */
function backToFront(query: Query, { words }: Links): number {
  const says = (form: RegExp): boolean => words.some(({ reads }) => form.test(reads));
  const [late, early] = [says(/^(late|overdue|delayed)$/), says(/^early$/)];
  if (late === early || says(/^(not|n't|never|no|without|excluding|time)$/)) return 0;
  const isPlanned = (side: Expr): boolean =>
    is(side, 'column') && nameWords(side.column).some((word) => plannedDate.test(word));
  const denied = collect(query, 'not').flatMap(partsOf);
  return collect(query, 'compare', 'duration').filter((part) => {
    const { left, right } = part;
    if (isPlanned(left) === isPlanned(right) || ![left, right].every((side) => is(side, 'column', 'now')))
      return false;
    if (denied.includes(part) || (part.kind === 'compare' && (part.op === '=' || part.op === '<>')))
      return false;
    const first = part.kind === 'duration' || part.op.startsWith('<') ? left : right;
    return isPlanned(first) !== late;
  }).length;
}

const journeyEnds = {
  from: /^(from|start|origin|source|departure|pickup)$/,
  to: /^(to|end|destination|arrival|dropoff)$/,
};

/** The places that the question leaves "from" and the Query arrives at, or the reverse. */
function wrongWay(query: Query, { words, values }: Links): number {
  return collect(query, 'compare').filter(({ left, right }) => {
    if (!is(left, 'column') || !is(right, 'literal')) return false;
    const said = values
      .filter((link) => link.values.includes(right.value))
      .map(({ from }) => words[from - 1]?.reads);
    const name = nameWords(left.via?.column ?? left.column);
    const [leaves, arrives] = [journeyEnds.from, journeyEnds.to].map((end) =>
      name.some((word) => end.test(word)),
    );
    const [isFrom, isTo] = [said.includes('from'), said.includes('to')];
    return isFrom !== isTo && leaves !== arrives && isFrom === arrives;
  }).length;
}

/** Where each row is a person, a count of different names takes namesakes for one. */
function countedNames(query: Query, { catalog, links }: Asked): number {
  if (links.words.some(({ reads }) => /^names?$/.test(reads))) return 0;
  return collect(query, 'aggregate').filter(
    ({ fn, of }) =>
      fn === 'distinct' &&
      is(of, 'column') &&
      rowNouns(tableAt(catalog, of), catalog).some(
        (noun) => nameWords(of.column).join(' ') === `${noun} name`,
      ),
  ).length;
}

/** The tables of which one row is picked by its key, and one by its name as well. */
function pickedTwice(tests: readonly Expr[], catalog: Catalog): number {
  const fixed = tests.flatMap((test) =>
    is(test, 'compare') && test.op === '=' && is(test.left, 'column') && is(test.right, 'literal')
      ? test.left
      : [],
  );
  const isKeyOf = (key: Node<'column'>, name: Node<'column'>): boolean =>
    !name.via &&
    catalog.joins.some(
      ({ from, to }) =>
        to.table === name.table &&
        to.columns[0] !== name.column &&
        [from, to].some(({ table, columns }) => table === key.table && columns[0] === key.column),
    ) &&
    rivalKeys(catalog, name.table).length === 0;
  return fixed.filter((name) => isNaming(name, catalog) && fixed.some((key) => isKeyOf(key, name))).length;
}

function isNaming(field: Node<'column'>, catalog: Catalog): boolean {
  return namingColumns(tableAt(catalog, field)).some(({ name }) => name === field.column);
}

/** A key that is called after what it points at, as `depot` for `depots.id`, shows a number where a name is wanted. */
function hidesName({ table, column }: Node<'column'>, catalog: Catalog, { words }: Links): boolean {
  const target = catalog.joins.find(({ from }) => from.table === table && from.columns[0] === column)?.to;
  const isKeyWord = (word: string): boolean => /^(id|code|number|key)s?$/.test(word);
  return (
    target !== undefined &&
    namingColumns(tableAt(catalog, target)).some(({ name }) => !target.columns.includes(name)) &&
    ![...nameWords(column), ...words.map(({ reads }) => reads).filter((word) => word !== 'number')].some(
      isKeyWord,
    )
  );
}

export function oddities(query: Query, asked: Asked): Record<string, number> {
  const { catalog, links } = asked;
  const plays = (expr: Expr, ...roles: Role[]): boolean =>
    expr.kind === 'column' &&
    roles.includes(roleOf(tableAt(catalog, expr), storedColumn(catalog, expr), catalog));
  const summaries = pipelinesOf(query).flatMap((pipeline) => stagesOf(pipeline, 'summarise'));
  const added = collect(query, 'aggregate').filter(({ fn }) => fn === 'sum' || fn === 'avg');
  const tests = pipelinesOf(query).flatMap(({ stages: [first] }) =>
    conjuncts(first?.kind === 'keep' ? first.test : undefined),
  );
  return {
    repeats:
      summaries.filter(({ measures }) => unique(measures).length < measures.length).length +
      collect(query, 'arithmetic', 'duration', 'compare').filter(({ left, right }) => same(left, right))
        .length +
      pickedTwice(tests, catalog),
    upsideDown:
      upsideDown(query, links) +
      backToFront(query, links) +
      wrongWay(query, links) +
      reversedBounds(query, asked).length,
    addedCodes:
      added.filter(({ of }) => plays(of, 'identifier', 'category')).length + countedNames(query, asked),
    // One side of a product is a price or a rate. A quantity times a line's total counts the quantity twice.
    multipliedAmounts: collect(query, 'arithmetic').filter(
      ({ op, left, right }) =>
        op === '*' && plays(left, 'amount', 'total') && plays(right, 'amount', 'total'),
    ).length,
    summedLevels: added.filter(({ fn, of }) => fn === 'sum' && plays(of, 'level')).length,
    fineGroups: summaries
      .flatMap(({ by }) => by)
      .filter(
        (group) =>
          is(group, 'column') &&
          (hidesName(group, catalog, links) ||
            (plays(group, 'amount', 'level', 'total', 'date') &&
              (storedColumn(catalog, group).profile?.distinct ?? 0) > mostGroups)),
      ).length,
    // Each order has one customer, whose first date is no figure of that order.
    fixedMeasures: summaries.flatMap(({ measures, by }) =>
      collect({ kind: 'summarise', measures, by: [] }, 'aggregate').filter(
        ({ of }) =>
          is(of, 'column') &&
          by.some(
            (group) =>
              is(group, 'rows') &&
              catalog.joins.some(
                ({ from, to }) =>
                  from.table === group.table && to.table === of.table && from.table !== to.table,
              ),
          ),
      ),
    ).length,
    // Who has the manager X is not answered by showing that manager.
    echoes: partsOf(query)
      .flatMap((part) => (part.kind === 'show' ? part.values : []))
      .filter(
        (value) =>
          is(value, 'rows') && value.via && tests.flatMap(ownFields).some(({ via }) => same(via, value.via)),
      ).length,
    // "By region" says nothing once the rows are those of one region.
    fixedGroups: summaries
      .flatMap(({ by }) => by)
      .filter((group) =>
        tests.some(
          (test) =>
            is(test, 'compare') && test.op === '=' && is(test.right, 'literal') && same(test.left, group),
        ),
      ).length,
  };
}

/** What a follow-up takes from the last Query and puts nothing in the place of. */
export function losses(query: Query, last: Query): Record<string, number> {
  function partsBy(whole: Query) {
    const pipeline = pipelinesOf(whole)[0]!;
    const [first] = pipeline.stages;
    const [summary] = stagesOf(pipeline, 'summarise');
    return {
      tests: conjuncts(first?.kind === 'keep' ? first.test : undefined),
      measures: summary?.measures ?? [],
      groups: summary?.by ?? [],
      stages: pipeline.stages.filter((stage) => stage !== summary && stage.kind !== 'keep'),
    };
  }
  const [now, before] = [partsBy(query), partsBy(last)];
  const tested = [
    ...now.tests,
    ...collect(query, 'where', 'rate', 'has').flatMap(({ test }) => test ?? []),
  ].flatMap(ownFields);
  const differs = (a: readonly Part[], b: readonly Part[]): number =>
    Number(a.length !== b.length || a.some((part) => !b.some((other) => same(part, other))));
  return {
    lostTests: before.tests.filter((test) =>
      ownFields(test).some((field) => !tested.some((other) => same(field, other))),
    ).length,
    lostParts: (['measures', 'groups', 'stages'] as const).filter(
      (key) => now[key].length < before[key].length,
    ).length,
    // Carried stages point at figures by their place.
    movedFigures: before.measures.filter((measure, at) =>
      now.measures.some((other, place) => place !== at && same(measure, other)),
    ).length,
    changes: (['tests', 'measures', 'groups', 'stages'] as const).reduce(
      (sum, key) => sum + differs(now[key], before[key]),
      0,
    ),
  };
}

/** Lengths of time that all run backwards, and rates that are all 0 or all 100. */
export function oddFigures(query: Query, { rows, columns }: Outcome): number {
  if (query.kind !== 'pipeline' || rows.length === 0) return 0;
  const meanings = meaningsAt(query, query.stages.length);
  // Groups may take several columns each, so figures are counted from the right.
  return shownValues(query).filter((value, at, all) => {
    const figure = writtenOut(value, meanings);
    const cells = rows.map((row) => row[columns.length - all.length + at]).filter((cell) => cell !== null);
    if (is(figure, 'rate')) return [0, 100].some((end) => cells.every((cell) => cell === end));
    const isLength =
      is(figure, 'duration', 'aggregate', 'arithmetic') && collect(figure, 'duration').length === 1;
    return isLength && cells.every((cell) => Number(cell) <= 0);
  }).length;
}
