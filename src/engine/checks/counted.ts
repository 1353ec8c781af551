/** What a count counts. `count(*)` over a join does not say, so the question or the plan's shape must. */
import { singularWords } from '../catalog/names.ts';
import { namingColumns } from '../catalog/naming.ts';
import { isUnique } from '../catalog/lookup.ts';
import type { Links } from '../link/links.ts';
import { sourceName } from '../sql/plan/names.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { collect } from '../sql/plan/walk.ts';
import { reads, type JoinGraph } from './join-graph.ts';
import { valueTest } from './value-tests.ts';

/** The table that the question names, in the plural, straight after its one "how many". */
export function countedTable(links: Links | undefined): string | undefined {
  const cues = links?.cues.filter(({ cue }) => cue === 'count') ?? [];
  const [cue] = cues;
  if (!links || !cue || cues.length > 1) return undefined;
  const at = links.words.findIndex(({ role }, index) => index >= cue.to && role === 'content');
  const named = links.names.filter(({ from, column, match }) => from === at && !column && match === 'exact');
  const longest = named.toSorted((a, b) => b.to - a.to)[0];
  const lastWord = longest && links.words[longest.to - 1]?.reads;
  return lastWord && singularWords(lastWord).join(' ') !== lastWord ? longest.table : undefined;
}

/** The source whose rows `count(*)` is meant to count, when that can be told. */
export function countedSource(graph: JoinGraph, table: string | undefined): string | undefined {
  const { members, select, results } = graph.scope;
  if (table !== undefined) {
    const aliases = [...members].filter(([, member]) => member.table?.name === table);
    return aliases.length === 1 ? aliases[0]?.[0] : undefined;
  }
  // In a plain count, a first table that nothing reads and that joins nothing else is there to be counted.
  if (select.groupBy?.length) return undefined;
  const first = select.from && sourceName(select.from);
  if (first === undefined || graph.steps.filter(({ from }) => from === first).length !== 1) return undefined;
  const isRead = [...results, ...graph.filters].some((expr) => reads(expr, new Set([first])));
  return isRead ? undefined : first;
}

/** Whether each group, or the whole result, is about one row of the source. Then a count is of its partners. */
export function isSingledOut(graph: JoinGraph, alias: string): boolean {
  const { members, select } = graph.scope;
  const table = members.get(alias)?.table;
  const pinned = graph.filters.flatMap((filter): Expr[] => {
    const test = valueTest(filter);
    return test?.op === '=' && !test.negated ? [test.operand] : [];
  });
  const columns = [...(select.groupBy ?? []), ...pinned].flatMap((expr) => collect(expr, 'column'));
  const own = columns.filter(({ source }) => source === alias).map(({ name }) => name);
  const byPartnersKey = graph.steps.some(
    ({ to, toOne, fromColumns }) =>
      to === alias &&
      toOne &&
      fromColumns.every((key) =>
        columns.some(({ source, name }) => source === key.source && name === key.name),
      ),
  );
  if (byPartnersKey || !table) return byPartnersKey;
  return namingColumns(table).some(({ name }) => own.includes(name)) || isUnique(table, own) === true;
}
