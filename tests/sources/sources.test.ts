import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openData } from '../../src/cli/sources.ts';
import { ask } from '../../src/engine/ask.ts';
import { columnAt, findTable, keyName } from '../../src/engine/catalog/lookup.ts';
import { createContext } from '../../src/engine/context.ts';
import { examine } from '../../src/engine/examine.ts';
import { taughtDataset } from '../../src/engine/knowledge/apply.ts';
import { select, table } from '../../src/engine/sql/plan/build.ts';
import { runTypedSql } from '../../src/engine/typed-sql.ts';
import { packFolder } from '../../src/importers/gather.ts';
import { alone, besideData, readSources } from '../../src/importers/open.ts';
import { loadNetwork } from '../../src/models/network-node.ts';
import { example, knowing, measure } from '../knowledge/teaching.ts';
import { NOW, openFixture, openScript } from '../support/datasets.ts';
import { planOf } from '../support/plans.ts';

const at = (name) => `tests/fixtures/sources/${name}`;
const text = (name) => readFileSync(at(name), 'utf8');
const filesOf = (texts) => Object.entries(texts).map(([name, content]) => new File([content], name));
const sourcesOf = async (texts) => (await readSources(filesOf(texts))).sources;
const openTexts = async (texts) => (await alone(await sourcesOf(texts))).dataset;
const open = (name, dialect?) => openData([at(name)], [], dialect);
const joinsOf = ({ catalog }) => catalog.joins.map(({ from, to }) => `${keyName(from)} ${keyName(to)}`);
const namesOf = (items) => items.map(({ name }) => name);
const skipped = ({ findings }) => findings.map(({ message }) => message).join('\n');
const column = ({ catalog }, table, column) => columnAt(catalog, { table, column });

describe('one schema, written in every kind of source', () => {
  it.each([
    ['mysql.sql', 'postgres', ['rides', 'riders', 'fares']],
    ['sqlite.sql', 'sqlite', ['riders', 'rides']],
    ['schema.prisma', 'postgres', ['riders', 'Club', 'rides', '_ClubToRider']],
    ['django', 'postgres', ['riders', 'rides', 'hire_tour', 'riders_friends']],
    ['alchemy.py', 'postgres', ['friends', 'riders', 'rides']],
    ['dbt', 'postgres', ['riders', 'rides']],
    ['manifest.json', 'bigquery', ['rides', 'riders']],
    ['lookml', 'postgres', ['riders', 'rides']],
    ['snapshot.json', 'postgres', ['riders', 'rides']],
  ])('%s', async (name, warehouse, tables) => {
    const dataset = await open(name);
    expect(dataset.database.warehouse).toBe(warehouse);
    expect(namesOf(dataset.catalog.tables)).toEqual(tables);
    expect(findTable(dataset.catalog, 'rides').primaryKey).toEqual(['id']);
    expect(joinsOf(dataset)).toContain('rides.taken_by riders.id');
    expect(column(dataset, 'rides', 'started_at').type).toBe('timestamp');
    expect(column(dataset, 'rides', 'fare').type).toBe('real');
    expect(column(dataset, 'riders', 'name').type).toBe('text');
    if (name !== 'sqlite.sql')
      expect(column(dataset, 'rides', 'fare').description).toBe("What the rider's card paid.");
    if (name !== 'lookml') expect(column(dataset, 'riders', 'plan').values).toEqual(['annual', 'day pass']);
  });

  it("pg_dump's output, with its rows, partitions, types and a name in two schemas", async () => {
    const dataset = await open('postgres.sql');
    const { tables } = dataset.catalog;
    expect(tables.map(({ name, path = [name] }) => path.join('.'))).toEqual([
      'archive.rides',
      'hire.riders',
      'hire.rides',
      'hire.takings',
      'pings',
    ]);
    expect(joinsOf(dataset)).toEqual(['hire_rides.taken_by riders.id']);
    expect(tables[2]).toMatchObject({ description: 'One row for each ride.', primaryKey: ['id'] });
    expect(tables[2].columns.map(({ type }) => type)).toEqual([
      'integer',
      'integer',
      'timestamp',
      'real',
      'text',
    ]);
    expect(column(dataset, 'hire_rides', 'status').values).toEqual(['done', 'lost']);
    expect(namesOf(tables[1].columns)).toEqual(['id', 'name', 'plan', 'tags', 'key']);
    expect(namesOf(tables[3].columns)).toEqual(['name', 'total']);
    expect(skipped(dataset)).toContain('Not read: functions, rows.');
  });

  it("follows Django's and SQLAlchemy's rules for what is implicit", async () => {
    const [django, alchemy] = [await open('django'), await open('alchemy.py')];
    expect(namesOf(findTable(django.catalog, 'hire_tour').columns)).toEqual(['ride_ptr_id', 'guide_id']);
    expect(joinsOf(django)).toEqual(
      expect.arrayContaining(['hire_tour.ride_ptr_id rides.id', 'riders_friends.to_rider_id riders.id']),
    );
    expect(skipped(django)).toContain(
      'The key Rider.login is left out: the user model is not among these files.',
    );
    expect(column(alchemy, 'rides', 'status')).toMatchObject({ values: ['done', 'lost'], nullable: false });
    expect(findTable(alchemy.catalog, 'riders').primaryKey).toEqual(['id']);
    expect(column(alchemy, 'rides', 'stops')).toMatchObject({ type: 'integer', nullable: true });
    expect(joinsOf(alchemy)).toEqual(
      expect.arrayContaining(['friends.one riders.id', 'friends.other riders.id']),
    );
  });

  it('plays a folder of migrations in order', async () => {
    const zip = await packFolder(
      'app',
      filesOf({
        'app/migrations/10.sql':
          'ALTER TABLE owners RENAME TO people; ALTER TABLE people RENAME COLUMN id TO no; DROP TABLE gone;',
        'app/migrations/1.sql':
          'CREATE TABLE owners (id serial PRIMARY KEY); CREATE TABLE pets (old int); CREATE TABLE gone (x int);',
        'app/migrations/2.sql':
          'ALTER TABLE pets ADD COLUMN kept_by int REFERENCES owners (id), DROP COLUMN old;',
        'app/migrations/2.down.sql': 'DROP TABLE pets;',
        'app/node_modules/x/schema.prisma': text('schema.prisma'),
      }),
    );
    const dataset = await openTexts({ 'app.zip': zip });
    expect(dataset.catalog.tables.map(({ name, columns }) => [name, ...namesOf(columns)])).toEqual([
      ['people', 'no'],
      ['pets', 'kept_by'],
    ]);
    expect(joinsOf(dataset)).toEqual(['pets.kept_by people.no']);
  });
});

describe('habits of real projects', () => {
  it.each([
    {
      habit: 'a key inside a DO block, and a row that a PostgreSQL script inserts',
      'a.sql': `CREATE SEQUENCE n; CREATE TABLE owners (no int PRIMARY KEY); CREATE TABLE pets (kept_by int);
        DO $$ BEGIN IF NOT EXISTS (SELECT 1) THEN ALTER TABLE pets ADD FOREIGN KEY (kept_by) REFERENCES owners (no); END IF; END $$;
        INSERT INTO owners VALUES (1);`,
    },
    {
      habit: 'a trigger that inserts',
      'a.sql': `CREATE TABLE owners (no int PRIMARY KEY); CREATE TABLE pets (kept_by int REFERENCES owners);
        CREATE TRIGGER t AFTER DELETE ON pets BEGIN
          INSERT INTO owners VALUES (1);
        END;`,
    },
    {
      habit: "SQLAlchemy's Column under another name",
      'a.py': `from sqlalchemy import Column as _Column
class Owner(Base):
    __tablename__ = "owners"
    no = _Column(Integer, primary_key=True)
class Pet(Base):
    __tablename__ = "pets"
    kept_by: Mapped[int] = _Column(ForeignKey("owners.no"))
`,
    },
    {
      habit: 'a Django expression beside the models',
      'a.py': `from django.db import models
class Owners(models.Model):
    no = models.AutoField(primary_key=True)
class Pets(models.Model):
    owner = models.ForeignKey(Owners, db_column="kept_by")
class Age(Func):
    output_field = models.IntegerField()
`,
    },
    {
      habit: 'dbt models that only their semantic models describe',
      'a.yml': `semantic_models:
  - { name: owners, model: ref('owners'), entities: [{ name: owner, type: primary, expr: "no" }] }
  - { name: pets, model: ref('pets'), entities: [{ name: owner, type: foreign, expr: kept_by }] }`,
    },
    {
      habit: 'dbt entities on columns',
      'a.yml': `models:
  - name: owners
    semantic_model: { enabled: true }
    columns: [{ name: "no", entity: { type: primary, name: owner } }]
  - name: pets
    semantic_model: true
    columns: [{ name: kept_by, entity: { type: foreign, name: owner } }]`,
    },
    {
      habit: 'a dbt entity that is only a type, and a derived one',
      'a.yml': `models:
  - { name: owners, semantic_model: true, columns: [{ name: "no", entity: primary }] }
  - name: pets
    semantic_model: true
    derived_semantics: { entities: [{ name: "no", type: foreign, expr: kept_by }] }`,
    },
  ])('$habit', async ({ habit, ...texts }) => {
    const dataset = await openTexts(texts);
    expect(namesOf(dataset.catalog.tables)).toEqual(['owners', 'pets']);
    expect(joinsOf(dataset)).toEqual(['pets.kept_by owners.no']);
  });
});

describe('alone', () => {
  it("finds the columns that only a dbt measure's expression names", async () => {
    const { catalog } = await openTexts({
      'a.yml': `semantic_models:
  - name: rides
    model: ref('rides')
    measures: [{ name: refunds, agg: sum, expr: "CASE WHEN kind = 'to rider' THEN CAST(abs(amount) AS float) END" }]`,
    });
    expect(namesOf(catalog.tables[0].columns)).toEqual(['kind', 'amount']);
    expect(namesOf(catalog.definitions)).toEqual(['refunds']);
  });

  it("answers with the warehouse's SQL, marked as not run and with no rows", async () => {
    const context = createContext(await open('manifest.json'), { now: NOW });
    const answer = await ask('how many riders are there?', context, { network: await loadNetwork() });
    expect(answer).toMatchObject({ status: 'uncertain', rows: null, findings: [{ kind: 'not-run' }] });
    expect(answer.displaySql).toMatch(/FROM `city-bikes`.`?raw`?.riders AS riders/);
  });

  it('is not sure of an example or of typed SQL either', async () => {
    const dataset = await taughtDataset(
      await open('dbt', 'redshift'),
      knowing({ examples: [example('all fares', 'SELECT fare FROM rides')] }),
    );
    const answers = [
      await ask('all fares', createContext(dataset)),
      await runTypedSql('SELECT fare FROM rides', createContext(dataset)),
    ];
    for (const answer of answers)
      expect(answer).toMatchObject({
        status: 'uncertain',
        rows: null,
        reason: expect.stringContaining('Redshift'),
      });
  });

  it('mends a fan-out from the keys, in SQL that gives the right sum on the data', async () => {
    const tables =
      'CREATE TABLE a (id INTEGER PRIMARY KEY AUTOINCREMENT, fee REAL); CREATE TABLE b (a_id INTEGER REFERENCES a, x INTEGER);';
    const dataset = await openTexts({ 'schema.sql': tables });
    const plan = await planOf('SELECT SUM(a.fee) FROM a JOIN b ON b.a_id = a.id WHERE b.x = 1', dataset);
    const { outcome } = await examine(plan, createContext(dataset), { repair: true });
    const { database } = await openScript(
      `${tables} INSERT INTO a VALUES (1, 5), (2, 7); INSERT INTO b VALUES (1, 1), (1, 1), (2, 0);`,
    );
    expect((await database.query({ sql: outcome.displaySql, params: [] })).rows).toEqual([[5]]);
  });
});

describe('beside data', () => {
  const opened = {};
  beforeAll(async () => {
    for (const name of ['dbt', 'lookml']) opened[name] = await openData([at('rows.sql'), at(name)], []);
  });
  afterAll(() => Promise.all(Object.values(opened).map(({ database }) => database.close())));

  async function valueOf(dataset, name) {
    const { kind, expr, table: home } = dataset.catalog.definitions.find((each) => each.name === name);
    const plan =
      kind === 'filter'
        ? { kind: 'select', outputs: [{ kind: 'all' }], from: table(home), where: expr }
        : select([expr], { from: table(home) });
    return (await dataset.run(plan)).rows.map(([first]) => first);
  }

  it.each(['dbt', 'lookml'])(
    '%s adds keys, descriptions and measures that give the right numbers',
    async (name) => {
      const dataset = opened[name];
      expect(dataset.database.warehouse).toBeUndefined();
      expect(dataset.catalog.joins).toMatchObject([
        { from: { columns: ['taken_by'] }, origin: 'foreign-key', cardinality: 'many-to-one' },
      ]);
      expect(column(dataset, 'rides', 'fare').description).toBe("What the rider's card paid.");
      expect(await valueOf(dataset, 'takings')).toEqual([17]);
      expect(await valueOf(dataset, 'dear_rides')).toEqual([1]);
      expect(await valueOf(dataset, 'dear_share')).toEqual([0.25]);
      expect(skipped(dataset)).toMatch(/takings_so_far is left out: its type is (cumulative|running_total)/);
    },
  );

  it("keeps Looker's meaning of a negation, and a column's table inside a subquery", async () => {
    expect(await valueOf(opened.lookml, 'casual_riders')).toEqual([2]);
    expect(await valueOf(opened.lookml, 'is_regular')).toEqual([1]);
  });

  it("gives way to a person's definition, and keeps the rest", async () => {
    const dataset = await taughtDataset(
      opened.dbt,
      knowing({ formulas: [measure('takings', 'rides', 'SUM(fare) * 2')] }),
    );
    expect(await valueOf(dataset, 'takings')).toEqual([34]);
    expect(await valueOf(dataset, 'dear_rides')).toEqual([1]);
  });

  it('does not believe a key that the rows contradict, and lists what is not there', async () => {
    const sources = await sourcesOf({
      's.sql': 'CREATE TABLE rides (taken_by int PRIMARY KEY, tip int); CREATE TABLE bikes (id int);',
    });
    const { dataset } = await besideData(await openFixture(at('rows.sql')), sources);
    expect(findTable(dataset.catalog, 'rides').primaryKey).toEqual([]);
    expect(skipped(dataset)).toMatch(/No open table is named "bikes"[^]*The open rides has no tip/);
  });
});

describe('files as people have them', () => {
  it('leaves data to the readers of data', async () => {
    const data = {
      'rows.sql': text('rows.sql'),
      'made.sql': 'CREATE TABLE a (x); INSERT INTO a VALUES (1);\nUPDATE a\nSET x = 2;',
      'rows.json': '[{"snapshot_id": 1, "entities": {}}]',
      'sales.zip': zipSync({ 'sales.csv': strToU8('a') }),
    };
    expect(namesOf((await readSources(filesOf(data))).data)).toEqual(Object.keys(data));
  });

  it.each(['mysql.sql', 'schema.prisma', 'alchemy.py', 'snapshot.json'])(
    'reads %s the same from Windows',
    async (name) => {
      const windows = `\uFEFF${text(name).replaceAll('\n', '\r\n')}`;
      const { catalog } = await open(name);
      for (const content of [windows, Buffer.from(windows, 'utf16le')]) {
        expect((await openTexts({ [name.toUpperCase()]: content })).catalog).toEqual(catalog);
      }
    },
  );

  it.each([
    [{ 'a.prisma': 'model A {\n  id Int @\n}' }, /^a.prisma describes no table.*a.prisma, line 2: /],
    [{ 'a.lkml': 'view: a {\n  dimension: b {\n' }, /^a.lkml describes no table.*line 3: /],
    [{ 'a.yml': 'models:\n  - name: a\n   x: b\n' }, /a.yml, line 3: /],
    [{ 'a.sql': '\nCREATE TABLE a (x int;' }, /line 2 of a.sql is left out: a parenthesis is never closed/],
    [{ 'a.py': 'print(1)' }, /^a.py holds no dbt, Django or SQLAlchemy models/],
    [{ 'a.prisma': ' '.repeat(3e6) }, /^a.prisma is over 2 MB/],
    [{ 'a.zip': zipSync({ 'sqbyl.yaml': strToU8('name: a') }) }, /^a.zip is a project/],
  ])('names the cause of a refusal: %#', async (texts, message) => {
    await expect(openTexts(texts)).rejects.toThrow(message);
  });

  it('reads a damaged file as far as it can, or refuses it by name', async () => {
    const names = [
      'postgres.sql',
      'mysql.sql',
      'schema.prisma',
      'alchemy.py',
      'django/hire/models.py',
      'lookml/hire.view.lkml',
      'dbt/models/hire.yml',
    ];
    const insert = fc.constantFrom('', '(', ')', "'", '"', ',', ';', '\n', '{', '/*', '$$');
    const property = fc.asyncProperty(
      fc.constantFrom(...names),
      fc.nat(),
      fc.nat(40),
      insert,
      async (name, place, cut, mark) => {
        const whole = text(name);
        const from = place % whole.length;
        const { sources } = await readSources(
          filesOf({ [name]: whole.slice(0, from) + mark + whole.slice(from + cut) }),
        ).catch((error) => {
          expect(error.message).toMatch(new RegExp(`^${name} (describes no table|holds no)`));
          return { sources: [] };
        });
        if (sources.length > 0) await alone(sources);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
