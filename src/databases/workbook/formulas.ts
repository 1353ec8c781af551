/** Tells the formula of a row of totals from one that works out a value of its own row. */
import { utils } from '@e965/xlsx';

const reference = /\b([A-Z]{1,3})(\d+)(?::([A-Z]{1,3})(\d+))?\b(?!\()/g;
const summary =
  /\b(?:(?:SUM|AVERAGE|MEDIAN|MIN|MAX|COUNTA?|STDEV(?:\.?[PS])?)\(|SUBTOTAL\(\d+,|AGGREGATE\(\d+,\d+,)/g;
/** These take other columns too, for their conditions or their weights. */
const withOtherColumns = /^(?:(?:SUM|AVERAGE|COUNT|MIN|MAX)IFS?|SUMPRODUCT)\([^()!]*\)$/;
/** As in the totals row of a declared table. */
const overTableColumn = /^SUBTOTAL\(1\d\d,[\w.]*\[[^@[\]]+\]\)$/;

/** Whether it only sums up other cells of its own column. */
export function isTotalFormula(written: string, column: number): boolean {
  const formula = written
    .replace(/[$\s]|^[=+]+/g, '')
    .toUpperCase()
    .replaceAll('_XLFN.', '')
    .replace(/^IFERROR\((.*),[^(),]*\)$/, '$1')
    .replace(/^ROUND\((.*),\d+\)$/, '$1')
    // A sum times a rate may be a cost of its own, as a fee is. One that is divided is a mean.
    .replace(/(?<=\))\/(?:\d+|[A-Z]+\d+|[A-Z]+\([A-Z\d:]+\))$/, '');
  if (overTableColumn.test(formula)) return true;
  const own = utils.encode_col(column);
  const references = [...formula.matchAll(reference)];
  if (withOtherColumns.test(formula))
    return references.some(([, from, top, to, bottom]) => from === own && to === own && top !== bottom);
  if (!/^[A-Z\d(),:+.]+$/.test(formula)) return false;
  const rest = formula.replace(summary, '(').replace(reference, '');
  const isOwn = references.every(([, from, , to = from]) => from === own && to === own);
  return isOwn && /^[(),+]+$/.test(rest) && (references.length > 1 || references[0]?.[3] !== undefined);
}
