/** SQLite alone, so that the worker that previews a change is built without a second copy of DuckDB. */
import sqliteWasm from 'sql.js/dist/sql-wasm-browser.wasm?url';
import type { SqlitePlatform } from '../engine.ts';

export const sqlitePlatform: SqlitePlatform = {
  async loadSqlite(options) {
    const { default: initSqlJs } = await import('sql.js');
    return initSqlJs({ ...options, locateFile: () => sqliteWasm });
  },
  toBlob: async (content) => content as Blob,
};
