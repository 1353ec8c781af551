/** Tells whether two projects know the same. */
import { sha256 } from '../catalog/fingerprint.ts';
import { compact } from '../sql/plan/walk.ts';
import { sections, type Knowledge } from './knowledge.ts';

function withSortedFields(field: string, value: unknown): unknown {
  // A join is taken to be so unless it says otherwise.
  if (field === 'cardinality' && value === 'many-to-one') return undefined;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** SHA-256, in hex. The order of items, and fields that say nothing, do not count. */
export function knowledgeFingerprint(knowledge: Knowledge): Promise<string> {
  const facts = sections.flatMap((section) =>
    knowledge[section].map((item) => JSON.stringify([section, compact(item)], withSortedFields)),
  );
  return sha256([JSON.stringify(knowledge.instructions.trim()), ...facts.sort()].join('\n'));
}
