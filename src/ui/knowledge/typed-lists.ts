/** Lists as people type them. */

export function commaList(text: string): string[] {
  return text.split(',').flatMap((item) => item.trim() || []);
}

export function lineList(text: string): string[] {
  return text.split('\n').flatMap((line) => line.trim() || []);
}
