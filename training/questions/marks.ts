/** While a question is put together, private-use characters mark the places that its sketch points at. */
const firstMark = 0xe001;

/** Stands before a word for something that the database lacks. */
export const absentMark = '\ue000';
export const anyMark = /[\ue000-\uf8ff]/g;

export interface Marked {
  readonly id: number;
  readonly text: string;
}

export class Marks {
  private count = 0;

  /** Marks the first character of `text`. */
  put(text: string): Marked {
    const id = firstMark + this.count++;
    return { id, text: String.fromCharCode(id) + text };
  }
}

/** The offset that a mark has once all marks are gone, if the text holds it. */
export function offsetOf(text: string, id: number): number | undefined {
  const index = text.indexOf(String.fromCharCode(id));
  return index < 0 ? undefined : text.slice(0, index).replace(anyMark, '').length;
}
