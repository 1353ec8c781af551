/** How long each step from SQL to SQL takes, beside SQLite preparing the same statement. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import initSqlJs from 'sql.js';
import { DatabaseFolder } from '../src/cli/question-set.ts';
import type { Catalog, JoinEdge } from '../src/engine/catalog/catalog.ts';
import { bind } from '../src/engine/sql/plan/bind.ts';
import { column, select } from '../src/engine/sql/plan/build.ts';
import { readPlan } from '../src/engine/sql/plan/reading.ts';
import { compile, dialectNames } from '../src/engine/sql/compile.ts';
import { lift } from '../src/engine/sql/lift.ts';

const [folder, ...named] = process.argv.slice(2);
if (!folder) throw new Error('Usage: npx tsx bench/compile.ts DATA_FOLDER [SET/SPLIT...]');
const sets = named.length > 0 ? named : ['spider/dev', 'bird/dev', 'ehrsql/valid'];
const now = '2024-06-15T12:00:00';
const times = new Map<string, number[]>();

function record(step: string, started: number): void {
  const elapsed = performance.now() - started;
  if (!times.has(step)) times.set(step, []);
  times.get(step)?.push(elapsed);
}

function timed<Result>(step: string, work: () => Result): Result {
  const started = performance.now();
  const result = work();
  record(step, started);
  return result;
}

function report(title: string): void {
  console.log(`\n${title}: median and 95th percentile, in ms`);
  for (const [step, samples] of times) {
    const sorted = samples.toSorted((a, b) => a - b);
    const at = (share: number): string =>
      (sorted[Math.floor(sorted.length * share)] ?? NaN).toFixed(3).padStart(8);
    console.log(`  ${step.padEnd(28)}${at(0.5)}${at(0.95)}`);
  }
  times.clear();
}

async function measureSet(data: string, set: string): Promise<void> {
  const entries = JSON.parse(readFileSync(join(data, `${set}.json`), 'utf8')) as {
    db_id: string;
    query: string | null;
  }[];
  const path = join(data, set, '..', 'database');
  const databases = new DatabaseFolder(path);
  const { Database } = await initSqlJs();
  for (const id of new Set(entries.map((entry) => entry.db_id))) {
    const { catalog } = await databases.dataset(id);
    const sqlite = new Database(readFileSync(join(path, id, `${id}.sqlite`)));
    for (const { query } of entries.filter((entry) => entry.db_id === id)) {
      if (query === null) continue;
      const started = performance.now();
      const lifted = await lift(query, catalog);
      record('lift', started);
      const result = lifted.ok ? timed('bind', () => bind(lifted.plan, catalog)) : lifted;
      if (!result.ok) throw new Error(`${query}: ${result.errors[0]?.message}`);
      for (const dialect of dialectNames)
        timed(`compile ${dialect}`, () => compile(result.bound, dialect, { now }));
      timed('reading', () => readPlan(result.bound));
      timed('baseline: sql.js prepare', () => sqlite.prepare(query).free());
    }
    sqlite.close();
  }
  await databases.close();
  report(set);
}

/** Each table has keys to up to three earlier ones. */
function wideCatalog(size: number): Catalog {
  const names = Array.from({ length: size }, (_, index) => `t${index}`);
  const columns = ['id', 'k0', 'k1', 'k2'].map(
    (name) => ({ name, type: 'integer', declaredType: '', nullable: true }) as const,
  );
  const joins = names.slice(1).flatMap((table, index) =>
    [7919, 104_729, 1_299_709].slice(0, 1 + (index % 3)).map((prime, key): JoinEdge => ({
      from: { table, columns: [`k${key}`] },
      to: { table: `t${prime % (index + 1)}`, columns: ['id'] },
      origin: 'foreign-key',
      cardinality: 'many-to-one',
    })),
  );
  return {
    tables: names.map((name) => ({ name, kind: 'table', columns, primaryKey: ['id'] })),
    joins,
    definitions: [],
  };
}

function measureJoins(size: number): void {
  const catalog = wideCatalog(size);
  for (const count of [2, 4, 6]) {
    for (let run = 0; run < 100; run++) {
      const columns = Array.from({ length: count }, (_, index) =>
        column(`t${(run * 31 + index * 83) % size}`, 'id'),
      );
      const result = timed(`bind columns of ${count} tables`, () => bind(select(columns), catalog));
      if (!result.ok) throw new Error(result.errors[0]?.message);
    }
  }
  report(`Finding joins among ${size} tables and ${catalog.joins.length} keys`);
}

for (const set of sets) await measureSet(folder, set);
measureJoins(500);
