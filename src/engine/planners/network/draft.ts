/** What is known, and what gets noted, while one sketch is turned into a plan. */
import type { Catalog, JoinEdge } from '../../catalog/catalog.ts';
import type { Nodes } from './nodes.ts';
import type { Target } from './sketch.ts';
import type { Value } from './values.ts';

export interface Draft {
  readonly nodes: Nodes;
  /** The whole catalog, where `nodes` has only the part that the question is near. */
  readonly catalog: Catalog;
  /** Whether to keep clear of the faults that plain joins commit: repeated things, and groups with no rows. */
  readonly fixes: boolean;
  readonly values: Value[];
  readonly edges: JoinEdge[];
  /** Sets of tables that equally good paths connect. */
  readonly tiedJoins: (readonly string[])[];
  /** What is added up though the joins repeat its rows. */
  readonly repeatedSums: Target[];
}

export function newDraft(nodes: Nodes, catalog: Catalog, fixes: boolean): Draft {
  return { nodes, catalog, fixes, values: [], edges: [], tiedJoins: [], repeatedSums: [] };
}
