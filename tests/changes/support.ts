/** Takes a request as far as the page does before it asks for confirmation. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import initSqlJs from 'sql.js';
import { rehearse } from '../../src/databases/change/rehearse.ts';
import { nodePlatform } from '../../src/databases/node-platform.ts';
import { prepareChange } from '../../src/engine/writes/prepare.ts';
import { createContext } from '../../src/engine/context.ts';
import { loadNetwork } from '../../src/models/network-node.ts';
import { NOW, openFixture, temporaryFolder } from '../support/datasets.ts';

let loaded;
const network = () => (loaded ??= loadNetwork());

export async function openChangeable(path: string, logPath?: string) {
  const dataset = await openFixture(path, ...(logPath ? [logPath] : []));
  const log = logPath ? { name: 'test.sqlite-wal', content: logPath, settings: {} } : undefined;
  const input = { name: 'test.sqlite', content: path, settings: {}, format: 'sqlite' as const, log };
  const prepare = (request: string) =>
    prepareChange(request, { ...createContext(dataset, { now: NOW }), network });
  return {
    dataset,
    bytes: () => new Uint8Array(readFileSync(path)),
    prepare,
    async preview(request: string) {
      const prepared = await prepare(request);
      if (!prepared.ok) return prepared;
      return rehearse({ input, statement: prepared.change, table: prepared.change.table }, nodePlatform);
    },
  };
}

async function withConnection<Result>(bytes: Uint8Array | undefined, use: (database) => Result) {
  const database = new (await initSqlJs({ useOldExtensionFunctions: false })).Database(bytes);
  try {
    return use(database);
  } finally {
    database.close();
  }
}

export async function openChangeableScript(script: string) {
  const path = join(temporaryFolder(), 'test.sqlite');
  writeFileSync(path, await withConnection(undefined, (database) => database.run(script).export()));
  return openChangeable(path);
}

/** The rows of the last statement of `sql`, run by SQLite with no code of ours. */
export async function rowsAfter(file: Blob | Uint8Array, sql: string): Promise<unknown[][]> {
  const bytes = file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file;
  return withConnection(bytes, (database) => database.exec(sql).at(-1)?.values ?? []);
}
