/** Finds the word of the question that a gold literal comes from. */
import { yesValues } from '../../src/engine/catalog/contents.ts';
import { fail } from '../../src/engine/sql/plan/fault.ts';
import type { Expr, Scalar } from '../../src/engine/sql/plan/schema.ts';
import type { Nodes } from '../../src/engine/planners/network/nodes.ts';
import type { Condition, Operator, Term } from '../../src/engine/planners/network/sketch.ts';
import { valueAt, type Value } from '../../src/engine/planners/network/values.ts';

function plainly(value: Scalar): string {
  const text = String(value).trim().toLowerCase();
  return text !== '' && Number.isFinite(Number(text)) ? String(Number(text)) : text;
}

function spellings(value: Value): Scalar[] {
  switch (value.kind) {
    case 'plain':
      return [value.value];
    case 'stored':
      return [...value.link.values, ...(value.link.also?.values ?? [])];
    case 'period':
      return [value.period.start, value.period.start.replace('T', ' '), `${value.period.start} 00:00:00`];
    case 'cycle':
      return [];
  }
}

function conditionOn(nodes: Nodes, term: Term, op: Operator, gold: Scalar): Condition | undefined {
  const wanted = plainly(gold);
  const at =
    nodes.words.find((word) =>
      spellings(valueAt(nodes, word, term, op)).some((found) => plainly(found) === wanted),
    ) ?? nodes.words.find((word) => plainly(nodes.links.words[word]!.text) === wanted);
  return at === undefined ? undefined : { term, op, operands: [{ kind: 'word', at }] };
}

/** A value that the question spells otherwise, such as a plural or a part of it. */
function looseConditionOn(nodes: Nodes, term: Term, op: Operator, gold: Scalar): Condition | undefined {
  const start = typeof gold === 'string' ? (plainly(gold).match(/\p{L}{3,5}/u)?.[0] ?? '') : '';
  const at = nodes.links.words.findIndex(
    ({ text, role }) => start && role !== 'stop' && text.toLowerCase().startsWith(start),
  );
  return at < 0 ? undefined : { term, op, operands: [{ kind: 'word', at }] };
}

/** For whole numbers, "> 1" is also ">= 2". */
const neighbours: Partial<Record<Operator, [Operator, number]>> = {
  '>': ['>=', 1],
  '>=': ['>', -1],
  '<': ['<=', -1],
  '<=': ['<', 1],
};

export function alignValue(nodes: Nodes, term: Term, op: Operator, expr: Expr): Condition {
  if (expr.kind !== 'literal') fail('unsupported', 'computed value');
  const node = nodes.schemaAt(nodes.placeOf(term.target));
  const yes = node.kind === 'column' && !term.aggregate ? yesValues(node.column) : undefined;
  if (yes && (op === '=' || op === '<>')) {
    const isYes = yes.some((value) => plainly(value) === plainly(expr.value));
    return { term, op: isYes === (op === '=') ? 'true' : 'false', operands: [] };
  }
  if (plainly(expr.value) === 'null' && (op === '=' || op === '<>')) {
    return { term, op: op === '=' ? 'null' : 'not-null', operands: [] };
  }
  const neighbour = term.aggregate === 'count' ? neighbours[op] : undefined;
  return (
    conditionOn(nodes, term, op, expr.value) ??
    (neighbour && conditionOn(nodes, term, neighbour[0], Number(expr.value) + neighbour[1])) ??
    looseConditionOn(nodes, term, op, expr.value) ??
    fail('unsupported', 'value not in the question')
  );
}

export function alignPattern(
  nodes: Nodes,
  term: Term,
  { pattern, negated }: Expr & { kind: 'like' },
): Condition {
  if (pattern.kind !== 'literal') fail('unsupported', 'computed pattern');
  const text = String(pattern.value);
  const [opens, closes] = [text.startsWith('%'), text.endsWith('%')];
  const op = negated
    ? 'not-contains'
    : opens === closes
      ? opens
        ? 'contains'
        : '='
      : opens
        ? 'ends'
        : 'starts';
  const bare = text.replace(/^%|%$/g, '');
  return (
    conditionOn(nodes, term, op, bare) ??
    looseConditionOn(nodes, term, op, bare) ??
    fail('unsupported', 'pattern not in the question')
  );
}
