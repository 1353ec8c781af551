/** Which words of the question a sketch accounts for, and what it uses that no word mentions. */
import type { Links, NameLink, Span, ValueLink } from '../../link/links.ts';
import { covers, overlaps, textOf } from '../../link/spans.ts';
import { holdsDates } from '../../catalog/contents.ts';
import { namingColumns } from '../../catalog/naming.ts';
import type { Draft } from './draft.ts';
import { isSure } from './features.ts';
import { impliedBy } from './implied.ts';
import type { Nodes } from './nodes.ts';
import type { Block, Target } from './sketch.ts';
import { blocksOf, targetsOf } from './sketch-parts.ts';
import verbList from './verbs.json';

const verbs = new Set(verbList);
const beforeVerbs =
  /^(who|that|which|whom|is|are|was|were|be|been|has|have|had|do|does|did|not|n't|never|ever|can|to|they|we|it|he|she|and|or|only|also|both|,)$/;

export interface Coverage {
  /** Values, numbers and periods of the question that the sketch leaves out. */
  readonly literals: readonly Span[];
  /** Words that name a table or column, when the sketch uses none that they could name. */
  readonly names: readonly Span[];
  /** Words that match nothing in the data, and do nothing in the sketch. */
  readonly unknown: readonly Span[];
  /** Unmatched words that the network took for some column or table. */
  readonly standIns: readonly Span[];
  /** Unmatched verbs that tie two things which the sketch does tie: "clerks who handle claims". */
  readonly ties: readonly Span[];
  /** What the sketch points at, though no word matches it. */
  readonly unmentioned: readonly Target[];
  /** How much better the words match names that the sketch passes over than those that it uses. */
  readonly shortfall: number;
}

export function quote(links: Links, span: Span): string {
  return `“${textOf(links.question, links.words, span)}”`;
}

/** Neighbouring words as spans. */
function runsOf(places: readonly number[]): Span[] {
  const runs: { from: number; to: number }[] = [];
  for (const at of places) {
    const last = runs.at(-1);
    if (last?.to === at) last.to++;
    else runs.push({ from: at, to: at + 1 });
  }
  return runs;
}

function usedNames(
  { nodes, edges }: Draft,
  blocks: readonly Block[],
  targets: readonly Target[],
): NameLink[] {
  const ends = edges.flatMap(({ from, to }) => [from, to]);
  const used: Target[] = [
    ...targets.flatMap((target) => (target.via ? [target, target.via] : [target])),
    ...ends.flatMap(({ table, columns }) => columns.map((column) => ({ table, column }))),
    ...blocks.flatMap(({ subject, requires = [] }) => [subject, ...requires].map((table) => ({ table }))),
  ];
  // A key stands for the table that it points at, and a table's rows for what names them.
  const pointedAt = nodes.catalog.joins.filter(({ from }) =>
    targets.some(({ table, column }) => table === from.table && column === from.columns[0]),
  );
  used.push(...pointedAt.map(({ to }) => ({ table: to.table, column: to.columns[0] })));
  for (const { table } of targets.filter(({ column }) => column === undefined)) {
    used.push(
      ...namingColumns(nodes.schemaAt(nodes.placeOf({ table })).table).map(({ name }) => ({
        table,
        column: name,
      })),
    );
  }
  return nodes.links.names.filter((link) =>
    used.some(
      ({ table, column }) => table === link.table && (link.column === undefined || link.column === column),
    ),
  );
}

/** Whether the question names the target, or one of `values` that it holds, or implies it. */
export function isMentioned(nodes: Nodes, target: Target, values: readonly ValueLink[]): boolean {
  const { names, periods, cycles, cues } = nodes.links;
  const node = nodes.schemaAt(nodes.placeOf(target));
  const isFor = (link: { table: string; column?: string }): boolean =>
    link.table === target.table && (target.column === undefined || link.column === target.column);
  // A table is not mentioned by a word for what one of its keys points at.
  const isOwn = (link: NameLink): boolean =>
    target.column !== undefined ||
    !nodes.catalog.joins.some(({ from }) => from.table === link.table && from.columns[0] === link.column) ||
    !names.some((other) => !other.column && other.table !== link.table && overlaps(other, link));
  if (names.some((link) => isFor(link) && isOwn(link)) || values.some(isFor)) return true;
  // One table has nothing else for "how many" to count, whatever its file was called.
  if (node.kind !== 'column') return node.kind === 'table' && nodes.tables.length === 1;
  const isAboutTime = periods.length + cycles.length > 0 || cues.some(({ cue }) => cue === 'period');
  return (holdsDates(node.column) && isAboutTime) || namingColumns(node.table).includes(node.column);
}

function shortfallOf(used: readonly NameLink[], { words, names }: Links): number {
  const bestAt = (links: readonly NameLink[], at: number): number =>
    Math.max(0, ...links.filter((link) => covers(link, at)).map(({ score }) => score));
  return words.reduce(
    (sum, { role }, at) =>
      role === 'content' && bestAt(used, at) > 0 ? sum + bestAt(names, at) - bestAt(used, at) : sum,
    0,
  );
}

function isVerb(word: string): boolean {
  return (
    /..(ed|ing)$/.test(word) ||
    verbs.has(word) ||
    verbs.has(word.replace(/e?s$/, '')) ||
    verbs.has(word.slice(0, -1))
  );
}

export function coverageOf(draft: Draft, block: Block): Coverage {
  const { links } = draft.nodes;
  const { words } = links;
  const blocks = blocksOf(block);
  const targets = blocks.flatMap(targetsOf);
  const flags = links.values.filter(
    (link) =>
      link.match === 'flag' &&
      targets.some(({ table, column }) => table === link.table && column === link.column),
  );
  const valueSpans = draft.values.map(({ span }) => span);
  const named = usedNames(draft, blocks, targets);
  const used: Span[] = [...named, ...valueSpans, ...flags, ...impliedBy(draft.nodes, block, named)];
  const isIn = (spans: readonly Span[], at: number): boolean => spans.some((span) => covers(span, at));

  const literals = [
    ...links.values.filter((link) => isSure(link) && link.match !== 'flag'),
    ...links.texts,
    ...links.periods,
    ...links.cycles,
    // "One" is as often a pronoun, and "at least one" is said by a join.
    ...links.numbers.filter(({ value, from }) => value !== 1 || /\d/.test(words[from]!.text)),
  ];
  const open = [...words.keys()].filter(
    (at) =>
      !isIn(used, at) &&
      (words[at]!.role === 'content' || isIn(links.numbers, at) || isIn(links.periods, at)),
  );
  const others = open.filter(
    (at) => !isIn(literals, at) && words[at]!.role === 'content' && !isIn(links.numbers, at),
  );

  const distinct = targets.filter(
    (target, at) =>
      targets.findIndex(({ table, column }) => table === target.table && column === target.column) === at,
  );
  const related = blocks.flatMap(({ subject, outputs, requires = [] }) => [
    ...requires,
    ...(outputs.length > 0 ? [] : [subject]),
  ]);
  const stored = draft.values.flatMap((value) => (value.kind === 'stored' ? [value.link] : []));
  const unmentioned = [...distinct, ...related.map((table) => ({ table }))].filter(
    (target) => !isMentioned(draft.nodes, target, stored),
  );
  const passedTables = [...new Set(draft.edges.flatMap(({ from, to }) => [from.table, to.table]))].filter(
    (table) =>
      !targets.some((target) => target.table === table) &&
      !links.names.some((link) => link.table === table && !link.column),
  );
  const tiesThings = (at: number): boolean => {
    const before = words[at - 1]?.reads ?? '';
    const follows = beforeVerbs.test(before) || isIn(used, at - 1);
    // With nothing after it, a verb ties only things that the question does name.
    const hasObject =
      used.some(({ from }) => from > at) ||
      (draft.edges.length > 0 && isIn(used, at - 1) && unmentioned.length === 0);
    // A verb that the schema lacks is too little to say what a long chain of joins means.
    return isVerb(words[at]!.reads) && follows && hasObject && passedTables.length < 2;
  };
  // In "the city Lyon", the first word only says what the second is.
  const isLabel = (at: number): boolean =>
    isIn(links.names, at) && (isIn(valueSpans, at + 1) || isIn(valueSpans, at - 1));
  const rest = others.filter((at) => !tiesThings(at) && !isLabel(at));
  const exactNames = links.names.filter(
    ({ match, score }) => match === 'exact' || (match === 'partial' && score > 0.6),
  );
  const unmatched = runsOf(rest.filter((at) => !isIn(exactNames, at)));
  const countsOnlyTable =
    draft.nodes.tables.length === 1 && !links.names.some(({ column }) => column === undefined);
  const room =
    unmentioned.length +
    Number(
      countsOnlyTable && unmatched.some(({ from, to }) => to - from === 1 && /s$/.test(words[from]!.reads)),
    );
  return {
    literals: runsOf(open.filter((at) => isIn(literals, at))),
    names: runsOf(rest.filter((at) => isIn(exactNames, at))),
    unknown: unmatched.slice(room),
    standIns: unmatched.slice(0, room),
    ties: runsOf(others.filter(tiesThings)),
    unmentioned,
    shortfall: shortfallOf(named, links),
  };
}
