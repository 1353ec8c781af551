/** Two equally good ways to join the tables of a plan that named none. */
import type { Fault } from './check.ts';
import type { Subject } from './subject.ts';

export function joinPaths({ bound }: Subject): Fault[] {
  return bound.otherJoins.map(({ message, plan }) => ({
    kind: 'join-path',
    message,
    doubt: true,
    fix: { label: 'Use the other join', plan },
  }));
}
