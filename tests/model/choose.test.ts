import { describe, expect, test } from 'vitest';
import { agree } from '../../src/engine/checks/agreement.ts';
import { choose } from '../../src/engine/planners/choose/choose.ts';
import { isSettled } from '../../src/engine/planners/choose/settled.ts';
import { literal, select } from '../../src/engine/sql/plan/build.ts';
import { settingsFor, strengthOf } from '../../src/engine/planners/llm/settings.ts';
import { Trace } from '../../src/engine/trace.ts';
import { STRONG, WEAK } from './scripted.ts';

let made = 0;
function outcome(rows, extras = {}) {
  const sql = `query ${++made}`;
  const plan = select([literal(1)]);
  return {
    reading: sql,
    plan,
    sql,
    params: [],
    displaySql: sql,
    columns: ['a'],
    rows,
    truncated: false,
    findings: [],
    ...extras,
  };
}
const candidate = (value, confidence, doubts = []) => ({ outcome: outcome([[value]]), confidence, doubts });
const witness = (value, extras = {}) => ({
  outcome: outcome([[value]]),
  mended: false,
  faulty: false,
  doubts: [],
  ...extras,
});
const leavingOut = (value, confidence) => ({
  ...candidate(value, confidence, ['Leaves out "running".']),
  assessment: { unused: 1, misfit: 1 },
});
const said = (name, witnesses, extras = {}) => ({
  witnesses,
  reliability: settingsFor(name).reliability,
  findings: [],
  ...extras,
});
const chosen = (builtin, testimony?) => choose(builtin, testimony, new Trace());

describe('with no model', () => {
  test('a sure candidate is answered', () => {
    expect(chosen({ candidates: [candidate(7, 0.99)] })).toMatchObject({
      status: 'answered',
      rows: [[7]],
      reason: null,
    });
  });

  test('a doubt of the planner or of a check makes it uncertain', () => {
    const doubted = outcome([[7]], { findings: [{ kind: 'tie', message: 'A tie.', doubt: true }] });
    const answer = chosen({
      candidates: [{ outcome: doubted, confidence: 0.99, doubts: ['Leaves out "red".'] }],
    });
    expect(answer).toMatchObject({ status: 'uncertain', reason: 'Leaves out "red". A tie.' });
  });

  test('a close call is uncertain, with its alternatives', () => {
    const answer = chosen({ candidates: [candidate(7, 0.5), candidate(8, 0.3)] });
    expect(answer).toMatchObject({ status: 'uncertain', rows: [[7]], alternatives: [{ confidence: 0.3 }] });
  });

  test('a refusal wins over candidates', () => {
    const answer = chosen({
      candidates: [candidate(7, 0.99)],
      refusal: { reason: 'No salaries.', final: false },
    });
    expect(answer).toMatchObject({ status: 'refused', reason: 'No salaries.', rows: null });
  });
});

describe('with a model', () => {
  test('agreement makes a likely answer sure, and ends the search', () => {
    const [builtin, testimony] = [{ candidates: [candidate(7, 0.7)] }, said(WEAK, [witness(7)])];
    expect(chosen(builtin, testimony)).toMatchObject({ status: 'answered', source: 'both' });
    expect(isSettled(builtin, testimony, 5)).toBe(true);
  });

  test('a weak model cannot outvote a good built-in answer, however often it repeats itself', () => {
    const testimony = said(
      WEAK,
      Array.from({ length: 8 }, () => witness(8)),
    );
    expect(chosen({ candidates: [candidate(7, 0.85)] }, testimony)).toMatchObject({
      rows: [[7]],
      status: 'uncertain',
    });
  });

  test('it can tip a close call', () => {
    expect(
      chosen({ candidates: [candidate(7, 0.45), candidate(8, 0.35)] }, said(WEAK, [witness(8)])).rows,
    ).toEqual([[8]]);
  });

  test('a strong model replaces a likely answer, and a weak one only offers its own', () => {
    const builtin = { candidates: [candidate(7, 0.75)] };
    const other = witness(8);
    expect(chosen(builtin, said(STRONG, [other]))).toMatchObject({ rows: [[8]], status: 'uncertain' });
    expect(chosen(builtin, said(STRONG, [witness(8, { faulty: true })])).rows).toEqual([[7]]);
    expect(chosen(builtin, said(WEAK, [other]))).toMatchObject({
      rows: [[7]],
      status: 'uncertain',
      reason: 'The model read the question another way: compare the readings.',
      alternatives: [{ reading: other.outcome.reading }],
    });
  });

  test("a plan that uses every word beats one that leaves some out, whatever the model's strength", () => {
    const answer = chosen({ candidates: [leavingOut(7, 0.85)] }, said(WEAK, [witness(8, { fuller: true })]));
    expect(answer).toMatchObject({ rows: [[8]], source: 'model', status: 'uncertain' });
  });

  test('a plan that only the model has is sure if its record earns that', () => {
    const builtin = { candidates: [candidate(7, 0.05)] };
    const reliability = { ...settingsFor(STRONG).reliability, clean: 0.96 };
    expect(chosen(builtin, said(STRONG, [witness(8)])).status).toBe('uncertain');
    expect(chosen(builtin, said(STRONG, [witness(8)], { reliability })).status).toBe('answered');
  });

  test('columns that only the model has are shown if it outweighs the built-in planner, and are not made sure by it', () => {
    const wider = witness(7, { outcome: outcome([[7, 21]], { columns: ['a', 'b'] }) });
    const builtin = { candidates: [candidate(7, 0.8)] };
    expect(chosen(builtin, said(WEAK, [wider]))).toMatchObject({ rows: [[7]], status: 'answered' });
    expect(chosen(builtin, said(STRONG, [wider]))).toMatchObject({ rows: [[7, 21]], status: 'uncertain' });
  });

  test('a faulty plan takes nothing from a sure answer', () => {
    const answer = chosen({ candidates: [candidate(7, 0.91)] }, said(STRONG, [witness(8, { faulty: true })]));
    expect(answer).toMatchObject({ status: 'answered', confidence: expect.closeTo(0.91) });
  });

  test('its decline refuses only where the built-in planner cannot account for the words either', () => {
    const declined = said(STRONG, [], { declined: 'No such thing.' });
    expect(chosen({ candidates: [leavingOut(7, 0.4)] }, declined).status).toBe('refused');
    expect(chosen({ candidates: [candidate(7, 0.95)] }, declined)).toMatchObject({
      status: 'uncertain',
      rows: [[7]],
      reason: 'No such thing.',
    });
  });

  test('a weak model leads where the built-in planner has nothing', () => {
    expect(chosen({ candidates: [] }, said(WEAK, [witness(8)])).rows).toEqual([[8]]);
  });

  test('once it has judged, it is no second witness', () => {
    const builtin = { candidates: [candidate(7, 0.45), candidate(8, 0.35)] };
    const judged = chosen(builtin, said(STRONG, [witness(8)], { judged: [0.5, 0.5] }));
    expect(judged.confidence).toBeLessThan(chosen(builtin, said(STRONG, [witness(8)])).confidence);
    expect(chosen(builtin, said(STRONG, [], { judged: [0.1, 0.9] })).rows).toEqual([[8]]);
  });

  test('against a refusal it is never sure, and a faulty plan counts for nothing', () => {
    const builtin = { candidates: [], refusal: { reason: 'No salaries.', final: false } };
    const many = Array.from({ length: 6 }, () => witness(8));
    expect(chosen(builtin, said(STRONG, many))).toMatchObject({
      status: 'uncertain',
      reason: 'No salaries.',
    });
    expect(chosen(builtin, said(STRONG, [witness(8, { faulty: true })])).status).toBe('refused');
  });

  test('its failure leaves the built-in answer standing', () => {
    const answer = chosen({ candidates: [candidate(7, 0.99)] }, said(WEAK, [], { failure: 'It broke.' }));
    expect(answer).toMatchObject({
      status: 'answered',
      findings: [{ kind: 'model-failed', message: 'It broke.' }],
    });
  });

  test('the vote stays open only while further calls could change something', () => {
    const reliability = { ...settingsFor(WEAK).reliability, agreement: 4 };
    const testimony = said(WEAK, [witness(8)], { reliability });
    expect(isSettled({ candidates: [] }, testimony, 1)).toBe(true);
    expect(isSettled({ candidates: [candidate(7, 0.8)] }, testimony, 1)).toBe(false);
  });
});

test('results agree whatever their column order, but blank ones prove nothing', () => {
  expect(
    agree(
      outcome([
        ['a', 0.1 + 0.2],
        ['b', 1],
      ]),
      outcome([
        [1, 'b'],
        [0.3, 'a'],
      ]),
    ),
  ).toBe(true);
  expect(agree(outcome([[1], [1]]), outcome([[1]]))).toBe(false);
  for (const rows of [[], [[0]], [[null]]]) expect(agree(outcome(rows), outcome(rows))).toBe(false);

  const sorted = { plan: select([literal(1)], { orderBy: [{ expr: literal(1) }] }) };
  expect(agree(outcome([[1], [2]], sorted), outcome([[2], [1]], sorted))).toBe(false);
});

test.each([
  ['Qwen2.5-Coder-7B-Instruct-q4f16_1-MLC', 'strong'],
  ['Qwen2.5-Coder-1.5B-Instruct', 'weak'],
  ['gemma3:27b', 'strong'],
  ['1.7B-q4_0.gguf', 'weak'],
  ['mystery', 'weak'],
])('%s is taken to be %s', (name, strength) => {
  expect(strengthOf(name)).toBe(strength);
});
