/** The names of the months, long and short, in the languages that the platform knows. */
import words from './words.json' with { type: 'json' };

let months: Map<string, number> | undefined;

function plain(name: string): string {
  return name
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}|\./gu, '');
}

/** A name that is another month in another language stays with the language that is listed first. */
function readNames(): Map<string, number> {
  const names = new Map(Object.entries(words.monthSpellings));
  const styles = (['long', 'short'] as const).flatMap((month) => [
    { month },
    { month, day: 'numeric' as const },
  ]);
  for (const language of words.monthLanguages) {
    for (const style of styles) {
      const format = new Intl.DateTimeFormat(language, { ...style, timeZone: 'UTC' });
      for (let month = 1; month <= 12; month++) {
        const parts = format.formatToParts(Date.UTC(2000, month - 1, 15));
        const name = plain(parts.find(({ type }) => type === 'month')?.value ?? '');
        if (!names.has(name)) names.set(name, month);
      }
    }
  }
  return names;
}

const english = 'january february march april may june july august september october november december'.split(
  ' ',
);

/** From 1, or 0 for a word that is no month. */
export function monthNamed(name: string): number {
  const lower = name.toLowerCase();
  if (!/^\p{L}/u.test(name)) return 0;
  // The other languages take a while to load.
  const month = english.findIndex((each) => each === lower || each.slice(0, 3) === lower) + 1;
  return month || ((months ??= readNames()).get(plain(name)) ?? 0);
}
