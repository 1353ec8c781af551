import { expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { link } from '../../src/engine/link/link.ts';
import { datesAt, numberFor } from '../../src/engine/link/readings.ts';
import { parseQuery } from '../../src/engine/query/notation/parse.ts';
import { nameOfDates } from '../../src/engine/query/periods.ts';
import { columnOf } from '../../src/engine/query/tree.ts';
import { NOW, openScript } from '../support/datasets.ts';

const dataset = await openScript(`
CREATE TABLE calls (made DATE, wait INTEGER, shift INTEGER, wait_hours INTEGER);
INSERT INTO calls VALUES ('2021-03-01', 0, 1, 0), ('2021-04-01', 45, 8, 45), ('2022-03-01', 900, 12, 900);`);
const { catalog } = dataset;
const linked = (question) => link(question, createContext(dataset, { now: NOW }));

test.each([
  ['and the year before?', '2020-03'],
  ['year before', '2020-03'],
  ['what about a month earlier', '2021-02'],
  ['previous month', '2021-02'],
  ['and the month after', '2021-04'],
  ['a year later?', '2022-03'],
])('after a question on March 2021, "%s" is %s', async (question, name) => {
  const last = parseQuery('calls; keep made in @2021-03; summarise count(calls)', catalog);
  const links = await linked(question);
  expect(datesAt({ links, last, now: NOW }, links.periods[0].from).map(nameOfDates)).toEqual([name]);
});

test.each([
  ['wait', 120],
  ['shift', 2],
  ['wait_hours', 2],
])('"2 hours" beside %s is %d', async (column, value) => {
  const [number] = (await linked('over 2 hours')).numbers;
  expect(numberFor(number, columnOf('calls', column), catalog).value).toBe(value);
});
