/** SQLite enforces no declared type, so a column's type comes from its declaration and its first values. */
import type { ValueType } from '../../engine/sql/plan/schema.ts';
import type { Cell } from '../../engine/ports.ts';

const isoDate = /^\d{4}-\d\d-\d\d$/;
const isoTimestamp = /^\d{4}-\d\d-\d\d([ T]\d\d:\d\d.*)?$/;
const isoTime = /^\d\d:\d\d(:\d\d(\.\d+)?)?$/;

function allMatch(values: readonly Cell[], pattern: RegExp): boolean {
  return values.every((value) => typeof value === 'string' && pattern.test(value));
}

function typeOfValues(values: readonly Cell[]): ValueType | undefined {
  if (values.length === 0) return undefined;
  if (values.every((value) => Number.isInteger(value))) return 'integer';
  if (values.every((value) => typeof value === 'number')) return 'real';
  return allMatch(values, /^0x/) ? 'blob' : 'text';
}

export function columnType(declaredType: string, sample: readonly Cell[]): ValueType {
  const declared = declaredType.toUpperCase();
  const values = sample.filter((value) => value !== null && value !== '');
  const held = typeOfValues(values);
  if (/DATE|TIME/.test(declared)) {
    if (declared === 'TIME' && allMatch(values, isoTime)) return 'time';
    if (declared === 'DATE' && allMatch(values, isoDate)) return 'date';
    return allMatch(values, isoTimestamp) ? 'timestamp' : (held ?? 'text');
  }
  if (/^BOOL|^BIT\b/.test(declared) && values.every((value) => value === 0 || value === 1)) return 'boolean';
  if (/CHAR|CLOB|TEXT/.test(declared)) return 'text';
  if (/INT|REAL|FLOA|DOUB|DEC|NUM|MONEY/.test(declared)) {
    // Integers past 2^53 arrive as digits.
    const isNumber = (value: Cell): boolean => typeof value === 'number' || /^-?\d{16,}$/.test(String(value));
    if (values.length > 0 && !values.some(isNumber)) return held ?? 'text';
    return declared.includes('INT') && held !== 'real' ? 'integer' : 'real';
  }
  return held ?? (declared.includes('BLOB') ? 'blob' : 'text');
}
