import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { nameWords } from '../../src/engine/text/name-words.ts';
import { readWords } from '../../src/engine/link/words.ts';

const cut = (question) => readWords(question).words.map((word) => word.text);
const quotes = (question) => readWords(question).quotes.map((quote) => quote.text);

describe('readWords', () => {
  it.each([
    '1,000',
    '3.5',
    '-2',
    '$5',
    '$1,250.75',
    '10%',
    '5k',
    '.5',
    '2024-03-31',
    '31/03/2024',
    '10:30',
    '2024-03-31T10:30:00',
    'ann.lee@example.org',
    'example.com',
    'AB-1234',
    'B12',
    'C++',
    'U.S.',
    "O'Neil",
    'R&B',
    '21st',
  ])('keeps %s as one word', (word) => {
    expect(cut(`is it ${word}, or not?`)).toEqual(['is', 'it', word, ',', 'or', 'not', '?']);
  });

  it('cuts off possessives and contractions', () => {
    expect(cut("Ann's orders aren't the buyers' own")).toEqual([
      'Ann',
      "'s",
      'orders',
      'are',
      "n't",
      'the',
      'buyers',
      "'",
      'own',
    ]);
  });

  it('finds quotations, and leaves apostrophes alone', () => {
    expect(quotes(`named 'Rock 2' or " a%b " or “Élan”`)).toEqual(['Rock 2', ' a%b ', 'Élan']);
    expect(quotes("O'Neil's and D'Arcy's orders")).toEqual([]);
    expect(quotes("the buyers' names and the sellers' names")).toEqual([]);
    expect(quotes("called 'O'Neil'?")).toEqual(["O'Neil"]);
  });

  it('reads Arabic cues and digits as English', () => {
    const reads = readWords('كم عدد orders أكثر من ٢٥؟').words.map((word) => word.reads);
    expect(reads.filter(Boolean)).toEqual(['how many', 'orders', 'more than', '25', '?']);
  });

  it('gives every character but spaces to exactly one word, in order', () => {
    const pieces = fc.constantFrom(...`a Z é 1 0 , . - / ' " “ ” % $ @ : s n't ٣ عدد 😀 _ &`.split(' '), ' ');
    const questions = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: pieces, maxLength: 40 }));
    fc.assert(
      fc.property(questions, (question) => {
        const { words } = readWords(question);
        expect(words.map((word) => word.text).join('')).toBe(question.replace(/\s/g, ''));
        for (const word of words) expect(question.slice(word.start, word.end)).toBe(word.text);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

it.each([
  ['UnitPrice', 'unit price'],
  ['customerID', 'customer id'],
  ['HTTPStatus', 'http status'],
  ['order_qty', 'order quantity'],
  ['address2', 'address 2'],
  ['firstname', 'first name'],
  ['DOB', 'date of birth'],
  ['no_of_seats', 'number of seats'],
  ['Margin %', 'margin percent'],
  ['Größe', 'grosse'],
  ['cat', 'cat'],
  ['background', 'background'],
])('nameWords reads %s as "%s"', (name, words) => {
  expect(nameWords(name).join(' ')).toBe(words);
});
