// These packages ship the modules' types under names that TypeScript does not look for.
declare module 'comlink/dist/esm/node-adapter.mjs' {
  import type { Endpoint } from 'comlink';
  import type { MessagePort, Worker } from 'node:worker_threads';

  export default function nodeEndpoint(port: Worker | MessagePort): Endpoint;
}

declare module '*/duckdb-browser-blocking.mjs' {
  export { createDuckDB, NODE_RUNTIME as BROWSER_RUNTIME, VoidLogger } from '@duckdb/duckdb-wasm/blocking';
}
