/**
 * SQL functions that are written in JavaScript. DuckDB-WASM 1.32 hands their text results back from a wrong address,
 * and loses any result if its memory grows during the call. Both are made good here.
 */
import type { DuckDBBindings, DuckDBModule, DuckDBRuntime } from '@duckdb/duckdb-wasm/blocking';

export type Argument = string | number | null;
type ArrowType = Parameters<DuckDBBindings['createScalarFunction']>[2];

/** Arrow's types, as far as DuckDB reads them. */
const utf8 = { typeId: 5 } as ArrowType;
const int32 = { typeId: 2, isSigned: true, bitWidth: 32 } as unknown as ArrowType;
const encoder = new TextEncoder();

/** The text results of the batch of rows that is being worked out. */
let texts: Uint8Array[] = [];
let freeLastBatch = (): void => {};
let isMended = false;

/** A response is a status and an address, at which stand the addresses of the values, their validity and their lengths. */
function handOver(module: DuckDBModule, response: number): void {
  const start = module._malloc(texts.reduce((bytes, text) => bytes + text.length, 1));
  if (!start) throw new RangeError('Out of memory');
  freeLastBatch = () => module._free(start);
  const at = (address: number): Float64Array => module.HEAPF64.subarray(address / 8);
  const result = at(at(response)[1]!);
  const [addresses, lengths] = [at(result[0]!), at(result[2]!)];
  let address = start;
  texts.forEach((text, row) => {
    module.HEAPU8.set(text, address);
    [addresses[row], lengths[row]] = [address, text.length];
    address += text.length;
  });
}

function mendRuntime(): void {
  if (isMended) return;
  isMended = true;
  const runtime = (globalThis as unknown as { DUCKDB_RUNTIME: DuckDBRuntime }).DUCKDB_RUNTIME;
  const call = runtime.callScalarUDF;
  runtime.callScalarUDF = (module, response, ...rest) => {
    freeLastBatch();
    freeLastBatch = () => {};
    for (let bytes = 0; bytes !== module.HEAPU8.length;) {
      [bytes, texts] = [module.HEAPU8.length, []];
      call(module, response, ...rest);
    }
    if (texts.length > 0 && module.HEAPF64[response / 8] === 0) handOver(module, response);
  };
}

/** A function gives undefined for NULL. */
export interface ScriptFunctions {
  readonly text: Readonly<Record<string, (...args: Argument[]) => string | undefined>>;
  readonly integer: Readonly<Record<string, (...args: Argument[]) => number | undefined>>;
}

export function addFunctions(bindings: DuckDBBindings, connection: number, functions: ScriptFunctions): void {
  mendRuntime();
  for (const [name, work] of Object.entries(functions.integer))
    bindings.createScalarFunction(connection, name, int32, work);
  for (const [name, work] of Object.entries(functions.text)) {
    bindings.createScalarFunction(connection, name, utf8, (...args: Argument[]) => {
      const text = work(...args);
      texts.push(encoder.encode(text));
      return text === undefined ? undefined : '';
    });
  }
}
