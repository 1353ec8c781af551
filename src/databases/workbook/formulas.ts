/** Tells the formula of a row of totals from one that works out a value of its own row. */
import { utils } from '@e965/xlsx';

const reference = /\b([A-Z]{1,3})(\d+)(?::([A-Z]{1,3})(\d+))?\b(?!\()/g;
const summary = /\b(?:(?:SUM|AVERAGE|MEDIAN|MIN|MAX|COUNTA?)\(|SUBTOTAL\(\d+,|AGGREGATE\(\d+,\d+,)/g;
/** As in the totals row of a declared table. */
const overTableColumn = /^SUBTOTAL\(1\d\d,[\w.]*\[[^@[\]]+\]\)$/;

/** Whether it only sums up other cells of its own column. */
export function isTotalFormula(written: string, column: number): boolean {
  const formula = written
    .replace(/[$\s]|^[=+]+/g, '')
    .replace(/^ROUND\((.*),\d+\)$/i, '$1')
    .toUpperCase();
  if (overTableColumn.test(formula)) return true;
  if (!/^[A-Z\d(),:+]+$/.test(formula)) return false;
  const own = utils.encode_col(column);
  const references = [...formula.matchAll(reference)];
  const rest = formula.replace(summary, '(').replace(reference, '');
  const isOwn = references.every(([, from, , to = from]) => from === own && to === own);
  return isOwn && /^[(),+]+$/.test(rest) && (references.length > 1 || references[0]?.[3] !== undefined);
}
