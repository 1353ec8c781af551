/**
 * Lets DuckDB scan a column that lies in a typed array, through a table function of its C API. Such a scan is as quick
 * as that of a table, and storing the column in one would take several times as long as the scan.
 */
import type { CFunction, Native } from './start.ts';

export interface HeldColumn {
  readonly rows: number;
  /** One for each row, laid out as DuckDB lays out the column's type. */
  readonly values: ArrayBufferView;
  /** A bit for each row, which is 0 for NULL. Undefined if none is. */
  readonly validity?: Uint8Array | undefined;
}

interface Entry {
  readonly rows: number;
  readonly bytes: Uint8Array;
  readonly width: number;
  readonly validity: Uint8Array | undefined;
  /** DuckDB's handle of the type. */
  readonly type: number;
}

const functionName = 'asktab_held';
const rowsInVector = 2048;
const integerType = 4;
/** Room for a `duckdb_result`, or any of our texts. */
const scratchBytes = 512;
/** Where DuckDB-WASM's connection keeps DuckDB's own. */
const connectionOffset = 8;

export function allValid(rows: number): Uint8Array {
  return new Uint8Array(Math.ceil(rows / 8)).fill(255);
}

export function setNull(validity: Uint8Array, row: number): void {
  validity[row >>> 3]! &= ~(1 << (row & 7));
}

/** C can call only WebAssembly, so `work` passes through a module that imports it and exports it again. */
function pointerTo(table: WebAssembly.Table, work: (...args: number[]) => void): number {
  const [i32, name] = [0x7f, [1, 'f'.charCodeAt(0)]];
  const sections = [
    [1, 0x60, work.length, ...Array<number>(work.length).fill(i32), 0],
    [1, ...name, ...name, 0, 0],
    [1, ...name, 0, 0],
  ];
  const [types, imports, exports] = sections.map((body) => [body.length, ...body]);
  const bytes = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, ...types!, 2, ...imports!, 7, ...exports!);
  const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes), { f: { f: work } });
  const pointer = table.grow(1);
  table.set(pointer, instance.exports.f);
  return pointer;
}

const instances = new WeakMap<Native, HeldColumns>();

export class HeldColumns {
  readonly #native: Native;
  readonly #functions: Record<string, CFunction> = {};
  readonly #scratch: number;
  readonly #tableFunction: number;
  readonly #entries = new Map<number, Entry>();
  /** For each scan that is under way, its next row. */
  readonly #scans = new Map<number, number>();
  #heap = new Uint8Array();
  #ids = 0;

  /** One for each module, since a function pointer cannot be given back. */
  static of(native: Native): HeldColumns {
    if (!instances.has(native)) instances.set(native, new HeldColumns(native));
    return instances.get(native)!;
  }

  private constructor(native: Native) {
    this.#native = native;
    this.#scratch = native.functions.malloc!(2 * scratchBytes);
    const made = (this.#tableFunction = this.#call('create_table_function'));
    const endScan = pointerTo(native.table, (scan) => void this.#scans.delete(scan));
    const steps = {
      bind: (info: number) => this.#bind(info),
      init: (info: number) => {
        this.#scans.set(++this.#ids, 0);
        this.#call('init_set_init_data', info, this.#ids, endScan);
      },
      function: (info: number, chunk: number) => this.#scan(info, chunk),
    };
    this.#call('table_function_set_name', made, this.#text(functionName));
    this.#call('table_function_add_parameter', made, this.#call('create_logical_type', integerType));
    for (const [step, work] of Object.entries(steps))
      this.#call(`table_function_set_${step}`, made, pointerTo(native.table, work));
  }

  /** Needed once for each database. */
  register(connection: number): void {
    if (this.#call('register_table_function', connection + connectionOffset, this.#tableFunction) !== 0)
      throw new Error('DuckDB refused the table function for held columns.');
  }

  /** Gives the id by which to release the column, and what to select it from, as `c0`. */
  add(connection: number, type: string, column: HeldColumn): { id: number; source: string } {
    const { rows, values, validity } = column;
    const result = this.#scratch + scratchBytes;
    const select = this.#text(`SELECT CAST(NULL AS ${type})`);
    this.#call('query', connection + connectionOffset, select, result);
    const handle = this.#call('column_logical_type', result, 0, 0);
    this.#call('destroy_result', result);
    if (handle === 0) throw new Error(`A column of ${type} cannot be held.`);
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.#entries.set(++this.#ids, {
      rows,
      bytes,
      width: bytes.length / (rows || 1),
      validity,
      type: handle,
    });
    return { id: this.#ids, source: `${functionName}(${this.#ids})` };
  }

  release(id: number): void {
    this.#destroy('logical_type', this.#entries.get(id)!.type);
    this.#entries.delete(id);
  }

  #bind(info: number): void {
    const parameter = this.#call('bind_get_parameter', info, 0, 0);
    const id = this.#call('is_null_value', parameter) ? 0 : this.#call('get_int32', parameter);
    this.#destroy('value', parameter);
    const entry = this.#entries.get(id);
    if (!entry) return void this.#call('bind_set_error', info, this.#text('There is no such column.'));
    this.#call('bind_add_result_column', info, this.#text('c0'), entry.type);
    this.#call('bind_set_cardinality', info, entry.rows, 0, 1);
    this.#call('bind_set_bind_data', info, id, 0);
  }

  #scan(info: number, chunk: number): void {
    const { rows, bytes, width, validity } = this.#entries.get(this.#call('function_get_bind_data', info))!;
    const scan = this.#call('function_get_init_data', info);
    const from = this.#scans.get(scan)!;
    const to = Math.min(from + rowsInVector, rows);
    const vector = this.#call('data_chunk_get_vector', chunk, 0, 0);
    this.#write(this.#call('vector_get_data', vector), bytes.subarray(from * width, to * width));
    if (validity && from < to) {
      this.#call('vector_ensure_validity_writable', vector);
      this.#write(this.#call('vector_get_validity', vector), validity.subarray(from / 8, Math.ceil(to / 8)));
    }
    this.#call('data_chunk_set_size', chunk, to - from, 0);
    this.#scans.set(scan, to);
  }

  /** An address above 2 GB comes back with a sign. */
  #call(name: string, ...args: number[]): number {
    return (this.#functions[name] ??= this.#native.functions[`duckdb_${name}`]!)(...args) >>> 0;
  }

  #write(address: number, bytes: Uint8Array): number {
    // A view is emptied when the memory grows.
    if (this.#heap.length === 0) this.#heap = new Uint8Array(this.#native.memory.buffer);
    this.#heap.set(bytes, address);
    return address;
  }

  /** Good until the next call. */
  #text(text: string): number {
    return this.#write(this.#scratch, new TextEncoder().encode(`${text}\0`).subarray(0, scratchBytes));
  }

  #destroy(kind: string, handle: number): void {
    this.#call(`destroy_${kind}`, this.#write(this.#scratch, new Uint8Array(Uint32Array.of(handle).buffer)));
  }
}
