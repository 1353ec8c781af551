/** How a DuckDB type is shown to the pipeline. */
import type { Column } from '../../engine/catalog/catalog.ts';
import type { ValueType } from '../../engine/sql/plan/schema.ts';

const valueTypes: readonly (readonly [RegExp, ValueType])[] = [
  [/\]$|^(STRUCT|MAP|UNION)\b/, 'other'],
  [/^U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?$|^DECIMAL\(\d+,0\)$/, 'integer'],
  [/^(FLOAT|DOUBLE|DECIMAL)/, 'real'],
  [/^(VARCHAR|ENUM|UUID)/, 'text'],
  [/^BOOLEAN$/, 'boolean'],
  [/^DATE$/, 'date'],
  [/^TIMESTAMP/, 'timestamp'],
  [/^(TIME|INTERVAL SECOND)$/, 'time'],
  [/^BLOB$/, 'blob'],
];

export function duckColumn(name: string, declaredType: string, nullable = true): Column {
  const type = valueTypes.find(([pattern]) => pattern.test(declaredType))?.[1] ?? 'other';
  return { name, type, declaredType, nullable };
}

/** Hours, minutes and seconds that run past a day. Unlike other intervals, it has no months. */
export const duration = 'INTERVAL SECOND';

export const zonedTimestamp = 'TIMESTAMP WITH TIME ZONE';

/**
 * The type in which a stored type is queried. Without the ICU extension few functions take a zoned timestamp, so it is
 * read as UTC. The types that become text either lose something in Arrow, or reject the text functions.
 */
export function queriedType(type: string): string {
  if (type === zonedTimestamp) return 'TIMESTAMP';
  const asText = /^(ENUM\(.*\)|UUID|JSON|BIT|UHUGEINT|BIGNUM|VARINT|TIME WITH TIME ZONE|"NULL")$/s;
  return asText.test(type) ? 'VARCHAR' : type;
}

export function castTo(type: string, storedType: string, value: string): string {
  return type === storedType ? value : `CAST(${value} AS ${type})`;
}
