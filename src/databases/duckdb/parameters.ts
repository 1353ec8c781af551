import type { Statement } from '../../engine/ports.ts';
import { maskText } from '../sql-text.ts';

/**
 * DuckDB-WASM binds every number as a DOUBLE, which `substr` and `round` reject, so whole numbers are written in.
 * Equal values share one parameter: only then does DuckDB see that a GROUP BY repeats a selected expression.
 */
export function forDuckDb({ sql, params }: Statement): Statement {
  const places = [...maskText(sql).matchAll(/\?/g)].map((match) => match.index);
  if (places.length !== params.length) return { sql, params };
  const numbers = new Map<Statement['params'][number], number>();
  let text = '';
  let from = 0;
  for (const [index, value] of params.entries()) {
    text += sql.slice(from, places[index]);
    from = places[index]! + 1;
    if (Number.isSafeInteger(value) || typeof value === 'boolean' || value === null) {
      text += `(${String(value)})`;
    } else {
      if (!numbers.has(value)) numbers.set(value, numbers.size + 1);
      text += `$${numbers.get(value)}`;
    }
  }
  return { sql: text + sql.slice(from), params: [...numbers.keys()] };
}
