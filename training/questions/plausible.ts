/** Parts are chosen apart from each other, so some drafts come out absurd or mean something else. */
import type { Block, Term } from '../../src/engine/planners/network/sketch.ts';
import { plural, type Scene } from './scene.ts';
import { nameColumn } from './schema.ts';

/** Domains give a verb's past tense, which for these is not what follows "has". */
const pastForParticiple =
  /\b(has|have|haven't)( \S+){0,3} (saw|wrote|took|went|grew|ran|did|gave|flew|rode)\b/i;

function termsOf(block: Block): Term[] {
  return [
    ...block.outputs,
    ...(block.groups ?? []),
    ...[...(block.conditions ?? []), ...(block.order ?? [])].map(({ term }) => term),
  ];
}

/** Where a header has a total, revenue means its lines' only beside something that the header does not reach. */
function usesRightRevenue(scene: Scene, block: Block): boolean {
  const targets = termsOf(block).map(({ target }) => target);
  const lines = scene.tables.find(
    ({ name, columns }) =>
      columns.some(({ kind }) => kind === 'derived') &&
      targets.some(({ table, column }) => table === name && column === 'revenue'),
  );
  const header =
    lines &&
    scene
      .reaches(lines)
      .find(
        ({ table, keys }) =>
          keys.length === 1 &&
          !nameColumn(table) &&
          table.columns.some(({ notes }) => notes.sum?.includes('revenue')),
      );
  if (!header) return true;
  const headerSide = [lines.name, ...scene.reaches(header.table).map(({ table }) => table.name)];
  return targets.some(({ table }) => !headerSide.includes(table));
}

/** Nobody groups by, or averages, a column that the question has fixed to one value. */
function asksSomethingOpen(block: Block): boolean {
  const conditions = block.conditions ?? [];
  const fixed = conditions.filter(
    ({ op, connective, term }, index) =>
      op === '=' && !connective && !conditions[index + 1]?.connective && !term.aggregate,
  );
  const asked = [...block.outputs, ...(block.order ?? []).map(({ term }) => term)].filter(
    (term) => !term.grain,
  );
  return !fixed.some(({ term: { target } }) =>
    asked.some(
      (term) =>
        term.target.table === target.table &&
        term.target.via?.column === target.via?.column &&
        (term.target.column === target.column ||
          (!term.target.column && target.table !== block.subject && /name|title/i.test(target.column ?? ''))),
    ),
  );
}

/** Where "sales" names both a table and a sum, it means the sum unless the question counts outright. */
function meansWhatItSays(scene: Scene, question: string, block: Block): boolean {
  if (
    /how many|number|count|\b(num|nr|no\.)|#/i.test(question) ||
    termsOf(block).some(({ aggregate }) => aggregate === 'sum')
  )
    return true;
  const sums = scene.tables.flatMap(({ columns }) => columns.flatMap(({ notes }) => notes.sum ?? []));
  const subject = scene.tables.find(({ name }) => name === block.subject);
  const counted = termsOf(block).some(({ aggregate }) => aggregate === 'count') || !block.conditions;
  return (
    !counted || !subject?.nouns.map(plural).some((nouns) => sums.includes(nouns) && question.includes(nouns))
  );
}

/** Few people filter on the column that they measure or rank by. */
function filtersItsMeasure({ outputs, order = [], conditions = [] }: Block): boolean {
  const figures = [...outputs.filter(({ aggregate }) => aggregate), ...order.map(({ term }) => term)];
  return conditions.some(
    ({ term }) =>
      !term.aggregate &&
      term.target.column &&
      figures.some(
        ({ target }) => target.table === term.target.table && target.column === term.target.column,
      ),
  );
}

/** Two separate tests of one column, or of one person's name, leave all rows or none. */
function testsTwice(scene: Scene): boolean {
  const tested = scene.stated.flatMap(({ conditions }) => {
    const keys = conditions
      .filter(({ term }) => term.target.column && !term.aggregate)
      .map(({ term: { target } }) =>
        [target.table, target.via?.column, /name$/i.test(target.column ?? '') || target.column].join(),
      );
    return [...new Set(keys)];
  });
  return new Set(tested).size < tested.length;
}

export function isPlausible(scene: Scene, question: string, block: Block): boolean {
  const stutters = /\b(\w+) \1\b/i.test(question);
  return (
    !stutters &&
    !pastForParticiple.test(question) &&
    !testsTwice(scene) &&
    asksSomethingOpen(block) &&
    usesRightRevenue(scene, block) &&
    meansWhatItSays(scene, question, block) &&
    (!filtersItsMeasure(block) || scene.random.chance(0.25))
  );
}
