/** What a label says of the words that give it no name and no value. lexicon.ts learns from these. */
import { coverageOf } from '../../src/engine/planners/coverage/coverage.ts';
import type { Spare } from '../../src/engine/planners/coverage/demands.ts';
import { wordsOfField } from '../../src/engine/planners/coverage/meanings.ts';
import { traitsOf } from '../../src/engine/planners/coverage/traits.ts';
import type { Meaning } from '../../src/engine/planners/network/decide/query.ts';
import type { Nodes } from '../../src/engine/planners/network/nodes.ts';
import { lower } from '../../src/engine/query/lower/lower.ts';
import { orFailure } from '../../src/engine/sql/plan/fault.ts';
import { singular } from '../../src/engine/text/spelling.ts';

export interface Sighting {
  readonly database: string;
  readonly followsUp: boolean;
  readonly traits: readonly string[];
  readonly spare: readonly Pick<Spare, 'keys' | 'role'>[];
  /** Whether the label has a column or a value that no word gives, for which a spare word may stand. */
  readonly hasRoom: boolean;
  /** The words in the names of its columns that no word gives. */
  readonly unnamed: readonly string[];
  /** The word that the data lacks. */
  readonly missing?: string;
}

export function sightingOf(nodes: Nodes, meaning: Meaning): Sighting | undefined {
  const { catalog, links, last } = nodes;
  const database = catalog.tables.map(({ name, columns }) => name + columns[0]?.name).join();
  const seen = {
    database,
    followsUp: last !== undefined,
    traits: [],
    spare: [],
    hasRoom: false,
    unnamed: [],
  };
  if (meaning.kind === 'new') return undefined;
  if (meaning.kind === 'missing') return { ...seen, missing: singular(links.words[meaning.at]!.reads) };
  const lowered = orFailure(() => lower(meaning, catalog));
  if ('errors' in lowered) return undefined;
  const { spare, names, values } = coverageOf(meaning, lowered.edges, nodes);
  return {
    ...seen,
    traits: [...traitsOf(meaning, catalog)],
    spare: spare.map(({ keys, role }) => ({ keys, role })),
    hasRoom: values.unsaid > 0 || names.unmentioned.some(({ kind }) => kind !== 'rows'),
    unnamed: [...new Set(names.unmentioned.flatMap(wordsOfField))],
  };
}
