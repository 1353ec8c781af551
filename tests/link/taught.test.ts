import { expect, it } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { taughtDataset } from '../../src/engine/knowledge/apply.ts';
import { noKnowledge } from '../../src/engine/knowledge/knowledge.ts';
import { link } from '../../src/engine/link/link.ts';
import { inOwnWords } from '../../src/engine/link/taught.ts';
import { openScript } from '../support/datasets.ts';

const base = await openScript(`
  CREATE TABLE members (member_id INTEGER PRIMARY KEY, last_name TEXT, status TEXT);
  CREATE TABLE coaches (coach_id INTEGER PRIMARY KEY, last_name TEXT, grade TEXT);
  CREATE TABLE lessons_data (id INTEGER PRIMARY KEY, unit_price REAL, venue TEXT);
  INSERT INTO members VALUES (1, 'Ito', 'lapsed');
  INSERT INTO coaches VALUES (1, 'Berg', 'Patron');
`);
const notes = [
  { table: 'members', synonyms: ['patron', 'people'] },
  { table: 'coaches', synonyms: ['people'] },
  { table: 'lessons_data', synonyms: ['show', 'drop-in class', 'venue'] },
  { table: 'lessons_data', column: 'unit_price', synonyms: ['tariff'] },
  { table: 'members', column: 'last_name', synonyms: ['moniker'] },
  { table: 'members', column: 'status', synonyms: ['lapsed'] },
];
const context = createContext(await taughtDataset(base, { ...noKnowledge, notes }));
const reworded = async (question) => inOwnWords(await link(question, context), context);

it.each([
  ['How many patrons are there?', 'How many members are there?'],
  ['each patron id', 'each member id'],
  ['Show the shows', 'Show the lessons'],
  ['the unit tariff of drop-in classes', 'the unit price of lessons'],
  ['the tariff price', 'the unit price'],
])('reads "%s" as "%s"', async (asked, read) => {
  expect((await reworded(asked)).question).toBe(read);
});

it.each([
  ['in quotes', 'members named "moniker"'],
  ['a value written as a name', 'coaches who are Patron'],
  ['a value of a named column', 'coaches whose grade is patron'],
  ["a value of the synonym's own table", 'how many lapsed members'],
  ['the name of something else', 'each venue'],
  ['a synonym of two things', 'how many people'],
])('leaves a word that is %s', async (_, asked) => {
  expect((await reworded(asked)).question).toBe(asked);
});

it('keeps which of two columns of one name was taught, unless the question names the other table', async () => {
  const tablesFor = async (question) =>
    (await reworded(question)).names
      .filter(({ column, match }) => column === 'last_name' && match === 'exact')
      .map(({ table }) => table);
  expect(await tablesFor('list each moniker')).toEqual(['members']);
  expect(await tablesFor('the moniker of each coach')).toContain('coaches');
});
