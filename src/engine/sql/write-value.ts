/** Writes literals, and converts values between types. */
import type { Expr, LiteralExpr, ValueType } from './plan/schema.ts';
import { isNumeric, isTemporal, literalType } from './plan/types.ts';
import { atLeast, atom, fill, rank, type Sql } from './fragment.ts';
import { isMidnight, knownMoment, parseMoment } from './moments.ts';
import { writeExpr } from './write-expr.ts';
import { isZoned } from './write-zoned.ts';
import { typeOf, type Writer } from './writer.ts';

export function writeText({ dialect, params }: Writer, text: string): Sql {
  // Drivers cut a parameter at its first NUL.
  if (!params || text.includes('\0')) {
    const quoted = dialect.quoteText(text);
    return /[\0\n\r]/.test(text) ? { text: quoted, rank: rank.concat } : atom(quoted);
  }
  // Equal values share a parameter, or a strict engine would not see that an output is also a group key.
  if (!params.has(text)) params.set(text, params.size + 1);
  return atom(dialect.parameter(params.get(text) ?? 0));
}

/** The writer for text that is part of the SQL's grammar, such as a format or a unit. */
export function inline(writer: Writer): Writer {
  return { ...writer, params: undefined };
}

export function writeMoment(writer: Writer, moment: string, type: ValueType): Sql {
  const text = type === 'date' ? moment.slice(0, 10) : moment;
  const { strict, typeNames } = writer.dialect;
  return strict
    ? atom(`${typeNames[type === 'date' ? 'date' : 'timestamp']} '${text}'`)
    : writeText(writer, text);
}

/** Numbers are written in: a driver would lose whether one is an integer or a real. */
function writeNumber(value: number | string, type: ValueType): Sql {
  const digits = type === 'integer' ? BigInt(value).toString() : String(value);
  const text = type === 'real' && /^-?\d+$/.test(digits) ? `${digits}.0` : digits;
  return { text, rank: text.startsWith('-') ? rank.sign : rank.atom };
}

export function writeLiteral(writer: Writer, expr: LiteralExpr): Sql {
  const { value } = expr;
  const type = literalType(expr);
  if (value === null) return atom('NULL');
  if (typeof value === 'boolean') return atom(writer.dialect.booleans[value ? 1 : 0]);
  if (typeof value === 'number' || isNumeric(type)) return writeNumber(value, type);
  if (type === 'blob') return atom(writer.dialect.blob(value.slice(2)));
  const moment = knownMoment(expr, writer.now);
  if (moment) return writeMoment(writer, moment, type);
  const text = writeText(writer, value);
  return writer.dialect.strict && type !== 'text' && type !== 'other'
    ? convert(writer, text, 'text', type)
    : text;
}

export function convert({ dialect }: Writer, sql: Sql, from: ValueType, to: ValueType): Sql {
  if (to === 'other') return sql;
  const { templates, typeNames } = dialect;
  const cast = (value: Sql, template = 'CAST($1 AS $2)', type = to): Sql =>
    fill(template, [value, atom(typeNames[type])]);
  if (!dialect.strict) return cast(sql, dialect.casts[to]);
  if (from === 'boolean' && (isNumeric(to) || to === 'text')) {
    const number = fill(templates.booleanToInteger, [sql]);
    return to === 'integer' ? number : cast(number);
  }
  if (to === 'boolean' && isNumeric(from))
    return { text: `${atLeast(rank.concat, sql)} <> 0`, rank: rank.compare };
  // A plan's cast to an integer drops the decimals; these engines would round.
  if (to === 'integer' && from === 'real') return cast(fill(templates.truncate, [sql]));
  if (to === 'integer' && from === 'text')
    return cast(fill(templates.truncate, [cast(sql, templates.tryCast, 'real')]));
  return cast(sql, from === 'text' ? templates.tryCast : undefined);
}

/** `expr` where a value of type `wanted` is needed. SQLite converts by itself. */
export function writeAs(writer: Writer, expr: Expr, wanted: ValueType): Sql {
  const type = typeOf(writer, expr);
  if (
    writer.dialect.zonedTimestamp &&
    type === 'timestamp' &&
    wanted === type &&
    isZoned(writer, expr) !== false
  )
    return convert(writer, writeExpr(writer, expr), type, wanted);
  const fits =
    type === wanted || type === 'other' || wanted === 'other' || (type === 'integer' && wanted === 'real');
  if (!writer.dialect.strict || fits) return writeExpr(writer, expr);
  const value = expr.kind === 'literal' ? expr.value : null;
  const moment = typeof value === 'string' && isTemporal(wanted) ? parseMoment(value) : undefined;
  if (moment)
    return writeMoment(writer, moment, wanted === 'date' && isMidnight(moment) ? 'date' : 'timestamp');
  if (typeof value === 'string' && isNumeric(wanted) && /^-?\d+(\.\d+)?$/.test(value)) {
    return writeNumber(value, value.includes('.') ? 'real' : 'integer');
  }
  return convert(writer, writeExpr(writer, expr), type, wanted);
}

export function writeNumeric(writer: Writer, expr: Expr): Sql {
  const type = typeOf(writer, expr);
  if (type === 'text' || type === 'boolean')
    return writeAs(writer, expr, type === 'text' ? 'real' : 'integer');
  if (isTemporal(type) && writer.dialect.strict) {
    writer.lints.add(`Arithmetic on a date means something else in ${writer.dialect.label} than in SQLite.`);
  }
  return writeExpr(writer, expr);
}
