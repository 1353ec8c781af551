/** What a heading suggests, for numbers whose values alone could be read in two ways. */
import words from './words.json' with { type: 'json' };

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}

export function namesDate(name: string): boolean {
  const parts = wordsOf(name);
  const phrase = parts.join(' ');
  if (/(\bid|key|count|days|\bto date)$/.test(phrase)) return false;
  // As in "shipped_at" or "Created on".
  return /^day$|\w (at|on)$/.test(phrase) || parts.some((part) => words.dateHeaders.includes(part));
}

/** "Shipped" or "Due" may head a date or an amount. */
export function namesEvent(name: string): boolean {
  const parts = wordsOf(name);
  const isEvent = /^(?:[a-z]{3,}ed|due|paid|sent|sold|born|start|end|deadline|expiry|expires|login|seen)$/;
  return isEvent.test(parts.at(-1) ?? '') && !namesAmount(name);
}

/** As "time" or "last_modified" may head a Unix time. */
export function namesMoment(name: string): boolean {
  const parts = wordsOf(name);
  const hasWord = parts.some((part) => words.momentHeaders.includes(part) || /(?:time|stamp)$/.test(part));
  return namesDate(name) || (hasWord && !namesCode(name) && !namesAmount(name));
}

export function namesMonth(name: string): boolean {
  return (
    wordsOf(name).some((part) => words.monthHeaders.includes(part)) && !namesCode(name) && !namesAmount(name)
  );
}

/** What the 3 in 3:45 counts, where the heading says so, as "Hours worked" and "Lap (m:ss)" do. */
export function unitOfClock(name: string): 'hours' | 'minutes' | undefined {
  if (/\b(hours|hrs|hh? mm)\b/.test(wordsOf(name).join(' '))) return 'hours';
  return /\b(minutes|mins|mm? ss)\b/.test(wordsOf(name).join(' ')) ? 'minutes' : undefined;
}

export function namesCode(name: string): boolean {
  return words.codeHeaders.includes(wordsOf(name).at(-1) ?? '');
}

export function namesVersion(name: string): boolean {
  return wordsOf(name).at(-1) === 'version';
}

export function namesAmount(name: string): boolean {
  return wordsOf(name).some((part) => words.amountHeaders.includes(part));
}
