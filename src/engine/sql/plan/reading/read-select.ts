/** Says a select in English: for each what, which values, of which rows. */
import { isLabel } from '../../../catalog/names.ts';
import { sourceName, tableNamed } from '../names.ts';
import type { ColumnExpr, Expr, Select } from '../schema.ts';
import { sourcesOf, valuesOf } from '../select-parts.ts';
import { collect, same } from '../walk.ts';
import { readCondition } from './read-condition.ts';
import { readValue, shareOfRows } from './read-expr.ts';
import type { Rows } from './read-sources.ts';
import { keyOwner, type Reader, type Subject } from './reader.ts';
import { list, spoken } from '../../../text/wording.ts';

/** A table's key stands for its rows: "for each customer". */
export function readKey(reader: Reader, key: Expr): string {
  return keyOwner(reader, key)?.one ?? readValue(reader, key).replace(/^the /, '');
}

/** Whether a column follows from its table's key, which the select groups by too. */
function followsFromKey(reader: Reader, { groupBy = [] }: Select, expr: Expr): expr is ColumnExpr {
  if (expr.kind !== 'column' || keyOwner(reader, expr)) return false;
  return groupBy.some((key) => keyOwner(reader, key)?.source === expr.source);
}

function keysOf(reader: Reader, select: Select): Expr[] {
  return (select.groupBy ?? []).filter((key) => !followsFromKey(reader, select, key));
}

/** The source that each group is one row of. */
export function groupedSubject(reader: Reader, select: Select): Subject | undefined {
  const [key, ...more] = keysOf(reader, select);
  return key && more.length === 0 ? keyOwner(reader, key) : undefined;
}

function showsFigures(select: Select): boolean {
  return valuesOf(select).some(({ expr }) => collect(expr, 'aggregate').length > 0);
}

/** Whether "for each …" has said an output: it is a group key, or the name of the row that one stands for. */
function isSaidByKeys(reader: Reader, select: Select, expr: Expr): boolean {
  if (!followsFromKey(reader, select, expr)) return (select.groupBy ?? []).some((key) => same(key, expr));
  return isLabel(expr.name) && showsFigures(select);
}

function showsEveryColumn({ catalog }: Reader, select: Select): boolean {
  const stored = sourcesOf(select).flatMap((source) => {
    const columns = source.kind === 'table' ? tableNamed(catalog, source.table)?.columns : undefined;
    return (columns ?? [{ name: '' }]).map(({ name }) => ({
      kind: 'column',
      source: sourceName(source),
      name,
    }));
  });
  return (
    stored.length > 3 &&
    same(
      stored,
      valuesOf(select).map(({ expr }) => expr),
    )
  );
}

/** The outputs, but for the group keys, which "for each" has said. */
function readOutputs(reader: Reader, select: Select, saysNames: boolean): string {
  if (showsEveryColumn(reader, select)) return 'all columns';
  const said = valuesOf(select).flatMap(({ expr, name }) => {
    const isRenamed = saysNames && !(expr.kind === 'column' && expr.name === name);
    if (!isRenamed && isSaidByKeys(reader, select, expr)) return [];
    return { expr, words: readValue(reader, expr) + (isRenamed ? ` (called ${spoken(name)})` : '') };
  });
  const outputs = list(said.map(({ words }) => words));
  return said[0]?.expr.kind === 'column' && !outputs.startsWith('that ') ? `the ${outputs}` : outputs;
}

/** Outputs that are all columns of `owner`, without naming it; nothing when there are others. */
export function readOwnOutputs(reader: Reader, select: Select, owner: Subject): string | undefined {
  const isOwn = valuesOf(select).every(({ expr }) => expr.kind === 'column' && expr.source === owner.source);
  if (!isOwn || !reader.setting) return undefined;
  const own = { ...reader, setting: { ...reader.setting, grain: owner } };
  return readOutputs(own, { ...select, groupBy: undefined }, false);
}

export function readFilter({ reader, joins }: Rows, { where }: Select): string {
  return where ? `${joins} where ${readCondition(reader, where)}` : joins;
}

/** Groups that show no figure: "the name of each artist, based on albums". */
function readGroups({ reader, noun }: Rows, select: Select, keys: string, saysNames: boolean): string {
  const owner = groupedSubject(reader, select);
  const own = owner && !saysNames && readOwnOutputs(reader, select, owner);
  const outputs = own || readOutputs(reader, select, saysNames);
  const each = outputs ? `${outputs} ${own ? 'of' : 'for'} each ${keys}` : `each ${keys}`;
  return noun === owner?.many ? each : `${each}, based on ${noun}`;
}

/** The outputs and the rows that they come from, such as "the name of tracks" or "for each genre, the number of tracks". */
function readSubject(rows: Rows, select: Select, saysNames: boolean): string {
  const { reader, noun } = rows;
  const keys = list(keysOf(reader, select).map((key) => readKey(reader, key)));
  if (noun && keys && !showsFigures(select)) return readGroups(rows, select, keys, saysNames);
  const outputs = readOutputs(reader, select, saysNames);
  if (!noun) return outputs;
  const values = valuesOf(select).map(({ expr }) => expr);
  const [first] = reader.setting?.subjects ?? [];
  const owner = reader.setting?.grain ?? first;
  const isOwn = values.every((expr) => expr.kind === 'column' && expr.source === owner?.source);
  const link = isOwn ? ' of' : values.some((expr) => shareOfRows(reader, expr)) ? ', out of' : ' for';
  const isAll = !select.where && !select.groupBy && select.limit === undefined && !first?.isStep;
  const isCounted = outputs.replace(/ \(called [^()]*\)$/, '').endsWith(` of ${noun}`);
  const subject = isCounted ? outputs : `${outputs}${link} ${isAll ? 'all ' : ''}${noun}`;
  return keys ? `for each ${keys}, ${subject}` : subject;
}

/** `saysNames` is for a select whose outputs a later step refers to. */
export function readSelect(rows: Rows, select: Select, saysNames: boolean): string {
  const words = readSubject(rows, select, saysNames) + readFilter(rows, select);
  const having = select.having ? `, keeping those where ${readCondition(rows.reader, select.having)}` : '';
  return `${words}${having}${select.distinct ? ', without repeats' : ''}`;
}
