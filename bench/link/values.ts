/**
 * How many of the stored texts that gold SQL compares with are linked, and how many links are false.
 * Usage: tsx bench/link/values.ts QUESTIONS.json DATABASES [EVERY_NTH] [--errors]
 */
import { readFileSync } from 'node:fs';
import { DatabaseFolder } from '../../src/cli/question-set.ts';
import type { ColumnId } from '../../src/engine/catalog/catalog.ts';
import { findColumn } from '../../src/engine/catalog/lookup.ts';
import { createContext } from '../../src/engine/context.ts';
import type { Dataset } from '../../src/engine/dataset.ts';
import { link } from '../../src/engine/link/link.ts';
import type { ValueLink } from '../../src/engine/link/links.ts';
import { overlaps, textOf } from '../../src/engine/link/spans.ts';
import { fold } from '../../src/engine/text/spelling.ts';
import { column, compare, literal, select, table } from '../../src/engine/sql/plan/build.ts';

interface Case {
  readonly db_id: string;
  readonly question: string;
  readonly query: string;
}

interface Gold extends ColumnId {
  readonly value: string;
}

/** The texts that the query tests a text column to equal, or not to, and that the column holds. */
async function storedLiterals(query: string, dataset: Dataset): Promise<Gold[]> {
  const tables = dataset.catalog.tables.filter(({ name }) => new RegExp(`\\b${name}\\b`, 'i').test(query));
  const found: Gold[] = [];
  for (const [, name = '', , value = ''] of query.matchAll(/(\w+)\s*!?=\s*(["'])(.+?)\2/g)) {
    if (!/\p{L}/u.test(value)) continue;
    for (const candidate of tables) {
      const stored = findColumn(candidate, name);
      if (stored?.type !== 'text') continue;
      const where = compare(column(candidate.name, stored.name), '=', literal(value));
      const { rows } = await dataset.run(
        select([literal(1)], { from: table(candidate.name), where, limit: 1 }),
      );
      if (rows.length === 0) continue;
      found.push({ table: candidate.name, column: stored.name, value });
      break;
    }
  }
  return found;
}

function gives(link: ValueLink, gold: Gold): boolean {
  const parts = link.also ? [link, link.also] : [link];
  return (
    link.table === gold.table &&
    parts.some((part) => part.column === gold.column && part.values.includes(gold.value))
  );
}

const [questions = '', databases = '', nth = '1'] = process.argv
  .slice(2)
  .filter((text) => text !== '--errors');
const report = process.argv.includes('--errors') ? console.log : (): void => {};
const cases = (JSON.parse(readFileSync(questions, 'utf8')) as Case[]).filter(
  (_, at) => at % Number(nth) === 0,
);
const folder = new DatabaseFolder(databases);
const counts = {
  questions: cases.length,
  literals: 0,
  linked: 0,
  withFalseLink: 0,
  withSureFalseLink: 0,
  refusalCues: 0,
};
const times: number[] = [];

for (const { db_id: id, question, query } of cases) {
  const dataset = await folder.dataset(id);
  const started = performance.now();
  const links = await link(question, createContext(dataset));
  times.push(performance.now() - started);

  for (const gold of await storedLiterals(query, dataset)) {
    counts.literals++;
    if (links.values.some((value) => gives(value, gold))) counts.linked++;
    else report(`missed ${gold.column} = ${gold.value}: ${question}`);
  }

  const literals = [...query.matchAll(/(["'])(.+?)\1|[\d.]+/g)].map((match) =>
    fold(match[2] ?? match[0]).replaceAll('%', ''),
  );
  const said = links.values.filter(({ match }) => match !== 'flag');
  const right = said.filter((value) =>
    [...value.values, textOf(question, links.words, value)].some((text) =>
      literals.includes(fold(String(text))),
    ),
  );
  const [wrong] = said
    .filter((value) => !right.some((other) => overlaps(other, value)))
    .sort((a, b) => b.score - a.score);
  if (wrong) {
    counts.withFalseLink++;
    if (wrong.score >= 0.9) counts.withSureFalseLink++;
    report(
      `false ${wrong.match} ${wrong.score} [${textOf(question, links.words, wrong)}] ${wrong.column} = ${wrong.values[0]}: ${question}`,
    );
  }
  if (links.cues.some(({ cue }) => ['forecast', 'why', 'opinion', 'change'].includes(cue))) {
    counts.refusalCues++;
    report(`refusal cue: ${question}`);
  }
}
await folder.close();
console.log({ ...counts, medianMs: times.sort((a, b) => a - b)[times.length >> 1]?.toFixed(1) });
