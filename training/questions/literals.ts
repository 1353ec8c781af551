/** Values, numbers and periods as people type them, marked for the sketch to point at. */
import type { Operand } from '../../src/engine/planners/network/sketch.ts';
import type { Marked } from './marks.ts';
import type { Scene } from './scene.ts';
import type { Column } from './schema.ts';

const numberWords = 'zero one two three four five six seven eight nine ten'.split(' ');

export function operandOf({ id }: Marked): Operand {
  return { kind: 'word', at: id };
}

export function storedValue({ random }: Scene, column: Column): string {
  return String(random.pick(column.cells.filter((cell) => cell !== null)));
}

export function typedValue(scene: Scene, value: string, column: Column): Marked {
  const { random } = scene;
  const common = column.kind === 'kind' || column.kind === 'state';
  const marked = scene.marks.put(
    value.length > 3 && random.chance(common ? 0.7 : 0.15) ? value.toLowerCase() : value,
  );
  return random.chance(0.04) ? quoted(scene, marked) : marked;
}

export function quoted({ random }: Scene, marked: Marked): Marked {
  const quote = random.pick(["'", '"']);
  return { ...marked, text: quote + marked.text + quote };
}

export function smallNumber({ random, marks }: Scene, options: readonly number[]): Marked {
  const value = random.pick(options);
  return marks.put((random.chance(0.18) && numberWords[value]) || String(value));
}

/** A round number within the column's range. */
export function roundValue(scene: Scene, column: Column): number {
  const value = Number(storedValue(scene, column));
  if (column.kind === 'year') return value;
  return Number(value.toPrecision(scene.random.chance(0.6) ? 1 : 2));
}

export function typedNumber({ random, marks }: Scene, value: number, unit?: string): Marked {
  let digits = String(value);
  if (value >= 1e6 && random.chance(0.6)) digits = `${value / 1e6} million`;
  else if (value >= 5000 && random.chance(0.4)) {
    digits = random.chance(0.5) ? `${value / 1000}k` : value.toLocaleString('en-US');
  }
  if (unit === '$') return marks.put(random.chance(0.75) ? `$${digits}` : `${digits} dollars`);
  return marks.put(unit === '%' ? `${digits}%` : unit ? `${digits} ${unit}` : digits);
}

/** Two periods of one kind, the earlier first. */
export function periodPair(scene: Scene, column: Column): [Marked, Marked] {
  const { random, marks } = scene;
  const year = Math.min(Number(storedValue(scene, column).slice(0, 4)), 2022);
  const list = column.kind === 'birth' ? 'period-years' : 'period-pair';
  const slots = { year: String(year), later: String(year + random.integer(1, 2)) };
  const [from = '', to = ''] = scene.say(list, slots).split(' .. ');
  return [marks.put(from), marks.put(to)];
}

/** The phrasings put `^` where the period begins, after any preposition. */
export function period(scene: Scene, column: Column, list: string): Marked {
  const year = storedValue(scene, column).slice(0, 4);
  const mark = scene.marks.put('');
  const text = scene.say(column.kind === 'birth' ? `${list}-year` : list, { year });
  return { id: mark.id, text: text.replace('^', mark.text) };
}
