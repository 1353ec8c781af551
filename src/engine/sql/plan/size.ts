/** Refuses a plan that is too deep to traverse, or whose SQL would be too long to write. */
import { limits } from '../../limits.ts';
import { fail } from './fault.ts';
import { functionNamed, templateFor } from './functions.ts';
import type { Plan } from './schema.ts';
import { mapChildren, type PlanNode } from './walk.ts';

const mostNodes = 50_000;

/** The most times that any dialect writes one argument of `node`. */
function copiesIn(node: PlanNode): number {
  if (node.kind === 'bucket' || (node.kind === 'compare' && node.op.startsWith('is'))) return 2;
  if (node.kind !== 'call') return 1;
  const values = node.args.map((arg) => (arg.kind === 'literal' ? arg.value : undefined));
  const entry = functionNamed(node.fn);
  const counts = Object.values(entry?.sql ?? {}).map((listed) => {
    const spelling = typeof listed === 'function' ? listed(values) : listed;
    const slots = templateFor(spelling ?? '', values.length).match(/\$(\d+|\*)/g) ?? [];
    return slots.length - new Set(slots).size + 1;
  });
  // Each `weekday` modifier names the moment twice.
  const weekdays = entry?.takes.includes('modifier')
    ? values.filter((value) => /weekday/i.test(String(value)))
    : [];
  return Math.max(1, ...counts) * 2 ** weekdays.length;
}

/** With `isBound`, a node counts as often as it will be written. */
export function checkSize(plan: Plan, isBound = false): void {
  let nodes = 0;
  function enter(node: PlanNode, depth: number, copies: number): PlanNode {
    nodes += copies;
    if (depth > limits.planDepth) fail('shape', `The query nests more than ${limits.planDepth} levels deep.`);
    if (nodes > mostNodes) fail('shape', `The query has more than ${mostNodes} parts when written out.`);
    const childCopies = isBound ? copies * copiesIn(node) : 1;
    return mapChildren(node, (child) => enter(child, depth + 1, childCopies));
  }
  enter(plan, 1, 1);
}
