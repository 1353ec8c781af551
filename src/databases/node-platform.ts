/** Where Node finds the engines and the files. */
import { openAsBlob } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import type * as DuckDb from '@duckdb/duckdb-wasm/blocking';
import type initSqlJs from 'sql.js';
import { startWith } from './duckdb/start.ts';
import { withoutLinkerExports } from './duckdb/unlinked.ts';
import type { Platform } from './engine.ts';

const require = createRequire(import.meta.url);

let duckDb: ReturnType<Platform['loadDuckDb']> | undefined;

async function startDuckDb(): ReturnType<Platform['loadDuckDb']> {
  // Browsers and Node 22 compile a function when it is first called. Node 20 would compile all 34 MB first.
  setFlagsFromString('--wasm-lazy-compilation');
  const { createDuckDB, NODE_RUNTIME, VoidLogger } = require('@duckdb/duckdb-wasm/blocking') as typeof DuckDb;
  const bundle = { mainModule: require.resolve('@duckdb/duckdb-wasm/dist/duckdb-eh.wasm'), mainWorker: '' };
  const bindings = await createDuckDB({ mvp: bundle, eh: bundle }, new VoidLogger(), NODE_RUNTIME);
  const module = await WebAssembly.compile(withoutLinkerExports(await readFile(bundle.mainModule)));
  return startWith(bindings, NODE_RUNTIME, async (imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  }));
}

export const nodePlatform: Platform = {
  loadSqlite: (options) => (require('sql.js') as typeof initSqlJs)(options),
  loadDuckDb: () => (duckDb ??= startDuckDb()),
  parquetWasm: () => readFile(require.resolve('parquet-wasm/esm/parquet_wasm_bg.wasm')),
  toBlob: async (content) => (typeof content === 'string' ? openAsBlob(content) : content),
};
