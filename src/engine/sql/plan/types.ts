/** How the types of values combine. */
import type { LiteralExpr, ValueType } from './schema.ts';

export function isNumeric(type: ValueType): boolean {
  return type === 'integer' || type === 'real';
}

export function isTemporal(type: ValueType): boolean {
  return type === 'date' || type === 'timestamp';
}

export function literalType({ value, type }: LiteralExpr): ValueType {
  if (type) return type;
  if (typeof value === 'number') return Number.isSafeInteger(value) ? 'integer' : 'real';
  if (typeof value === 'string') return 'text';
  return value === null ? 'other' : 'boolean';
}

/** The type that can hold a value of any of `types`. NULL, being `other`, fits them all. */
export function commonType(types: readonly ValueType[]): ValueType {
  const known = [...new Set(types)].filter((type) => type !== 'other');
  if (known.length <= 1) return known[0] ?? 'other';
  if (known.every(isTemporal)) return 'timestamp';
  if (known.every((type) => isNumeric(type) || type === 'boolean')) return arithmeticType(known);
  return 'text';
}

export function arithmeticType(types: readonly ValueType[]): ValueType {
  return types.every((type) => type === 'integer' || type === 'boolean') ? 'integer' : 'real';
}
