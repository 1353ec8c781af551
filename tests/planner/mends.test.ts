import { beforeAll, describe, expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { execute } from '../../src/engine/examine.ts';
import { link } from '../../src/engine/link/link.ts';
import { interpret } from '../../src/engine/planners/network/interpretation.ts';
import { Nodes } from '../../src/engine/planners/network/nodes.ts';
import { swapsOf } from '../../src/engine/planners/network/rivals.ts';
import { NOW, openScript } from '../support/datasets.ts';

const script = `
CREATE TABLE ports (id INTEGER PRIMARY KEY, name TEXT, country TEXT);
INSERT INTO ports VALUES (1, 'Bergen', 'Norway'), (2, 'Cadiz', 'Spain'), (3, 'Porto', 'Portugal');
CREATE TABLE sailors (id INTEGER PRIMARY KEY, name TEXT, country TEXT, wage REAL, born DATE, fax TEXT,
  port_id INTEGER REFERENCES ports(id), manager_id INTEGER REFERENCES sailors(id));
INSERT INTO sailors VALUES (1, 'Ada Reef', 'Chile', 50, '1970-01-01', NULL, 1, NULL),
  (2, 'Ben Tide', 'Peru', 40, '1980-01-01', '555', 1, 1), (3, 'Cleo Mast', 'Peru', 45, '1990-01-01', '556', 2, 2);
CREATE TABLE trips (id INTEGER PRIMARY KEY, sailor_id INTEGER REFERENCES sailors(id), kind TEXT, length INTEGER,
  origin_id INTEGER REFERENCES ports(id), destination_id INTEGER REFERENCES ports(id), left_on DATE, last_update DATE);
CREATE TABLE parcels (id INTEGER PRIMARY KEY, zip TEXT, source_depot TEXT, dest_depot TEXT);
INSERT INTO parcels VALUES (1, '00501', 'Leeds', 'York'), (2, '501', 'York', 'Leeds'), (3, '00501', 'Hull', 'York');
INSERT INTO trips VALUES (1, 1, 'cargo', 50, 1, 2, '2022-03-01', '2024-01-01'), (2, 1, 'ferry', 130, 1, 3, '2023-03-01', '2024-01-01'),
  (3, 2, 'cargo', 190, 2, 1, '2023-05-01', '2024-01-01'), (4, 2, 'tour', 90, 3, 2, '2023-06-01', '2024-01-01');`;

let context;
beforeAll(async () => {
  context = createContext(await openScript(script), { now: NOW });
});

const term = (name, more) => {
  const [table, column] = name.split('.');
  return { target: { table, ...(column && { column }) }, ...more };
};
const count = (table) => term(table, { aggregate: 'count' });

/** `build` gives the sketch as a careless network would, and gets a function that makes a condition on a word. */
async function sketched(question, build) {
  const links = await link(question, context);
  const where = (name, op, text) => ({
    term: term(name),
    op,
    operands: [{ kind: 'word', at: links.words.findIndex((word) => word.text === text) }],
  });
  const parts = build(where);
  const block = { subject: parts.outputs[0].target.table, ...parts };
  const nodes = new Nodes(context.dataset.catalog, links);
  const found = { sketch: { kind: 'query', block }, score: 0, path: [] };
  return { nodes, found, ...interpret(found, nodes, context) };
}

async function rowsOf(question, build) {
  return (await execute((await sketched(question, build)).plan, context)).outcome.rows;
}

describe('the wording settles', () => {
  test.each([
    ['Who reports to Ben Tide?', 'Cleo Mast'],
    ['Who is managed by Ben Tide?', 'Cleo Mast'],
    ['Who does Ben Tide manage?', 'Cleo Mast'],
    ['sailors whose manager is Ben Tide', 'Cleo Mast'],
    ['Who is the manager of Ben Tide?', 'Ada Reef'],
    ["Who is Ben Tide's boss?", 'Ada Reef'],
    ['Who manages Ben Tide?', 'Ada Reef'],
    ['Who does Ben Tide report to?', 'Ada Reef'],
  ])('which way a hierarchy runs: %s', async (question, name) => {
    const rows = await rowsOf(question, (where) => ({
      outputs: [term('sailors.manager_id')],
      conditions: [where('sailors.name', '=', 'Ben')],
    }));
    expect(rows).toEqual([[name]]);
  });

  test.each([
    ['from', 2],
    ['to', 1],
  ])('the key that "%s" means', async (way, trips) => {
    const rows = await rowsOf(`how many trips ${way} Bergen`, (where) => ({
      outputs: [count('trips')],
      conditions: [where('ports.name', '=', 'Bergen')],
    }));
    expect(rows).toEqual([[trips]]);
  });

  test('that one column is wanted by each of two keys', async () => {
    const rows = await rowsOf('origin country and destination country of trip 2', (where) => ({
      outputs: [term('ports.country')],
      conditions: [where('trips.id', '=', '2')],
    }));
    expect(rows).toEqual([['Norway', 'Portugal']]);
  });

  test('that the youngest has the latest date of birth', async () => {
    const order = [{ term: term('sailors.born'), descending: false }];
    const rows = await rowsOf('youngest sailor', () => ({ outputs: [term('sailors')], order, limit: 'one' }));
    expect(rows).toEqual([['Cleo Mast', '1990-01-01']]);
  });

  test.each(['to York', 'into York', 'arriving at "York"'])('the column that "%s" means', async (end) => {
    const rows = await rowsOf(`how many parcels ${end}`, (where) => ({
      outputs: [count('parcels')],
      conditions: [where('parcels.source_depot', '=', 'York')],
    }));
    expect(rows).toEqual([[2]]);
  });

  test.each([
    ['more than', 3],
    ['over', 3],
    ['at least', 3],
    ['less than', 1],
    ['no more than', 1],
  ])('which side of the moment "%s 13 months ago" is', async (side, trips) => {
    const rows = await rowsOf(`how many trips left ${side} 13 months ago`, (where) => ({
      outputs: [count('trips')],
      conditions: [where('trips.left_on', '>', '13')],
    }));
    expect(rows).toEqual([[trips]]);
  });

  test.each([
    ['not cargo or ferry', 'or', 'tour'],
    ['except cargo and ferry', 'and', 'tour'],
    ['not cargo but ferry', 'and', 'ferry'],
  ])('how far a negation reaches: %s', async (list, connective, kind) => {
    const rows = await rowsOf(`kind of trips ${list}`, (where) => ({
      outputs: [term('trips.kind')],
      conditions: [where('trips.kind', '<>', 'cargo'), { ...where('trips.kind', '=', 'ferry'), connective }],
    }));
    expect(rows).toEqual([[kind]]);
  });

  test('that "not between" is outside the range', async () => {
    const rows = await rowsOf('length of trips not between 60 and 130', (where) => {
      const [low, high] = ['60', '130'].map((end) => where('trips.length', 'between', end));
      return {
        outputs: [term('trips.length')],
        conditions: [{ ...low, operands: [...low.operands, ...high.operands] }],
      };
    });
    expect(rows).toEqual([[50], [190]]);
  });

  test.each([
    ['not over', '>', [[50], [90]]],
    ['not under', '<', [[130], [190], [90]]],
  ])('that "%s" is the opposite comparison', async (side, op, lengths) => {
    const rows = await rowsOf(`length of trips ${side} 90`, (where) => ({
      outputs: [term('trips.length')],
      conditions: [where('trips.length', op, '90')],
    }));
    expect(rows).toEqual(lengths);
  });

  test.each([
    ['above 90', [[130], [190]]],
    ['at or above 90', [[130], [190], [90]]],
  ])('whether a bound is strict: %s', async (bound, lengths) => {
    const rows = await rowsOf(`length of trips ${bound}`, (where) => ({
      outputs: [term('trips.length')],
      conditions: [where('trips.length', '>=', '90')],
    }));
    expect(rows).toEqual(lengths);
  });

  test('that the lowest two are two rows', async () => {
    const outputs = [term('trips.length', { aggregate: 'min' })];
    expect(await rowsOf('lowest 2 lengths', () => ({ outputs, limit: 1 }))).toEqual([[50], [90]]);
  });

  test('that zero is a number, and not an empty column', async () => {
    const { plan } = await sketched('sailors with zero wage', () => ({
      outputs: [term('sailors')],
      conditions: [{ term: term('sailors.wage'), op: 'null', operands: [] }],
    }));
    expect((await execute(plan, context)).outcome.displaySql).toContain('wage = 0');
  });

  test('that a row which shows every column does not show its ranking twice', async () => {
    const order = [{ term: term('parcels.zip'), descending: true }];
    const rows = await rowsOf('last parcel by zip', () => ({
      outputs: [term('parcels')],
      order,
      limit: 'one',
    }));
    expect(rows).toEqual([[2, '501', 'York', 'Leeds']]);
  });

  test('that a code keeps its leading zeros', async () => {
    const rows = await rowsOf('how many parcels have zip 00501', (where) => ({
      outputs: [count('parcels')],
      conditions: [where('parcels.zip', '=', '00501')],
    }));
    expect(rows).toEqual([[2]]);
  });

  test('what "sorted by" sorts by', async () => {
    const rows = await rowsOf('number of sailors in each country, sorted by country', () => ({
      outputs: [term('sailors.country'), count('sailors')],
      groups: [term('sailors.country')],
      order: [{ term: count('sailors'), descending: true }],
    }));
    expect(rows.map(([country]) => country)).toEqual(['Chile', 'Peru']);
  });

  test('which way "from old to young" runs', async () => {
    const order = [{ term: term('sailors.born'), descending: true }];
    const rows = await rowsOf('sailors from old to young', () => ({ outputs: [term('sailors')], order }));
    expect(rows.map(([name]) => name)).toEqual(['Ada Reef', 'Ben Tide', 'Cleo Mast']);
  });

  test('that a count for the highest thing is of that thing alone', async () => {
    const rows = await rowsOf('how many trips did the sailor with the highest wage make', () => ({
      outputs: [count('trips')],
      order: [{ term: term('sailors.wage'), descending: true }],
      limit: 'one',
    }));
    expect(rows).toEqual([[2]]);
  });

  test('that a period is that of the event, and not of the last write', async () => {
    const build = (where) => ({
      outputs: [count('trips')],
      conditions: [where('trips.last_update', '=', '2023')],
    });
    expect(await rowsOf('how many trips in 2023', build)).toEqual([[3]]);
    expect(await rowsOf('how many trips were updated in 2023', build)).toEqual([[0]]);
  });

  test('that "no fax" is an empty column, and "no trips" a lack of rows', async () => {
    const operands = [{ kind: 'block', block: { subject: 'trips', outputs: [] } }];
    const build = () => ({
      outputs: [term('sailors')],
      conditions: [{ term: term('sailors'), op: 'lacks', operands }],
    });
    expect(await rowsOf('sailors with no fax', build)).toEqual([['Ada Reef']]);
    expect(await rowsOf('sailors with no trips', build)).toEqual([['Cleo Mast']]);
  });

  test('which side of a comparison is the greater', async () => {
    const theirs = { table: 'sailors', column: 'wage', via: { table: 'sailors', column: 'manager_id' } };
    const rows = await rowsOf('sailors who earn more than their manager', () => ({
      outputs: [term('sailors')],
      conditions: [
        { term: { target: theirs }, op: '>', operands: [{ kind: 'column', ...term('sailors.wage') }] },
      ],
    }));
    expect(rows).toEqual([['Cleo Mast']]);
  });

  test('that "versus" keeps its sides apart', async () => {
    const rows = await rowsOf('number of cargo vs ferry trips', (where) => ({
      outputs: [count('trips')],
      conditions: [
        where('trips.kind', '=', 'cargo'),
        { ...where('trips.kind', '=', 'ferry'), connective: 'or' },
      ],
    }));
    expect(Object.fromEntries(rows)).toEqual({ cargo: 2, ferry: 1 });
  });
});

describe('rows are made readable', () => {
  const perSailor = () => ({ outputs: [count('trips')], groups: [term('trips.sailor_id')] });

  test('a figure stands beside the name of its group', async () => {
    expect(Object.fromEntries(await rowsOf('trips per sailor', perSailor))).toEqual({
      'Ada Reef': 2,
      'Ben Tide': 2,
      'Cleo Mast': 0,
    });
  });

  test('a key that is asked for stays a key', async () => {
    expect(Object.fromEntries(await rowsOf('trips per sailor id', perSailor))).toEqual({ 1: 2, 2: 2 });
  });
});

test('a unit that the column does not state is inferred, with a doubt', async () => {
  const build = (where) => ({ outputs: [count('trips')], conditions: [where('trips.length', '>', '2')] });
  const question = 'how many trips are longer than 2 hours';
  expect(await rowsOf(question, build)).toEqual([[2]]);
  expect((await sketched(question, build)).doubts.join()).toMatch(/read as minutes/);
});

test('a column from a far table is a detour, and its nearer namesake is tried', async () => {
  const country = term('ports.country');
  const { signals, found, nodes } = await sketched('total wage by country', () => ({
    outputs: [country, term('sailors.wage', { aggregate: 'sum' })],
    groups: [country],
  }));
  expect(signals.detours).toBe(1);
  const [swap] = swapsOf(found, nodes).map((each) => interpret(each, nodes, context));
  expect(swap.signals.detours).toBe(0);
  expect(Object.fromEntries((await execute(swap.plan, context)).outcome.rows)).toEqual({
    Chile: 50,
    Peru: 85,
  });
});
