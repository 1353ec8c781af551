/** Reads the value that a word of the question stands for, given what it is compared with. */
import type { Column } from '../../catalog/catalog.ts';
import type { CycleLink, PeriodLink, Span, ValueLink } from '../../link/links.ts';
import { covers, textOf } from '../../link/spans.ts';
import { inLikelyUnit, inUnitOf } from '../../link/units.ts';
import type { Scalar } from '../../sql/plan/schema.ts';
import { holdsDates, holdsYears, mayHoldNumbers } from './column-kinds.ts';
import type { Nodes } from './nodes.ts';
import type { Operator, Term } from './sketch.ts';

export type Value = { readonly span: Span } & (
  | { readonly kind: 'stored'; readonly link: ValueLink }
  | { readonly kind: 'period'; readonly period: PeriodLink; readonly isAmbiguous: boolean }
  | { readonly kind: 'cycle'; readonly cycle: CycleLink }
  /** `isGuess` when nothing in the data or the wording marks the words as such a value. */
  | { readonly kind: 'plain'; readonly value: Scalar; readonly isGuess: boolean; readonly assumes?: string }
);

export function isPattern(op: Operator): boolean {
  return ['contains', 'not-contains', 'starts', 'ends'].includes(op);
}

function longest<Link extends Span>(links: readonly Link[], at: number): Link[] {
  const here = links.filter((link) => covers(link, at));
  const length = Math.max(...here.map(({ from, to }) => to - from));
  return here.filter(({ from, to }) => to - from === length);
}

function plain(span: Span, value: Scalar, isGuess = false): Value {
  return { kind: 'plain', span, value, isGuess };
}

export function valueAt(nodes: Nodes, at: number, term: Term, op: Operator): Value {
  const { links } = nodes;
  const node = nodes.schemaAt(nodes.placeOf(term.target));
  const isCount = term.aggregate?.startsWith('count');
  const column = node.kind === 'column' && !isCount && !term.combine ? node.column : undefined;
  const [number] = longest(links.numbers, at);
  const [text] = longest(links.texts, at);
  const stored = column && storedValue(nodes, at, term);
  const written = (span: Span): string => textOf(links.question, links.words, span);

  if (isPattern(op)) {
    if (text?.quoted) return plain(text, text.text);
    const span = (stored?.match === 'alias' ? undefined : stored) ?? text ?? { from: at, to: at + 1 };
    return plain(span, written(span), links.words[at]?.role !== 'content');
  }
  const dated = column && datedValue(nodes, at, column);
  if (dated) return dated;
  // 00501 is a code, and no spelling of 501.
  const isCode = number && column?.type === 'text' && /^0\d+$/.test(written(number)) && /^(=|<>)$/.test(op);
  if (isCode) return stored ? { kind: 'stored', span: stored, link: stored } : plain(number, written(number));
  const takesNumber = !column || mayHoldNumbers(column);
  if (number && takesNumber && !(stored && stored.to - stored.from > number.to - number.from)) {
    const guessed = column && !term.aggregate && inLikelyUnit(number, column);
    if (!guessed) return plain(number, column ? inUnitOf(number, column.name) : number.value);
    const assumes = `${column.name} states no unit: going by its values, it was read as ${guessed.unit}s.`;
    return { kind: 'plain', span: number, value: guessed.value, isGuess: false, assumes };
  }
  if (stored && !(text?.quoted && text.to - text.from > stored.to - stored.from)) {
    return { kind: 'stored', span: stored, link: stored };
  }
  if (number && !text?.quoted && (!text || text.to - text.from === 1))
    return plain(number, number.value, true);
  const [elsewhere] = longest(links.values, at);
  const span = text ?? elsewhere ?? { from: at, to: at + 1 };
  return plain(span, text?.text ?? written(span), true);
}

/** The best link to the term's column, or else to a column that a key pairs it with. */
function storedValue({ links, catalog }: Nodes, at: number, { target }: Term): ValueLink | undefined {
  const here = links.values.filter((link) => covers(link, at)).toSorted((a, b) => weight(b) - weight(a));
  const own = here.find((link) => link.table === target.table && link.column === target.column);
  if (own) return own;
  const fullName = here.find((link) => link.table === target.table && link.also?.column === target.column);
  const isPaired = (link: ValueLink): boolean =>
    catalog.joins.some(({ from, to }) =>
      [link, target].every((end) =>
        [from, to].some((key) => key.table === end.table && key.columns[0] === end.column),
      ),
    );
  const paired = here.find(isPaired);
  return fullName ?? (paired && { ...paired, table: target.table, column: target.column! });
}

function weight({ score, from, to }: ValueLink): number {
  return score + 0.2 * (to - from);
}

function datedValue({ links }: Nodes, at: number, column: Column): Value | undefined {
  const periods = longest(links.periods, at);
  const [period] = periods;
  if (holdsDates(column)) {
    const [cycle] = longest(links.cycles, at);
    if (period) return { kind: 'period', span: period, period, isAmbiguous: periods.length > 1 };
    return cycle && { kind: 'cycle', span: cycle, cycle };
  }
  if (
    period?.unit !== 'year' ||
    !holdsYears(column) ||
    (/^\d+$/.test(links.words[at]!.reads) && period.to - period.from === 1)
  )
    return undefined;
  const [first, next] = [period.start, period.end].map((date) => Number(date.slice(0, 4)));
  return next === first! + 1
    ? plain(period, first!)
    : { kind: 'period', span: period, period, isAmbiguous: false };
}
