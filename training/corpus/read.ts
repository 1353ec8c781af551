/** Reads a corpus file: opens each database, and parses each label against it. README.md gives the format. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openPaths } from '../../src/databases/node.ts';
import type { Catalog, Formula } from '../../src/engine/catalog/catalog.ts';
import { openDataset } from '../../src/engine/open.ts';
import { createDataset, type Dataset } from '../../src/engine/dataset.ts';
import { findNumbers } from '../../src/engine/link/numbers.ts';
import { findCycles, findPeriods } from '../../src/engine/link/periods.ts';
import { datesAt, testOn } from '../../src/engine/link/readings.ts';
import { readWords } from '../../src/engine/link/words.ts';
import { lowerRowValue } from '../../src/engine/query/lower/rows.ts';
import { lower } from '../../src/engine/query/lower/lower.ts';
import { Scope } from '../../src/engine/query/lower/scope.ts';
import { negated, normalise, oneOf } from '../../src/engine/query/normal.ts';
import { parseExpr, parseQuery } from '../../src/engine/query/notation/parse.ts';
import type { Expr, Query } from '../../src/engine/query/query.ts';
import { sortOf } from '../../src/engine/query/sorts.ts';
import { rewrite, type Part } from '../../src/engine/query/tree.ts';
import { fail } from '../../src/engine/sql/plan/fault.ts';
import { sqliteBytes, type TableSpec } from './databases.ts';

export const NOW = '2024-06-15T12:00:00';
const folder = join(import.meta.dirname, 'questions');

export interface Line {
  readonly number: number;
  readonly text: string;
}

export type Labelled = {
  readonly line: Line;
  readonly question: string;
  readonly follows: boolean;
  readonly last?: Query;
} & ({ readonly query: Query } | { readonly missing: string });

export interface Written {
  readonly dataset?: Dataset;
  readonly questions: readonly Labelled[];
  readonly mistakes: readonly { readonly line: Line; readonly message: string }[];
}

export function corpusFiles(): string[] {
  return readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
}

/** Each dataset is closed when the next is asked for. */
export async function* readCorpus(path: string): AsyncIterable<Written> {
  const databases: Line[][] = [];
  for (const [at, text] of readFileSync(path, 'utf8').split('\n').entries()) {
    if (text.startsWith('= ')) databases.push([]);
    if (text.trim()) databases.at(-1)?.push({ number: at + 1, text: text.trimEnd() });
  }
  for (const lines of databases) {
    const written = await readDatabase(lines).catch((error: Error): Written => ({
      questions: [],
      mistakes: [{ line: lines[0]!, message: `The tables cannot be built: ${error.message}` }],
    }));
    yield written;
    await written.dataset?.database.close();
  }
}

function tablesIn(lines: readonly Line[]): TableSpec[] {
  const tables: TableSpec[] = [];
  for (const { text } of lines) {
    const [, name, rows] = /^table \[?(.+?)\]? (\d+)$/.exec(text) ?? [];
    const [, column, spec] = /^\s+(.+?): (.+)$/.exec(text) ?? [];
    if (name) tables.push({ name, rows: Number(rows), columns: new Map() });
    else if (column) tables.at(-1)!.columns.set(column, spec!.trim());
  }
  return tables;
}

function valuesAsked(lines: readonly Line[], column: string): (string | number)[] {
  const tests = lines.flatMap(({ text }) => [
    ...text.matchAll(/(?:\[([^\]]+)\]|(\w+)) (?:=|<>) ("[^"]+"|\d+)/g),
  ]);
  const values = tests
    .filter(([, bracketed, bare]) => (bracketed ?? bare) === column)
    .map((test) => test[3]!);
  return [...new Set(values)].map((value) => JSON.parse(value) as string | number);
}

/** The period that some words of a question name. */
function datesIn(question: string, said: string, last: Query | undefined): Expr {
  for (const text of [question, `in ${said}`]) {
    const start = text.toLowerCase().lastIndexOf(said.toLowerCase());
    const { words } = readWords(text);
    const periods = findPeriods(words, findNumbers(words), NOW);
    const links = { words, periods, cycles: findCycles(words, periods) };
    const inside = [...words.keys()].filter(
      (at) => start >= 0 && words[at]!.start >= start && words[at]!.start < start + said.length,
    );
    const values = inside
      .map((at) => datesAt({ links, now: NOW, last }, at))
      .find(({ length }) => length > 0);
    if (values) return values.length > 1 ? { kind: 'or', parts: values } : values[0]!;
  }
  return fail('syntax', `{${said}} is no period that the linker knows.`);
}

/** Moves each month or weekday that stands as a value onto its date. */
function withCycles(part: Part): Part {
  const each = (value: Expr): readonly Expr[] => (value.kind === 'or' ? value.parts : [value]);
  if (part.kind === 'in') return oneOf(...testOn(part.of, part.values.flatMap(each)));
  if (part.kind === 'between') {
    const [of, [low, high]] = testOn(part.of, [part.low, part.high]);
    return { ...part, of, low: low!, high: high! };
  }
  if (part.kind !== 'compare') return part;
  const [left, values] = testOn(part.left, each(part.right));
  if (values.length === 1) return { ...part, left, right: values[0]! };
  return part.op === '<>' ? negated(oneOf(left, values)) : oneOf(left, values);
}

function defined(text: string, catalog: Catalog): Formula {
  const table = catalog.tables.find(({ name }) =>
    [name, `[${name}]`].some((each) => text.startsWith(`define ${each} `)),
  );
  const [, name, source] =
    (table && /^\]? \[?(.+?)\]? = (.+)$/.exec(text.slice(text.indexOf(table.name, 7) + table.name.length))) ??
    [];
  if (!table || !name) fail('syntax', 'Write "define TABLE NAME = …".');
  const expr = rewrite(
    parseExpr(source!, table.name, catalog, (said) => datesIn(said, said, undefined)),
    withCycles,
  );
  const scope = new Scope(
    { catalog, edges: new Set(), ties: [], inner: (query) => lower(query, catalog).plan },
    table.name,
  );
  const kind = sortOf(catalog, expr) === 'test' ? 'filter' : 'measure';
  return { kind, name, table: table.name, expr: lowerRowValue(expr, scope), origin: 'user' };
}

async function readDatabase(lines: readonly Line[]): Promise<Written> {
  const bytes = sqliteBytes(tablesIn(lines), (column) => valuesAsked(lines, column));
  const opened = await openDataset(await openPaths([new File([bytes as BlobPart], 'data.sqlite')]));
  let { catalog } = opened;
  const questions: Labelled[] = [];
  const mistakes: Written['mistakes'][number][] = [];
  let last: Query | undefined;
  let periods = new Map<string, Expr>();

  function read(line: Line): void {
    if (line.text.startsWith('define ')) {
      const formula = defined(line.text, catalog);
      catalog = {
        ...catalog,
        definitions: [...catalog.definitions.filter(({ name }) => name !== formula.name), formula],
      };
    }
    const [, mark, question, label] = /^([?>!]) (.+?) :: (.+)$/.exec(line.text) ?? [];
    if (!question || !label)
      return /^[?>!]/.test(line.text) ? fail('syntax', 'Write "? QUESTION :: LABEL".') : undefined;
    const follows = mark === '>';
    const asked = { line, question, follows, last: mark === '?' ? undefined : last };
    const missing = /^missing "(.+)"$/.exec(label)?.[1];
    if (missing && !question.toLowerCase().includes(missing.toLowerCase()))
      fail('syntax', `"${missing}" is not in the question.`);
    if (missing) return void questions.push({ ...asked, missing });
    if (!follows) periods = new Map();
    last = undefined;
    const period = (said: string): Expr => {
      const isSaidAgain = question.toLowerCase().includes(said.toLowerCase());
      const expr =
        (!isSaidAgain && periods.get(said)) || datesIn(question, said, follows ? asked.last : undefined);
      periods.set(said, expr);
      return expr;
    };
    const query = normalise(rewrite(parseQuery(label, catalog, period), withCycles), catalog);
    lower(query, catalog);
    last = query;
    questions.push({ ...asked, query });
  }

  for (const line of lines) {
    try {
      read(line);
    } catch (error) {
      mistakes.push({ line, message: (error as Error).message });
    }
  }
  return { dataset: createDataset(opened.database, catalog), questions, mistakes };
}
