/** Says one value or condition in English. */
import { functionNamed, templateFor } from '../functions.ts';
import type {
  AggregateExpr,
  ColumnExpr,
  Comparison,
  Expr,
  Ordering,
  ValueType,
  WindowExpr,
} from '../schema.ts';
import { isNumeric, isTemporal } from '../types.ts';
import { type Path, same } from '../walk.ts';
import { joinWith, list, part, type Phrase, say, textOf } from './phrase.ts';
import { readExistence, readQuery } from './read-query.ts';
import type { Reader, Setting } from './reader.ts';
import { nounFor, spoken, spokenLiteral, spokenTime } from './words.ts';

type Node<Kind> = Extract<Expr, { kind: Kind }>;

const comparisons: Record<Comparison, { plain: string; dated?: string }> = {
  '=': { plain: 'is' },
  '<>': { plain: 'is not' },
  '<': { plain: 'is less than', dated: 'is before' },
  '<=': { plain: 'is at most', dated: 'is on or before' },
  '>': { plain: 'is more than', dated: 'is after' },
  '>=': { plain: 'is at least', dated: 'is on or after' },
  is: { plain: 'is exactly' },
  'is not': { plain: 'is missing or is not' },
};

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

const formatWords = new Map([
  ['%Y', 'the year'],
  ['%m', 'the month number'],
  ['%d', 'the day of the month'],
  ['%H', 'the hour'],
  ['%Y-%m', 'the month'],
  ['%Y-%m-%d', 'the date'],
]);

export function isDated({ bound }: Reader, expr: Expr): boolean {
  const isDateText = expr.kind === 'literal' && /^\d{4}-\d\d-\d\d/.test(String(expr.value));
  return isDateText || expr.kind === 'bucket' || isTemporal(bound.typeOf(expr));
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
  return !owner || `${words} `.startsWith(`${owner} `) ? words : `${owner} ${words}`;
}

/** An operand that is itself made of operators goes in brackets. */
function readOperand(reader: Reader, expr: Expr, path: Path): Phrase {
  const phrase = readValue(reader, expr, path);
  const inner = expr.kind === 'cast' ? expr.operand : expr;
  const isCompound =
    inner.kind === 'binary' || inner.kind === 'case' || reader.bound.typeOf(inner) === 'boolean';
  return isCompound && inner.kind !== 'column' && inner.kind !== 'literal' ? say`(${phrase})` : phrase;
}

function readAll(reader: Reader, exprs: readonly Expr[], path: Path): Phrase[] {
  return exprs.map((expr, index) => readOperand(reader, expr, [...path, index]));
}

/** Fills an English template. Its first words carry the function's role. */
function fillWords(template: string, args: readonly Phrase[], path: Path): Phrase {
  let isNamed = false;
  return template.split(/(\$[\d*])/).flatMap((piece) => {
    if (piece === '$*') return list(args);
    if (/^\$\d$/.test(piece)) return args[Number(piece[1]) - 1] ?? [];
    const [, before = '', words = '', after = ''] = /^(\s*)(.*?)(\s*)$/.exec(piece) ?? [];
    if (isNamed || words === '') return say`${piece}`;
    isNamed = true;
    return say`${before}${part(words, 'function', path)}${after}`;
  });
}

function readCall(reader: Reader, { fn, args }: { fn: string; args: readonly Expr[] }, path: Path): Phrase {
  const entry = functionNamed(fn);
  const [first] = args;
  const said = readAll(reader, args, [...path, 'args']);
  const word = first?.kind === 'literal' ? String(first.value) : '';
  if (entry?.takes[0] === 'unit') said[0] = part(word, 'unit', [...path, 'args', 0]);
  const period = fn === 'strftime' ? formatWords.get(word) : undefined;
  const phrase = fillWords(
    period ? `${period} of $2` : templateFor(entry?.english ?? `${fn} of $*`, args.length),
    said,
    path,
  );
  const modifiers = entry?.takes.includes('modifier') ? said.slice(entry.takes.indexOf('modifier')) : [];
  return modifiers.length > 0 ? say`${phrase} moved by ${joinWith(' then ', modifiers)}` : phrase;
}

/** `SUM(CASE WHEN c THEN 1 ELSE 0 END)` and `COUNT(CASE WHEN c THEN 1 END)` both count the rows where `c` holds. */
function isTally(fn: string, arg: Expr): arg is Node<'case'> & { readonly branches: { length: 1 } } {
  if (arg.kind !== 'case' || arg.branches.length !== 1) return false;
  const valueOf = (expr: Expr | undefined): unknown =>
    expr?.kind === 'literal' ? expr.value : (expr ?? null);
  const otherwise = valueOf(arg.otherwise);
  const addsNothing = otherwise === null || (fn === 'sum' && otherwise === 0);
  return (fn === 'sum' || fn === 'count') && valueOf(arg.branches[0]?.then) === 1 && addsNothing;
}

function readSummary(reader: Reader, expr: AggregateExpr | WindowExpr, path: Path): Phrase {
  const [arg] = expr.args;
  const isDistinct = expr.kind === 'aggregate' && expr.distinct === true;
  const rows = reader.setting?.grain?.isStep === false ? reader.setting.grain.many : 'rows';
  if (expr.fn === 'count' && (!arg || (arg.kind === 'literal' && arg.value !== null))) {
    return say`${part('the number of', 'function', path)} ${rows}`;
  }
  if (!arg) return readCall(reader, expr, path);
  if (isTally(expr.fn, arg) && !isDistinct) {
    const when = readCondition(reader, arg.branches[0]!.when, [...path, 'args', 0, 'branches', 0, 'when']);
    return say`${part('the number of', 'function', path)} ${rows} (only where ${when})`;
  }
  const value = readOperand(reader, arg, [...path, 'args', 0]);
  if (expr.fn === 'count') {
    const table = arg.kind === 'column' ? reader.bound.tableOf(arg) : undefined;
    const subject = reader.setting?.subjects.find(
      ({ source }) => arg.kind === 'column' && source === arg.source,
    );
    const isKey = arg.kind === 'column' && table?.primaryKey.length === 1 && table.primaryKey[0] === arg.name;
    const isInEveryRow = isKey || reader.setting?.joinKeys?.some((key) => same(key, arg));
    const countsRows = subject && (isDistinct ? isKey : isInEveryRow && subject === reader.setting?.finest);
    const counted = countsRows ? part(subject.many, 'column', [...path, 'args', 0]) : say`${value} values`;
    return say`${part(`the number of${isDistinct ? ' different' : ''}`, 'function', path)} ${counted}`;
  }
  if ((expr.fn === 'min' || expr.fn === 'max') && isDated(reader, arg)) {
    return say`${part(expr.fn === 'min' ? 'the earliest' : 'the latest', 'function', path)} ${value}`;
  }
  const stutters = expr.fn === 'sum' && /^(\(|the )|\btotal\b/.test(textOf(value));
  const phrase = stutters
    ? say`${part('the sum of', 'function', path)} ${value}`
    : readCall(reader, expr, path);
  return isDistinct ? say`${phrase} (each value once)` : phrase;
}

export function readOrder(reader: Reader, orderBy: readonly Ordering[], path: Path): Phrase {
  const keys = orderBy.map(({ expr, descending, nulls }, index) => {
    const type = reader.bound.typeOf(expr);
    const ways = isDated(reader, expr)
      ? ['earliest first', 'latest first']
      : type === 'text'
        ? ['A to Z', 'Z to A']
        : ['lowest first', 'highest first'];
    const direction = part(ways[descending ? 1 : 0] ?? '', 'direction', [...path, index]);
    const key = readValue(reader, expr, [...path, index, 'expr']);
    return say`${key} (${direction}${nulls ? `, missing values ${nulls}` : ''})`;
  });
  return joinWith(', then ', keys);
}

function readOverRows(reader: Reader, expr: AggregateExpr | WindowExpr, path: Path): Phrase {
  let phrase = readSummary(reader, expr, path);
  if (expr.filter)
    phrase = say`${phrase} (only where ${readCondition(reader, expr.filter, [...path, 'filter'])})`;
  const order = expr.orderBy?.length ? say` by ${readOrder(reader, expr.orderBy, [...path, 'orderBy'])}` : [];
  if (expr.kind === 'aggregate') return say`${phrase}${order}`;

  const { frame, partitionBy = [] } = expr;
  const isSummary = functionNamed(expr.fn)?.kind === 'aggregate';
  const edge = (rows: number | null, unbounded: string): string =>
    rows === null
      ? `the ${unbounded} row`
      : rows === 0
        ? 'this row'
        : `${Math.abs(rows)} ${rows < 0 ? 'before' : 'after'}`;
  let reach = '';
  if (frame) reach = ` from ${edge(frame.start, 'first')} to ${edge(frame.end, 'last')}`;
  else if (isSummary && order.length > 0) reach = ' so far';
  else if (isSummary && partitionBy.length === 0) reach = ' over all rows';
  const within =
    partitionBy.length > 0
      ? say` within each ${list(readAll(reader, partitionBy, [...path, 'partitionBy']))}`
      : [];
  return say`${phrase}${reach}${order}${within}`;
}

function readLike(reader: Reader, expr: Node<'like'>, path: Path): Phrase {
  const operand = readOperand(reader, expr.operand, [...path, 'operand']);
  const text = expr.pattern.kind === 'literal' ? String(expr.pattern.value) : '_';
  const [, open, core, close] = /^(%?)([^%_]+)(%?)$/.exec(text) ?? [];
  const isPlain = core !== undefined && !(expr.escape && core.includes(expr.escape));
  const [verb, rest] = !isPlain
    ? ['match', ' the pattern']
    : open && close
      ? ['contain', '']
      : open
        ? ['end', ' with']
        : close
          ? ['start', ' with']
          : ['match', ''];
  const words = expr.negated ? `does not ${verb}${rest}` : `${verb}${verb === 'match' ? 'es' : 's'}${rest}`;
  const patternPath = [...path, 'pattern'];
  const pattern = isPlain
    ? part(`“${core}”`, 'value', patternPath)
    : readOperand(reader, expr.pattern, patternPath);
  return say`${operand} ${part(words, 'comparison', path)} ${pattern}${expr.caseSensitive ? ' (matching case)' : ''}`;
}

export function readCondition(reader: Reader, expr: Expr, path: Path): Phrase {
  const phrase = readValue(reader, expr, path);
  const isStatement =
    reader.bound.typeOf(expr) === 'boolean' && !['column', 'case', 'subquery', 'cast'].includes(expr.kind);
  return isStatement || expr.kind === 'compare' || expr.kind === 'and' ? phrase : say`${phrase} is true`;
}

export function readValue(reader: Reader, expr: Expr, path: Path): Phrase {
  const at = (field: string, child: Expr): Phrase => readOperand(reader, child, [...path, field]);
  const verb = (words: string): Phrase => part(words, 'comparison', path);
  const is = 'negated' in expr && expr.negated ? 'is not' : 'is';
  switch (expr.kind) {
    case 'column':
      return part(readColumn(reader, expr), 'column', path);
    case 'literal':
      return part(spokenLiteral(expr), 'value', path);
    case 'relativeTime':
      return part(spokenTime(expr), 'value', path);
    case 'aggregate':
    case 'window':
      return readOverRows(reader, expr, path);
    case 'call':
      return readCall(reader, expr, path);
    case 'bucket':
      return say`the ${part(expr.unit, 'unit', path)} of ${at('operand', expr.operand)}`;
    case 'cast': {
      const operand = readValue(reader, expr.operand, [...path, 'operand']);
      const isSilent = expr.to === 'real' && isNumeric(reader.bound.typeOf(expr.operand));
      return isSilent ? operand : say`${operand} as ${typeWords[expr.to]}`;
    }
    case 'binary': {
      const continues = expr.left.kind === 'binary' && expr.left.op === expr.op;
      const left = continues ? readValue(reader, expr.left, [...path, 'left']) : at('left', expr.left);
      const dropsFraction = expr.op === '/' && reader.bound.typeOf(expr) === 'integer';
      return say`${left} ${operators[expr.op]} ${at('right', expr.right)}${dropsFraction ? ' (dropping the remainder)' : ''}`;
    }
    case 'case': {
      const branches = expr.branches.map(({ when, then }, index) => {
        const branch = [...path, 'branches', index];
        return say`${readOperand(reader, then, [...branch, 'then'])} if ${readCondition(reader, when, [...branch, 'when'])}`;
      });
      return joinWith(', otherwise ', [
        ...branches,
        ...(expr.otherwise ? [at('otherwise', expr.otherwise)] : []),
      ]);
    }
    case 'compare': {
      const { plain, dated = plain } = comparisons[expr.op];
      const words = isDated(reader, expr.left) || isDated(reader, expr.right) ? dated : plain;
      return say`${at('left', expr.left)} ${verb(words)} ${at('right', expr.right)}`;
    }
    case 'and':
    case 'or': {
      const operands = expr.operands.map((operand, index) => {
        const phrase = readCondition(reader, operand, [...path, 'operands', index]);
        return (operand.kind === 'and' || operand.kind === 'or') && operand.kind !== expr.kind
          ? say`(${phrase})`
          : phrase;
      });
      return joinWith(` ${expr.kind} `, operands);
    }
    case 'not':
      return say`it is not true that (${readCondition(reader, expr.operand, [...path, 'operand'])})`;
    case 'isNull':
      return say`${at('operand', expr.operand)} ${verb(`${is} missing`)}`;
    case 'in': {
      const values = list(readAll(reader, expr.values, [...path, 'values']), 'or');
      return say`${at('operand', expr.operand)} ${verb(is)} ${values.length > 0 ? values : 'in an empty list'}`;
    }
    case 'between':
      return say`${at('operand', expr.operand)} ${verb(`${is} between`)} ${at('low', expr.low)} and ${at('high', expr.high)}`;
    case 'like':
      return readLike(reader, expr, path);
    case 'inQuery':
      return say`${at('operand', expr.operand)} ${verb(`${is} among`)} (${readQuery(reader, expr.query, [...path, 'query'])})`;
    case 'exists':
      return say`${verb(expr.negated ? 'there are no' : 'there are')} ${readExistence(reader, expr.query, [...path, 'query'])}`;
    case 'subquery':
      return say`(${readQuery(reader, expr.query, [...path, 'query'])})`;
  }
}
