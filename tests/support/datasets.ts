/** Opens data for tests. Whatever is opened here is closed when the test file ends. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll } from 'vitest';
import { openPaths } from '../../src/databases/node.ts';
import { openDataset } from '../../src/engine/open.ts';
import type { Dataset } from '../../src/engine/dataset.ts';
import initSqlJs from 'sql.js';

const root = resolve(import.meta.dirname, '../..');

export const SHOP = 'tests/fixtures/cases/shop.sqlite';
export const CHINOOK = 'public/samples/chinook.sqlite';
export const NORTHWIND = 'tests/fixtures/samples/northwind.sqlite';
/** The reference time of the questions in tests/fixtures/cases. */
export const NOW = '2024-06-15T12:00:00';

const opened: Dataset[] = [];
const folders: string[] = [];

afterAll(async () => {
  await Promise.all(opened.map(({ database }) => database.close()));
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'asktab-'));
  folders.push(folder);
  return folder;
}

/** Paths are absolute, or start at the repository's root. */
export async function openFixture(...paths: string[]): Promise<Dataset> {
  const dataset = await openDataset(await openPaths(paths.map((path) => resolve(root, path))));
  opened.push(dataset);
  return dataset;
}

/** Opens files given as names and contents: `{ 'sales.csv': 'a,b\n1,2' }`. */
export function openContents(files: Record<string, string | Uint8Array>): Promise<Dataset> {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return openFixture(...Object.keys(files).map((name) => join(folder, name)));
}

/** Opens the SQLite database that a script makes. */
export async function openScript(script: string): Promise<Dataset> {
  const database = new (await initSqlJs()).Database();
  database.exec(script);
  const bytes = database.export();
  database.close();
  return openContents({ 'test.sqlite': bytes });
}
