/** Says one value in English. */
import { functionNamed, templateFor } from '../functions.ts';
import { percentageOf } from '../percentage.ts';
import type { ColumnExpr, Expr, Ordering, ValueType } from '../schema.ts';
import { isNumeric, isTemporal } from '../types.ts';
import { collect, same } from '../walk.ts';
import { readCondition, readTest } from './read-condition.ts';
import { readQuery } from './read-query.ts';
import { readOverRows, tallied } from './read-summary.ts';
import type { Reader, Setting } from './reader.ts';
import { formatWords, list, nounFor, spoken, spokenLiteral, spokenTime } from '../../../text/wording.ts';

const operators = {
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'divided by',
  '%': 'modulo',
  '||': 'followed by',
};

const typeWords: Record<ValueType, string> = {
  integer: 'a whole number',
  real: 'a number',
  text: 'text',
  boolean: 'yes or no',
  date: 'a date',
  timestamp: 'a date and time',
  time: 'a time of day',
  blob: 'binary data',
  other: 'a value',
};

export function isDated({ bound }: Reader, expr: Expr): boolean {
  const isDateText = expr.kind === 'literal' && /^\d{4}-\d\d-\d\d/.test(String(expr.value));
  const stored =
    expr.kind === 'column' ? bound.tableOf(expr)?.columns.find(({ name }) => name === expr.name) : undefined;
  const holdsDates = ['date', 'timestamp'].includes(stored?.profile?.textHolds ?? '');
  return isDateText || holdsDates || expr.kind === 'bucket' || isTemporal(bound.typeOf(expr));
}

function readColumn({ setting: own, bound }: Reader, expr: ColumnExpr): string {
  const words = spoken(expr.name);
  let setting: Setting | undefined = own;
  while (setting && !setting.subjects.some(({ source }) => source === expr.source)) setting = setting.parent;
  const subject = setting?.subjects.find(({ source }) => source === expr.source);
  if (subject && setting !== own) return `that ${subject.isStep ? 'row' : subject.one}’s ${words}`;
  if (subject && own?.saysOwners && !subject.isStep) return `the ${subject.one}’s ${words}`;
  if (subject && (subject === own?.grain || own?.subjects.length === 1)) return words;
  if (subject?.isStep) return `${words} in ${subject.one}`;
  const table = bound.edges.length > 0 ? bound.tableOf(expr)?.name : undefined;
  const owner = subject?.one ?? (table && nounFor(table).one);
  if (!owner || `${words} `.startsWith(`${owner} `)) return words;
  // "Billing address" and "address line" make "billing address line".
  const [first, ...rest] = words.split(' ');
  return [owner, ...(owner.endsWith(` ${first}`) ? rest : [words])].join(' ');
}

/** An operand that is itself made of operators goes in brackets. */
export function readOperand(reader: Reader, expr: Expr): string {
  const inner = expr.kind === 'cast' ? expr.operand : expr;
  const isCompound =
    inner.kind === 'binary' || inner.kind === 'case' || reader.bound.typeOf(inner) === 'boolean';
  const words = readValue(reader, expr);
  return isCompound && inner.kind !== 'column' && inner.kind !== 'literal' ? `(${words})` : words;
}

export function readCall(reader: Reader, { fn, args }: { fn: string; args: readonly Expr[] }): string {
  const entry = functionNamed(fn);
  const [first] = args;
  const word = first?.kind === 'literal' ? String(first.value) : '';
  const said = args.map((arg, index) => (entry?.takes[index] === 'unit' ? word : readOperand(reader, arg)));
  const period = fn === 'strftime' ? formatWords.get(word) : undefined;
  const template = period ? `the ${period} of $2` : templateFor(entry?.english ?? `${fn} of $*`, args.length);
  const words =
    fn === 'date' && said[0] === 'now'
      ? 'today'
      : template.replace(/\$([\d*])/g, (_, slot: string) =>
          slot === '*' ? list(said) : (said[Number(slot) - 1] ?? ''),
        );
  const modifiers = entry?.takes.includes('modifier') ? said.slice(entry.takes.indexOf('modifier')) : [];
  return modifiers.length > 0 ? `${words} moved by ${modifiers.join(' then ')}` : words;
}

export function readDirection(reader: Reader, { expr, descending, nulls }: Ordering): string {
  const ways = isDated(reader, expr)
    ? ['earliest first', 'latest first']
    : reader.bound.typeOf(expr) === 'text'
      ? ['A to Z', 'Z to A']
      : ['lowest first', 'highest first'];
  return `${ways[descending ? 1 : 0]}${nulls ? `, missing values ${nulls}` : ''}`;
}

export function readOrder(reader: Reader, orderBy: readonly Ordering[]): string {
  return orderBy
    .map((key) => `${readValue(reader, key.expr)} (${readDirection(reader, key)})`)
    .join(', then ');
}

/** The part and the whole, unless a division drops its remainder, which must be said. */
function exactPercentage({ bound }: Reader, expr: Expr): [Expr, Expr] | undefined {
  const isExact = collect(expr, 'binary').every(
    (each) => each.op !== '/' || bound.typeOf(each) !== 'integer',
  );
  return isExact ? percentageOf(expr) : undefined;
}

/** The condition of a value that is the percentage of rows that meet it. */
export function shareOfRows(reader: Reader, expr: Expr): Expr | undefined {
  const [part, whole] = exactPercentage(reader, expr) ?? [];
  const isAll = same(whole, { kind: 'aggregate', fn: 'count', args: [] });
  if (!isAll || part?.kind !== 'aggregate') return undefined;
  return same({ ...part, filter: undefined }, whole)
    ? part.filter
    : part.filter
      ? undefined
      : tallied(reader, part);
}

function readBinary(reader: Reader, expr: Extract<Expr, { kind: 'binary' }>): string {
  const condition = shareOfRows(reader, expr);
  if (condition) return `the percentage for which ${readCondition(reader, condition)}`;
  const [part, whole] = exactPercentage(reader, expr) ?? [];
  if (part && whole) {
    const isOfAll = same(whole, { kind: 'window', fn: 'sum', args: [part] });
    return `${readOperand(reader, part)} as a percentage of ${isOfAll ? 'the overall total' : readOperand(reader, whole)}`;
  }
  const continues = expr.left.kind === 'binary' && expr.left.op === expr.op;
  const left = (continues ? readValue : readOperand)(reader, expr.left);
  const dropsFraction = expr.op === '/' && reader.bound.typeOf(expr) === 'integer';
  return `${left} ${operators[expr.op]} ${readOperand(reader, expr.right)}${dropsFraction ? ' (dropping the remainder)' : ''}`;
}

export function readValue(reader: Reader, expr: Expr): string {
  switch (expr.kind) {
    case 'column':
      return readColumn(reader, expr);
    case 'literal':
      return spokenLiteral(expr);
    case 'relativeTime':
      return spokenTime(expr);
    case 'aggregate':
    case 'window':
      return readOverRows(reader, expr);
    case 'call':
      return readCall(reader, expr);
    case 'bucket':
      return `the ${expr.unit} of ${readOperand(reader, expr.operand)}`;
    case 'cast': {
      const isSilent = expr.to === 'real' && isNumeric(reader.bound.typeOf(expr.operand));
      return readValue(reader, expr.operand) + (isSilent ? '' : ` as ${typeWords[expr.to]}`);
    }
    case 'binary':
      return readBinary(reader, expr);
    case 'case': {
      const branches = expr.branches.map(
        ({ when, then }) => `${readOperand(reader, then)} if ${readCondition(reader, when)}`,
      );
      return [...branches, ...(expr.otherwise ? [readOperand(reader, expr.otherwise)] : [])].join(
        ', otherwise ',
      );
    }
    case 'subquery':
      return `(${readQuery(reader, expr.query)})`;
    default:
      return readTest(reader, expr);
  }
}
