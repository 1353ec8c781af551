import { beforeAll, describe, expect, it } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { createDataset } from '../../src/engine/dataset.ts';
import { link } from '../../src/engine/link/link.ts';
import { textOf } from '../../src/engine/link/spans.ts';
import { NOW, openScript } from '../support/datasets.ts';

let dataset;
beforeAll(async () => {
  dataset = await openScript(`
    CREATE TABLE members (id INTEGER PRIMARY KEY, fname TEXT, lname TEXT, gender TEXT, country TEXT, state TEXT,
      dob DATE, is_active INTEGER, tier TEXT);
    INSERT INTO members VALUES (1, 'Zoë', 'Lindqvist', 'F', 'USA', 'IN', '1990-02-01', 1, 'A'),
      (2, 'Will', 'Okafor', 'M', 'Netherlands', 'CA', '1985-07-09', 0, 'B'),
      (3, 'Will', 'Lindqvist', 'M', 'New Zealand', 'OR', '1979-11-30', 1, 'A'),
      (4, 'Marie', 'Roy', 'F', 'USA', 'IN', '2001-01-01', 0, 'B');
    CREATE VIEW badges AS SELECT fname || ' ' || lname AS shown FROM members WHERE id = 3;
    CREATE TABLE bike_trips (id INTEGER PRIMARY KEY, member_id INTEGER REFERENCES members, station TEXT,
      status TEXT, durationSeconds INTEGER, fare REAL, forecast TEXT);
    INSERT INTO bike_trips VALUES (1, 1, 'York', 'Refunded', 300, 2.5, 'dry'), (2, 1, 'New York Harbor', ' refunded ', 90, 1, 'dry'),
      (3, 2, 'Ferry Terminal', 'Paid', 4000, 9, 'dry'), (4, 3, 'The Who', 'Paid', 50, 1, 'dry');`);
});

const linked = (question, on = dataset) => link(question, createContext(on, { now: NOW }));
const values = async (question, on?) =>
  (await linked(question, on)).values.map(
    (value) => `${value.match} ${value.column}=${value.values.toSorted().join('|')}`,
  );

async function bestName(question, words, on?) {
  const links = await linked(question, on);
  const name = links.names.find((each) => textOf(question, links.words, each) === words);
  return name && `${name.match} ${name.column ?? name.table}`;
}

describe('names', () => {
  it.each([
    ['how many bike trips', 'bike trips', 'exact bike_trips'],
    ['how many trips', 'trips', 'partial bike_trips'],
    ['first names of members', 'first names', 'exact fname'],
    ['the date of birth', 'date of birth', 'exact dob'],
    ['count the memebrs', 'memebrs', 'exact members'],
    ['the mean price', 'price', 'synonym fare'],
    ['who was born first', 'born', 'synonym dob'],
    ['the longest trip', 'longest', 'synonym durationSeconds'],
    ['trips over 2 hours', 'hours', 'synonym durationSeconds'],
    ['mean durationSeconds', 'durationSeconds', 'exact durationSeconds'],
  ])('in "%s"', async (question, words, expected) => {
    expect(await bestName(question, words)).toBe(expected);
  });

  it('finds the noun of a verb, and a word that a name cuts short', async () => {
    const clinic = await openScript('CREATE TABLE rentals (diag TEXT)');
    expect(await bestName('what was rented', 'rented', clinic)).toBe('synonym rentals');
    expect(await bestName('each diagnosis', 'diagnosis', clinic)).toBe('exact diag');
  });

  it.each([
    ['diffferent', 'different'],
    ['popularty', 'popularity'],
    ['leavers', 'leavers'],
  ])('reads %s as %s', async (typed, reads) => {
    expect((await linked(`the ${typed}`)).words[1].reads).toBe(reads);
  });

  it('mends no real word into a name', async () => {
    expect((await linked('the fame of members')).words[1]).toMatchObject({ reads: 'fame', role: 'content' });
  });

  it("uses the catalog's synonyms and terms, and skips what is hidden", async () => {
    const { catalog } = dataset;
    const notes = { station: { synonyms: ['dock'] }, country: { hidden: true } };
    const taught = createDataset(dataset.database, {
      ...catalog,
      tables: catalog.tables.map((table) => ({
        ...table,
        columns: table.columns.map((column) => ({ ...column, ...notes[column.name] })),
      })),
      definitions: [{ kind: 'term', name: 'rush hour', description: 'From 7 to 9' }],
    });
    expect(await bestName('trips per dock', 'dock', taught)).toBe('exact station');
    expect((await linked('trips in rush hours', taught)).terms).toEqual([
      { from: 2, to: 4, name: 'rush hour' },
    ]);
    expect(await bestName('which country', 'country', taught)).toBeUndefined();
    expect(await values('members in Netherlands', taught)).toEqual([]);
  });
});

describe('values', () => {
  it.each([
    ['trips of zoe', ['exact fname=Zoë']],
    ['REFUNDED trips', ['exact status= refunded |Refunded']],
    ['trips from ferry terminals', ['exact station=Ferry Terminal']],
    ['trips from New York Harbor', ['exact station=New York Harbor']],
    ['trips from York', ['exact station=York']],
    ['trips from Harbor', ['partial station=New York Harbor']],
    ['trips from terminal ferry', ['partial station=Ferry Terminal']],
    ['members in the Netherlnads', ['typo country=Netherlands']],
    ['Dutch women', ['alias country=Netherlands', 'alias gender=F']],
    ['members in California', ['alias state=CA']],
    ['members in Canada', []],
    ['active members', ['flag is_active=1']],
    ['members in tier A', ['exact tier=A']],
    ['members in OR', ['exact state=OR']],
    ['who will take a trip in or near the station', []],
    ['trips of Mary', []],
    ['trips from The Who', ['exact station=The Who']],
  ])('in "%s"', async (question, expected) => {
    expect(await values(question)).toEqual(expected);
  });

  it('joins a first and a last name', async () => {
    expect((await linked('trips of Will Lindqvist')).values).toMatchObject([
      { from: 2, to: 4, column: 'fname', values: ['Will'], also: { column: 'lname', values: ['Lindqvist'] } },
      { table: 'badges', score: 0.7 },
    ]);
  });

  it('keeps quoted text exactly, and marks a name that is not stored', async () => {
    expect((await linked(`stations like ' 5%' or Old Mill`)).texts).toMatchObject([
      { text: ' 5%', quoted: true },
      { text: 'Old Mill', quoted: false },
    ]);
  });

  it('looks in the data for a value that the sample of a large table lacks', async () => {
    const large = await openScript(`
      CREATE TABLE parcels (town TEXT, label TEXT);
      WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 210000)
      INSERT INTO parcels SELECT CASE i WHEN 123457 THEN 'Évora' WHEN 77777 THEN 'Tartu' ELSE 'Leeds' END,
        CASE i WHEN 200001 THEN 'Ærø' ELSE 'P' || (i % 5000) END FROM n;`);
    expect(await values('parcels to tartu', large)).toEqual(['exact town=Tartu']);
    expect(await values('parcels to Évora', large)).toEqual(['exact town=Évora']);
    expect(await values('parcels marked ærø', large)).toEqual(['exact label=Ærø']);
    expect(await values('parcels to Narva', large)).toEqual([]);
  });
});

describe('cues', () => {
  it.each([
    ['how many different stations', ['count', 'distinct']],
    ['كم عدد trips لكل station', ['count', 'group']],
    ['fares of no more than 5', ['below']],
    ['the phone number of Zoë', []],
    ['please remove the paid trips', ['change']],
    ['change in fare', []],
    ['members who never remove a bike', ['negation']],
    ['predict the fare', ['forecast']],
    ['the forecast of trips', []],
    ['twice the fare', ['derivation']],
    ['stations named "why not"', []],
  ])('in "%s"', async (question, expected) => {
    expect((await linked(question)).cues.map(({ cue }) => cue)).toEqual(expected);
  });

  it.each([
    ['how many current members', 'content'],
    ['what is current fare', 'stop'],
  ])('takes "current" for a condition only before a table: %s', async (question, role) => {
    expect((await linked(question)).words[2].role).toBe(role);
  });

  it('tells stop words, cues and content apart', async () => {
    const { words } = await linked('Please list the average fare');
    expect(words.map(({ role }) => role)).toEqual(['stop', 'stop', 'stop', 'cue', 'content']);
  });
});

describe('a name in another form', async () => {
  const cut = await openScript(
    `CREATE TABLE loads ("Svc Lvl" TEXT, "Plts" INTEGER, "OT Pay" REAL, frt REAL, maintenance REAL, coastal TEXT);`,
  );

  it.each([
    ['by service level', 'Svc Lvl', 'exact'],
    ['pallets', 'Plts', 'exact'],
    ['overtime', 'OT Pay', 'synonym'],
    ['first response time', 'frt', 'synonym'],
    ['maint', 'maintenance', 'exact'],
    ['on the coast', 'coastal', 'synonym'],
  ])('"%s" may be %s', async (question, column, match) => {
    expect((await linked(question, cut)).names).toContainEqual(expect.objectContaining({ column, match }));
  });
});

it.each([
  ['cost per pallet', 'No. Plts'],
  ['first reply', '1st Reply (mins)'],
  ['net', 'Net (GBP)'],
])('takes "%s" for most of the name %s', async (question, column) => {
  const loads = await openScript(
    `CREATE TABLE loads ("No. Plts" INTEGER, "1st Reply (mins)" REAL, "Net (GBP)" REAL);`,
  );
  const { names } = await linked(question, loads);
  expect(names.find((name) => name.column === column)?.score).toBeGreaterThan(0.4);
});

it.each([
  ['fares not higher than 4', 'below'],
  ['trips no shorter than 60', 'above'],
])('turns the comparison round in "%s"', async (question, cue) => {
  expect((await linked(question)).cues.map((each) => each.cue)).toEqual([cue]);
});
