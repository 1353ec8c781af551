/** Where a browser finds the engines: all on our own origin, and each fetched only when a file needs it. */
import duckDbWasm from '@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url';
import parquetWasm from 'parquet-wasm/esm/parquet_wasm_bg.wasm?url';
import { startWith } from './duckdb/start.ts';
import type { Platform } from './engine.ts';
import { sqlitePlatform } from './sqlite/browser-platform.ts';

let duckDb: ReturnType<Platform['loadDuckDb']> | undefined;

async function startDuckDb(): ReturnType<Platform['loadDuckDb']> {
  // The package ships its blocking build for browsers, but leaves it out of its export map.
  const { createDuckDB, BROWSER_RUNTIME, VoidLogger } =
    await import('../../node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs');
  const bundle = { mainModule: duckDbWasm, mainWorker: '' };
  const bindings = await createDuckDB({ mvp: bundle, eh: bundle }, new VoidLogger(), BROWSER_RUNTIME);
  return startWith(bindings, BROWSER_RUNTIME, (imports) =>
    WebAssembly.instantiateStreaming(fetch(duckDbWasm), imports),
  );
}

export const browserPlatform: Platform = {
  ...sqlitePlatform,
  loadDuckDb: () => (duckDb ??= startDuckDb()),
  parquetWasm: async () => parquetWasm,
};
