/** A measure that dbt or LookML gives as a kind of aggregate and a value, as SQL. */
import { unsupported } from './schema.ts';

const templates = new Map(
  Object.entries({
    sum: 'SUM($)',
    average: 'AVG($)',
    avg: 'AVG($)',
    min: 'MIN($)',
    max: 'MAX($)',
    median: 'MEDIAN($)',
    count: 'COUNT($)',
    count_distinct: 'COUNT(DISTINCT $)',
    sum_boolean: 'SUM(CASE WHEN $ THEN 1 ELSE 0 END)',
  }),
);

export function aggregateSql(kind: string, value: string, conditions: readonly string[] = []): string {
  const template = templates.get(kind.toLowerCase()) ?? unsupported(`its type is ${kind}`);
  const condition = conditions.map((each) => `(${each})`).join(' AND ');
  return template.replace('$', () => (condition ? `CASE WHEN ${condition} THEN ${value} END` : value));
}
