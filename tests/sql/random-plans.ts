// Random well-typed plans on the club database. Each has one right answer: a LIMIT comes only with a total order.
import fc from 'fast-check';
import {
  aggregate,
  call,
  column,
  compare,
  literal,
  output,
  select,
  table,
} from '../../src/engine/sql/plan/build.ts';
import { timeUnits } from '../../src/engine/sql/plan/schema.ts';

const player = (name) => column('Player', name);
const columns = (...names) => fc.constantFrom(...names.map(player));
const literals = (...values) => fc.constantFrom(...values.map((value) => literal(value)));
const node = (kind, fields) => fc.record({ kind: fc.constant(kind), ...fields }, { noNullPrototype: true });
const apply = (names, ...args) =>
  fc.tuple(fc.constantFrom(...names), ...args).map(([fn, ...rest]) => call(fn, ...rest));
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const some = (arbitrary, maxLength = 3) => fc.array(arbitrary, { minLength: 1, maxLength });
const negated = fc.boolean();
const unit = fc.constantFrom(...timeUnits);
const op = fc.constantFrom('=', '<>', '<', '<=', '>', '>=', 'is', 'is not');
const nested = (leaf, ...branches) =>
  fc.oneof(
    { maxDepth: 3, depthIdentifier: 'value', depthSize: 'medium' },
    { arbitrary: leaf, weight: 3 },
    ...branches,
  );

const ownGoals = { from: table('goal'), where: compare(column('goal', 'player_id'), '=', player('id')) };
const goalMinute = column('goal', 'minute');

const values = fc.letrec((tie) => {
  const [integer, real, text, moment, condition] = ['integer', 'real', 'text', 'moment', 'condition'].map(
    tie,
  );
  const either = (value) => [
    node('case', { branches: some(fc.record({ when: condition, then: value }), 2), otherwise: maybe(value) }),
    apply(['coalesce', 'nullif', 'greatest', 'min_of'], value, value),
  ];
  const comparisons = (value) => [
    node('compare', { op, left: value, right: value }),
    node('between', { operand: value, low: value, high: value, negated }),
    node('in', { operand: value, values: some(value), negated }),
  ];
  const fixedMoment = fc.oneof(
    node('relativeTime', { unit, offset: fc.integer({ min: -2, max: 1 }), start: fc.boolean() }),
    fc.constantFrom(literal('2024-03-01', 'date'), literal('2024-03-31T12:30:00', 'timestamp')),
  );
  return {
    integer: nested(
      fc.oneof(columns('id', 'score', 'team_id'), literals(0, 2, 7, -3)),
      node('binary', { op: fc.constantFrom('+', '-', '*', '/', '%'), left: integer, right: integer }),
      apply(['abs', 'negate', 'sign'], integer),
      apply(['length'], text),
      apply(['instr'], text, literals('n', '%', 'b')),
      apply(
        ['year', 'quarter', 'month', 'week', 'day', 'dayofyear', 'weekday', 'hour', 'minute', 'second'],
        moment,
      ),
      apply(['date_diff'], literals('year', 'quarter', 'month', 'week', 'day'), moment, moment),
      node('cast', { operand: fc.oneof(real, condition), to: fc.constant('integer') }),
      node('subquery', {
        query: fc.constantFrom('count', 'max').map((fn) => select([aggregate(fn, goalMinute)], ownGoals)),
      }),
      ...either(integer),
    ),
    // Sums, products and halves of these are exact in binary, so no comparison hangs on rounding.
    real: nested(
      fc.oneof(columns('fee'), fc.constantFrom(literal(0.5), literal(10.5), literal(2, 'real'))),
      node('binary', { op: fc.constantFrom('+', '-', '*'), left: real, right: fc.oneof(real, integer) }),
      node('binary', { op: fc.constant('/'), left: real, right: literals(0, 2, -4) }),
      node('cast', { operand: integer, to: fc.constant('real') }),
      apply(['abs', 'round', 'floor', 'ceil', 'trunc'], real),
      ...either(real),
    ),
    text: nested(
      fc.oneof(
        columns('Name'),
        fc.constant(column('team', 'city')),
        literals('Ann', "O'x", '', 'Oslo', '50%'),
      ),
      node('binary', { op: fc.constant('||'), left: text, right: fc.oneof(text, integer) }),
      apply(['lower', 'upper', 'trim', 'ltrim'], text),
      apply(['substr'], text, literals(1, 2), literals(0, 2)),
      apply(['left', 'right'], text, literals(0, 2, -1)),
      apply(['replace'], text, literals('n', '%'), literals('', "'")),
      apply(['concat'], text, text),
      apply(['strftime'], literals('%Y-%m', '%w', 'day %j at %H'), moment),
      node('bucket', { unit, operand: moment }),
      ...either(text),
    ),
    moment: nested(
      columns('born', 'seen'),
      apply(
        ['date_trunc'],
        unit.map((name) => literal(name)),
        moment,
      ),
      apply(
        ['date_add'],
        unit.map((name) => literal(name)),
        literals(1, -13),
        moment,
      ),
      apply(['datetime', 'date'], moment, literals('start of month', '+3 days', '-1 hour', 'weekday 0')),
    ),
    condition: nested(
      fc.oneof(columns('active'), node('isNull', { operand: columns('score', 'Name', 'seen'), negated })),
      ...[integer, real, text].flatMap(comparisons),
      node('compare', { op, left: moment, right: fixedMoment }),
      node('compare', { op, left: fixedMoment, right: moment }),
      node('between', { operand: moment, low: fixedMoment, high: fixedMoment, negated }),
      node('like', {
        operand: text,
        pattern: literals('a%', '%N_', '%!%', '%\\', 'a!_b', '%[%'),
        escape: maybe(fc.constant('!')),
        caseSensitive: fc.boolean(),
        negated,
      }),
      node('and', { operands: fc.tuple(condition, condition) }),
      node('or', { operands: fc.tuple(condition, condition) }),
      node('not', { operand: condition }),
      node('exists', { query: fc.constant(select([literal(1)], ownGoals)), negated }),
      node('inQuery', {
        operand: integer,
        query: fc.constant(select([column('goal', 'player_id')], { from: table('goal') })),
        negated,
      }),
    ),
  };
});

const { integer, real, text, condition } = values;
const scalar = fc.oneof(integer, real, text, condition);
const number = fc.oneof(integer, real);
const summary = (fns, value, more = {}) => ({
  fn: fc.constantFrom(...fns),
  args: fc.tuple(value),
  filter: maybe(condition),
  ...more,
});
const aggregates = fc.oneof(
  fc.constant(aggregate('count')),
  node('aggregate', summary(['count', 'sum', 'avg', 'min', 'max'], number, { distinct: fc.boolean() })),
  node('aggregate', summary(['median', 'total', 'variance', 'stddev_pop'], number)),
  node('aggregate', summary(['count', 'min', 'max'], text)),
  node('aggregate', summary(['sum'], condition)),
  node('binary', {
    op: fc.constantFrom('/', '%'),
    left: node('aggregate', summary(['sum'], integer)),
    right: fc.constant(aggregate('count')),
  }),
);

const direction = { descending: fc.boolean(), nulls: maybe(fc.constantFrom('first', 'last')) };
const totalOrder = fc
  .record({ expr: columns('score', 'fee', 'Name', 'born'), ...direction })
  .map((first) => [first, { expr: player('id') }]);
const over = { partitionBy: maybe(fc.tuple(columns('team_id', 'active'))), orderBy: totalOrder };
const frame = fc.record({
  unit: fc.constant('rows'),
  start: fc.constantFrom(null, -1, 0),
  end: fc.constantFrom(0, 2, null),
});
const windows = fc.oneof(
  node('window', {
    fn: fc.constantFrom('row_number', 'rank', 'dense_rank', 'cume_dist'),
    args: fc.constant([]),
    ...over,
  }),
  node('window', {
    fn: fc.constantFrom('lag', 'lead', 'first_value'),
    args: fc.tuple(columns('score', 'Name')),
    ...over,
  }),
  node('window', summary(['sum', 'avg', 'count', 'max'], number, { ...over, frame: maybe(frame) })),
);

const rows = fc.record({
  from: fc.constant(table('Player')),
  joins: maybe(
    fc.constantFrom('inner', 'left', 'right', 'full').map((type) => [{ type, source: table('team') }]),
  ),
  where: maybe(condition),
});

const listing = fc
  .tuple(some(fc.oneof(scalar, scalar, windows)), rows, fc.boolean())
  .map(([exprs, clauses, distinct]) => select(exprs, { ...clauses, distinct }));

const grouped = fc
  .tuple(fc.array(scalar, { maxLength: 2 }), some(aggregates, 2), rows, fc.boolean())
  .map(([keys, summaries, clauses, isFiltered]) => {
    const having = isFiltered ? compare(aggregate('count'), '>', literal(1)) : undefined;
    return select([...keys, ...summaries], {
      ...clauses,
      groupBy: keys.map((_, index) => literal(index + 1)),
      having,
    });
  });

const byKey = aggregates.map((value) =>
  select([column('team', 'name'), value], { from: table('Player'), groupBy: [column('team', 'id')] }),
);

const single = fc
  .tuple(integer, rows)
  .map(([expr, clauses]) => ({ kind: 'select', outputs: [output(expr, 'n')], ...clauses }));
const setOp = fc.constantFrom('union', 'union all', 'intersect', 'except');
const pair = node('set', { op: setOp, left: single, right: single });
const combined = node('set', { op: setOp, left: fc.oneof(single, pair), right: fc.oneof(single, pair) });

const staged = fc.tuple(fc.oneof(single, combined), fc.boolean()).map(([query, isNamed]) => {
  const outputs = [aggregate('sum', column('step', 'n')), aggregate('count')];
  return isNamed
    ? select(outputs, { with: [{ name: 'step', query }], from: table('step') })
    : select(outputs, { from: { kind: 'query', query, alias: 'step' } });
});

const paging = fc.record({ limit: maybe(fc.nat(4)), offset: maybe(fc.nat(2)), first: fc.record(direction) });

export const randomPlans = fc
  .tuple(fc.oneof(listing, grouped, byKey, combined, staged), maybe(paging))
  .map(([plan, page]) => {
    // Computed reals may differ in their last digit, and so in their order.
    const isExact = !/"(avg|variance|stddev_pop)"/.test(JSON.stringify(plan));
    if (!page || !isExact) return plan;
    const width = plan.kind === 'set' ? 1 : plan.outputs.length;
    const orderBy = Array.from({ length: width }, (_, index) => ({
      expr: literal(index + 1),
      ...page.first,
    }));
    return { ...plan, orderBy, limit: page.limit, offset: page.offset };
  });
