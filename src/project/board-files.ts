/** The boards' part of a project: a YAML file for each. */
import { z } from 'zod';
import type { Dataset } from '../engine/dataset.ts';
import { BOARD_VERSION, boardSchema, type Board } from '../report/board.ts';
import type { ProjectFiles } from './archive.ts';
import { valuesMentioned } from './quoted-values.ts';
import { readYaml, writeYaml } from './yaml-file.ts';

const versioned = z.object({
  format: z.int().positive().max(BOARD_VERSION, 'This board is from a newer AskTab. Update to open it'),
});

export function boardFiles(boards: readonly Board[]): ProjectFiles {
  const files = boards.map((board, at) => {
    const words = board.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['board'];
    const name = `${String(at + 1).padStart(2, '0')}-${words.join('-').slice(0, 60)}`;
    return [`boards/${name}.yaml`, writeYaml({ format: BOARD_VERSION, ...board })];
  });
  return Object.fromEntries(files);
}

/** Ignores files outside `boards/`. A bad file throws, naming its line. */
export function readBoardFiles(files: ProjectFiles): Board[] {
  return Object.entries(files)
    .filter(([path]) => path.startsWith('boards/'))
    .map(([path, text]) => {
      readYaml(path, text, versioned);
      return readYaml(path, text, boardSchema).value;
    });
}

/** The constants of its conditions, and the stored values that its titles and texts mention. */
export async function valuesInBoard(board: Board, dataset: Dataset): Promise<string[]> {
  const [constants, prose]: [string[], string[]] = [[], []];
  JSON.stringify(board, (field, part) => {
    if (part?.kind === 'literal' && part.value !== null) constants.push(String(part.value));
    if (part?.kind === 'like' && part.text) constants.push(part.text);
    if (['title', 'text', 'doubt'].includes(field) && typeof part === 'string') prose.push(part);
    return part;
  });
  return [...new Set([...constants, ...(await valuesMentioned(prose.join('\n'), dataset))])];
}
