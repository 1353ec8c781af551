/** Binds one select or set operation, with its named queries. */
import { bindExpr, checkReused, type Place } from './bind-expr.ts';
import { bindSources, gatherJoinKeys, noteEdges } from './bind-sources.ts';
import { column, output } from './build.ts';
import { fail, failUnknown } from './fault.ts';
import { withJoins } from './find-joins.ts';
import { defaultName, fold, freshName, ownedName, sameName, tableNamed } from './names.ts';
import type { Expr, NamedQuery, Ordering, Plan, Select, SetOperation } from './schema.ts';
import {
  type Binding,
  failUnknownSource,
  type Field,
  isMerged,
  readField,
  readShared,
  relationsNamed,
  type Scope,
  scopeChain,
  typed,
  typeIn,
} from './scope.ts';
import { selectsOf } from './select-parts.ts';
import { commonType, isTemporal } from './types.ts';
import { collect, compact, same } from './walk.ts';

interface BoundQuery {
  readonly plan: Plan;
  readonly fields: readonly Field[];
}

interface Value {
  readonly expr: Expr;
  readonly name?: string;
}

function bindOutputs(binding: Binding, scope: Scope, select: Select): Value[] {
  const place = { clause: 'the output', aggregates: true, windows: true };
  // An output may call an earlier one by name, as in DuckDB, unless the name could be an outer query's column.
  const aliases: { name: string; expr: Expr }[] = [];
  const isOutermost = scopeChain(scope.parent).every(({ relations }) => relations.length === 0);
  return select.outputs.flatMap((item): Value[] => {
    if (item.kind === 'value') {
      const expr = bindExpr(binding, { ...scope, aliases }, item.expr, place);
      if (isOutermost && item.name !== undefined) aliases.push({ name: item.name, expr });
      return [{ expr, name: item.name }];
    }
    if (item.source !== undefined) {
      const relation =
        relationsNamed(scope, item.source)[0] ?? failUnknownSource(binding, scope, item.source);
      return relation.fields.map((field) => ({ expr: readField(binding, relation, field) }));
    }
    if (scope.relations.length === 0) fail('shape', 'To output every column, a query needs a table.');
    return scope.relations.flatMap((relation) => {
      const partners = scope.relations.filter((other) => other !== relation);
      const fields = relation.fields.filter(({ name }) => !isMerged(relation, name));
      return fields.map(({ name }) => ({
        expr: readShared(binding, [relation, ...partners.filter((other) => isMerged(other, name))], name)!,
      }));
    });
  });
}

/** Distinct names for the outputs. A name that the plan gave is never taken by one that we made up. */
function outputNames(binding: Binding, values: readonly Value[]): string[] {
  const given = values.map(({ name, expr }) => name || (expr.kind === 'column' ? expr.name : undefined));
  const reserved = new Set(given.flatMap((name) => (name === undefined ? [] : fold(name))));
  const used = new Set<string>();
  return values.map(({ expr, name: own }, index) => {
    const isTaken = (name: string): boolean =>
      used.has(fold(name)) || (name !== given[index] && reserved.has(fold(name)));
    const isRepeat = given[index] !== undefined && used.has(fold(given[index])) && !own;
    const table = isRepeat ? binding.owners.get(expr)?.table : undefined;
    const first = values[given.findIndex((name) => name !== undefined && sameName(name, given[index] ?? ''))];
    const isOther = table && first && binding.owners.get(first.expr)?.table !== table;
    const owned = isOther ? ownedName(table.name, given[index]!) : undefined;
    const name = freshName(
      owned ?? given[index] ?? defaultName(expr, (value) => isTemporal(typeIn(binding, value))),
      isTaken,
    );
    used.add(fold(name));
    return name;
  });
}

function outputNumber(expr: Expr, count: number, clause: string): number | undefined {
  if (expr.kind !== 'literal' || typeof expr.value !== 'number' || expr.type === 'real') return undefined;
  if (!Number.isInteger(expr.value)) return undefined;
  if (expr.value < 1 || expr.value > count)
    fail('shape', `There is no output ${expr.value}, as ${clause} asks.`);
  return expr.value - 1;
}

function renamed(names: readonly string[], given: readonly string[] | undefined): readonly string[] {
  if (!given) return names;
  if (given.length !== names.length) {
    fail('shape', `${given.length} column names are given for a query with ${names.length} columns.`);
  }
  if (new Set(given.map(fold)).size < given.length)
    fail('shape', 'A query is given the same column name twice.');
  return given;
}

function bindSelect(binding: Binding, outer: Scope, given: Select, columns?: readonly string[]): BoundQuery {
  const select = withJoins(binding, outer, given);
  const sources = bindSources(binding, outer, select);
  const values = bindOutputs(binding, sources.scope, select);
  if (values.length === 0) fail('shape', 'A query needs at least one output.');
  const aliases = values.flatMap(({ name, expr }) => (name === undefined ? [] : { name, expr }));
  const scope = { ...sources.scope, aliases };
  /** A key may call an output by its number, or one of `named` by its name, also under a collation. */
  function bindKey(expr: Expr, place: Place, named: typeof aliases = []): Expr {
    if (expr.kind === 'call' && expr.fn === 'nocase' && expr.args.length === 1) {
      const key = bindKey(expr.args[0]!, place, named);
      return typed(binding, { ...expr, args: [key] }, typeIn(binding, key));
    }
    const isBare = expr.kind === 'column' && expr.source === undefined;
    const value = isBare
      ? named.find(({ name }) => sameName(name, expr.name))
      : values[outputNumber(expr, values.length, place.clause) ?? -1];
    return value ? checkReused(value.expr, place) : bindExpr(binding, scope, expr, place);
  }

  const filter = select.where && bindExpr(binding, scope, select.where, { clause: 'the filter' });
  const { joins, where } = gatherJoinKeys(binding, scope, sources.joins, filter);
  noteEdges(binding, [...joins.map(({ on }) => on), where]);
  const groupBy = select.groupBy?.map((key) => {
    const expr = bindKey(key, { clause: 'the grouping' });
    // A bare constant would be read as the number of an output.
    const to = typeIn(binding, expr) === 'other' ? 'text' : typeIn(binding, expr);
    return expr.kind === 'literal' ? typed(binding, { kind: 'cast', operand: expr, to }, to) : expr;
  });
  const having =
    select.having &&
    bindExpr(binding, scope, select.having, { clause: 'the group filter', aggregates: true });
  const isGrouped =
    Boolean(groupBy?.length) || values.some(({ expr }) => collect(expr, 'aggregate').length > 0);
  if (having && !isGrouped) fail('shape', 'A group filter (HAVING) needs a grouping or an aggregate output.');

  const orderBy = select.orderBy?.flatMap((ordering): Ordering[] => {
    const clause = isGrouped ? 'the order' : 'the order of ungrouped rows';
    const expr = bindKey(ordering.expr, { clause, aggregates: isGrouped, windows: true }, aliases);
    return expr.kind === 'literal' ? [] : [{ ...ordering, expr }];
  });

  const names = renamed(outputNames(binding, values), columns);
  const outputs = values.map(({ expr }, index) => output(expr, names[index]));
  const fields = values.map(({ expr, name }, index) => ({
    isMadeUp: !columns && !name && expr.kind !== 'column',
    name: names[index]!,
    type: typeIn(binding, expr),
    origin: binding.origins.get(expr),
  }));
  const oneRow = !sources.from && select.oneRow;
  return {
    plan: { ...select, outputs, from: sources.from, oneRow, joins, where, groupBy, having, orderBy },
    fields,
  };
}

/** The output that a set operation is ordered by: its number, its name, or its value in any of the selects. */
function orderedOutput(key: Expr, fields: readonly Field[], selects: readonly Select[]): number {
  const number = outputNumber(key, fields.length, 'the order');
  if (number !== undefined) return number;
  const isKey = (name: string | undefined): boolean =>
    key.kind === 'column' && name !== undefined && sameName(name, key.name);
  for (const { outputs } of selects) {
    const values = outputs.flatMap((item) => (item.kind === 'value' ? item : []));
    if (values.length < fields.length) continue;
    const positions = [
      values.findIndex(({ expr }) => key.kind === 'column' && key.source !== undefined && same(expr, key)),
      values.findIndex(({ name }) => isKey(name)),
      values.findIndex(({ expr }) => same(expr, key) || (expr.kind === 'column' && isKey(expr.name))),
    ];
    const position = positions.find((index) => index >= 0);
    if (position !== undefined) return position;
  }
  const name = defaultName(key);
  const names = fields.map((field) => field.name);
  return failUnknown(
    'column',
    `Combined queries can be ordered only by an output, and "${name}" is none`,
    name,
    names,
  );
}

function combine(binding: Binding, plan: SetOperation, left: BoundQuery, right: BoundQuery): BoundQuery {
  if (left.fields.length !== right.fields.length) {
    fail(
      'shape',
      `The two sides of the ${plan.op} give ${left.fields.length} and ${right.fields.length} columns.`,
    );
  }
  const fields = left.fields.map(({ name, type, origin }, index): Field => {
    const other = right.fields[index]!;
    const keepsOrigin = !plan.op.startsWith('union') || same(origin, other.origin);
    return { name, type: commonType([type, other.type]), origin: keepsOrigin ? origin : undefined };
  });
  const orderBy = plan.orderBy?.map((ordering) => {
    const selects = [left.plan, right.plan, plan].flatMap(selectsOf);
    const { name, type } = fields[orderedOutput(ordering.expr, fields, selects)]!;
    return { ...ordering, expr: typed(binding, column(undefined, name), type) };
  });
  return { plan: { ...plan, left: left.plan, right: right.plan, orderBy }, fields };
}

function bindNamedQueries(binding: Binding, outer: Scope, plan: Plan): { scope: Scope; bound: NamedQuery[] } {
  let scope = outer;
  const bound: NamedQuery[] = [];
  for (const { name: label, query, columns, recursive } of plan.with ?? []) {
    // SQLite would take a query named after a table as reading itself.
    const isTaken = (name: string): boolean =>
      tableNamed(binding.catalog, name) !== undefined || bound.some((other) => sameName(other.name, name));
    const name = freshName(label, isTaken);
    const parent = scope;
    const declare = (fields: readonly Field[]): Scope => ({
      parent,
      relations: [],
      queries: [{ label, name, fields }],
    });
    let result: BoundQuery;
    if (recursive) {
      if (query.kind !== 'set' || query.with)
        fail('shape', `The recursive query "${label}" must be a union.`);
      const seed = bindQuery(binding, parent, query.left, columns);
      const soFar = declare(seed.fields.map(({ name, type }) => ({ name, type })));
      result = combine(binding, query, seed, bindQuery(binding, soFar, query.right));
    } else {
      result = bindQuery(binding, parent, query, columns);
    }
    scope = declare(result.fields);
    bound.push({ name, query: compact(result.plan), ...(recursive && { recursive }) });
  }
  return { scope, bound };
}

export function bindQuery(
  binding: Binding,
  outer: Scope,
  plan: Plan,
  columns?: readonly string[],
): BoundQuery {
  for (const count of [plan.limit, plan.offset]) {
    if (count !== undefined && !(Number.isSafeInteger(count) && count >= 0)) {
      fail('shape', `A limit or offset must be a whole number, not ${count}.`);
    }
  }
  const { scope, bound } = bindNamedQueries(binding, outer, plan);
  const body = plan.with ? { ...plan, with: undefined } : plan;
  const result =
    body.kind === 'select'
      ? bindSelect(binding, scope, body, columns)
      : combine(
          binding,
          body,
          bindQuery(binding, scope, body.left, columns),
          bindQuery(binding, scope, body.right),
        );
  return { plan: compact({ ...result.plan, with: bound }), fields: result.fields };
}
