/** What sets each of several readings apart, in a few words: the labels of a question back. */
import type { Catalog } from '../../catalog/catalog.ts';
import { list, nounFor } from '../../text/wording.ts';
import { unique } from '../normal.ts';
import { meaningsAt } from '../outputs.ts';
import type { Expr, Order, Pipeline, Query } from '../query.ts';
import { conjuncts, is, stagesOf } from '../tree.ts';
import { phrasesAt, readingOf } from './describe.ts';
import { textOf } from './spans.ts';

/** One thing that a Query does, and how to say that another does not. */
type Trait = readonly [said: string, lacking: string];

function traitsAt(pipeline: Pipeline, at: number, catalog: Catalog): Trait[] {
  const [stage, phrases] = [pipeline.stages[at]!, phrasesAt(catalog, pipeline, at)];
  const text = (expr: Expr): string => textOf(phrases.value(expr, []));
  const each = (group: Expr): Trait => [`for each ${text(group)}`, `not for each ${text(group)}`];
  const key = ({ of }: Order): string =>
    is(of, 'figure') && meaningsAt(pipeline, at).length === 1 ? '' : ` by ${text(of)}`;
  switch (stage.kind) {
    case 'keep':
      return conjuncts(stage.test)
        .map((test) => textOf(phrases.clause(test, [])))
        .map((where) => [`only ${where}`, `not only ${where}`]);
    case 'summarise': {
      const lead = stagesOf(pipeline, 'summarise')[0] === stage ? 'the' : 'then the';
      const measures = stage.measures.map((of): Trait => [`${lead} ${text(of)}`, `without the ${text(of)}`]);
      return [...measures, ...stage.by.map(each)];
    }
    case 'derive':
      return [[`with the ${text(stage.of)}`, `without the ${text(stage.of)}`]];
    case 'top': {
      const ends = list(stage.order.map((order) => phrases.end(order) + key(order))) || 'first';
      const picked = stage.count === 1 ? `only the ${ends}` : `the ${stage.count} ${ends}`;
      const skip = stage.skip ? ` after the first ${stage.skip}` : '';
      return [[picked + skip, 'all of them'], ...stage.within.map(each)];
    }
    case 'sort':
      return stage.order.map((order) => [`${phrases.end(order)} first${key(order)}`, 'in any order']);
    case 'show': {
      const values = stage.values.filter(
        (value) => !is(value, 'rows') || value.whole || value.table !== pipeline.table,
      );
      const shown = values.map((value): Trait => [`showing ${text(value)}`, `not showing ${text(value)}`]);
      return stage.distinct ? [...shown, ['without repeats', 'with repeats']] : shown;
    }
  }
}

function traitsOf(query: Query, catalog: Catalog): Trait[] {
  if (query.kind !== 'pipeline') return [[readingOf(query, catalog).slice(0, -1), '']];
  const rows: Trait[] =
    stagesOf(query, 'summarise').length > 0 ? [] : [[`a list of ${nounFor(query.table).many}`, '']];
  return [...rows, ...query.stages.flatMap((_, at) => traitsAt(query, at, catalog))];
}

/** The whole readings, where fewer words would not tell them apart. */
export function differences(queries: readonly Query[], catalog: Catalog): string[] {
  const traits = queries.map((query) => traitsOf(query, catalog));
  const isShared = ([said]: Trait): boolean => traits.every((own) => own.some(([other]) => other === said));
  const telling = traits.map((own) => own.filter((trait) => !isShared(trait)));
  const lacks = list(unique(telling.flat().flatMap(([, lacking]) => lacking || [])));
  const labels = telling.map((own) => own.map(([said]) => said).join(', ') || lacks);
  return labels.every(Boolean) && unique(labels).length === labels.length
    ? labels
    : queries.map((query) => readingOf(query, catalog).slice(0, -1));
}
