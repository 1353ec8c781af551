/** Conditions whose wording leaves no choice. */
import type { Span } from '../../../link/links.ts';
import { same } from '../../../sql/plan/walk.ts';
import type { Nodes } from '../nodes.ts';
import type { Block, Condition, Target } from '../sketch.ts';
import { isAggregate, isSameTarget, mapConditions } from '../sketch-parts.ts';

const patterns = [
  [/^contain/, 'contains'],
  [/^(start|begin)/, 'starts'],
  [/^end/, 'ends'],
] as const;

/** "With no fax" asks for an empty column of the thing itself, and not for a lack of related rows. */
export function withEmptyColumn(block: Block, nodes: Nodes): Block {
  const { cues, names, values, numbers, words } = nodes.links;
  const [negation, ...others] = cues.filter(({ cue }) => cue === 'negation');
  if (!negation || others.length > 0) return block;
  const head = words.findIndex(({ role }, at) => at >= negation.to && role !== 'stop');
  const [named] = names.filter(({ from }) => from === head);
  const column = names.find(
    (link) => link.from === head && link.table === block.subject && link.score >= Math.max(named!.score, 0.6),
  );
  const isLast = column && [...values, ...numbers].every(({ to }) => to <= head || to > column.to + 2);
  const namesTable = names.some((link) => link.from === head && !link.column && link.match === 'exact');
  if (!isLast || namesTable || nodes.placeOf(column) < 0) return block;
  const target = { table: column.table, column: column.column };
  const conditions = block.conditions?.map((condition): Condition =>
    condition.op === 'lacks' || condition.op === 'not-in'
      ? { ...condition, term: { target }, op: 'null', operands: [] }
      : condition,
  );
  return { ...block, conditions };
}

/** "Zero points" is a number of points, and not an empty column. */
export function withZero(block: Block, { links: { names, numbers } }: Nodes): Block {
  return mapConditions(block, (condition) => {
    const zero = numbers.find(
      ({ value, to }) =>
        value === 0 && names.some((link) => link.from === to && isSameTarget(link, condition.term.target)),
    );
    const isEmptiness = condition.op === 'null' && condition.term.target.column !== undefined;
    return zero && isEmptiness
      ? { ...condition, op: '=', operands: [{ kind: 'word', at: zero.from }] }
      : condition;
  });
}

/** In "A after B" and "earns more than their boss", what is said first is the one that is compared. */
export function withComparisonOrder(block: Block, nodes: Nodes): Block {
  const { cues, names } = nodes.links;
  const [cue, ...others] = cues.filter(({ cue }) => cue === 'above' || cue === 'below');
  // "Older" is above in age and below in birth dates, so only plain comparatives decide.
  const isPlain = cue && nodes.links.words[cue.from]!.role === 'cue';
  if (!isPlain || others.length > 0 || cues.some(({ cue }) => cue === 'negation')) return block;
  const isSaidAfter = (target: Target): boolean | undefined => {
    const best: Span | undefined = names
      .filter((link) => isSameTarget(link, target.via ?? target))
      .sort((a, b) => b.score - a.score)[0];
    return best && best.from >= cue.to;
  };
  const conditions = block.conditions?.map((condition): Condition => {
    const [operand] = condition.operands;
    if (operand?.kind !== 'column' || !/^[<>]=?$/.test(condition.op)) return condition;
    const [left, right] = [condition.term.target, operand.target].map(isSaidAfter);
    if (left === undefined || right === undefined || left === right) return condition;
    const sign = (cue.cue === 'above') === right ? '>' : '<';
    return { ...condition, op: condition.op.endsWith('=') ? `${sign}=` : sign };
  });
  return { ...block, conditions };
}

/** "Tea versus coffee" asks for a figure for each, and not for one over both. */
export function withSidesApart(block: Block, { links }: Nodes): Block {
  const { outputs, conditions = [], groups = [] } = block;
  const contrasts = links.words.some(({ reads }) => /^(vs|versus|compared?)$/.test(reads));
  const side = conditions.find(
    ({ term, op, connective }, at) =>
      connective === 'or' && op === '=' && same(term, conditions[at - 1]?.term),
  )?.term;
  if (!contrasts || !side || groups.length > 0 || !outputs.every(isAggregate)) return block;
  return { ...block, outputs: [side, ...outputs], groups: [side] };
}

/** "Titles containing Rose" is a pattern even where Rose is a whole title, and "films from 1975" means that year. */
export function withWordedOperators(block: Block, { links }: Nodes): Block {
  const { cues, names, periods, words } = links;
  const operatorOf = ({ term, op, operands: [operand] }: Condition): Condition['op'] => {
    if (operand?.kind !== 'word') return op;
    const pattern = cues.find(({ cue, to }) => cue === 'pattern' && to <= operand.at && operand.at - to < 2);
    const followsColumn =
      pattern &&
      names.some(
        (link) => isSameTarget(link, term.target) && link.match === 'exact' && link.to === pattern.from,
      );
    const worded = followsColumn
      ? patterns.find(([verb]) => verb.test(words[pattern.from]!.reads))
      : undefined;
    if (op === '=' && worded) return worded[1];
    const isOnlyYear = periods.length === 1 && periods[0]!.unit === 'year' && periods[0]!.from === operand.at;
    const isOpen =
      cues.some(({ cue }) => cue === 'above') ||
      words
        .slice(operand.at)
        .some(({ reads }) => /^(on|onwards?|forwards?|to|until|till|through)$/.test(reads));
    return op === '>=' && isOnlyYear && words[operand.at - 1]?.reads === 'from' && !isOpen ? '=' : op;
  };
  return {
    ...block,
    conditions: block.conditions?.map((condition) => ({ ...condition, op: operatorOf(condition) })),
  };
}

const strictWording = {
  '>=': { strict: '>', said: /(?<!\bor )\b(after|above|(more|greater|later) than)$/ },
  '<=': { strict: '<', said: /(?<!\bor )\b(before|below|under|(less|fewer|earlier) than)$/ },
} as const;

/** "After 2012" leaves 2012 out. "In or after 2012" and "after 2012, inclusive" do not. */
export function withStrictBounds(block: Block, { links: { words } }: Nodes): Block {
  const reads = words.map((word) => word.reads);
  if (reads.some((word) => /^(inclu|equal|exactly)/.test(word))) return block;
  return mapConditions(block, (condition) => {
    const {
      op,
      operands: [operand],
    } = condition;
    if ((op !== '>=' && op !== '<=') || operand?.kind !== 'word') return condition;
    // The "or" of "before 1980 or after 2012" follows a bound of its own.
    const before = reads
      .slice(0, operand.at)
      .join(' ')
      .replace(/\d or /g, ' ');
    return strictWording[op].said.test(before) ? { ...condition, op: strictWording[op].strict } : condition;
  });
}
