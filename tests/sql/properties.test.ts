import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { aggregate, column, compare, literal, output, table } from '../../src/engine/sql/plan/build.ts';
import { fold } from '../../src/engine/sql/plan/names.ts';
import { readPlan } from '../../src/engine/sql/plan/reading.ts';
import { planSchema } from '../../src/engine/sql/plan/schema.ts';
import { collect } from '../../src/engine/sql/plan/walk.ts';
import { compile } from '../../src/engine/sql/compile.ts';
import keywords from '../../src/engine/sql/dialects/keywords.json';
import { loadParser } from '../../src/engine/sql/parser.ts';
import { club, clubTables, mustBind, mustLift, NOW } from '../plan/club.ts';
import { catalogOf, comparable, createTables, type Engine, openEngines, quoteName } from './engines.ts';
import { randomPlans } from './random-plans.ts';

const options = {
  seed: Number(process.env.ASKTAB_SEED ?? 20240615),
  numRuns: Number(process.env.ASKTAB_RUNS ?? 120),
};
const write = (bound, dialect) => compile(bound, dialect, { now: NOW });

let engines: Engine[];
beforeAll(async () => {
  engines = await openEngines();
  for (const engine of engines) await createTables(engine, clubTables);
});
afterAll(() => Promise.all(engines.map((engine) => engine.close())));

async function rowsOf(engine: Engine, sql: string, params = [], ordered = false) {
  const rows = await engine.run(sql, params).catch((error) => {
    throw new Error(`${engine.dialect}: ${error.message}\n${sql}`);
  });
  return comparable(rows, ordered);
}

describe('a random plan', () => {
  const holds = (check) =>
    fc.assert(
      fc.asyncProperty(randomPlans, (plan) => check(mustBind(plan))),
      options,
    );

  test('gives the same rows on every engine, with parameters and with the values written in', () =>
    holds(async (bound) => {
      const ordered = bound.plan.orderBy !== undefined;
      const reference = write(bound, 'sqlite').displaySql;
      const expected = await rowsOf(engines[0], reference, [], ordered);
      for (const engine of engines) {
        const { sql, params, displaySql, lints } = write(bound, engine.dialect);
        const both = `${reference}\n${engine.dialect}: ${displaySql}`;
        expect(lints, both).toEqual([]);
        expect(await rowsOf(engine, sql, params, ordered), both).toEqual(expected);
        if (params.length > 0) expect(await rowsOf(engine, displaySql, [], ordered), both).toEqual(expected);
      }
    }));

  test('is stable under compile, lift, compile', () =>
    holds(async (bound) => {
      const first = write(bound, 'sqlite').displaySql;
      const second = write(await mustLift(first), 'sqlite').displaySql;
      expect(write(await mustLift(second), 'sqlite').displaySql).toBe(second);
      // Functions that SQLite lacks are spelt from templates, whose spare parentheses the first lift removes.
      const bare = (sql) => sql.replace(/[()\s]/g, '');
      expect(bare(second), first).toBe(bare(first));
      expect(await rowsOf(engines[0], second), second).toEqual(await rowsOf(engines[0], first));
    }));

  test('keeps its rows when its DuckDB SQL is lifted as DuckDB’s', () =>
    holds(async (bound) => {
      const first = write(bound, 'duckdb').displaySql;
      const second = write(await mustLift(first, club, 'duckdb'), 'duckdb').displaySql;
      expect(await rowsOf(engines[1], second), `${first}\n${second}`).toEqual(
        await rowsOf(engines[1], first),
      );
    }));

  test('parses as Redshift and as BigQuery', async () => {
    const parse = await loadParser();
    await holds(async (bound) => {
      for (const dialect of ['redshift', 'bigquery']) {
        const { displaySql } = write(bound, dialect);
        expect(() => parse(displaySql, dialect), displaySql).not.toThrow();
      }
    });
  });

  test('once bound, survives JSON, binds to itself, and has a whole reading', () =>
    holds(async (bound) => {
      const stored = planSchema.parse(JSON.parse(JSON.stringify(bound.plan)));
      expect(mustBind(stored).plan).toEqual(bound.plan);
      expect(readPlan(bound)).not.toMatch(/undefined|\[object|\$\d/);
    }));
});

describe('names and values stay data', () => {
  const pieces = [
    ...'\'"`[]\\%_;?.:@ \n\té数😀',
    '--',
    '/*',
    '*/',
    '$1',
    '$&',
    '$over',
    '?1',
    'a',
    'B',
    "' OR ''='",
  ];
  const awkward = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 6 });
  const name = fc.oneof(awkward, fc.constantFrom(...keywords, 'constructor', '__proto__'));
  const names = fc.uniqueArray(name, { minLength: 3, maxLength: 3, selector: fold });

  async function check([tableName, columnName, alias]: string[], value: string, among: Engine[]) {
    const stored = {
      name: tableName,
      columns: [[columnName, 'text']],
      rows: [[value], [value], [`${value}x`]],
    };
    const catalog = catalogOf([stored]);
    const cell = column(tableName, columnName);
    const outputs = [output(cell), output(aggregate('count'), alias), output(literal(value))];
    const plan = {
      kind: 'select',
      outputs,
      from: table(tableName),
      where: compare(cell, '=', literal(value)),
      groupBy: [cell],
    };
    const bound = mustBind(plan, catalog);
    for (const engine of among) {
      const { sql, params, displaySql } = write(bound, engine.dialect);
      await createTables(engine, [stored]);
      try {
        expect(params).toEqual([value]);
        expect(await rowsOf(engine, sql, params)).toEqual([[value, 2, value]]);
        expect(await rowsOf(engine, displaySql)).toEqual([[value, 2, value]]);
      } finally {
        await engine.run(`DROP TABLE ${quoteName(tableName)}`);
      }
    }
    return { bound, catalog };
  }

  test('on every engine, and when the SQL is read back', () =>
    fc.assert(
      fc.asyncProperty(names, awkward, async (chosen, value) => {
        const { bound, catalog } = await check(chosen, value, engines);
        const dialects = value.includes('\n') ? ['bigquery'] : ['sqlite', 'duckdb', 'postgres', 'bigquery'];
        for (const dialect of dialects.filter(
          (each) => each !== 'bigquery' || !/[`\\\n.]/.test(chosen.join('')),
        )) {
          const { plan } = await mustLift(write(bound, dialect).displaySql, catalog, dialect);
          expect(
            collect(plan, 'literal').map((found) => found.value),
            dialect,
          ).toEqual([value, value]);
          expect(plan.from).toEqual(table(chosen[0]));
        }
      }),
      { ...options, numRuns: Math.ceil(options.numRuns / 2) },
    ));

  test('for every word that DuckDB or PostgreSQL reserves', async () => {
    const lists = {
      duckdb:
        "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')",
      postgres: "SELECT word FROM pg_get_keywords() WHERE catcode IN ('R', 'T')",
    };
    for (const engine of engines.slice(1)) {
      const words = (await engine.run(lists[engine.dialect])).flat();
      // These are reserved only as the names of functions.
      const unquoted = words.filter((word) => !keywords.includes(word));
      for (const word of unquoted) await check([word, `${word}_`, 'n'], 'v', [engine]);
      for (const word of unquoted) await check(['things', word, 'n'], 'v', [engine]);
      expect(words).toContain('select');
    }
  });
});
