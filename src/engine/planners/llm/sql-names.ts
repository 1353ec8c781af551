/** Names and values as the model sees and writes them. What it writes is lifted, so this is notation and no defence. */
import type { Scalar } from '../../sql/plan/schema.ts';

const RESERVED =
  /^(all|and|as|between|by|case|cast|distinct|else|end|except|exists|from|group|having|in|index|intersect|is|join|left|like|limit|not|null|on|or|order|right|select|table|then|to|union|values|when|where|with)$/i;

export const isReserved = (word: string): boolean => RESERVED.test(word);

export function sqlName(name: string): string {
  return /^[A-Za-z_]\w*$/.test(name) && !isReserved(name) ? name : `"${name.replaceAll('"', '""')}"`;
}

/** Without its padding, which the checks deal with and which a model would not copy faithfully. */
export function sqlValue(value: Scalar): string {
  return typeof value === 'string' ? `'${value.trim().replaceAll("'", "''")}'` : String(value);
}

/** Text from the data, kept to one line and unable to pose as a chat template's control token. */
export function asData(text: string, most = Infinity): string {
  const line = text.replace(/\s+/g, ' ').replaceAll('<|', '< |').trim();
  return line.length > most ? `${line.slice(0, most)}…` : line;
}
