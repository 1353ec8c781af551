/** Writes comparisons and pattern matches. */
import { literal } from './plan/build.ts';
import type { Comparison, Expr, ValueType } from './plan/schema.ts';
import { commonType, isNumeric, isTemporal } from './plan/types.ts';
import { atLeast, fill, rank, type Sql } from './fragment.ts';
import { isMidnight, knownMoment, parseMoment } from './moments.ts';
import { writeExpr } from './write-expr.ts';
import { writeSubquery } from './write-query.ts';
import { convert, inline, writeAs, writeMoment, writeText } from './write-value.ts';
import { writeAsStored } from './write-zoned.ts';
import { lacks, typeOf, type Writer } from './writer.ts';

type Node<Kind> = Extract<Expr, { kind: Kind }>;

function condition(text: string): Sql {
  return { text, rank: rank.compare };
}

function side(sql: Sql | undefined): string {
  return sql ? atLeast(rank.concat, sql) : 'NULL';
}

function not({ negated }: { negated?: boolean }): string {
  return negated ? 'NOT ' : '';
}

/** The type in which a strict engine compares `exprs`: text gives way to a number or a date where it can be one. */
function comparedType(writer: Writer, exprs: readonly Expr[], more: readonly ValueType[] = []): ValueType {
  const types = [...exprs.map((expr) => typeOf(writer, expr)), ...more];
  const others = commonType(types.filter((type) => type !== 'text'));
  if (!types.includes('text') || others === 'other') return commonType(types);
  const texts = exprs.flatMap((expr) =>
    expr.kind === 'literal' && typeof expr.value === 'string' ? expr.value : [],
  );
  if (isTemporal(others)) return texts.every(parseMoment) ? others : 'text';
  if (isNumeric(others)) return texts.every((text) => /^-?\d+(\.\d+)?$/.test(text)) ? 'real' : 'text';
  return others;
}

/**
 * SQLite compares dates as text, and a column may hold `2024-05-01` or `2024-05-01 00:00:00`. A bare date is the right
 * bound for both when it starts a range or ends one that leaves it out; otherwise the column is put in one form.
 */
function writeCompared(writer: Writer, exprs: readonly Expr[], op?: Comparison): Sql[] {
  if (writer.dialect.strict) {
    const type = comparedType(writer, exprs);
    return (
      writeAsStored(writer, exprs, (expr) => writeExpr(writer, expr)) ??
      exprs.map((expr) => writeAs(writer, expr, type))
    );
  }
  const moments = exprs.map((expr) => knownMoment(expr, writer.now));
  if (!moments.some(Boolean)) return exprs.map((expr) => writeExpr(writer, expr));
  const [left, right] = moments;
  const bounds = left
    ? !right && isMidnight(left) && (op === '<=' || op === '>')
    : right && isMidnight(right) && (op === '>=' || op === '<');
  return exprs.map((expr, index) => {
    const moment = moments[index];
    if (moment) return writeMoment(writer, moment, bounds ? 'date' : 'timestamp');
    return bounds ? writeExpr(writer, expr) : convert(writer, writeExpr(writer, expr), 'text', 'timestamp');
  });
}

export function writeComparison(writer: Writer, { left, op, right }: Node<'compare'>): Sql {
  const sides = writeCompared(writer, [left, right], op);
  const { is, isNot } = writer.dialect.templates;
  if (op === 'is' || op === 'is not') return fill(op === 'is' ? is : isNot, sides);
  return condition(`${side(sides[0])} ${op} ${side(sides[1])}`);
}

export function writeBetween(writer: Writer, expr: Node<'between'>): Sql {
  const [operand, low, high] = writeCompared(writer, [expr.operand, expr.low, expr.high]);
  return condition(`${side(operand)} ${not(expr)}BETWEEN ${side(low)} AND ${side(high)}`);
}

export function writeIn(writer: Writer, expr: Node<'in'>): Sql {
  if (expr.values.length === 0) return writeExpr(writer, literal(expr.negated === true));
  const [operand, ...values] = writeCompared(writer, [expr.operand, ...expr.values]);
  return condition(`${side(operand)} ${not(expr)}IN (${values.map(({ text }) => text).join(', ')})`);
}

export function writeInQuery(writer: Writer, expr: Node<'inQuery'>, queryType: ValueType): Sql {
  const type = comparedType(writer, [expr.operand], [queryType]);
  const query = writeSubquery(writer, expr.query, { types: [type] });
  return condition(`${side(writeAs(writer, expr.operand, type))} ${not(expr)}IN ${query}`);
}

/** Rewrites a LIKE pattern, given what each wildcard and each plain character becomes. */
function respell(
  pattern: string,
  escape: string | undefined,
  wildcards: Record<string, string>,
  plain: (character: string) => string,
): string {
  let isEscaped = false;
  let result = '';
  for (const character of pattern) {
    const escapes: boolean = !isEscaped && character === escape;
    if (!escapes) result += (isEscaped ? undefined : wildcards[character]) ?? plain(character);
    isEscaped = escapes;
  }
  return result;
}

export function writeLike(writer: Writer, expr: Node<'like'>): Sql {
  const { caseBlindLike, likeBackslash } = writer.dialect;
  const text =
    expr.pattern.kind === 'literal' && typeof expr.pattern.value === 'string'
      ? expr.pattern.value
      : undefined;
  const operand = writeAs(writer, expr.operand, 'text');
  if (expr.caseSensitive && caseBlindLike === 'plain') {
    if (text !== undefined) {
      const glob = respell(text, expr.escape, { '%': '*', _: '?' }, (c) =>
        '*?['.includes(c) ? `[${c}]` : c,
      );
      const test = `${side(operand)} GLOB ${side(writeText(writer, glob))}`;
      return expr.negated ? { text: `NOT ${test}`, rank: rank.not } : condition(test);
    }
    lacks(writer, 'case-sensitive LIKE with a computed pattern');
  }

  let pattern: Sql;
  let escape = expr.escape;
  if (likeBackslash && text !== undefined) {
    const backslashed = respell(text, escape, { '%': '%', _: '_' }, (c) =>
      '%_\\'.includes(c) ? `\\${c}` : c,
    );
    [pattern, escape] = [writeText(writer, backslashed), undefined];
  } else {
    pattern = writeAs(writer, expr.pattern, 'text');
    if (likeBackslash && escape === undefined) {
      const slashes = ['\\', '\\\\'].map((slash) => writeText(inline(writer), slash));
      pattern = fill('REPLACE($*)', [pattern, ...slashes]);
    }
    if (likeBackslash && escape === '\\') escape = undefined;
    if (likeBackslash === 'fixed' && escape !== undefined) lacks(writer, 'ESCAPE for a computed pattern');
  }
  const style = expr.caseSensitive ? 'plain' : caseBlindLike;
  const [left, right] = [operand, pattern].map((sql) => (style === 'lower' ? fill('LOWER($1)', [sql]) : sql));
  const ending = escape === undefined ? '' : ` ESCAPE ${side(writeText(inline(writer), escape))}`;
  return condition(
    `${side(left)} ${not(expr)}${style === 'ilike' ? 'ILIKE' : 'LIKE'} ${side(right)}${ending}`,
  );
}
