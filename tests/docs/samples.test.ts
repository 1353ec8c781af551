// Runs the docs' samples as they are written, in a folder that holds the files which they name.
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { scripts } from '../../package.json';
import { createContext } from '../../src/engine/context.ts';
import { link } from '../../src/engine/link/link.ts';
import { openData } from '../../src/runtime/node.ts';
import { release } from '../package/release.ts';
import { CHINOOK, NORTHWIND, NOW, openFixture, SHOP, temporaryFolder } from '../support/datasets.ts';
import { nodesOf, pages, root, samplesOf, tableOf, textOf } from './pages.ts';

const folder = temporaryFolder();

function write(path: string, content: string): string {
  const file = join(folder, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

beforeAll(() => {
  write('music.json', JSON.stringify(release));
  write(
    'DATA/spider/dev.json',
    JSON.stringify([{ db_id: 'music', question: 'how many tracks', query: 'SELECT count(*) FROM Track' }]),
  );
  mkdirSync(join(folder, 'DATA/spider/database'));
  const links = {
    public: 'public',
    tests: 'tests',
    'chinook.sqlite': CHINOOK,
    'DATA/spider/database/music.sqlite': CHINOOK,
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(join(root, target), join(folder, name));
  process.chdir(folder);
});
afterAll(() => process.chdir(root));

const commandNamed = async (name: string) => (await import(`../../src/cli/commands/${name}.ts`)).command;

async function printedBy(work: () => Promise<unknown>): Promise<unknown[][]> {
  const printed: unknown[][] = [];
  vi.spyOn(console, 'log').mockImplementation((...parts) => void printed.push(parts));
  vi.spyOn(console, 'error').mockImplementation(() => {});
  await work().finally(() => vi.restoreAllMocks());
  return printed;
}

async function run(name: string, ...args: string[]): Promise<string> {
  const command = await commandNamed(name);
  return (await printedBy(() => command.run(args))).join('\n');
}

const rowsOf = async (name: string, ...args: string[]) => JSON.parse(await run(name, '--json', ...args)).rows;

const lines = pages.flatMap((page) => samplesOf(page, 'sh')).flatMap((sample) => sample.split('\n'));
const callsAskTab = /^(npm run -s cli --|npx asktab) /;

test.each(lines.filter((line) => callsAskTab.test(line)))('%s', async (line) => {
  const words = line.replace(callsAskTab, '').match(/"[^"]*"|\S+/g);
  const [name, ...args] = words.map((word) => word.replace(/^"|"$/g, ''));
  if (name === 'recompile') {
    await run(name, ...args);
    expect(JSON.parse(readFileSync(args.at(-1), 'utf8')).status).toBe('answered');
  } else if (name === 'eval') {
    expect(await run(name, ...args, '--limit', '1')).toMatch(/Right +\d/);
  } else {
    const answer = JSON.parse(await run(name, ...args, '--json'));
    expect(answer.displaySql, answer.reason).toMatch(/SELECT/);
  }
});

// These build, train or need public data, which takes too long to do here.
test('the other commands name scripts that exist, and flags that those take', () => {
  const inline = pages.flatMap((page) => nodesOf(page, 'inlineCode').map(textOf));
  const others = [...lines, ...inline].filter(
    (line) => /^np[mx] (run|tsx) /.test(line) && !/ cli /.test(line),
  );
  expect(others).not.toEqual([]);
  for (const line of others) {
    const [, how, name] = line.split(/\s+/);
    if (how === 'run') expect(Object.keys(scripts), line).toContain(name);
    const flags = line.match(/(?<= --)\w+/g) ?? [];
    if (flags.length === 0) continue;
    const source = readFileSync(join(root, how === 'run' ? scripts[name].split(' ').at(-1) : name), 'utf8');
    for (const flag of flags) expect(source, line).toMatch(new RegExp(`\\b${flag}: \\{|--${flag}\\b`));
  }
});

test('the reference has every option of the command line, and no other', async () => {
  const flagsIn = (text: string) => new Set(text.match(/--[a-z][a-z-]+/g));
  const names = readdirSync(join(root, 'src/cli/commands')).map((file) => file.replace('.ts', ''));
  const help = await Promise.all(names.map(async (name) => (await commandNamed(name)).help(name)));
  const written = ['docs/cli.md', 'docs/agents.md'].flatMap((page) =>
    nodesOf(page, 'inlineCode').map(textOf),
  );
  expect(flagsIn(written.join(' '))).toEqual(flagsIn(`${help.join(' ')} --help`));
});

test("the package's sample answers a question and its follow-up", async () => {
  const [sample] = samplesOf('docs/package.md', 'ts');
  const file = write(
    'sample.ts',
    sample.replace("'asktab'", JSON.stringify(join(root, 'src/runtime/node.ts'))),
  );
  expect(await printedBy(() => import(file))).toEqual([[expect.any(String), expect.any(String), [[8]]]]);
});

test("an agent's configuration starts a server with the listed tools", async () => {
  const [sample] = samplesOf('docs/agents.md', 'json');
  const server = JSON.parse(
    sample.replace('/path/to/asktab', root).replace('/path/to/shop.sqlite', join(root, SHOP)),
  );
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport(server), { timeout: 120_000 });
  const { tools } = await client.listTools().finally(() => client.close());
  const listed = tableOf('docs/agents.md', 'Tool').flatMap(([names]) => names.split(', '));
  expect(tools.map(({ name }) => name).sort()).toEqual(listed.sort());
});

test('the StructuredFilter gives the five largest countries', async () => {
  const [filter] = samplesOf('docs/sql.md', 'json');
  const rows = await rowsOf('sql', '--db', CHINOOK, filter);
  expect(rows.map(([country]) => country)).toEqual(['USA', 'Canada', 'France', 'Brazil', 'Germany']);
});

test('the trusted query answers its question', async () => {
  write('project/trusted/carriage.sql', samplesOf('docs/guide/teach.md', 'sql')[0]);
  const sql = "SELECT sum(Freight) FROM Orders WHERE ShipCountry = 'France' AND OrderDate LIKE '2017%'";
  const question = ['--now', '2018-06-01', 'carriage cost for France last year'];
  const [[cost]] = await rowsOf('ask', '--db', NORTHWIND, '--project', 'project', ...question);
  expect(cost).toBeCloseTo((await rowsOf('sql', '--db', NORTHWIND, sql))[0][0]);
});

test("Query's examples run", async () => {
  const parcels = await openData(
    write(
      'parcels.sql',
      `CREATE TABLE couriers (id INTEGER PRIMARY KEY, name TEXT, depot TEXT);
       CREATE TABLE drops (id INTEGER PRIMARY KEY, courier_id INTEGER REFERENCES couriers, manifest TEXT,
         outcome TEXT, "Wt (kg)" REAL, charge REAL, booked DATE);
       INSERT INTO couriers VALUES (1, 'Ash', 'Leeds'), (2, 'Birch', 'York');
       INSERT INTO drops VALUES (1, 1, 'M1', 'Failed', 2.5, 4.5, '2023-03-01'),
         (2, 2, 'M2', 'Delivered', 7.5, 9.5, '2024-03-01');`,
    ),
  );
  for (const [, query] of tableOf('docs/query.md', 'Question')) {
    const { rows, reason } = await parcels.run(query);
    expect(rows?.length, `${query}: ${reason}`).toBeGreaterThan(0);
  }
  await parcels.close();
});

test('periods start and end as the reference says', async () => {
  const context = createContext(await openFixture(SHOP), { now: NOW });
  for (const [words, start, end] of tableOf('docs/questions.md', 'Words')) {
    expect((await link(`orders ${words}`, context)).periods[0], words).toMatchObject({ start, end });
  }
});
