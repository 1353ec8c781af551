/** Starts DuckDB's module, and keeps hold of its C API, which the package's bindings leave out. */
import type { DuckDBBindings, DuckDBRuntime } from '@duckdb/duckdb-wasm/blocking';

/** Addresses and handles are numbers. A 64-bit argument is given as two, its low half first. */
export type CFunction = (...args: number[]) => number;

export interface Native {
  readonly functions: Readonly<Record<string, CFunction>>;
  readonly memory: WebAssembly.Memory;
  /** A place in it is a C function pointer. */
  readonly table: WebAssembly.Table;
}

export type DuckDb = DuckDBBindings & { readonly native: Native };

export async function startWith(
  bindings: DuckDBBindings,
  runtime: DuckDBRuntime,
  instantiate: (imports: WebAssembly.Imports) => Promise<WebAssembly.WebAssemblyInstantiatedSource>,
): Promise<DuckDb> {
  Object.assign(globalThis, { DUCKDB_RUNTIME: { ...runtime } });
  function instantiateWasm(imports: WebAssembly.Imports, done: (...made: unknown[]) => void): [] {
    // Emscripten has no way to hear of a failure, which is left to end the worker.
    void instantiate(imports).then(({ instance, module }) => {
      const { memory, __indirect_function_table: table } = imports.env!;
      Object.assign(bindings, { native: { functions: instance.exports, memory, table } });
      done(instance, module);
    });
    return [];
  }
  Object.assign(bindings, { instantiateWasm });
  return (await bindings.instantiate(() => {})) as DuckDb;
}
