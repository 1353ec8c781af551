/** Loads the SQL parser, 1 MB of WebAssembly, on first use. */
import { fail } from './plan/fault.ts';
import type { DialectName } from './plan/functions/entry.ts';
import { screened, withNamesQuoted } from './screen.ts';
import type { Statement } from './syntax.ts';

export type Parse = (sql: string, dialect: DialectName) => Statement[];

async function load(): Promise<Parse> {
  // The package's own `init()` fails in a bundle and in a worker, so there its module is started directly.
  const wasm = await import('../../../node_modules/@guanmingchiu/sqlparser-ts/wasm/sqlparser_rs_wasm.js');
  if (typeof process === 'undefined') {
    await wasm.default();
  } else {
    const file = '../../../node_modules/@guanmingchiu/sqlparser-ts/wasm/sqlparser_rs_wasm_bg.wasm';
    const bytes = process.getBuiltinModule('node:fs').readFileSync(new URL(file, import.meta.url));
    wasm.initSync({ module: bytes });
  }
  function parse(text: string, dialect: DialectName): Statement[] | string {
    try {
      return wasm.parse_sql(dialect === 'postgres' ? 'postgresql' : dialect, text) as Statement[];
    } catch (error) {
      return String((error as { message?: unknown }).message ?? error).replace('sql parser error: ', '');
    }
  }
  return (sql, dialect) => {
    const text = screened(sql);
    const first = parse(text, dialect);
    const last =
      typeof first === 'string' && dialect === 'sqlite' ? parse(withNamesQuoted(text), dialect) : first;
    return typeof last === 'string' ? fail('syntax', `The SQL could not be read: ${first}.`) : last;
  };
}

let loading: Promise<Parse> | undefined;

export function loadParser(): Promise<Parse> {
  loading ??= load().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
