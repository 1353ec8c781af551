import { describe, expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { createDataset } from '../../src/engine/dataset.ts';
import { link } from '../../src/engine/link/link.ts';
import { coverageOf, doubtsOf } from '../../src/engine/planners/coverage/coverage.ts';
import { lower } from '../../src/engine/query/lower/lower.ts';
import { parseQuery } from '../../src/engine/query/notation/parse.ts';
import { answerWritten, writtenQueries } from '../../src/engine/written-query.ts';
import { NOW, openScript } from '../support/datasets.ts';
import { asked } from './asking.ts';

const dataset = await openScript(`
CREATE TABLE hires (id INTEGER PRIMARY KEY, boat TEXT, jetty TEXT, fee REAL, deposit REAL, wage REAL, hired DATE);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 60)
INSERT INTO hires SELECT i, IIF(i % 3, 'Canoe', 'Punt'), IIF(i % 2, 'Weir', 'Lock'), 8.5 + i % 7, 20.5 + i % 5, i * 1.5, DATE('2023-01-01', (i * 8) || ' days') FROM n;`);
const { catalog } = dataset;
const context = (data = dataset) => createContext(data, { now: NOW });

async function doubts(question, text, before) {
  const links = await link(question, context());
  const [query, last] = [text, before].map((each) => each && parseQuery(each, catalog));
  return doubtsOf(
    coverageOf(query, lower(query, catalog).edges, { links, catalog, now: NOW, last }),
    links,
  ).join(' ');
}

test.each([
  ['total fee of punts in 2023', 'hires; keep boat = "Punt" and hired in @2023; summarise sum(fee)'],
  ['top 3 hires by fee', 'hires; top 3 fee down; show hires'],
  ['running total of fee by month', 'hires; summarise sum(fee) by period(month, hired); derive running(#1)'],
  ['fee breakdown by jetty pls', 'hires; summarise sum(fee) by jetty'],
  ['total fee of hires by canoe', 'hires; keep boat = "Canoe"; summarise sum(fee)'],
  ['forget the jetty', 'hires; summarise sum(fee)', 'hires; summarise sum(fee) by jetty'],
])('"%s" is used in full', async (question, text, before) => {
  expect(await doubts(question, text, before)).toBe('');
});

test.each([
  ['total fee of punts', 'hires; summarise sum(fee)', 'punts'],
  ['total fee in 2023', 'hires; keep hired in @2024; summarise sum(fee)', '2023'],
  ['hires with a fee over 12', 'hires; keep fee > 10; show hires', '12'],
  ['total deposit under fee 12', 'hires; keep fee = 12; summarise sum(deposit)', 'under'],
  ['total fee by jetty', 'hires; summarise sum(fee) by boat', 'jetty'],
  ['average fee', 'hires; summarise sum(fee)', 'average'],
  ['running total of fee by month', 'hires; summarise sum(fee) by period(month, hired)', 'running total'],
  ['all hires but punts', 'hires; keep boat = "Punt"; show hires', 'but'],
  ['total fee excluding punts', 'hires; keep boat = "Punt"; summarise sum(fee)', 'excluding'],
  ['hires not at the Weir', 'hires; keep jetty = "Weir"; show hires', 'not'],
  ['how many hires', 'hires; show hires', 'how many'],
  ['fee for each jetty', 'hires; summarise sum(fee)', 'jetty'],
  ['total fee of leaky hires', 'hires; summarise sum(fee)', 'leaky'],
  ['total fee of kayaks', 'hires; keep boat = "kayaks"; summarise sum(fee)', 'kayaks'],
])('"%s" is doubted as %s', async (question, text, word) => {
  expect(await doubts(question, text)).toContain(`“${word}”`);
});

test('a hidden column is refused by name, and no other takes its place', async () => {
  const columns = catalog.tables[0].columns.map((column) => ({ ...column, hidden: column.name === 'wage' }));
  const hiding = createDataset(dataset.database, { ...catalog, tables: [{ ...catalog.tables[0], columns }] });
  expect(await asked(hiding, 'average wage by jetty')).toMatchObject({
    status: 'refused',
    reason: expect.stringMatching(/“wage” is a hidden column/),
  });
  expect((await answerWritten('hires; summarise avg(wage)', context(hiding))).status).toBe('error');
  expect((await asked(hiding, 'average fee by jetty')).rows).toHaveLength(2);
});

describe('asking back', () => {
  test('a word that was taken for a column has its likeliest meanings offered, each of which runs', async () => {
    const answer = await asked(dataset, 'total proceeds by jetty');
    expect(answer.status).not.toBe('answered');
    expect(answer.clarification.question).toBe('What does “proceeds” mean here?');
    expect(answer.clarification.options.map(({ teaches }) => teaches.words)).toContain('proceeds');
    const { options } = writtenQueries(answer, catalog).clarification;
    const deposit = options.find(({ label }) => label === 'deposit');
    expect(await answerWritten(deposit.query, context())).toMatchObject({
      status: 'answered',
      rows: [
        ['Lock', 675],
        ['Weir', 675],
      ],
    });
  });

  test('a name that the data lacks is not offered as a word for a column', async () => {
    const answer = await asked(dataset, 'how many hires in Tasmania');
    expect(answer.status).not.toBe('answered');
    expect(answer.clarification?.question ?? '').not.toContain('Tasmania');
  });

  test('a plain question is not asked about', async () => {
    expect(await asked(dataset, 'total fee by jetty')).toMatchObject({ status: 'answered' });
  });
});
