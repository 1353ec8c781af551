/** Says a query in English: for each what, which values, of which rows, in what order, and how many. */
import { isLabel } from '../../catalog/names.ts';
import { sourceName, tableNamed } from '../names.ts';
import type { ColumnExpr, Expr, Plan, Select, SetOperation } from '../schema.ts';
import { sourcesOf, valuesOf } from '../select-parts.ts';
import { collect, type Path, same } from '../walk.ts';
import { list, part, type Phrase, say, textOf } from './phrase.ts';
import { readCondition, readOrder, readValue } from './read-expr.ts';
import { readSources, type Rows } from './read-sources.ts';
import type { Reader } from './reader.ts';
import { spoken } from './words.ts';

/** Says `plan` as a numbered step, and gives the words that refer to it. */
export function readStep(reader: Reader, plan: Plan, path: Path): string {
  reader.steps.push(readQuery(reader, plan, path, true));
  return `step ${reader.steps.length}`;
}

function withSteps(outer: Reader, plan: Plan, path: Path): Reader {
  let reader = outer;
  for (const [index, { name, query, recursive }] of (plan.with ?? []).entries()) {
    const own = recursive
      ? { ...reader, named: new Map(reader.named).set(name, 'this step so far') }
      : reader;
    const step = readStep(own, query, [...path, 'with', index, 'query']);
    reader = { ...reader, named: new Map(reader.named).set(name, step) };
  }
  return reader;
}

function withoutArticle([first, ...rest]: Phrase): Phrase {
  return first
    ? [{ ...first, text: first.text.replace(/^the( |$)/, '') }, ...rest].filter(({ text }) => text)
    : [];
}

/** A table's key stands for its rows: "for each customer". */
function readKey(reader: Reader, key: Expr, path: Path): Phrase {
  if (key.kind === 'column' && same(reader.bound.tableOf(key)?.primaryKey, [key.name])) {
    const subject = reader.setting?.subjects.find(({ source }) => source === key.source);
    if (subject) return part(subject.one, 'column', path);
  }
  return withoutArticle(readValue(reader, key, path));
}

/** Whether a column follows from its table's key, which the select groups by too. */
function followsFromKey({ bound }: Reader, { groupBy = [] }: Select, expr: Expr): expr is ColumnExpr {
  if (expr.kind !== 'column') return false;
  const [name, ...more] = bound.tableOf(expr)?.primaryKey ?? [];
  return name !== expr.name && more.length === 0 && groupBy.some((key) => same(key, { ...expr, name }));
}

/** Whether "for each …" has said an output: it is a group key, or the name of the row that one stands for. */
function isSaidByKeys(reader: Reader, select: Select, expr: Expr): boolean {
  if (!followsFromKey(reader, select, expr)) return (select.groupBy ?? []).some((key) => same(key, expr));
  return isLabel(expr.name) && valuesOf(select).some((value) => collect(value.expr, 'aggregate').length > 0);
}

function showsEveryColumn({ catalog }: Reader, select: Select): boolean {
  const stored = sourcesOf(select).flatMap((source) => {
    const columns = source.kind === 'table' ? tableNamed(catalog, source.table)?.columns : undefined;
    return (columns ?? [{ name: '' }]).map(({ name }) => ({
      kind: 'column',
      source: sourceName(source),
      name,
    }));
  });
  return (
    stored.length > 3 &&
    same(
      stored,
      valuesOf(select).map(({ expr }) => expr),
    )
  );
}

/** The outputs, but for the group keys, which "for each" has said. */
function readOutputs(reader: Reader, select: Select, path: Path, saysNames: boolean): Phrase {
  if (showsEveryColumn(reader, select)) return say`all columns`;
  const phrases = valuesOf(select).flatMap(({ expr, name }, index): Phrase[] => {
    const isRenamed = saysNames && !(expr.kind === 'column' && expr.name === name);
    if (!isRenamed && isSaidByKeys(reader, select, expr)) return [];
    const phrase = readValue(reader, expr, [...path, 'outputs', index, 'expr']);
    return [isRenamed ? say`${phrase} (called ${spoken(name)})` : phrase];
  });
  const outputs = list(phrases);
  return outputs[0]?.role === 'column' ? say`the ${outputs}` : outputs;
}

function readFilter({ reader, joins }: Rows, select: Select, path: Path): Phrase {
  return select.where
    ? say`${joins} where ${readCondition(reader, select.where, [...path, 'where'])}`
    : joins;
}

/** The outputs and the rows that they come from, such as "the name of tracks" or "for each genre, the number of tracks". */
function readSubject({ reader, noun }: Rows, select: Select, path: Path, saysNames: boolean): Phrase {
  const outputs = readOutputs(reader, select, path, saysNames);
  const keys = list(
    (select.groupBy ?? []).flatMap((key, index) => followsFromKey(reader, select, key) ? [] : [readKey(reader, key, [...path, 'groupBy', index])]),
  );
  const values = valuesOf(select).map(({ expr }) => expr);
  if (noun.length === 0) return outputs;
  if (keys.length > 0 && values.every((expr) => collect(expr, 'aggregate').length === 0)) {
    return outputs.length > 0
      ? say`${outputs} for each ${keys} among ${noun}`
      : say`each ${keys} among ${noun}`;
  }
  const [first] = reader.setting?.subjects ?? [];
  const owner = reader.setting?.grain ?? first;
  const isOwn = values.every((expr) => expr.kind === 'column' && expr.source === owner?.source);
  const isAll = !select.where && !select.groupBy && select.limit === undefined && !first?.isStep;
  const isCounted = textOf(outputs)
    .replace(/ \(called [^()]*\)$/, '')
    .endsWith(` of ${textOf(noun)}`);
  const subject = isCounted ? outputs : say`${outputs} ${isOwn ? 'of' : 'for'} ${isAll ? 'all ' : ''}${noun}`;
  return keys.length > 0 ? say`for each ${keys}, ${subject}` : subject;
}

function readSelect(rows: Rows, select: Select, path: Path, saysNames: boolean): Phrase {
  const phrase = say`${readSubject(rows, select, path, saysNames)}${readFilter(rows, select, path)}`;
  const having = select.having && readCondition(rows.reader, select.having, [...path, 'having']);
  return say`${phrase}${having ? say`, keeping those where ${having}` : ''}${select.distinct ? ', without repeats' : ''}`;
}

function readSet(reader: Reader, plan: SetOperation, path: Path, saysNames: boolean): Phrase {
  const left = readQuery(reader, plan.left, [...path, 'left'], saysNames);
  const right = readQuery(reader, plan.right, [...path, 'right']);
  return {
    union: say`(${left}) together with (${right}), without repeats`,
    'union all': say`(${left}) together with (${right})`,
    intersect: say`what is both in (${left}) and in (${right})`,
    except: say`what is in (${left}) but not in (${right})`,
  }[plan.op];
}

/** `saysNames` is for a query whose outputs a later step refers to. */
export function readQuery(outer: Reader, plan: Plan, path: Path, saysNames = false): Phrase {
  let reader = withSteps(outer, plan, path);
  let phrase: Phrase;
  if (plan.kind === 'select') {
    const rows = readSources(reader, plan, path);
    reader = rows.reader;
    phrase = readSelect(rows, plan, path, saysNames);
  } else {
    phrase = readSet(reader, plan, path, saysNames);
  }
  if (plan.orderBy)
    phrase = say`${phrase}, sorted by ${readOrder(reader, plan.orderBy, [...path, 'orderBy'])}`;
  if (plan.offset)
    phrase = say`${phrase}, skipping the first ${part(String(plan.offset), 'limit', [...path, 'offset'])}`;
  if (plan.limit === undefined) return phrase;
  return say`${phrase}, only the ${plan.offset ? 'next' : 'first'} ${part(plan.limit === 1 ? 'one' : String(plan.limit), 'limit', [...path, 'limit'])}`;
}

/** What follows "there are". */
export function readExistence(reader: Reader, plan: Plan, path: Path): Phrase {
  const isPlain =
    plan.kind === 'select' && plan.from && !plan.with && !plan.groupBy && !plan.having && !plan.offset;
  if (!isPlain) return say`rows in (${readQuery(reader, plan, path)})`;
  const rows = readSources(reader, plan, path);
  const filter = readFilter(rows, plan, path);
  return filter.length > 0
    ? say`${rows.noun} (${[{ ...filter[0], text: filter[0]?.text.trimStart() ?? '' }, ...filter.slice(1)]})`
    : rows.noun;
}
