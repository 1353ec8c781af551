/** Where several keys lead to one table, the words around each mention say which is meant. */
import type { NameLink, Span } from '../../../link/links.ts';
import { nameWords } from '../../../link/names.ts';
import { covers, overlaps } from '../../../link/spans.ts';
import { isSure } from '../features.ts';
import type { KeyChoice, Nodes } from '../nodes.ts';
import { namesRows } from '../rivals.ts';
import type { Block, Condition, Target, Term } from '../sketch.ts';
import { isAggregate, isSameTarget, mapTerms, termsOf } from '../sketch-parts.ts';

function viaOf({ edge }: KeyChoice): NonNullable<Target['via']> {
  return { table: edge.from.table, column: edge.from.columns[0]! };
}

function mentionsOf(nodes: Nodes, target: Target): NameLink[] {
  return nodes.links.names.filter((link) => isSameTarget(link, target) && link.score >= 0.3);
}

/** Whether the person named stands above the people asked for: "reports to Ann", but not "Ann's manager". */
function standsAbove(nodes: Nodes, role: Span, person: Span): boolean {
  const read = (from: number, to: number): string =>
    nodes.links.words
      .slice(from, to)
      .map(({ reads }) => reads)
      .join(' ');
  if (role.from < person.from) {
    const lead = read(role.from, person.from);
    if (/\b(of|for)\b/.test(lead)) return /^(reports|subordinates)\b/.test(lead);
    return /\b(to|by|under|is)\b/.test(lead) || !/^\w+(s|ed)\b/.test(lead);
  }
  const tail = read(person.to, role.to + 1);
  return tail.startsWith("'s") ? /\b(reports|subordinates)\b/.test(tail) : !/\b(to|by|under)\b/.test(tail);
}

/** A table's key to itself, with one person named: that person is at one end, and all the rest at the other. */
export function withHierarchy(block: Block, nodes: Nodes): Block {
  const table = block.subject;
  const [key, ...otherKeys] = nodes.keysTo(table).filter(({ edge }) => edge.from.table === table);
  if (!key || otherKeys.length > 0) return block;
  const via = viaOf(key);
  const people = nodes.links.values.filter((link) => link.table === table && isSure(link));
  const personIn = ({ term, operands: [operand] }: Condition): Span | undefined =>
    operand?.kind === 'word'
      ? people.find((link) => covers(link, operand.at) && isSameTarget(link, term.target))
      : undefined;
  const [named, ...otherNamed] = (block.conditions ?? []).filter(personIn);
  const person = named && personIn(named);
  if (!person || otherNamed.length > 0 || !namesRows(nodes, named.term.target)) return block;
  const role = mentionsOf(nodes, via).find((link) => !overlaps(link, person));
  const isUsed = termsOf(block).some(({ target }) => target.via ?? isSameTarget(target, via));
  // With "the name and the manager of Ann", the outputs lie at both ends.
  if (!role || !isUsed || block.outputs.length > 2 || asksForKey(nodes)) return block;

  const isAbove = standsAbove(nodes, role, person);
  return mapTerms(block, (term) => {
    if (term.target.table !== table) return term;
    const column = isSameTarget(term.target, via) ? undefined : term.target.column;
    const isParent = (term === named.term) === isAbove;
    return { ...term, target: { table, column, ...(isParent && { via }) } };
  });
}

export function asksForKey({ links }: Nodes): boolean {
  return links.words.some(({ reads }) => /(^|_|\b)(ids?|identifiers?|keys?|codes?)$/.test(reads));
}

/** "The home team and the away team" shows one column twice, once by each key. */
export function withEachRole(block: Block, nodes: Nodes): Block {
  const rolesOf = (term: Term): Term[] => {
    const keys = nodes.keysTo(term.target.table).filter(({ edge }) => edge.from.table !== edge.to.table);
    return mentionsOf(nodes, term.target)
      .filter(({ match }) => match === 'exact')
      .flatMap((mention) =>
        keys.filter((key) => mentionsOf(nodes, viaOf(key)).some(({ from }) => from === mention.from - 1)),
      )
      .map((key) => ({ ...term, target: { ...term.target, via: viaOf(key) } }));
  };
  const outputs = block.outputs.flatMap((term) => {
    const isAlone = block.outputs.filter(({ target }) => isSameTarget(target, term.target)).length === 1;
    const roles = isAlone && !isAggregate(term) && !block.groups?.length ? rolesOf(term) : [];
    return roles.length > 1 ? roles : [term];
  });
  return { ...block, outputs };
}

const ends = {
  from: /^(from|origin|source|departure|start|sender)$/,
  to: /^(to|destination|arrival|end|recipient|target)$/,
};

type End = keyof typeof ends;

/** "Into Lyon", "arriving at Lyon" and "to the port Lyon" all say `to`. */
function endSaid({ links: { words, names } }: Nodes, value: Span): End | undefined {
  const isLabel = (at: number): boolean =>
    /^(the|\W)$/.test(words[at]!.reads) ||
    names.some((link) => !link.column && link.match === 'exact' && covers(link, at));
  let at = value.from - 1;
  // One table's name may be a label. A longer run is the subject of the question.
  while (at >= Math.max(0, value.from - 3) && isLabel(at)) at--;
  const [verb, last] = [words[at - 1]?.reads ?? '', words[at]?.reads ?? ''];
  if (last === 'from') return 'from';
  return /^(to|into)$/.test(last) || (/^(in|at)$/.test(last) && /^(arriv|land)/.test(verb))
    ? 'to'
    : undefined;
}

function isEnd(column: string, end: End): boolean {
  return nameWords(column).some((word) => ends[end].test(word));
}

/** "From Lyon" and "to Lyon" each pick their own key, or their own of two columns that hold the value. */
export function withDirections(block: Block, nodes: Nodes): Block {
  const directed = (target: Target, at: number): Target => {
    const holders = nodes.links.values.filter((link) => covers(link, at) && isSure(link));
    const end = holders[0] && endSaid(nodes, holders[0]);
    if (!end) return target;
    const isOtherEnd =
      !isEnd(target.column ?? '', end) && isEnd(target.column ?? '', end === 'to' ? 'from' : 'to');
    const [twin, ...otherTwins] = holders.filter(
      (link) => link.table === target.table && isEnd(link.column, end) && nodes.placeOf(link) >= 0,
    );
    if (isOtherEnd && twin && otherTwins.length === 0) return { ...target, column: twin.column };
    const [key, ...others] = nodes
      .keysTo(target.table)
      .map(viaOf)
      .filter(({ column }) => isEnd(column, end));
    // Keys named "bill to" and "ship to" both match, and so "to" picks neither.
    return key && others.length === 0 && key.table !== target.table ? { ...target, via: key } : target;
  };
  const conditions = block.conditions?.map((condition) => {
    const { term, operands } = condition;
    if (operands[0]?.kind !== 'word') return condition;
    return { ...condition, term: { ...term, target: directed(term.target, operands[0].at) } };
  });
  return { ...block, conditions };
}
