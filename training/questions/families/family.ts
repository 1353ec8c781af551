import type { Block, Term } from '../../../src/engine/planners/network/sketch.ts';
import type { Scene } from '../scene.ts';
import type { Table } from '../schema.ts';

/** A question with its marks still in. Its conditions are those that the scene has recorded. */
export interface Draft {
  readonly text: string;
  readonly block: Omit<Block, 'conditions'>;
}

/** By name: how often the family comes up, and what writes one of its questions. */
export type Families = Readonly<Record<string, readonly [weight: number, write: (scene: Scene) => Draft]>>;

export function grouped(subject: Table, groups: readonly Term[], figures: readonly Term[]): Draft['block'] {
  return { subject: subject.name, outputs: [...groups, ...figures], groups };
}
