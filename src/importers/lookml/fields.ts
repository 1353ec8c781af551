/** Writes a LookML field as plain SQL, with the fields that it refers to written in. */
import { quoteName, quoteText } from '../../databases/sql-text.ts';
import { aggregateSql } from '../aggregate.ts';
import { unsupported, type SourceTable } from '../schema.ts';
import type { Field, View } from './blocks.ts';

export type StoredView = View & { readonly table: SourceTable };

const tableColumn = /\$\{TABLE\}\.(?:["`[]([^"`\]]+)["`\]]|([\p{L}\p{N}_]+))/gu;
const mostDepth = 12;

/** The column that a dimension is, unless it is computed. */
export function storedColumn({ $name, sql = `\${TABLE}.${$name}` }: Field): string | undefined {
  const [found] = sql.matchAll(tableColumn);
  return found?.[0] === sql.trim() ? (found[1] ?? found[2]) : undefined;
}

export function columnsRead({ sql = '' }: Field): string[] {
  return [...sql.matchAll(tableColumn)].map(([, quoted, plain]) => quoted ?? plain!);
}

/** Looker's filter expressions, as far as lists of values, their negations and comparisons with a number. */
function conditionOf(value: string, { type }: Field, given: unknown): string {
  const text = given === true ? 'yes' : given === false ? 'no' : String(given).trim();
  if (type === 'yesno' && /^(yes|no)$/i.test(text))
    return /^y/i.test(text) ? value : `NOT COALESCE(${value}, FALSE)`;
  if (/^(-|not )?null$/i.test(text)) return `${value} IS ${/^null/i.test(text) ? '' : 'NOT '}NULL`;
  const compared = /^(<=?|>=?|=|!=|<>)?\s*(-?\d+(?:\.\d+)?)$/.exec(text);
  if (type === 'number' && compared) return `${value} ${compared[1] ?? '='} ${compared[2]}`;
  const items = text.split(',').map((item) => item.trim());
  const negated = items.filter((item) => item.startsWith('-'));
  const isPlain = (type ?? 'string') === 'string' && !/[%^]|\b(EMPTY|NULL)\b/.test(text);
  if (!isPlain || (negated.length > 0 && negated.length < items.length))
    unsupported(`it has the filter "${text}"`);
  const list = items.map((item) => quoteText(item.replace(/^-/, ''))).join(', ');
  // Unlike SQL's, Looker's "is not" keeps the empty values.
  return negated.length > 0 ? `${value} NOT IN (${list}) OR ${value} IS NULL` : `${value} IN (${list})`;
}

export function fieldSql(field: Field, home: StoredView, views: ReadonlyMap<string, StoredView>): string {
  function find(reference: string, from: StoredView): { field: Field; view: StoredView; asDay?: boolean } {
    const [name = '', viewName = from.$name] = reference.trim().split('.').reverse();
    const view =
      views.get(viewName) ?? unsupported(`it refers to ${reference}, which is not a stored table's`);
    const plain = [...view.dimension, ...view.measure].find(({ $name }) => $name === name);
    const group = view.dimension_group.find(({ $name }) => $name === name.replace(/_(raw|time|date)$/, ''));
    const found = plain ?? group ?? unsupported(`it refers to ${reference}`);
    return { field: found, view, asDay: !plain && name.endsWith('_date') };
  }

  function write(each: Field, view: StoredView, depth: number): string {
    if (depth > mostDepth) unsupported('it is defined in terms of itself');
    const isMeasure = view.measure.includes(each);
    const { type = 'string', sql = isMeasure ? '' : `\${TABLE}.${each.$name}` } = each;
    if (/\{[{%]/.test(sql)) unsupported('it uses Liquid');
    if (/^(tier|bin|distance|location|duration)/.test(type) || (isMeasure && view !== home)) {
      unsupported(isMeasure ? "it uses another view's measure" : `it uses a field of type ${type}`);
    }
    // Unqualified, a subquery in the field would take the column for one of its own.
    const column = (name: string): string => `${quoteName(view.table.name)}.${quoteName(name)}`;
    const value = sql
      .replace(tableColumn, (_, quoted?: string, plain?: string) => column(quoted ?? plain!))
      .replace(/\$\{([^}]+)\}/g, (_, reference: string) => {
        const found = find(reference, view);
        const inner = write(found.field, found.view, depth + 1);
        return found.asDay ? `CAST(${inner} AS DATE)` : `(${inner}\n)`;
      })
      .trim();
    if (!isMeasure || type === 'number') return value;

    // The parser keeps notes of its own under keys that start with `$`.
    const filters = each.filters.flatMap(Object.entries).filter(([key]) => !key.startsWith('$'));
    const conditions = filters.map(([reference, given]) => {
      const found = find(reference, view);
      return conditionOf(`(${write(found.field, found.view, depth + 1)})`, found.field, given);
    });
    const [key] = view.table.primaryKey;
    return aggregateSql(type, type === 'count' ? (key ? column(key) : '1') : value, conditions);
  }

  return write(field, home, 0);
}
