import { openAsBlob } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import initSqlJs from 'sql.js';
import { SqliteEngine } from '../databases/sqlite/engine.ts';

const engine = new SqliteEngine({
  loadSqlite: () => initSqlJs(),
  toBlob: async (content) => (typeof content === 'string' ? openAsBlob(content) : content),
});
expose(engine, nodeEndpoint(parentPort!));
