/** An example that was made from an answer follows the definitions that its Query names, and no others. */
import type { Catalog, Formula } from '../catalog/catalog.ts';
import { nameWords } from '../text/name-words.ts';
import { singular } from '../text/spelling.ts';
import { collect } from '../query/tree.ts';
import { fail } from '../sql/plan/fault.ts';
import { same } from '../sql/plan/walk.ts';
import type { Example } from './knowledge.ts';

function phraseOf(text: string): string {
  return ` ${nameWords(text).map(singular).join(' ')} `;
}

export function formulasNamedIn(question: string, { definitions }: Pick<Catalog, 'definitions'>): Formula[] {
  const asked = phraseOf(question);
  return definitions.filter(
    (each): each is Formula =>
      each.kind !== 'term' &&
      [each.name, ...(each.synonyms ?? [])].some((name) => asked.includes(phraseOf(name))),
  );
}

/** SQL that a person wrote stands by itself, and a derived measure is only our guess. */
export function checkMeanings({ question, query, plan, meanings = [] }: Example, catalog: Catalog): void {
  const followed = query ? collect(query, 'named').map(({ name }) => name) : [];
  const changed = formulasNamedIn(question, catalog).find(
    ({ name, origin, expr }) =>
      origin !== 'derived' && !followed.includes(name) && !meanings.some((meaning) => same(meaning, expr)),
  );
  if ((query ?? plan) && changed) {
    fail(
      'shape',
      `It was right before "${changed.name}" got its present meaning. Ask it again, and confirm the new answer.`,
    );
  }
}
