/** Writes a bound change as one SQLite statement, with the compiler that writes plans. */
import type { BoundPlan } from '../sql/plan/bound.ts';
import { literal } from '../sql/plan/build.ts';
import { sourceName } from '../sql/plan/names.ts';
import type { Select } from '../sql/plan/schema.ts';
import { sourcesOf, valuesOf } from '../sql/plan/select-parts.ts';
import type { Statement } from '../ports.ts';
import { writeName } from '../sql/dialects/dialect.ts';
import { sqlite } from '../sql/dialects/sqlite.ts';
import { writeCondition, writeExpr } from '../sql/write-expr.ts';
import { writeQuery } from '../sql/write-query.ts';
import type { Writer } from '../sql/writer.ts';
import type { BoundChange } from './bind.ts';
import type { Insert } from './plan.ts';

export interface CompiledChange extends Statement {
  /** `sql` with the values written in. */
  readonly displaySql: string;
}

type WriterFor = (bound: BoundPlan) => Writer;

const quoted = (name: string): string => writeName(sqlite, name);

function writeInsert({ table, columns, selects }: BoundChange, plan: Insert, writerFor: WriterFor): string {
  const verb = plan.onConflict ? `INSERT OR ${plan.onConflict.toUpperCase()}` : 'INSERT';
  const into = `${verb} INTO ${quoted(table.name)}`;
  if (columns.length === 0) return `${into} DEFAULT VALUES`;
  const head = `${into} (${columns.map(quoted).join(', ')})`;
  if ('kind' in plan.rows) return `${head}\n${writeQuery(writerFor(selects[0]!), selects[0]!.plan, {})}`;
  const rows = selects.map((bound) => {
    const values = valuesOf(bound.plan).map(({ expr }) => writeExpr(writerFor(bound), expr).text);
    return `(${values.join(', ')})`;
  });
  return `${head}\nVALUES ${rows.join(',\n  ')}`;
}

function writePicked({ plan, table, columns }: BoundChange, writer: Writer): string {
  const picked = writer.bound.plan as Select;
  const [source = table.name] = sourcesOf(picked).map(sourceName);
  const rows = { ...writer, level: { sources: [source], shadowed: new Set<string>() } };
  const target = quoted(table.name) + (source === table.name ? '' : ` AS ${quoted(source)}`);
  const values = valuesOf(picked);
  const set = columns.map((name, at) => `${quoted(name)} = ${writeExpr(rows, values[at]!.expr).text}`);
  const head = plan.kind === 'delete' ? `DELETE FROM ${target}` : `UPDATE ${target}\nSET ${set.join(', ')}`;
  return `${head}\nWHERE ${writeCondition(rows, picked.where ?? literal(true)).text}`;
}

/** `now` is the reference time, as ISO text. */
export function compileChange(change: BoundChange, now: string): CompiledChange {
  const { plan, selects } = change;
  function write(params?: Map<string, number>): string {
    const writerFor: WriterFor = (bound) => ({
      dialect: sqlite,
      bound,
      now,
      params,
      lints: new Set(),
      arbitrary: new Set(),
      made: new Map(),
      gap: '\n',
    });
    if (plan.kind === 'insert') return writeInsert(change, plan, writerFor);
    return writePicked(change, writerFor(selects[0]!));
  }
  const params = new Map<string, number>();
  return { sql: write(params), params: [...params.keys()], displaySql: write() };
}
