/** A Query as one English sentence. */
import type { Catalog } from '../../catalog/catalog.ts';
import { same, type Path } from '../../sql/plan/walk.ts';
import { capitalised, list, nounFor, spoken } from '../../text/wording.ts';
import { entityOf, storedColumn } from '../fields.ts';
import { unitTakenWhole } from '../lower/earlier-periods.ts';
import { dropsEmpty } from '../lower/grouping.ts';
import { unique } from '../normal.ts';
import { meaningsAt } from '../outputs.ts';
import type { Expr, Pipeline, Query, StageOf } from '../query.ts';
import { timeAxis } from '../time-axis.ts';
import { collect, is, ownFields, pipelinesOf, rowsOf, stagesOf } from '../tree.ts';
import { Phrases } from './phrases.ts';
import { listed, say, tagged, textOf, type Words } from './spans.ts';
import words from './words.json' with { type: 'json' };

export function readingOf(query: Query, catalog: Catalog): string {
  return textOf(describe(query, catalog));
}

export function describe(query: Query, catalog: Catalog): Words {
  const notes = unique(pipelinesOf(query).flatMap((pipeline) => notesOn(pipeline, catalog)));
  const [first, ...rest] =
    say`${queryWords(query, catalog, [])}${notes.length > 0 && ` (${notes.join('; ')})`}.`;
  return [{ ...first, text: capitalised(first!.text) }, ...rest];
}

/** The words for the nodes of the stage at `index`. */
export function phrasesAt(catalog: Catalog, pipeline: Pipeline, index: number): Phrases {
  const summary = pipeline.stages.slice(0, index).findLast((stage) => stage.kind === 'summarise');
  const [opening] = stagesOf(pipeline, 'summarise');
  const namesHome = opening?.measures
    .map((each) => (is(each, 'where') ? each.of : each))
    .some((each) => is(each, 'count') && is(each.of, 'rows') && each.of.table === pipeline.table);
  const before = summary && phrasesAt(catalog, pipeline, pipeline.stages.lastIndexOf(summary, index - 1));
  return new Phrases({
    sides: summary && before?.sides(summary.measures, [])?.map(textOf),
    catalog,
    home: pipeline.table,
    isUnsaid: namesHome === false,
    meanings: meaningsAt(pipeline, index),
    unit: summary && timeAxis(catalog, summary.by)?.unit,
    inner: (query, path) => queryWords(query, catalog, path),
  });
}

function queryWords(query: Query, catalog: Catalog, path: Path): Words {
  if (query.kind === 'pipeline') return pipelineWords(query, catalog, path);
  const [first, second] = (['first', 'second'] as const).map((side) =>
    pipelineWords(query[side], catalog, [...path, side]),
  );
  return say`${first}, ${tagged(path, words.combinations[query.op])} ${second}`;
}

/** What is shown opens the sentence, and the other stages follow in the order in which they run. */
function pipelineWords(pipeline: Pipeline, catalog: Catalog, root: Path): Words {
  const { stages, table } = pipeline;
  const start = stages.findIndex(({ kind }) => kind !== 'keep');
  const isSummary = stages[start]?.kind === 'summarise';
  const isList = stagesOf(pipeline, 'summarise').length === 0;
  const rows = nounFor(table).many;
  const isCount = same(stages[start], {
    kind: 'summarise',
    measures: [{ kind: 'count', of: rowsOf(table) }],
    by: [],
  });

  function listing(show: StageOf<'show'>, phrases: Phrases, path: Path): [opening: Words, closing: Words] {
    const values = show.values.map((value, at) => phrases.value(value, [...path, 'values', at]));
    const [first] = show.values;
    if (show.distinct || !is(first, 'rows') || first.table !== table || first.via)
      return [
        say`${show.distinct ? say`each ${tagged(path, 'different')}` : 'the'} ${listed(values)} of ${rows}`,
        [],
      ];
    const own = tagged([...path, 'values', 0], first.whole ? `all columns of ${rows}` : rows);
    return [own, values.length > 1 ? say`, showing ${listed(values.slice(1))}` : []];
  }

  let opening = say`${rows}`;
  const clauses = stages.flatMap((stage, at): Words => {
    const [phrases, path] = [phrasesAt(catalog, pipeline, at), [...root, 'stages', at]];
    switch (stage.kind) {
      case 'keep': {
        const isAttached = at === 0 && (!isSummary || isCount);
        const lead = isAttached ? ' ' : at < start ? ', ' : ', keeping those ';
        return say`${lead}${phrases.clause(stage.test, [...path, 'test'], isAttached)}`;
      }
      case 'summarise': {
        const compared = phrases.comparison(stage.measures, [...path, 'measures']);
        const measures = compared
          ? [say`the ${compared.measure}`]
          : stage.measures.map((each, n) => say`the ${phrases.of(each, [...path, 'measures', n])}`);
        const by = phrases.all(stage.by, [...path, 'by']);
        const each = textOf(by).startsWith('whether ') ? 'by' : 'for each';
        const said =
          measures.length === 0
            ? say`each ${by}`
            : say`${listed(measures)}${by.length > 0 && say` ${each} ${by}${compared && ','}`}${compared?.sides}`;
        if (at !== start) return say`; then, of those, ${said}`;
        opening = said;
        return [];
      }
      case 'derive':
        return say`${stages[at - 1]?.kind === 'derive' ? ' and' : ', with'} the ${phrases.of(stage.of, [...path, 'of'])}`;
      case 'top': {
        const count = tagged([...path, 'count'], stage.count);
        const ends = stage.order.map((order, n) => {
          const place = [...path, 'order', n];
          return say`the ${tagged(place, phrases.end(order))} ${phrases.value(order.of, [...place, 'of'])}`;
        });
        const which =
          ends.length > 0 ? say`the ${count} with ${listed(ends, 'and then')}` : say`the first ${count}`;
        const skip = !!stage.skip && say` after the first ${tagged([...path, 'skip'], stage.skip)}`;
        const lead = at > start && stages[at - 1]!.kind === 'keep' ? 'and then' : 'keeping';
        return say`, ${lead} ${which}${phrases.within(stage, path)}${skip}`;
      }
      case 'sort': {
        const orders = stage.order.map((order, n) => {
          const end = phrases.end(order).replace(/^alpha.*/, order.down ? 'Z' : 'A');
          const place = [...path, 'order', n];
          return say`${phrases.value(order.of, [...place, 'of'])} (${tagged(place, `${end} first`)})`;
        });
        return say`, sorted by ${listed(orders, 'and then')}`;
      }
      case 'show': {
        const different = stage.distinct && say`each ${tagged(path, 'different')} `;
        if (!isList) return say`, showing ${different}${phrases.all(stage.values, [...path, 'values'])}`;
        const [subject, closing] = listing(stage, phrases, path);
        opening = subject;
        return closing;
      }
    }
  });
  return [...opening, ...clauses];
}

/** What lowering does unasked, where it changes the numbers. */
function notesOn(pipeline: Pipeline, catalog: Catalog): string[] {
  const at = pipeline.stages.findIndex(({ kind }) => kind === 'summarise');
  const summary = pipeline.stages[at];
  if (summary?.kind !== 'summarise') return [];
  const phrases = phrasesAt(catalog, pipeline, at);
  const taken = summary.measures
    .flatMap((measure) => collect(measure, 'aggregate', 'percentile'))
    .filter((each) => !('fn' in each && ['min', 'max', 'distinct'].includes(each.fn)));
  const once = taken.flatMap(({ of }) => {
    const entity = entityOf(catalog, collect(of, 'column'));
    if (entity) return `${phrases.text(of)} is taken once for each ${spoken(entity)}`;
    // The average age on a table of orders leans to those who order most.
    const per = of.kind === 'column' && storedColumn(catalog, of).per;
    // A key to another table stands for a kind of row, such as a genre, and not for what the row repeats.
    const isOfKind =
      of.kind === 'column' &&
      catalog.joins.some(({ from }) => from.table === of.table && from.columns[0] === per);
    return per && !isOfKind
      ? `${phrases.text(of)} is taken on every row, not once for each ${spoken(per)}`
      : [];
  });
  const lacking = summary.by
    .filter((group) => dropsEmpty(catalog, group, pipeline.stages.slice(at + 1)))
    .flatMap((group) => collect(group, 'column'))
    .filter((field) => storedColumn(catalog, field).profile?.nullShare)
    .map((field) => phrases.text(field));
  const whole = unitTakenWhole(catalog, pipeline.stages, at);
  const isHome = (part: Expr): boolean => ownFields(part).some(({ table }) => table === pipeline.table);
  const hasAll = summary.measures.length > 0 && !summary.measures.some(isHome) && summary.by.some(isHome);
  return [
    ...once,
    ...(whole ? [`each ${whole} is taken whole`] : []),
    ...(lacking.length > 0 ? [`rows with no ${list(unique(lacking), 'or')} are left out`] : []),
    ...(hasAll && at === 0 ? ['those with none are included'] : []),
  ];
}
