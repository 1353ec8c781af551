/** How the sources of one select are tied together, and which ties lead to a single row. */
import { and, conjuncts } from '../sql/plan/build.ts';
import type { ColumnExpr, Expr, Join, Plan, Select } from '../sql/plan/schema.ts';
import { isGrouped, valuesOf } from '../sql/plan/select-parts.ts';
import { same } from '../sql/plan/walk.ts';
import { areUnique } from './facts.ts';
import { type Scope } from './scopes.ts';
import type { Subject } from './subject.ts';
import { sourcesIn } from '../sql/plan/columns.ts';

/** Equal columns between two sources, in one direction. The way back is a step of its own. */
export interface Step {
  readonly from: string;
  readonly to: string;
  readonly fromColumns: readonly ColumnExpr[];
  readonly toColumns: readonly ColumnExpr[];
  readonly conditions: readonly Expr[];
  /** Whether a row of `from` meets one row of `to` at most. */
  readonly toOne: boolean;
}

/** Whether a query has one row at most for each value of these outputs. */
export function isKeyOf(query: Plan, names: readonly string[]): boolean {
  if (query.limit === 1) return true;
  const values = valuesOf(query);
  const given = values.filter(({ name }) => names.includes(name));
  const distinct = query.kind === 'set' ? query.op !== 'union all' : query.distinct;
  if (distinct && given.length === values.length) return true;
  if (query.kind === 'set') return false;
  if (!query.from) return true;
  return isGrouped(query) && (query.groupBy ?? []).every((key) => given.some(({ expr }) => same(expr, key)));
}

async function stepsOf(subject: Subject, scope: Scope): Promise<Step[]> {
  const ties = new Map<string, { near: ColumnExpr; far: ColumnExpr; condition: Expr }[]>();
  for (const condition of scope.conditions) {
    if (condition.kind !== 'compare' || condition.op !== '=') continue;
    const { left, right } = condition;
    if (left.kind !== 'column' || right.kind !== 'column' || left.source === right.source) continue;
    if (!scope.members.has(left.source!) || !scope.members.has(right.source!)) continue;
    for (const [near, far] of [
      [left, right],
      [right, left],
    ] as const) {
      const key = JSON.stringify([near.source, far.source]);
      ties.set(key, [...(ties.get(key) ?? []), { near, far, condition }]);
    }
  }
  const steps: Step[] = [];
  for (const pairs of ties.values()) {
    const [from, to] = [pairs[0]!.near.source!, pairs[0]!.far.source!];
    const { table, query } = scope.members.get(to)!;
    const names = pairs.map(({ far }) => far.name);
    steps.push({
      from,
      to,
      fromColumns: pairs.map(({ near }) => near),
      toColumns: pairs.map(({ far }) => far),
      conditions: pairs.map(({ condition }) => condition),
      toOne: table ? await areUnique(subject, table, names) : isKeyOf(query!, names),
    });
  }
  return steps;
}

export class JoinGraph {
  private constructor(
    readonly scope: Scope,
    readonly steps: readonly Step[],
  ) {}

  static async of(subject: Subject, scope: Scope): Promise<JoinGraph> {
    return new JoinGraph(scope, await stepsOf(subject, scope));
  }

  /** The sources that steps lead to from `start`, itself first and each after the one that it is reached from. */
  reach(start: string, allowed: (step: Step) => boolean = () => true): Set<string> {
    const reached = new Set([start]);
    for (const alias of reached) {
      for (const step of this.steps) if (step.from === alias && allowed(step)) reached.add(step.to);
    }
    return reached;
  }

  /** The sources of which one row of `start` meets one row at most. */
  fixedBy(start: string): Set<string> {
    return this.reach(start, ({ toOne }) => toOne);
  }

  /** What hangs from the far end of a step. */
  beyond(step: Step): Set<string> {
    return this.reach(step.to, ({ to }) => to !== step.from);
  }

  back(step: Step): Step {
    return this.steps.find(({ from, to }) => from === step.to && to === step.from)!;
  }

  /** Whether there is exactly one way between any two sources, so that the joins can be taken apart. */
  get isTree(): boolean {
    const [first = ''] = this.scope.members.keys();
    const { size } = this.scope.members;
    return this.steps.length === 2 * (size - 1) && this.reach(first).size === size;
  }

  /** The conditions that keep or drop rows without being steps. Those of outer joins do not. */
  get filters(): Expr[] {
    const { joins = [], where } = this.scope.select;
    const ties = new Set(this.steps.flatMap(({ conditions }) => conditions));
    const clauses = [...joins.filter(({ type }) => type === 'inner').map(({ on }) => on), where];
    return clauses.flatMap(conjuncts).filter((condition) => !ties.has(condition));
  }

  /** Joins the given sources afresh, in their order, by the steps between them. */
  joined(
    aliases: readonly string[],
    typeOf: (alias: string) => Join['type'] = () => 'inner',
  ): Pick<Select, 'from' | 'joins'> {
    const [from, ...rest] = aliases.map((alias) => this.scope.members.get(alias)!.source);
    const joins = rest.map((source, index): Join => {
      const alias = aliases[index + 1]!;
      const earlier = aliases.slice(0, index + 1);
      const ties = this.steps.filter((step) => step.to === alias && earlier.includes(step.from));
      return { type: typeOf(alias), source, on: and(...ties.flatMap(({ conditions }) => conditions)) };
    });
    return { from, joins };
  }
}

export function reads(expr: Expr, aliases: ReadonlySet<string>): boolean {
  return sourcesIn(expr).some((alias) => aliases.has(alias));
}

export function readsOnly(expr: Expr, aliases: ReadonlySet<string>): boolean {
  return sourcesIn(expr).every((alias) => aliases.has(alias));
}
