/**
 * Signs that a question asks about what the data lacks. A retry under the grammar would put some related field or
 * value in its place, and turn a loud error into a silent one.
 */
import type { Outcome } from '../../answer.ts';
import { isBlank } from '../../checks/agreement.ts';
import type { Links } from '../../link/links.ts';
import { stem } from '../../link/name-index.ts';
import { nameWords } from '../../text/name-words.ts';
import { covers, overlaps } from '../../link/spans.ts';
import type { BoundPlan, PlanError } from '../../sql/plan/bound.ts';
import { collect } from '../../sql/plan/walk.ts';
import { valueKey } from './mentions.ts';

/** The model reached for a name that does not exist, and took it from words of the question that link to nothing. */
export function missingField(errors: readonly PlanError[], links: Links): string | undefined {
  const explained = [
    ...links.names,
    ...links.values,
    ...links.texts,
    ...links.numbers,
    ...links.periods,
    ...links.terms,
  ];
  const unexplained = links.words.filter(
    (word, at) => word.role === 'content' && ![...explained, ...links.cues].some((span) => covers(span, at)),
  );
  for (const { kind, name } of errors) {
    if ((kind !== 'column' && kind !== 'table') || !name) continue;
    const wanted = nameWords(name).map(stem);
    const word = unexplained.find(({ reads }) => wanted.includes(stem(reads)));
    if (word) return `The data has no ${kind} for "${word.text}".`;
  }
  return undefined;
}

/** The plan looks up a name from the question that no column stores, and finds nothing. */
export function absentEntity({ plan }: BoundPlan, outcome: Outcome, links: Links): string | undefined {
  if (!isBlank(outcome)) return undefined;
  const known = [...links.values, ...links.names.filter(({ match }) => match === 'exact')];
  const sought = collect(plan, 'compare', { nested: true }).flatMap(({ op, right }) =>
    op === '=' && right.kind === 'literal' && typeof right.value === 'string' ? valueKey(right.value) : [],
  );
  const absent = links.texts.find(
    (text) => sought.includes(valueKey(text.text)) && !known.some((link) => overlaps(link, text)),
  );
  return absent && `Nothing called "${absent.text}" was found in the data.`;
}
