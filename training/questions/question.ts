/** Turns a family's draft into a finished question, whose sketch points at characters. */
import type { Block, Sketch } from '../../src/engine/planners/network/sketch.ts';
import { breakdowns } from './families/breakdowns.ts';
import { derivations } from './families/derivations.ts';
import type { Draft } from './families/family.ts';
import { listings } from './families/listings.ts';
import { rankings } from './families/rankings.ts';
import { shares } from './families/shares.ts';
import { thresholds } from './families/thresholds.ts';
import { totals } from './families/totals.ts';
import { absentMark, anyMark, offsetOf } from './marks.ts';
import { isPlausible } from './plausible.ts';
import { attempt, need, type Random } from './random.ts';
import { Scene } from './scene.ts';
import type { Schema } from './schema.ts';

export interface Question {
  readonly db_id: string;
  readonly question: string;
  readonly sketch: Sketch;
  readonly family: string;
}

const families = Object.entries({
  ...totals,
  ...breakdowns,
  ...shares,
  ...thresholds,
  ...rankings,
  ...listings,
  ...derivations,
}).map(([name, [weight, write]]) => [weight, { name, write }] as const);
const missingShare = 0.13;
const longestQuestion = 130;

/** Mends spaces and articles, and types the text carefully or carelessly. */
function polish(random: Random, draft: string): string {
  const text = draft
    .replace(/\s+/g, ' ')
    .replace(/ ([\ue000-\uf8ff]+) /g, ' $1')
    .replace(/ (?=[?,:]|\.$|'s\b)/g, '')
    .replace(/(^| )a (?=[\ue000-\uf8ff]*(?:[aeio]|u(?!ni|s)|hour))/gi, '$1an ')
    .trim();
  const formal = /[?.]$/.test(text);
  if (random.chance(formal ? 0.62 : 0.08)) return text.replace(/[a-z]/i, (letter) => letter.toUpperCase());
  const casual = formal && random.chance(0.85) ? text.slice(0, -1) : text;
  return random.chance(0.3) ? casual.toLowerCase() : casual;
}

function finish(scene: Scene, draft: Draft, missing: boolean): { question: string; sketch: Sketch } {
  const text = polish(scene.random, draft.text);
  const question = text.replace(anyMark, '');
  const place = (id: number): number => need(offsetOf(text, id));
  const conditions = scene.stated
    .map(({ id, conditions }) => ({ at: place(id), conditions }))
    .sort((left, right) => left.at - right.at)
    .flatMap(({ conditions }) => conditions);
  const marked: Block = { ...draft.block, ...(conditions.length > 0 && { conditions }) };
  need(question.length <= longestQuestion && isPlausible(scene, question, marked));
  if (missing) {
    need(text.split(absentMark).length === 2);
    return { question, sketch: { kind: 'missing', at: place(absentMark.charCodeAt(0)) } };
  }
  const withOffsets = JSON.stringify(marked, (key, value: unknown) =>
    (key === 'at' || key === 'limit') && typeof value === 'number' ? place(value) : value,
  );
  return { question, sketch: { kind: 'query', block: JSON.parse(withOffsets) as Block } };
}

/** Chooses the family first, so that those which suit few schemas still get their share. */
function writeQuestion(random: Random, schemas: readonly Schema[]): Question | undefined {
  const { name, write } = random.weighted(families);
  const missing = random.chance(missingShare);
  return attempt(200, () => {
    const schema = random.pick(schemas);
    const scene = new Scene(random, missing ? schema.imagined : schema.tables);
    return { db_id: schema.id, ...finish(scene, write(scene), missing), family: missing ? 'missing' : name };
  });
}

/** No question is asked twice of one database. */
export function writeQuestions(random: Random, schemas: readonly Schema[], count: number): Question[] {
  const questions = new Map<string, Question>();
  while (questions.size < count) {
    const written = writeQuestion(random, schemas);
    if (written) questions.set(`${written.db_id} ${written.question}`, written);
  }
  return [...questions.values()];
}
