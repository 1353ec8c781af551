import { expect, it } from 'vitest';
import { sumUp } from '../../src/session/results/sentence.ts';

const result = {
  columns: ['country', 'total', 'month'],
  rows: [
    ['USA', 1523.0599999, '2024-03'],
    ['Canada', -303.96, '2024-04'],
  ],
  truncated: false,
};

function saying(text, finish = 'stop') {
  const model = { name: 'scripted', contextTokens: 4096, complete: async () => ({ text, finish }) };
  return sumUp(model, 'The total for each country.', result);
}

it.each([
  'The USA leads with 1,523.06, and Canada has -303.96.',
  'The USA has about 1523 in March 2024.',
  'Of the two countries, the USA leads.',
])('keeps "%s"', async (text) => {
  expect(await saying(text)).toEqual({ text });
});

it.each([
  'The USA leads with 1,532.06.',
  'Together they make 1219.10.',
  'Canada has 303.96.',
  'The USA has 83% of the total.',
  'The USA has 2k.',
  'Five countries are listed.',
  'The USA has twice as much.',
  'The USA has 2 million.',
])('drops "%s"', async (text) => {
  expect(await saying(text)).toEqual({ dropped: expect.stringContaining('a number') });
});

it('drops a sentence that was cut short', async () => {
  expect(await saying('The USA leads with', 'length')).toEqual({ dropped: 'it did not finish' });
});
