/** Grouping by a name merges two customers, say, who share it. */
import { isUnique } from '../catalog/lookup.ts';
import { namingColumns } from '../catalog/naming.ts';
import {
  aggregate,
  and,
  column,
  compare,
  isPresent,
  literal,
  select,
  table as source,
} from '../sql/plan/build.ts';
import { figure, many, shown, type Fault } from './check.ts';
import { JoinGraph } from './join-graph.ts';
import type { Scope } from './scopes.ts';
import type { Subject } from './subject.ts';
import { collect } from '../sql/plan/walk.ts';
import { list } from '../text/wording.ts';

/** A name that most rows share with others is a category, and is meant to merge them. */
export const MOSTLY_UNIQUE = 0.6;

async function merged(subject: Subject, scope: Scope, alias: string): Promise<Fault | undefined> {
  const { table } = scope.members.get(alias)!;
  const { groupBy = [] } = scope.select;
  const grouped = groupBy.flatMap((key) => collect(key, 'column')).filter((key) => key.source === alias);
  const names = [...new Set(grouped.map(({ name }) => name))];
  if (
    !table?.rowCount ||
    !namingColumns(table).some(({ name }) => names.includes(name)) ||
    isUnique(table, names)
  )
    return undefined;

  // Only a table that others point at has one row for each thing.
  const graph = await JoinGraph.of(subject, scope);
  const key = graph.steps.find(({ to, toOne }) => to === alias && toOne)?.toColumns;
  if (!key || key.every(({ name }) => names.includes(name))) return undefined;

  const values = names.map((name) => column(table.name, name));
  const count = aggregate('count');
  const shared = select([count, ...values], {
    from: source(table.name),
    where: and(...values.map(isPresent)),
    groupBy: values,
    having: compare(count, '>', literal(1)),
    orderBy: [{ expr: count, descending: true }],
  });
  const { rows } = await subject.probes.fact(shared, subject.context.rowCap);
  const [commonest] = rows;
  const repeats = rows.reduce((sum, [size]) => sum + Number(size) - 1, 0);
  if (!commonest || 1 - repeats / table.rowCount < MOSTLY_UNIQUE) return undefined;
  const [size, ...name] = commonest;
  const others = rows.length > 1 ? `, and ${figure(rows.length - 1)} more names are shared` : '';
  return {
    kind: 'namesakes',
    message: `${size} ${many(table.name)} are called ${shown(name.join(' '))}${others}. Grouping by ${list(names)} alone merges them.`,
    fix: {
      label: 'Keep namesakes apart',
      plan: scope.replaced({ ...scope.select, groupBy: [...groupBy, ...key] }),
      reading: `${many(table.name)} that share a name are kept apart.`,
    },
  };
}

export async function* namesakes(subject: Subject): AsyncIterable<Fault> {
  for (const scope of subject.scopes) {
    if (scope.members.size < 2 || collect(scope.select, 'aggregate').length === 0) continue;
    for (const alias of scope.members.keys()) {
      const fault = await merged(subject, scope, alias);
      if (fault) yield fault;
    }
  }
}
