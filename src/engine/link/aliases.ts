/** Other names for a value: countries, states, sexes, months and weekdays. */
import { isEnglish, nearestSpellings } from '../text/spelling.ts';
import { monthNames, weekdayNames } from './calendar.ts';
import lists from './data/aliases.json';
import { fileUnder } from './spans.ts';
import { valueWords } from './value-index.ts';

export interface AliasGroup {
  readonly names: readonly string[];
  /** A short code means this only in a column named so: "CA" is Canada in one and California in another. */
  readonly codesIn: RegExp;
}

function countryGroups(): AliasGroup[] {
  const regions = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  const extra: Readonly<Record<string, string[]>> = lists.countries;
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  return letters
    .flatMap((first) => letters.map((second) => first + second))
    .flatMap((code) => {
      const name = regions.of(code);
      const isCurrent = name && new Intl.Locale('en', { region: code }).region === code;
      const codesIn = /countr|nation|citizen|origin|iso|market|region|geo/;
      return isCurrent ? [{ names: [name, code, ...(extra[code] ?? [])], codesIn }] : [];
    });
}

function allGroups(): AliasGroup[] {
  const states = Object.entries(lists.states);
  return [
    ...countryGroups(),
    ...states.map((names) => ({ names, codesIn: /state|province|region|\bst\b|location/ })),
    ...lists.sexes.map((names) => ({ names, codesIn: /sex|gender/ })),
    ...lists.others.map((names) => ({ names, codesIn: /./ })),
    ...monthNames.map((name) => ({ names: [name, name.slice(0, 3)], codesIn: /month|period/ })),
    ...weekdayNames.map((name) => ({
      names: [name, name.slice(0, 3), name.slice(0, 4)],
      codesIn: /day|dow/,
    })),
  ];
}

/** Shorter names lie one slip from others, as Ireland does from Iceland. */
const shortestMended = 9;

let byKey: Map<string, AliasGroup[]> | undefined;

export function aliasesOf(words: readonly string[]): { groups: readonly AliasGroup[]; isTypo: boolean } {
  if (!byKey) {
    byKey = new Map();
    for (const group of allGroups()) {
      for (const key of new Set(group.names.map((name) => valueWords(name).join(''))))
        fileUnder(byKey, key, group);
    }
  }
  const key = words.join('');
  const isTypo = words.length === 1 && key.length >= shortestMended && !isEnglish(key) && !byKey.has(key);
  const [meant = key] = isTypo ? nearestSpellings(key, byKey.keys()) : [];
  return { groups: byKey.get(meant) ?? [], isTypo };
}
