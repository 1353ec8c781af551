/** Cuts a request into its parts: which rows, which columns, which values. It knows nothing of the data. */
import phrases from './phrases.json';

export interface Setting {
  /** `name` is the column that names a row, and `state` whichever column knows the value. */
  readonly column: { readonly words: string } | 'name' | 'state';
  readonly how: 'to' | 'raise' | 'lower';
  readonly value: string;
}

export type Sentence =
  | { readonly kind: 'delete'; readonly target: string }
  | { readonly kind: 'insert'; readonly row: string }
  | { readonly kind: 'update'; readonly target: string; readonly settings: readonly Setting[] };

type Verb = Exclude<keyof typeof phrases, 'polite' | 'nothing' | 'every' | 'except' | 'pointing' | 'glue'>;

const quotation = /(?<![\p{L}\p{N}])(?:["“][^"“”]*["”]|['‘](?!s\s).*?['’](?![\p{L}\p{N}]))/gu;
const politeness = new RegExp(`^(?:(?:${phrases.polite.join('|')}),? )+`, 'i');

const TO = / to |\s*=\s*/gi;
const OF = / (?:of|for|on|in) /gi;
const WHICH = / (?:for|on|of|in) | (?=(?:where|when) )/gi;
const OWNS = /['’]s |(?<=s)['’] /gi;
export const AND = /,? and |, /gi;

export function unquoted(text: string): string | undefined {
  const [first] = text.match(quotation) ?? [];
  return first === text ? text.slice(1, -1) : undefined;
}

/** Each way to cut `text` in two at a separator that is not in quotes. */
export function cuts(text: string, separator: RegExp): [string, string][] {
  const masked = text.replace(quotation, (quoted) => '_'.repeat(quoted.length));
  return [...masked.matchAll(separator)]
    .map(({ index, 0: found }): [string, string] => [
      text.slice(0, index).trim(),
      text.slice(index + found.length).trim(),
    ])
    .filter((parts) => parts.every(Boolean));
}

/** "price to 5 and weight to 80". A part with no "to" belongs to the value before it. */
function settingsIn(text: string): Setting[] | undefined {
  const [words, rest] = cuts(text, TO)[0] ?? [];
  if (!words || !rest) return undefined;
  return valueAndMore(words, rest);
}

function valueAndMore(words: string, text: string): Setting[] {
  const first = (value: string): Setting => ({ column: { words }, how: 'to', value });
  for (const [value, rest] of cuts(text, AND)) {
    const [next = ''] = cuts(rest, TO)[0] ?? [];
    const more = next && cuts(next, AND).length === 0 ? settingsIn(rest) : undefined;
    if (more) return [first(value), ...more];
  }
  return [first(text)];
}

/** "the price of Stool", "Stool's price". */
function owned(text: string): { words: string; target: string }[] {
  return [
    ...cuts(text, OF).map(([words, target]) => ({ words, target })),
    ...cuts(text, OWNS).map(([target, words]) => ({ words, target })),
  ];
}

function update(target: string, settings: readonly Setting[] | undefined): Sentence[] {
  return settings ? [{ kind: 'update', target, settings }] : [];
}

/** "status from PENDING to SHIPPED", perhaps "for customer 3". */
function swaps(text: string): Sentence[] {
  return cuts(text, / from /gi).flatMap(([subject, rest]) =>
    cuts(rest, TO).flatMap(([old, end]) => {
      const swap = (words: string, value: string, target: string): Sentence[] =>
        update(`${target} where ${words} is ${old}`.trim(), [{ column: { words }, how: 'to', value }]);
      return [
        ...owned(subject).flatMap(({ words, target }) => swap(words, end, target)),
        ...cuts(end, WHICH).flatMap(([value, target]) => swap(subject, value, target)),
        ...swap(subject, end, ''),
      ];
    }),
  );
}

function assignments(text: string): Sentence[] {
  return [
    ...cuts(text, /,? set |: /gi).flatMap(([table, rest]) => [
      ...cuts(rest, / (?=where )/gi).flatMap(([set, where]) => update(`${table} ${where}`, settingsIn(set))),
      ...update(table, settingsIn(rest)),
    ]),
    ...swaps(text),
    ...cuts(text, TO).flatMap(([subject, rest]) =>
      owned(subject).flatMap(({ words, target }) => update(target, valueAndMore(words, rest))),
    ),
    ...cuts(text, WHICH).flatMap(([set, target]) => update(target, settingsIn(set))),
  ];
}

function adjustments(text: string, how: Setting['how']): Sentence[] {
  return cuts(text, / (?:by|to) (?=[$€£]?[\d.])/gi).flatMap(([subject, rest]) => {
    const isExact = /^\s+to /i.test(text.slice(subject.length));
    const adjust = (words: string, value: string, target: string): Sentence[] =>
      update(target, [{ column: { words }, how: isExact ? 'to' : how, value }]);
    return [
      ...owned(subject).flatMap(({ words, target }) => adjust(words, rest, target)),
      ...cuts(rest, WHICH).flatMap(([value, target]) => adjust(subject, value, target)),
    ];
  });
}

/** "10 to the stock of Chai", "5 from Chai's stock". */
function amounts(text: string, separator: RegExp, how: Setting['how']): Sentence[] {
  const [value = '', subject = ''] = cuts(text, separator)[0] ?? [];
  if (!/^[$€£]?[\d.,]+\s?(%|percent)?$/i.test(value)) return [];
  return owned(subject).flatMap(({ words, target }) => update(target, [{ column: { words }, how, value }]));
}

function single(text: string, separator: RegExp, column: Setting['column']): Sentence[] {
  return cuts(text, separator).flatMap(([target, value]) => update(target, [{ column, how: 'to', value }]));
}

const readers: Record<Verb, (rest: string) => Sentence[]> = {
  delete: (rest) => [{ kind: 'delete', target: rest.replace(/^from /i, '') }],
  insert(rest) {
    const raised = amounts(rest, / to /gi, 'raise');
    return raised.length > 0 ? raised : [{ kind: 'insert', row: rest }];
  },
  subtract: (rest) => amounts(rest, / from /gi, 'lower'),
  set: assignments,
  raise: (rest) => adjustments(rest, 'raise'),
  lower: (rest) => adjustments(rest, 'lower'),
  clear: (rest) =>
    owned(rest).flatMap(({ words, target }) =>
      update(target, [{ column: { words }, how: 'to', value: 'null' }]),
    ),
  rename: (rest) => single(rest, / (?:to|as) /gi, 'name'),
  mark: (rest) => single(rest, / as /gi, 'state'),
};

/** Every way in which the words can be cut. Nothing when they do not start with a verb of change. */
export function sentencesOf(request: string): Sentence[] | undefined {
  const text = request
    .trim()
    .replace(politeness, '')
    .replace(/(,? please)?[?!;]*$/i, '')
    // The stop of "Inc." or "U.S.A." may be part of a value.
    .replace(/(?<!\b(?:\p{L}|Inc|Ltd|Co|Jr|St))\.$/u, '');
  const [, word = '', rest = ''] = /^(\S+)\s+(.*)$/s.exec(text) ?? [];
  const verb = (Object.keys(readers) as Verb[]).find((each) => phrases[each].includes(word.toLowerCase()));
  return verb && readers[verb](rest);
}
