import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { lower } from '../../src/engine/query/lower/lower.ts';
import { normalise } from '../../src/engine/query/normal.ts';
import { parseQuery } from '../../src/engine/query/notation/parse.ts';
import { printQuery } from '../../src/engine/query/notation/print.ts';
import type { Query } from '../../src/engine/query/query.ts';
import { raise } from '../../src/engine/query/raise/raise.ts';
import { compile } from '../../src/engine/sql/compile.ts';
import { loadParser } from '../../src/engine/sql/parser.ts';
import { orFailure } from '../../src/engine/sql/plan/fault.ts';
import { mustBind } from '../plan/club.ts';
import { createTables, openEngines, quoteName, type Engine } from '../sql/engines.ts';
import { NOW, timeOf } from './evaluate-rows.ts';
import { evaluate, Tie } from './evaluate.ts';
import { randomData } from './random-data.ts';
import { randomQueries } from './random-queries.ts';

const seed = Number(process.env.ASKTAB_SEED ?? 20240615);
const numRuns = Number(process.env.ASKTAB_RUNS ?? 80);

let engines: Engine[];
beforeAll(async () => {
  engines = await openEngines();
});
afterAll(() => Promise.all(engines.map((engine) => engine.close())));

/** Each driver has its own form of a date, and of a truth. */
function plain(cell) {
  if (cell instanceof Date) return cell.getTime() - cell.getTimezoneOffset() * 60_000;
  if (typeof cell === 'string') return /^\d{4}-\d\d-\d\d/.test(cell) ? timeOf(cell) : cell;
  return cell === null ? null : Number((Number(cell) + 1e-9).toFixed(5)) + 0;
}

const lines = (rows) => rows.map((row) => JSON.stringify(row.map(plain))).sort();

describe.each([0, 1, 2])('on random data %i, a random Query', (draw) => {
  const { tables, catalog } = randomData(seed + draw);
  beforeAll(async () => {
    for (const engine of engines) await createTables(engine, tables);
    return async () => {
      for (const engine of engines)
        for (const { name } of tables) await engine.run(`DROP TABLE ${quoteName(name)}`);
    };
  });

  const boundOf = (query: Query) => mustBind(lower(query, catalog).plan, catalog);
  const holds = (check: (query: Query) => unknown) =>
    fc.assert(
      fc.asyncProperty(randomQueries, async (text) => void (await check(parseQuery(text, catalog)))),
      { seed: seed + draw, numRuns, endOnFailure: true },
    );

  function tiersOf(query: Query) {
    try {
      return evaluate(query, tables, catalog);
    } catch (error) {
      fc.pre(!(error instanceof Tie));
      throw error;
    }
  }

  async function expectRows(engine: Engine, query: Query, tiers: unknown[][]) {
    const { sql, params, displaySql, lints } = compile(boundOf(query), engine.dialect, { now: NOW });
    const said = `${printQuery(query, catalog)}\n${engine.dialect}: ${displaySql}`;
    expect(lints, said).toEqual([]);
    const rows = await engine.run(sql, params).catch((error) => expect.fail(`${error.message}\n${said}`));
    const found = tiers.map(({ length }) => lines(rows.splice(0, length)));
    expect([...found, lines(rows)], said).toEqual([...tiers.map(lines), []]);
  }

  test('gives the rows of the plain evaluator, in its order, on every engine', () =>
    holds(async (query) => {
      const tiers = tiersOf(query);
      for (const engine of engines) await expectRows(engine, query, tiers);
    }));

  test('has one normal form, with the same rows, and parses back from its notation', () =>
    holds(async (query) => {
      const normal = normalise(query, catalog);
      expect(normalise(normal, catalog)).toEqual(normal);
      for (const each of [query, normal])
        expect(parseQuery(printQuery(each, catalog), catalog)).toEqual(each);
      await expectRows(engines[0], normal, tiersOf(query));
    }));

  // A plan of several tables can hold a join that only drops rows, which `withQuery` sees by running both.
  test('keeps its rows when its plan of one table is raised', async () => {
    let raised = 0;
    await holds(async (query) => {
      const bound = boundOf(query);
      const again = orFailure(() => raise(bound, catalog));
      if ('errors' in again || bound.edges.length > 0) return;
      const expected = tiersOf(query).flat();
      raised++;
      const { sql, params } = compile(boundOf(again), 'sqlite', { now: NOW });
      // The normal form may put the columns in another order, and shows each once.
      const cells = (rows) => rows.map((row) => JSON.stringify([...new Set(row.map(plain))].sort())).sort();
      expect(cells(await engines[0].run(sql, params)), printQuery(again, catalog)).toEqual(cells(expected));
    });
    expect(raised).toBeGreaterThan(numRuns / 10);
  });

  test('parses as Redshift and as BigQuery', async () => {
    const parse = await loadParser();
    await holds((query) => {
      for (const dialect of ['redshift', 'bigquery'] as const) {
        const { displaySql } = compile(boundOf(query), dialect, { now: NOW });
        expect(() => parse(displaySql, dialect), displaySql).not.toThrow();
      }
    });
  });
});
