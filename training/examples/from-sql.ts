/** Reads a bound gold plan as a sketch. Some habits of SQL have a plainer sketch, which is tried first. */
import type { JoinEdge } from '../../src/engine/catalog/catalog.ts';
import type { BoundPlan } from '../../src/engine/sql/plan/bound.ts';
import { conjuncts } from '../../src/engine/sql/plan/build.ts';
import { fail } from '../../src/engine/sql/plan/fault.ts';
import { joinTrees } from '../../src/engine/sql/plan/join-tree.ts';
import { sourceName } from '../../src/engine/sql/plan/names.ts';
import type { ColumnExpr, Expr, Plan, Select } from '../../src/engine/sql/plan/schema.ts';
import { same } from '../../src/engine/sql/plan/walk.ts';
import type { Nodes } from '../../src/engine/planners/network/nodes.ts';
import { isAggregate, targetsOf } from '../../src/engine/planners/network/sketch-parts.ts';
import {
  aggregates,
  arithmetic,
  type Block,
  type Condition,
  type Operand,
  type Target,
  type Term,
} from '../../src/engine/planners/network/sketch.ts';
import { alignPattern, alignValue } from './align.ts';

function unsupported(what: string): never {
  return fail('unsupported', what);
}

export function blockOf(nodes: Nodes, bound: BoundPlan, plan: Plan = bound.plan): Block {
  if (plan.kind === 'select') return new SelectReader(nodes, bound, plan).block();
  if (plan.op === 'union all' || plan.left.kind === 'set' || plan.orderBy) unsupported('set operation');
  return {
    ...blockOf(nodes, bound, plan.left),
    then: { op: plan.op, block: blockOf(nodes, bound, plan.right) },
  };
}

class SelectReader {
  readonly #tables = new Map<string, string>();
  /** The keys that the SELECT joins by, between its source names. */
  readonly #joins: { edge: JoinEdge; from: string; to: string }[] = [];
  readonly #filters: Expr[] = [];

  constructor(
    readonly nodes: Nodes,
    readonly bound: BoundPlan,
    readonly plan: Select,
  ) {
    for (const source of [plan.from, ...(plan.joins ?? []).map((join) => join.source)]) {
      if (source?.kind !== 'table') unsupported('subquery in FROM');
      this.#tables.set(sourceName(source), source.table);
    }
    const conditions = [...(plan.joins ?? []).map(({ on }) => on), plan.where].flatMap(conjuncts);
    for (const condition of conditions) if (!this.#readJoin(condition)) this.#filters.push(condition);
  }

  #readJoin(condition: Expr): boolean {
    if (condition.kind !== 'compare' || condition.op !== '=') return false;
    const { left, right } = condition;
    if (left.kind !== 'column' || right.kind !== 'column' || left.source === right.source) return false;
    const isEnd = (end: JoinEdge['from'], { source, name }: ColumnExpr): boolean =>
      end.table === this.#tables.get(source!) && end.columns.includes(name);
    for (const [from, to] of [
      [left, right],
      [right, left],
    ] as const) {
      const edge = this.nodes.catalog.joins.find((join) => isEnd(join.from, from) && isEnd(join.to, to));
      if (edge) return this.#joins.push({ edge, from: from.source!, to: to.source! }) > 0;
    }
    return true;
  }

  #target(source: string, column?: string): Target {
    const table = this.#tables.get(source) ?? unsupported('correlated subquery');
    const chosen = this.#joins.find(
      ({ edge, to }) => to === source && this.nodes.keysTo(table).some((key) => key.edge === edge),
    );
    const via = chosen && { table: chosen.edge.from.table, column: chosen.edge.from.columns[0]! };
    return { table, ...(column !== undefined && { column }), ...(via && { via }) };
  }

  /** COUNT(*) counts the rows of the table that no other one points at. */
  #counted(): Target {
    const sources = [...this.#tables.keys()];
    return this.#target(
      sources.find((source) => !this.#joins.some(({ to }) => to === source)) ?? sources[0]!,
    );
  }

  #term(expr: Expr): Term {
    if (expr.kind === 'column') return { target: this.#target(expr.source!, expr.name) };
    if (expr.kind === 'binary' && expr.left.kind === 'column' && expr.right.kind === 'column') {
      const op = arithmetic.find((known) => known === expr.op) ?? unsupported('operator');
      return { ...this.#term(expr.left), combine: { op, target: this.#term(expr.right).target } };
    }
    if (expr.kind !== 'aggregate') unsupported(`term ${expr.kind}`);
    const [argument] = expr.args;
    if (!argument) return { target: this.#counted(), aggregate: 'count' };
    const name = expr.distinct && expr.fn === 'count' ? 'count-distinct' : expr.fn;
    return {
      ...this.#term(argument),
      aggregate: aggregates.find((known) => known === name) ?? unsupported('function'),
    };
  }

  #outputs(): Term[] {
    const terms = this.plan.outputs.map((output) =>
      output.kind === 'value' ? this.#term(output.expr) : unsupported('*'),
    );
    const { target } = terms[0]!;
    const columns = this.nodes.catalog.tables.find(({ name }) => name === target.table)!.columns;
    const isWhole =
      columns.length > 2 &&
      same(
        terms,
        columns.map(({ name }) => ({ target: { ...target, column: name } })),
      );
    return isWhole ? [{ target: { table: target.table, via: target.via }, whole: true }] : terms;
  }

  #conditions(expr: Expr, connective: 'and' | 'or' = 'and'): Condition[] {
    if (expr.kind === 'and' && connective === 'or') unsupported('AND inside OR');
    if (expr.kind === 'and' || expr.kind === 'or') {
      if (expr.kind === 'or' && expr.operands[0]!.kind === 'and') {
        // "a AND b OR c" is nearly always a slip for "a AND (b OR c)", which is what the sketch says.
        return expr.operands.flatMap((operand, at) => this.#conditions(operand, at === 0 ? 'and' : 'or'));
      }
      return expr.operands.flatMap((operand, at) =>
        this.#conditions(operand, at === 0 ? connective : expr.kind),
      );
    }
    return [{ connective, ...this.#condition(expr) }];
  }

  #inner(plan: Plan): Operand[] {
    return [{ kind: 'block', block: blockOf(this.nodes, this.bound, plan) }];
  }

  #condition(expr: Expr): Condition {
    if (expr.kind === 'compare') {
      const { op, right } = expr;
      if (op === 'is' || op === 'is not') unsupported('IS');
      const term = this.#term(expr.left);
      if (right.kind === 'subquery') return { term, op, operands: this.#inner(right.query) };
      if (right.kind === 'column')
        return { term, op, operands: [{ kind: 'column', target: this.#term(right).target }] };
      return alignValue(this.nodes, term, op, right);
    }
    if (!('operand' in expr)) unsupported(`condition ${expr.kind}`);
    const term = this.#term(expr.operand);
    switch (expr.kind) {
      case 'between':
        return {
          term,
          op: 'between',
          operands: [expr.low, expr.high].flatMap((end) => alignValue(this.nodes, term, '>=', end).operands),
        };
      case 'like':
        return alignPattern(this.nodes, term, expr);
      case 'inQuery':
        return { term, op: expr.negated ? 'not-in' : 'in', operands: this.#inner(expr.query) };
      case 'isNull':
        return { term, op: expr.negated ? 'not-null' : 'null', operands: [] };
      default:
        return unsupported(`condition ${expr.kind}`);
    }
  }

  #limit(): Block['limit'] {
    const { limit, orderBy } = this.plan;
    if (limit === undefined) return undefined;
    if (limit === 1 && orderBy) return 'one';
    return (
      this.nodes.links.numbers.find(({ value }) => value === limit)?.from ??
      unsupported('limit not in the question')
    );
  }

  /** The joined tables that nothing names, and that lie on no path between named ones. */
  #required(block: Block): string[] {
    const named = [
      ...new Set(targetsOf(block).flatMap(({ table, via }) => (via ? [table, via.table] : [table]))),
    ];
    const required: string[] = [];
    const isLeaf = (source: string): boolean =>
      this.#joins.filter(({ from, to }) => from === source || to === source).length < 2;
    for (const source of [...this.#tables.keys()].sort((a, b) => Number(isLeaf(b)) - Number(isLeaf(a)))) {
      const tree = joinTrees(this.nodes.catalog, [...named, ...required])[0] ?? [];
      const joined = [...named, ...required, ...tree.flatMap(({ from, to }) => [from.table, to.table])];
      if (!joined.includes(this.#tables.get(source)!)) required.push(this.#tables.get(source)!);
    }
    return required;
  }

  block(): Block {
    const { plan } = this;
    const outputs = this.#outputs();
    const block: Block = {
      subject: outputs[0]!.target.table,
      outputs,
      distinct: plan.distinct,
      conditions: [...this.#filters, ...conjuncts(plan.having)].flatMap((expr) => this.#conditions(expr)),
      groups: (plan.groupBy ?? []).map((expr) => this.#term(expr)),
      order: (plan.orderBy ?? []).map(({ expr, descending = false }) => ({
        term: this.#term(expr),
        descending,
      })),
      limit: this.#limit(),
    };
    const terms = [...outputs, ...[...block.conditions!, ...block.order!].map(({ term }) => term)];
    const onlyDeduplicates = block.groups!.length > 0 && !terms.some(isAggregate);
    return {
      ...block,
      ...(onlyDeduplicates && { groups: [], distinct: true }),
      requires: this.#required(block),
    };
  }
}
