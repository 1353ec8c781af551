/** How the lifter and the binder give up on a plan. */
import { distance } from 'fastest-levenshtein';
import type { Failure, PlanError } from './bound.ts';

export class PlanFault extends Error {
  constructor(readonly detail: PlanError) {
    super(detail.message);
  }
}

export function fail(kind: PlanError['kind'], message: string): never {
  throw new PlanFault({ kind, message });
}

function nearestName(name: string, names: Iterable<string>): string | undefined {
  const simplify = (text: string): string => text.slice(0, 100).toLowerCase().replace(/[\s_]/g, '');
  const wanted = simplify(name);
  let best: { name: string; cost: number } | undefined;
  for (const candidate of names) {
    const simple = simplify(candidate);
    const share = distance(wanted, simple) / Math.max(wanted.length, simple.length, 1);
    const cost = simple.includes(wanted) || wanted.includes(simple) ? share / 2 : share;
    if (!best || cost < best.cost) best = { name: candidate, cost };
  }
  return best?.name;
}

/** Fails on a name that did not bind. `problem` is a sentence without its full stop. */
export function failUnknown(
  kind: PlanError['kind'],
  problem: string,
  name: string,
  names: Iterable<string>,
): never {
  const nearest = nearestName(name, names);
  if (nearest === undefined || nearest === name) throw new PlanFault({ kind, name, message: `${problem}.` });
  throw new PlanFault({ kind, name, nearest, message: `${problem}; the nearest is "${nearest}".` });
}

export const explanation = ({ errors }: Failure): string => errors.map(({ message }) => message).join(' ');

export function orFailure<Result>(attempt: () => Result): Result | Failure {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof PlanFault) return { ok: false, errors: [error.detail] };
    throw error;
  }
}
